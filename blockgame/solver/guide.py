"""Whether the coming pieces can build a ruleset's guide (the pattern in `board.guide`), or its mirror image."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.board.board import Block, Board
from ..engine.game import Game
from ..engine.movement.active import ActivePiece
from ..engine.movement.placements import Search
from ..engine.rules.pattern import EMPTY, PLAIN, Pattern
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Cell, Shape

MOST_PIECES = 28
"""How many pieces of the queue the search looks at. A guide that needs more cannot be built."""
_MOST_POSITIONS = 3000
"""The most positions searched for one queue. A guide with few letters can be filled in very many ways."""

Cells = frozenset[Cell]


class Drop(NamedTuple):
    """One piece of a plan."""

    piece: str
    cells: Cells


class _Position(NamedTuple):
    filled: Cells
    dealt: int
    """How many pieces of the queue have been played or held."""
    held: str | None


class Builder:
    """Searches for ways to build one guide. Where each piece fits does not depend on the queue, so that is cached."""

    def __init__(self, rules: Rules, guide: Pattern) -> None:
        self.guide = guide
        self._rules = rules
        self._opening = Game(rules)
        self._start = cells_of(self._opening.board)
        self._marks = {cell: mark for cell, mark in guide.marks.items() if cell not in self._start}
        self._fitting: dict[tuple[Cells, str], list[Cells]] = {}

    def agrees_with(self, game: Game) -> bool:
        """Whether every piece so far lies where the guide has one of its kind."""
        if game.lines:
            return False
        blocks = (((x, y), block) for y, row in enumerate(game.board.rows) for x, block in row.items())
        return all(cell in self._start or self._takes(cell, block.piece) for cell, block in blocks)

    def plan(self, game: Game) -> list[Drop] | None:
        """The pieces that finish the guide from here. None if no way is found."""
        if not self.agrees_with(game):
            return None
        in_play = [game.active.piece] if game.active else []
        coming = game.state.queue.copy().peek(game.current_rules, MOST_PIECES)
        queue = [piece.name for piece in [*in_play, *coming]]
        first = _Position(cells_of(game.board) - self._start, 0, game.held.name if game.held else None)
        return self._plan_from(first, queue, game.current_rules.queue.hold, set())

    def _plan_from(
        self, position: _Position, queue: list[str], may_hold: bool, tried: set[_Position]
    ) -> list[Drop] | None:
        if len(position.filled) == len(self._marks):
            return []
        if position in tried or len(tried) >= _MOST_POSITIONS:
            return None
        tried.add(position)
        for piece, dealt, held in self._playable(position, queue, may_hold):
            for cells in self._places(position.filled, piece):
                rest = self._plan_from(_Position(position.filled | cells, dealt, held), queue, may_hold, tried)
                if rest is not None:
                    return [Drop(piece, cells), *rest]
        return None

    def _playable(self, position: _Position, queue: list[str], may_hold: bool) -> Iterator[tuple[str, int, str | None]]:
        """Each piece that could be placed next, with the pieces dealt and the one held afterwards."""
        _, dealt, held = position
        if dealt >= len(queue):
            return
        yield queue[dealt], dealt + 1, held
        if not may_hold:
            return
        if held:
            yield held, dealt + 1, queue[dealt]
        elif dealt + 1 < len(queue):
            yield queue[dealt + 1], dealt + 2, queue[dealt]

    def _places(self, filled: Cells, name: str) -> list[Cells]:
        if (filled, name) not in self._fitting:
            self._fitting[filled, name] = list(self._reachable(filled, self._rules.pieces_by_name[name]))
        return self._fitting[filled, name]

    def _reachable(self, filled: Cells, piece: Piece) -> Iterator[Cells]:
        if not any(self._takes(cell, piece.name) for cell in self._marks.keys() - filled):
            return
        board = self._opening.board.copy()
        board.put(dict.fromkeys(filled, Block()))
        active = ActivePiece.at(piece, *self._rules.spawn_positions[piece.name])
        if not active.fits(board):
            return
        for placement in Search(self._rules, self._opening.speed, board, active).placements:
            if all(self._takes(cell, piece.name) for cell in placement.cells):
                yield frozenset(placement.cells)

    def _takes(self, cell: Cell, piece: str | None) -> bool:
        """Whether the guide allows `piece` in `cell`. A mark that is not a piece's name allows any piece."""
        mark = self._marks.get(cell)
        return mark is not None and (mark == piece or mark not in self._rules.pieces_by_name)


def cells_of(board: Board) -> Cells:
    return frozenset((x, y) for y, row in enumerate(board.rows) for x in row)


def mirrored(guide: Pattern, rules: Rules) -> Pattern:
    """The guide flipped left to right, with each piece's letter replaced by that of its mirror image."""
    letters = {piece.name: _mirror_image(piece, rules) for piece in rules.pieces}
    rows = (reversed(row.ljust(rules.board.width, EMPTY)) for row in guide.rows)
    return Pattern(tuple("".join(letters.get(mark, mark) for mark in row).rstrip(EMPTY) for row in rows))


def _mirror_image(piece: Piece, rules: Rules) -> str:
    flipped = Shape.from_cells([(-x, y) for x, y in piece.states[0].cells])
    for other in (piece, *rules.pieces):
        if len(other.name) == 1 and any(state.masks == flipped.masks for state in other.states):
            return other.name
    return PLAIN
