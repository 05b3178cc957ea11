"""Garbage on its way between seats: attacks that cancel each other, and attacks between games of different kinds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ..rules.formula import Number
from ..rules.rules import Rules


class Attack(NamedTuple):
    """Garbage from one seat for another."""

    sender: int
    target: int
    rows: Number
    """The amount of garbage: in rows, or in single cells if the sender's garbage lands from above."""


def garbage_per_row(rules: Rules) -> int:
    """How many units of garbage fill one row of the board.

    Garbage that lands from above is counted in cells, so that is the board's width. Other garbage is counted in rows.
    """
    return rules.board.width if rules.attack.lands == "above" else 1


def converted(rows: Number, sender: Rules, target: Rules) -> Number:
    """Convert an attack from the sender's units of garbage to the target's. The units are rows or single cells."""
    if sender.attack.lands == target.attack.lands:
        return rows
    return Fraction(rows * garbage_per_row(target), garbage_per_row(sender))


def after_meeting(attacks: Iterable[Attack], rules: list[Rules]) -> list[Attack]:
    """One frame's attacks after cancelling. If two seats attack each other, the smaller attack is taken off both."""
    attacks = list(attacks)
    oncoming: dict[tuple[int, int], Number] = {}
    for sender, target, rows in attacks:
        if rules[sender].attack.cancel and rules[target].attack.cancel:
            met = converted(rows, rules[sender], rules[target])
            oncoming[target, sender] = oncoming.get((target, sender), 0) + met
    left = []
    for sender, target, rows in attacks:
        cancelled = min(rows, oncoming.get((sender, target), 0))
        if cancelled:
            oncoming[sender, target] -= cancelled
        if cancelled < rows:
            left.append(Attack(sender, target, rows - cancelled))
    return left
