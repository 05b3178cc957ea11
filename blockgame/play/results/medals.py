"""Medals, and the day's challenge."""

from collections.abc import Sequence
from datetime import date

from ...engine.game import Game
from ...engine.steps.scope import Scope


def medal_of(game: Game) -> int:
    """The medal that a game has earned, from 1 for bronze to 3 for gold; 0 for none."""
    scope = Scope(game.state)
    earned = [number for number, condition in enumerate(game.rules.goal.medals, 1) if scope.shown(condition)]
    return max(earned, default=0)


def daily_challenge(names: Sequence[str], day: date) -> tuple[str, int]:
    """One of the rulesets, and a seed that is the date written out, such as 20270131."""
    return sorted(names)[day.toordinal() % len(names)], int(f"{day:%Y%m%d}")
