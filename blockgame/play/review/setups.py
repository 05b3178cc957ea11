"""Recognising spin setups, which cover cells on purpose. The bot's judges know only the simplest of them."""

from collections.abc import Iterable, Iterator, Sequence

from ...engine.board.board import Board
from ...engine.movement.active import NO_KICK, ActivePiece
from ...engine.movement.spins import is_chosen, judge_spin
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from .aims import Aim
from .mistakes import Effect, covered_cells
from .turns import Turn

_OPENER_BAGS = 2
_OPENER_COLUMNS = 3
"""The most columns in which an opener has covered cells."""
_FEWEST_SLOT_LINES = 2


def is_setup(turn: Turn, later: Sequence[Turn], effect: Effect) -> bool:
    """Whether a placement covers cells, but only those of a spin's slot and of the well beneath it."""
    overhung = effect.covered - covered_cells(turn.game.board)
    return bool(overhung) and not effect.lines and overhung <= spin_cells(turn, later, effect)


def may_be_an_opener(turn: Turn, effect: Effect, aim: Aim) -> bool:
    """Whether a placement could belong to a spin opener, such as the DT cannon.

    Players know those by heart, and cover cells for a spin that lies beyond the previews. So until the first clear, a
    piece on a low stack may cover cells of one column that is not at a wall.
    """
    game = turn.game
    rules = game.current_rules
    began_empty = not rules.board.start and not rules.garbage_rows
    is_opening = began_empty and not game.lines and turn.number <= _OPENER_BAGS * len(rules.deck)
    if not (is_opening and aim.rewards_clears and rules.spins.corners and effect.covered):
        return False
    if len({x for x, _ in effect.covered}) > _OPENER_COLUMNS or 2 * len(effect.board.rows) > rules.board.height:
        return False
    columns = {x for x, _ in effect.covered - covered_cells(game.board)}
    return len(columns) <= 1 and columns.isdisjoint({0, game.board.width - 1})


def spin_cells(turn: Turn, later: Sequence[Turn], effect: Effect) -> set[Cell]:
    """The cells that are kept for a spin after a placement: one that is ready, or that the player made in sight."""
    cells: set[Cell] = set()
    for slot in _slots(turn.game.current_rules, effect.board, effect.covered):
        cells.update(_with_well(effect.board, slot))
    for spinning in later:
        board = spinning.game.board
        slot = spinning.played.placement.cells
        if spinning.played.spin == "full" and _lines(board, slot):
            sunk = spinning.game.lines - turn.game.lines - effect.lines  # clears beneath it may have lowered it
            risen = spinning.risen or 0
            cells.update((x, y - risen + rows) for x, y in _with_well(board, slot) for rows in range(sunk + 1))
    return cells


def _slots(rules: Rules, board: Board, covered: set[Cell]) -> Iterator[list[Cell]]:
    """The gaps, partly covered, in which a full spin would clear lines. An earlier clear may have to open them."""
    for piece in rules.pieces:
        if not is_chosen(rules.spins.corners, piece.name):
            continue
        for orientation, shape in enumerate(piece.states):
            for x, y in {(x - dx, y - dy) for x, y in covered for dx, dy in shape.cells}:
                if board.fits(shape, x, y) and _lines(board, shape.at(x, y)) >= _FEWEST_SLOT_LINES:
                    active = ActivePiece.at(piece, x, y, orientation)
                    active.last_kick = NO_KICK
                    if judge_spin(rules.spins, board, active) == "full":
                        yield active.cells


def _lines(board: Board, cells: list[Cell]) -> int:
    rows = [y for _, y in cells]
    return sum(board.masks[y].bit_count() + rows.count(y) == board.width for y in set(rows))


def _with_well(board: Board, cells: Iterable[Cell]) -> Iterator[Cell]:
    """The cells, and the empty ones straight beneath them."""
    for x, top in cells:
        y = top
        while board.is_open(x, y):
            yield x, y
            y -= 1
