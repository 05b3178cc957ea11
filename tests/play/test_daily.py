from datetime import date, timedelta

import pytest

import blockgame
from blockgame.play import daily
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Record
from tests.helpers import write


def march(day):
    return date(2027, 3, day)


def game(day, ended, seconds=60.0):
    """The game of a day in March, which ended at a time such as "02T23:59+08:00"."""
    flags = tuple(daily.flags_for(daily.seed_of(march(day)))) if day else ("daily",)
    return Record("f", "Sprint", 1, True, f"2027-03-{ended}", True, seconds, 1, 40, 100, None, None, (), flags=flags)


def streak(today, *games):
    return daily.streak(daily.days_played(games), march(today))


def test_a_date_has_one_game_whatever_files_the_player_has(home):
    def week():
        return [fingerprint(blockgame.load(*daily.stack_of(march(day))), 1) for day in range(1, 8)]

    before = week()
    assert len(set(before)) == 7
    write(home / "rulesets/modern.toml", 'extends = "nes"')
    write(home / "rulesets/sprint.toml", 'kind = "mode"\ngoal.lines = 1')
    assert week() == before


def test_a_past_date_keeps_its_game():
    days = [march(1) + timedelta(days=count) for count in range(7)]
    assert list(map(daily.mode_of, days)) == ["sprint", "dig-18", "ultra", "rubble", "sprint-20", "dig-10", "blitz"]
    assert daily.seed_of(march(1)) == 20270301


@pytest.mark.parametrize(("today", "days"), [(2, 2), (3, 2), (4, 0)])
def test_a_streak_stands_until_a_whole_day_is_missed(today, days):
    assert streak(today, game(1, "01T09:00+00:00"), game(2, "02T09:00+00:00"), game(2, "02T10:00+00:00")) == days


@pytest.mark.parametrize("zone", ["+14:00", "+08:00", "+00:00", "-12:00"])
def test_a_game_that_runs_over_midnight_counts_for_the_day_that_it_began(zone):
    assert streak(3, game(1, f"02T00:00:30{zone}"), game(2, f"02T23:00{zone}"), game(3, f"03T00:02{zone}")) == 3


def test_a_past_day_is_shown_but_does_not_mend_the_streak():
    games = game(1, "01T09:00+00:00"), game(2, "04T09:00+00:00"), game(3, "03T09:00+00:00")
    assert march(2) in daily.days_played(games)
    assert streak(4, *games) == 1


def test_flying_east_to_yesterday_keeps_the_streak():
    auckland = game(1, "01T09:00+13:00"), game(2, "02T09:00+13:00")
    assert streak(1, *auckland) == 2
    assert streak(2, *auckland, game(2, "02T09:00-10:00")) == 2


def test_a_date_that_a_flight_skips_can_be_played_on_landing():
    assert streak(3, game(1, "01T20:00-08:00"), game(2, "03T08:00+11:00"), game(3, "03T08:10+11:00")) == 3


def test_a_record_that_names_no_day_is_that_of_its_own_date():
    assert streak(2, game(None, "02T00:00:30+08:00"), game(2, "02T09:00+08:00")) == 2


def test_a_record_with_a_damaged_time_is_passed_over():
    assert streak(1, game(1, "01T09:00+00:00"), game(2, "soon")) == 1
