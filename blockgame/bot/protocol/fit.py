"""Whether the Tetris Bot Protocol can describe a ruleset. It has no field for the pieces, the board's size or hold."""

from ...config.problems import Invalid
from ...engine.rules.rules import Rules
from ...language import tr
from ..playout.need import plays_by_places
from .moves import LETTERS, letter_of
from .position import COLUMNS, ROWS


def check_fit(rules: Rules) -> None:
    """Raises Invalid, with a sentence for the player, if an outside bot cannot play by these rules."""
    for in_force in (rules, *map(rules.in_stage, rules.stages)):
        if reason := _misfit(in_force):
            raise Invalid(tr("The Tetris Bot Protocol does not fit these rules: {reason}.", reason=reason))


def _misfit(rules: Rules) -> str:
    board = rules.board
    if rules.match:
        return tr("it knows no colour games")
    if plays_by_places(rules):
        return tr("it cannot describe kinds of cell, or rules that look at the board")
    if sorted(map(letter_of, rules.pieces)) != sorted(LETTERS):
        return tr("it knows only the seven tetrominoes")
    if board.width != COLUMNS or board.height > ROWS:
        return tr("its board has {columns} columns, and at most {rows} rows", columns=COLUMNS, rows=ROWS)
    if not rules.queue.hold:
        return tr("its bots count on hold")
    if not rules.queue.previews:
        return tr("its bots need at least one preview")
    if board.fade_after is not None:
        return tr("it would show the cells that a player can no longer see")
    return ""
