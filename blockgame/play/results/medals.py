"""Medals: which one a game has earned, the best one in the records, and how far a game was from the next."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...authoring.needs import is_puzzle
from ...engine.game import Game
from ...engine.rules.clock_text import ticks_in
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...engine.steps.scope import Scope
from ...language import later, tr
from ...storage.achievements import STATS, Results
from ...storage.fingerprint import medal_fingerprint
from ...storage.records import Record, is_race
from .statistics import RESULT_DECIMALS, seconds_played
from .stats import COMPARISON

MEDAL_NAMES = ("", later("Bronze"), later("Silver"), later("Gold"), later("Platinum"), later("Diamond"))


class Medal(NamedTuple):
    """One entry of `goal.medals`, with all that it takes to judge a record by it."""

    condition: str
    fingerprint: str
    needs_win: bool
    stat: str | None
    """The only record stat that the condition reads, or "won". None if a record's stats cannot decide the medal."""


def medals_in(rules: Rules) -> list[Medal]:
    return [
        Medal(condition.text, medal_fingerprint(rules, condition), needs_win, _stat_in(condition, rules))
        for condition, needs_win in zip(rules.goal.medals, _need_wins(rules), strict=True)
    ]


def earned_by(game: Game) -> dict[int, Medal]:
    """The medals whose conditions a finished game has met, by number: from 1 for bronze to 5 for diamond."""
    scope = Scope(game.state)
    medals = enumerate(zip(medals_in(game.rules), game.rules.goal.medals, strict=True), 1)
    return {
        number: medal
        for number, (medal, condition) in medals
        if (game.won or not medal.needs_win) and scope.shown(condition)
    }


def medal_of(game: Game) -> int:
    """The best medal that a game has earned; 0 for none."""
    return max(earned_by(game), default=0)


def best_medal(results: Iterable[Results], medals: Sequence[Medal]) -> int:
    """The number of the best of `medals` that the results earn, even if they were played with other medals."""
    earned = (number for some in results for number, medal in enumerate(medals, 1) if _is_earned(number, medal, some))
    return max(earned, default=0)


def medal_of_record(record: Record, rules: Rules) -> int:
    """The medal that a record earns under the `goal.medals` of `rules`; 0 for none."""
    ranges = {name: (getattr(record, column),) * 2 for name, column in STATS.items()}
    return best_medal([Results(record.won, record.earned, record.medal, ranges)], medals_in(rules))


def distance_to(medal: int, game: Game) -> str | None:
    """How far a game fell short of a medal, as in "3.205 s too slow". None unless it missed a simple limit."""
    found = COMPARISON.fullmatch(game.rules.goal.medals[medal - 1].text)
    if found is None or (found["won"] and not game.won):
        return None
    limit = int(found["number"].replace("_", ""))
    excess = Scope(game.state)[found["name"].lower()] - limit
    is_ceiling = found["sign"] == "<="
    gap = float(excess if is_ceiling else -excess)
    if gap <= 0:
        return None
    if found["name"] == "seconds":
        # Measured from the time as it is shown, so that the two stats add up.
        a_second = 10**RESULT_DECIMALS
        ticks = abs(ticks_in(seconds_played(game), RESULT_DECIMALS) - a_second * limit)
        seconds = f"{max(1, ticks) / a_second:,.{RESULT_DECIMALS}f}"
        return tr("{seconds} s too slow", seconds=seconds) if is_ceiling else tr("{seconds} s short", seconds=seconds)
    count = f"{gap:,.2f}".removesuffix(".00")
    return tr("{count} too many", count=count) if is_ceiling else tr("{count} short", count=count)


def _need_wins(rules: Rules) -> list[bool]:
    """For each medal, whether only a won game can earn it.

    A lost puzzle or race earns none. The exception is a race that is ranked by some other feat, such as the longest
    combo. There a lost game earns the medals for its feats, but none that it would have had for giving up at once.
    """
    conditions = rules.goal.medals
    if not conditions or not (is_race(rules) or is_puzzle(rules)):
        return [False] * len(conditions)
    if is_puzzle(rules) or not rules.goal.rank or "won" in rules.goal.rank[0].variables:
        return [True] * len(conditions)
    at_the_start = Scope(Game(rules).state)
    return [bool(at_the_start.shown(condition)) for condition in conditions]


def _stat_in(condition: Formula, rules: Rules) -> str | None:
    """The only record stat that a condition reads, "won" if it reads none, or None if records cannot decide it.

    Records are summed up as each stat's minimum and maximum. Those of two stats may come from different games.
    """
    if any(map(rules.has_name, condition.variables)):
        return None
    match list(condition.variables - {"won"}):
        case []:
            return "won"
        case [name] if name in STATS:
            return name
    return None


def _is_earned(number: int, medal: Medal, results: Results) -> bool:
    if medal.needs_win and not results.won:
        return False
    if medal.fingerprint in (results.earned or ()):
        return True
    if medal.stat is None:  # a record from before format 5 does not say which conditions it met, so it is believed
        return results.earned is None and results.medal >= number
    condition = Formula(medal.condition)
    ends = results.ranges.get(medal.stat, (0,))
    return any(
        condition.value({medal.stat: Fraction(end).limit_denominator(), "won": int(results.won)}) for end in ends
    )
