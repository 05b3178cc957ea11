"""Judging whether a mode suits a game, by the mode's `[needs]`."""

from ..config.problems import quoted
from ..engine.rules.display_only import without_display_only
from ..engine.rules.rules import Rules
from ..language import tr
from ..loader.spec import Needs


def is_puzzle(rules: Rules) -> bool:
    """Whether the rules are a puzzle: a fixed sequence of pieces that runs out, so no mode could be finished."""
    return rules.randomizer.kind == "sequence" and not rules.randomizer.repeat


def is_lesson(rules: Rules) -> bool:
    return rules.goal.hints


def unmet(needs: Needs, rules: Rules) -> str | None:
    """Describe the first of a mode's needs that the rules do not meet, or return None if they meet all."""
    for name in needs.pieces:
        if name not in rules.pieces_by_name:
            return tr("a piece {name}", name=quoted(name))
    if needs.if_ and not needs.if_.value(_facts(rules)):
        return needs.if_.text
    return None


def _facts(rules: Rules) -> dict[str, int]:
    cells = [piece.states[0].count for piece in rules.pieces]
    return {
        "width": rules.board.width,
        "height": rules.board.height,
        "pieces": len(rules.pieces),
        "smallest": min(cells, default=0),
        "largest": max(cells, default=0),
        "hold": int(rules.queue.hold),
        "spins": int(bool(rules.spins.corners or rules.spins.immobile)),
        "triggers": len(without_display_only(rules).triggers),
        "colors": int(rules.match is not None),
        "cruel": int(rules.randomizer.kind == "cruel"),
    }
