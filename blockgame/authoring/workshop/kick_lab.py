"""Trying one turn against a painted stack, and editing the offsets that it tries."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from ...config.toml_text import pairs_text
from ...engine.active import ActivePiece
from ...engine.board import Block, Board
from ...engine.piece import Transition
from ...engine.rotation import stopped_by_center
from ...engine.shape import Cell, Shape
from ...loader.picture import Picture, draw
from .document import Refused
from .pieces import PieceEditor


@dataclass(frozen=True)
class Attempt:
    offset: Cell
    cells: list[Cell]
    blocked_by: list[Cell]
    tried: bool
    won: bool


class KickLab:
    """The piece stands at `place` in `state`, and `turn` is the one last tried from there."""

    def __init__(self, editor: PieceEditor) -> None:
        self._editor = editor
        self._document = editor.document
        self.stack: set[Cell] = set()
        self.turn: str | None = None
        self._state = 0
        self._place: Cell = (
            (self._document.loaded.draft.board.width // 2 - 1, 2) if self._document.loaded.draft else (0, 0)
        )

    @property
    def board(self) -> Board:
        size = self._document.rules.board
        board = Board(size.width, size.ceiling)
        if cells := [cell for cell in self.stack if not board.blocked(cell)]:
            board.place(Shape.from_cells(cells), 0, 0, Block())
        return board

    @property
    def before(self) -> ActivePiece:
        """At the nearest place where it fits: the piece or the board may have been edited meanwhile."""
        board = self.board
        piece = self._editor.piece
        state = self._state % len(piece.states)
        shape = piece.states[state]
        (x, y) = self._place
        if not board.fits(shape, x, y):
            places = itertools.product(
                range(-shape.left, board.width - shape.right), range(-shape.bottom, board.ceiling)
            )
            fitting = (place for place in places if board.fits(shape, *place))
            x, y = min(fitting, key=lambda place: abs(place[0] - x) + abs(place[1] - y), default=(x, y))
        return ActivePiece.at(piece, x, y, state)

    @property
    def after(self) -> ActivePiece:
        """Turned by the engine itself."""
        active = self.before
        if self.turn:
            active.turn(self.board, self._document.rules.lock, self.turn)
        return active

    @property
    def transition(self) -> Transition:
        if self.turn is None:
            raise Refused("Turn the piece first.")
        return self._editor.piece.transitions[self.before.state][self.turn]

    @property
    def is_stopped_by_center(self) -> bool:
        start = self.before
        return self.transition.center_column and bool(stopped_by_center(self.board, self.transition, start.x, start.y))

    def attempts(self) -> list[Attempt]:
        if self.turn is None:
            return []
        board = self.board
        start = self.before
        transition = self.transition
        winner = self.after.last_kick
        last = transition.kicks.index(winner) if winner else 0 if self.is_stopped_by_center else len(transition.kicks)
        attempts = []
        for index, (dx, dy) in enumerate(transition.kicks):
            cells = transition.shape.at(start.x + dx, start.y + dy)
            blockers = [cell for cell in cells if board.blocked(cell)]
            attempts.append(Attempt((dx, dy), cells, blockers, index <= last, winner is not None and index == last))
        return attempts

    def paint(self, cell: Cell, filled: bool) -> None:
        if not filled:
            self.stack.discard(cell)
        elif cell not in self.before.cells and not self.board.blocked(cell):
            self.stack.add(cell)

    def move(self, dx: int, dy: int) -> None:
        """To the next place that way where it fits, through the stack if need be."""
        now = self._settle()
        board = self.board
        places = ((now.x + dx * step, now.y + dy * step) for step in range(1, max(board.width, board.ceiling)))
        self._place = next((place for place in places if board.fits(now.shape, *place)), self._place)

    def put(self, pivot: Cell) -> None:
        self._settle()
        self._place = pivot

    def try_turn(self, turn: str) -> None:
        if turn not in self._document.rules.rotation.turns:
            raise Refused(f'This game has no "{turn}" turn; see rotation.turns.')
        self._settle()
        self.turn = turn

    def set_offsets(self, offsets: Sequence[Cell]) -> None:
        """A table from another file, or a built-in one, gets a table of this piece's own on top of it."""
        piece = self._editor.piece
        key = f"{self.before.state}>{self.transition.state}"
        name = piece.kicks.name
        with self._document.editing() as toml:
            if name not in self._document.own.get("kicks", ()):
                names = (f"{piece.name}-kicks" + f"-{number}" * (number > 1) for number in itertools.count(1))
                name = next(name for name in names if name not in self._document.loaded.merged["kicks"])
                toml.set(("pieces", piece.name, "kicks"), name)
                toml.set(("kicks", name, "base"), piece.kicks.name)
            toml.set(("kicks", name, key), list(dict.fromkeys(offsets)))

    def add_offset(self, index: int) -> None:
        """Inserts the nearest offset that is not yet tried."""
        offsets = list(self.transition.kicks)
        near = sorted(itertools.product(range(-4, 5), range(-4, 5)), key=lambda o: (abs(o[0]) + abs(o[1]), abs(o[1])))
        offsets.insert(index, next(offset for offset in near if offset not in offsets))
        self.set_offsets(offsets)

    def remove_offset(self, index: int) -> None:
        self.set_offsets([offset for at, offset in enumerate(self.transition.kicks) if at != index])

    def nudge_offset(self, index: int, dx: int, dy: int) -> None:
        """It steps over the offsets that are in the list already."""
        offsets = list(self.transition.kicks)
        if not 0 <= index < len(offsets):
            return
        x, y = offsets[index]
        further = ((x + dx * step, y + dy * step) for step in range(1, len(offsets) + 1))
        offsets[index] = next((offset for offset in further if offset not in offsets), (x, y))
        self.set_offsets(offsets)

    def move_offset(self, index: int, target: int) -> None:
        offsets = list(self.transition.kicks)
        if 0 <= index < len(offsets) and 0 <= target < len(offsets):
            offsets.insert(target, offsets.pop(index))
            self.set_offsets(offsets)

    def save_test(self) -> None:
        start = self.before
        end = self.after
        board = self.board
        outcome = f"kicks by {list(end.last_kick)}" if end.last_kick else "is blocked"
        name = f"{start.piece.name} from state {start.state} to {self.transition.state} {outcome}"
        stack = [(x, y) for y, row in enumerate(board.rows) for x in row]
        height = max(y for _, y in (*stack, *start.cells)) + 1
        layers = zip(draw(stack, 0, 0, board.width, height), draw(start.cells, 0, 0, board.width, height), strict=True)
        rows = tuple(
            "".join("@" if piece == "#" else cell for cell, piece in zip(*pair, strict=True)) for pair in layers
        )
        expect = {"state": end.state, "cells": [list(cell) for cell in sorted(end.cells)]}
        test = {"name": name, "piece": start.piece.name, "state": start.state, "board": Picture(rows)}
        test |= {"do": self.turn, "expect": expect}
        with self._document.editing() as toml:
            if toml.is_inline("tests"):
                toml.append(("tests",), test | {"board": list(rows)})
            else:
                toml.append_text(f"[[tests]]\n{pairs_text(test)}")

    def _settle(self) -> ActivePiece:
        """Go on from where the last turn ended."""
        now = self.after
        self._place = (now.x, now.y)
        self._state = now.state
        self.turn = None
        return now
