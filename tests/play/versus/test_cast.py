"""The characters that bots are shown as, even teams, and the places of a whole match."""

from collections import Counter

import pytest

from blockgame import language
from blockgame.engine.seat import Seat
from blockgame.play.versus.cast import OUTSIDE_BOT, PERSON, PORTRAITS, cast_by_names, cast_of, lead_of
from blockgame.play.versus.lineup import Bot, Lineup, OutsideBot, Person, mix_of_bots
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.replay_file import load_replay
from tests.helpers import ROOT, bundled


def seats_of(*entrants):
    rules = bundled("modern duel")
    return Lineup(entrants, rules, rules, 1).seats()


@pytest.mark.parametrize("code", ["en", "zh_CN"])
@pytest.mark.parametrize("bots", [[Bot(1)] * 100, [*mix_of_bots(97), Bot(0), Bot(6), Bot(6)]])
def test_no_two_bots_of_the_largest_match_share_a_name_or_a_portrait(code, bots):
    language.choose(code)
    try:
        cast = cast_of(seats_of(*bots))
    finally:
        language.choose("en")
    assert len({one.name for one in cast}) == len({one.portrait for one in cast}) == 100
    assert all(OUTSIDE_BOT < one.portrait < PORTRAITS for one in cast)


def test_a_bot_is_stored_under_its_strength_and_shown_as_its_character():
    seats = seats_of(Person(), Bot(2))
    assert seats[1].name == "Casual"
    assert [one.title for one in cast_of(seats, [0])] == ["You", "Mango · Casual"]


def test_a_person_who_is_called_like_a_strength_keeps_the_name():
    person, outside = cast_of(seats_of(Person("Master"), OutsideBot("engine")))
    assert (person.name, person.portrait) == ("Master", PERSON)
    assert (outside.name, outside.portrait) == ("engine", OUTSIDE_BOT)


def test_a_released_replay_shows_the_characters_that_its_record_does():
    seats = load_replay(ROOT / "tests/frozen/release-3/matches/teams.replay").seats
    cast = cast_of(seats)
    assert cast[:3] == [lead_of(3), lead_of(1), lead_of(2)]
    assert cast == cast_by_names([seat.name for seat in seats], range(4))


@pytest.mark.parametrize(("seats", "teams"), [(4, 2), (6, 3), (16, 2), (50, 2), (99, 3)])
def test_every_team_gets_the_same_strengths(seats, teams):
    strengths = [2, *(bot.strength for bot in mix_of_bots(seats - 1, teams=teams))]
    assert all(Counter(strengths[team::teams]) == Counter(strengths[::teams]) for team in range(teams))


def test_a_team_is_placed_by_its_best_wins_and_leaders_share_first_place():
    rules = bundled("modern teams versus.teams=3")

    def places(*wins):
        seats = [Seat(rules, team=team, wins=count) for team, count in zip((2, 0, 0, 1), wins, strict=True)]
        return MatchWithStats(seats, 1, 5).final_places

    assert places(1, 0, 3, 2) == [3, 1, 1, 2]
    assert places(3, 0, 3, 2) == [1, 1, 1, 3]
