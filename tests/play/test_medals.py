"""A card or a step judges a record by its own thresholds, whatever file the game was played with."""

from dataclasses import replace

import pytest

from blockgame import load
from blockgame.bot.player import play_piece
from blockgame.loader.campaign.reading import default_campaign
from blockgame.play.campaign.progress import Progress
from blockgame.play.campaign.targets import targets_of
from blockgame.play.results.archive import archive
from blockgame.play.results.medals import best_medal, medals_in
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.record import local_record
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.records import Records
from tests.helpers import bundled, new_run, tick, write

CAMPAIGN = default_campaign()
BARS = """
kind = "mode"
counters.bars = {{}}
triggers.count = {{ on = "lock", set.bars = "bars + {each}" }}
goal.medals = {medals}
"""


@pytest.fixture
def records(tmp_path):
    return Records(tmp_path / "records.sqlite", pytest.fail)


def mode(text):
    return load(write("mine.toml", text))


def play(rules, records, *, frames_a_piece=0, tops_out=False):
    session = new_run(rules, 1)
    while not session.game.over:
        tick(session.game, frames_a_piece)
        session.game.do("hard_drop") if tops_out else play_piece(session.game)
        session.game.wait_for_piece()
    return archive(session, records).record


def progress(records):
    return Progress(CAMPAIGN, targets_of(CAMPAIGN), records.achievements())


def medal_on_the_card(rules, records):
    (results,) = records.achievements().results.values()
    return best_medal(results, medals_in(rules))


def test_easier_thresholds_do_not_pass_a_step(records):
    easy = mode('kind = "mode"\nextends = "sprint"\ngoal.medals = ["won", "won", "won", "won", "seconds <= 900"]')
    record = play(easy, records, frames_a_piece=70)
    assert (record.medal, 90 < record.seconds <= 180) == (5, True)
    assert medal_on_the_card(bundled("sprint"), records) == 1
    assert progress(records).passed == {"sprint"}
    assert progress(records).medals_won() == {1: 1}


def test_the_same_holds_for_a_record_from_an_earlier_release(records, tmp_path):
    record = play(bundled("sprint"), Records(tmp_path / "other.sqlite", pytest.fail), frames_a_piece=70)
    records.add(replace(record, medal=5, earned=None))
    assert medal_on_the_card(bundled("sprint"), records) == 1


@pytest.mark.parametrize(
    ("each", "medals", "on_the_card"),
    [(1, ["bars >= 5", "bars >= 50"], 1), (1, ["bars >= 1", "bars >= 2"], 0), (99, ["bars >= 5", "bars >= 50"], 0)],
    ids=["the same", "easier thresholds", "an easier counter"],
)
def test_a_medal_for_a_counter_counts_only_where_it_means_the_same(records, each, medals, on_the_card):
    play(mode(BARS.format(each=each, medals=medals)), records, tops_out=True)
    assert medal_on_the_card(mode(BARS.format(each=1, medals=["bars >= 5", "bars >= 50"])), records) == on_the_card


@pytest.mark.parametrize(
    ("rank", "medals", "medal"),
    [
        ([], ["placed >= 1"], 0),
        (["won", "-placed"], ["placed <= 70", "placed >= 1"], 0),
        (["-placed"], ["placed <= 70"], 0),
        (["score"], ["placed >= 1", "placed <= 70"], 1),
    ],
)
def test_a_lost_race_earns_a_medal_only_for_a_feat_that_it_is_ranked_by(records, rank, medals, medal):
    rules = mode(f'kind = "mode"\nlevels.lines = 0\ngoal = {{ lines = 20, rank = {rank}, medals = {medals} }}')
    assert play(rules, records, tops_out=True).medal == medal
    results = [some for table in records.achievements().results.values() for some in table]
    assert best_medal(results, medals_in(rules)) == medal


@pytest.mark.parametrize(
    ("stack", "seats", "passed"),
    [("duel", 2, {"novice-bot"}), ("teams", 4, set()), ("duel", 3, set()), ("duel versus.bonus=0", 2, set())],
)
def test_only_a_duel_passes_a_duels_step(records, stack, seats, passed):
    lineup = Lineup((Person(), *[Bot(1)] * (seats - 1)), bundled(stack), bundled(stack), 1)
    match = MatchWithStats(lineup.seats(), 1, 1)
    for player, team in zip(match.round.players, match.round.teams, strict=True):
        if team:
            player.game.forfeit()
            player.end_time = 0
    match.tick()
    records.add_match(local_record(lineup, match))
    assert records.matches()[0].won
    assert progress(records).passed == passed
