"""Medals: the one that a game has earned, the best in the records, and the way to the next."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ...engine.game import Game
from ...engine.rules.formula import Formula
from ...engine.steps.scope import Scope
from ...language import later, tr
from ...storage.achievements import FIGURES, Results
from ...storage.records import Record
from .readings import COMPARISON

MEDAL_NAMES = ("", later("Bronze"), later("Silver"), later("Gold"), later("Platinum"), later("Diamond"))


def medal_of(game: Game) -> int:
    """The medal that a game has earned, from 1 for bronze to 5 for diamond; 0 for none."""
    scope = Scope(game.state)
    earned = [number for number, condition in enumerate(game.rules.goal.medals, 1) if scope.shown(condition)]
    return max(earned, default=0)


def best_medal(results: Iterable[Results], conditions: Sequence[Formula]) -> int:
    """The best medal of some records. They are judged again, since a medal may be newer than the game."""
    best = 0
    for some in results:
        earned = [number for number, condition in enumerate(conditions, 1) if _is_met(condition, some)]
        best = max(best, some.medal, *earned)
    return best


def medal_of_record(record: Record, conditions: Sequence[Formula]) -> int:
    """A record's medal by today's `goal.medals`."""
    if record.must_win and not record.won:
        return 0
    ranges = {name: (getattr(record, column),) * 2 for name, column in FIGURES.items()}
    return best_medal([Results(record.won, record.medal, ranges)], conditions)


def distance_to(medal: int, game: Game) -> str | None:
    """How far a game fell short of a medal, as in "3.20 s too slow". None unless one figure would have done it."""
    found = COMPARISON.fullmatch(game.rules.goal.medals[medal - 1].text)
    if found is None or (found["won"] and not game.won):
        return None
    excess = Scope(game.state)[found["name"].lower()] - int(found["number"].replace("_", ""))
    is_ceiling = found["sign"] == "<="
    gap = float(excess if is_ceiling else -excess)
    if gap <= 0:
        return None
    if found["name"] == "seconds":
        seconds = f"{gap:,.2f}"
        return tr("{seconds} s too slow", seconds=seconds) if is_ceiling else tr("{seconds} s short", seconds=seconds)
    count = f"{gap:,.2f}".removesuffix(".00")
    return tr("{count} too many", count=count) if is_ceiling else tr("{count} short", count=count)


def _is_met(condition: Formula, results: Results) -> bool:
    """The extremes of two figures may come from two games, so only a condition on one can be judged."""
    match list(condition.variables - {"won"}):
        case []:
            return bool(condition.value({"won": int(results.won)}))
        case [name] if name in results.ranges:
            return any(condition.value({"won": int(results.won), name: Fraction(end)}) for end in results.ranges[name])
    return False
