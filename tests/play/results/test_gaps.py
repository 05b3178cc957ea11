"""The gap to a rival during play, and the distance to a medal."""

from dataclasses import replace

import pytest

import blockgame
from blockgame.play.results.archive import record_of_replay
from blockgame.play.results.medals import distance_to
from blockgame.play.results.rival import Gap, gap_so_far
from blockgame.play.results.statistics import seconds_played
from blockgame.play.results.stats import final_time
from tests.helpers import bundled, play_to_the_end

PACE = ((5.0, 0, 0), (10.0, 1, 100), (20.0, 2, 200), (30.0, 4, 500))


@pytest.fixture(scope="module")
def rival():
    return replace(record_of_replay(play_to_the_end("modern sprint").replay()), pace=PACE)


def game_at(seconds, lines):
    game = blockgame.Game(bundled("modern sprint"), 1)
    game.state.frame = round(seconds * 60)
    game.progress.lines = lines
    return game


@pytest.mark.parametrize(
    ("seconds", "lines", "last_clear", "gap"),
    [
        (9, 0, 0, None),
        (13, 0, 0, Gap("+3.00", False)),
        (12.5, 1, 12.5, Gap("+2.50", False)),
        (22, 1, 12.5, Gap("+2.50", False)),
        (26, 1, 12.5, Gap("+6.00", False)),
        (60, 1, 12.5, Gap("+40.00", False)),
        (15, 1, 8, Gap("-2.00", True)),
        (21, 1, 8, Gap("+1.00", False)),
        (50, 4, 31, Gap("+1.00", False)),
        (50, 5, 45, None),
    ],
)
def test_the_gap_in_a_race_grows_while_the_next_line_is_overdue(rival, seconds, lines, last_clear, gap):
    assert gap_so_far(game_at(seconds, lines), rival, last_clear) == gap


def test_the_gap_in_points_follows_the_rivals_score(rival):
    gaps = [gap_so_far(game_at(seconds, 0), replace(rival, race=False), 0) for seconds in (9, 10, 35)]
    assert gaps == [None, Gap("-100", False), Gap("-500", False)]


def test_a_time_and_its_distance_to_a_medal_agree():
    game = game_at(93 + 1 / 60, 40)
    assert (final_time(seconds_played(game)), distance_to(2, game)) == ("1:33.016", "3.016 s too slow")
