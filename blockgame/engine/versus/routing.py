"""Garbage on its way between seats: attacks that meet, and attacks between games of different kinds."""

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
    """In single cells, under rules whose garbage lands from above."""


def garbage_per_row(rules: Rules) -> int:
    """How much of a game's garbage fills one of its rows."""
    return rules.board.width if rules.attack.lands == "above" else 1


def converted(rows: Number, sender: Rules, target: Rules) -> Number:
    """An attack in the target's units. Between two games of one kind it stays as it is."""
    if sender.attack.lands == target.attack.lands:
        return rows
    return Fraction(rows * garbage_per_row(target), garbage_per_row(sender))


def after_meeting(attacks: Iterable[Attack], rules: list[Rules]) -> list[Attack]:
    """What is left of one frame's attacks. Two seats that attack each other cancel, as they would a frame apart."""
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
