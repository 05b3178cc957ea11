"""The kick lab's model: tries one rotation against a painted stack, and edits the kick offsets that it uses."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...config.toml_text import pairs_text
from ...engine.board.board import Block, Board
from ...engine.movement.active import ActivePiece
from ...engine.movement.controls import Controls
from ...engine.movement.rotation import stopped_by_center, where_it_holds
from ...engine.rules.inputs import Button
from ...engine.rules.kick_conditions import Condition
from ...engine.rules.piece import Transition
from ...engine.rules.shape import Cell, Shape
from ...language import tr
from ...loader.picture import Picture, draw
from .conditions import answers, cells_asked_about
from .document import Refused
from .pieces import PieceEditor

KEY_VARIABLES = ("left", "right", "down")
_MOST_CLIMBS = 3
_HELD_KEYS = (
    (),
    (Button.LEFT,),
    (Button.RIGHT,),
    (Button.SOFT_DROP,),
    (Button.LEFT, Button.SOFT_DROP),
    (Button.RIGHT, Button.SOFT_DROP),
)
_KEY_STEPS = {Button.LEFT: (-1, 0), Button.RIGHT: (1, 0), Button.SOFT_DROP: (0, -1)}


class KickEntry(NamedTuple):
    """One offset of a kick list, with the condition under which it is tried, if any."""

    offset: Cell
    condition: Condition | None = None


@dataclass(frozen=True)
class Attempt:
    offset: Cell
    cells: list[Cell]
    blocked_by: list[Cell]
    tried: bool
    won: bool
    condition: Condition | None
    passed_over: bool
    """Whether the rotation reached this offset but skipped it, because its condition did not hold."""


class KickLab:
    """A piece on a test board. `turn` is the rotation last tried, from position `_place` and state `_state`."""

    def __init__(self, editor: PieceEditor) -> None:
        self._editor = editor
        self._document = editor.document
        self.stack: set[Cell] = set()
        self.turn: str | None = None
        self.held: tuple[Button, ...] = ()
        self.climbs = 0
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
        """The piece before the rotation, moved to the nearest free position if an edit has blocked its own."""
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
        active = ActivePiece.at(piece, x, y, state)
        active.all_climbs = self.climbs
        return active

    @property
    def after(self) -> ActivePiece:
        """The piece after the rotation, as the game engine performs it."""
        active = self.before
        if self.turn:
            active.turn(self.board, self._document.rules.lock, self.turn, self._controls)
        return active

    @property
    def transition(self) -> Transition:
        if self.turn is None:
            raise Refused(tr("Turn the piece first."))
        return self._editor.piece.transitions[self.before.orientation][self.turn]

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
        is_stopped = self.is_stopped_by_center
        is_decided = False
        attempts = []
        for offset, condition in self._entries:
            cells = transition.shape.at(start.x + offset[0], start.y + offset[1])
            blockers = [cell for cell in cells if board.blocked(cell)]
            passed_over = not is_decided and not self._holds(condition, board, start)
            tried = not is_decided and not passed_over
            won = tried and offset == winner
            attempts.append(Attempt(offset, cells, blockers, tried, won, condition, passed_over))
            if won or is_stopped:
                is_decided = True
        return attempts

    def answers(self, condition: Condition) -> dict[str, int]:
        start = self.before
        return answers(condition, self.board, start, start.kick_context(self._controls))

    def cells_asked_about(self, condition: Condition | None) -> list[Cell]:
        return cells_asked_about(condition, self.before) if condition else []

    def reads(self, *variables: str) -> bool:
        """Whether any kick condition of the selected piece uses one of these variables."""
        return any(condition.formula.variables.intersection(variables) for condition in self._editor.piece.conditions)

    def hold_next_keys(self) -> None:
        self.held = _HELD_KEYS[(_HELD_KEYS.index(self.held) + 1) % len(_HELD_KEYS)]

    def count_climb(self) -> None:
        self.climbs = (self.climbs + 1) % (_MOST_CLIMBS + 1)

    def paint(self, cell: Cell, filled: bool) -> None:
        if not filled:
            self.stack.discard(cell)
        elif cell not in self.before.cells and not self.board.blocked(cell):
            self.stack.add(cell)

    def move(self, dx: int, dy: int) -> None:
        """Move the piece to the next position in that direction where it fits, jumping over filled cells."""
        now = self._settle()
        board = self.board
        places = ((now.x + dx * step, now.y + dy * step) for step in range(1, max(board.width, board.ceiling)))
        self._place = next((place for place in places if board.fits(now.shape, *place)), self._place)

    def put(self, pivot: Cell) -> None:
        self._settle()
        self._place = pivot

    def try_turn(self, turn: str) -> None:
        if turn not in self._document.rules.rotation.turns:
            raise Refused(tr('This game has no "{turn}" turn; see rotation.turns.', turn=turn))
        self._settle()
        self.turn = turn

    @property
    def key(self) -> str:
        """This rotation's key in a kick table, such as "0>1"."""
        return f"{self.before.orientation}>{self.transition.orientation}"

    @property
    def mirrored_key(self) -> str:
        """The key of the rotation that this one looks like in a mirror: "0>3" for "0>1"."""
        count = len(self._editor.piece.states)
        return f"{-self.before.orientation % count}>{-self.transition.orientation % count}"

    @property
    def reversed_key(self) -> str:
        """The key of the rotation that undoes this one: "1>0" for "0>1"."""
        return f"{self.transition.orientation}>{self.before.orientation}"

    def copy_mirrored(self) -> None:
        """Give the mirrored rotation these offsets, with left and right swapped."""
        self._copy_to(self.mirrored_key, 1)

    def copy_reversed(self) -> None:
        """Give the reverse rotation the opposite of each offset, so that it can undo this rotation."""
        self._copy_to(self.reversed_key, -1)

    def _copy_to(self, key: str, y_sign: int) -> None:
        if self.transition.is_conditional:
            raise Refused(tr("Offsets with conditions cannot be copied to another rotation. Write them in the file."))
        self._set_entries([KickEntry((-x, y * y_sign)) for x, y in self.transition.kicks], key)

    def _set_entries(self, entries: Sequence[KickEntry], key: str = "") -> None:
        """Write the kick list under `key`, or this rotation's. An inherited table gets a new one based on it."""
        piece = self._editor.piece
        key = key or self.key
        name = piece.kicks.name
        with self._document.editing() as toml:
            if name not in self._document.own.get("kicks", ()):
                names = (f"{piece.name}-kicks" + f"-{number}" * (number > 1) for number in itertools.count(1))
                name = next(name for name in names if name not in self._document.loaded.merged["kicks"])
                toml.set(("pieces", piece.name, "kicks"), name)
                toml.set(("kicks", name, "base"), piece.kicks.name)
            toml.set(("kicks", name, key), _as_written(entries))

    def add_offset(self, index: int) -> None:
        """Insert the nearest offset that is not yet in the list, with the same condition as the entry before it."""
        entries = self._entries
        taken = self.transition.kicks
        near = sorted(itertools.product(range(-4, 5), range(-4, 5)), key=lambda o: (abs(o[0]) + abs(o[1]), abs(o[1])))
        offset = next((offset for offset in near if offset not in taken), None)
        if offset is None:
            raise Refused(tr("Every offset nearby is in the list already."))
        condition = entries[index - 1].condition if 0 < index <= len(entries) else None
        entries.insert(index, KickEntry(offset, condition))
        self._set_entries(entries)

    def remove_offset(self, index: int) -> None:
        self._set_entries([entry for at, entry in enumerate(self._entries) if at != index])

    def nudge_offset(self, index: int, dx: int, dy: int) -> None:
        """Move an offset one step in a direction, or further if it would duplicate another entry."""
        entries = self._entries
        if not 0 <= index < len(entries):
            return
        (x, y), condition = entries[index]
        further = (KickEntry((x + dx * step, y + dy * step), condition) for step in range(1, len(entries) + 1))
        entries[index] = next((entry for entry in further if entry not in entries), entries[index])
        self._set_entries(entries)

    def move_offset(self, index: int, target: int) -> None:
        """Move an offset along the list, together with its condition."""
        entries = self._entries
        if 0 <= index < len(entries) and 0 <= target < len(entries):
            entries.insert(target, entries.pop(index))
            self._set_entries(entries)

    def save_test(self) -> None:
        start = self.before
        end = self.after
        board = self.board
        outcome = f"kicks by {list(end.last_kick)}" if end.last_kick else "is blocked"
        name = f"{start.piece.name} from state {start.orientation} to {self.transition.orientation} {outcome}"
        stack = [(x, y) for y, row in enumerate(board.rows) for x in row]
        height = max(y for _, y in (*stack, *start.cells)) + 1
        layers = zip(draw(stack, 0, 0, board.width, height), draw(start.cells, 0, 0, board.width, height), strict=True)
        rows = tuple(
            "".join("@" if piece == "#" else cell for cell, piece in zip(*pair, strict=True)) for pair in layers
        )
        expect = {"state": end.orientation, "cells": [list(cell) for cell in sorted(end.cells)]}
        test = {"name": name, "piece": start.piece.name, "state": start.orientation, "board": Picture(rows)}
        test |= {"do": self._test_steps(), "expect": expect}
        with self._document.editing() as toml:
            if toml.is_inline("tests"):
                toml.append(("tests",), test | {"board": list(rows)})
            else:
                toml.append_text(f"[[tests]]\n{pairs_text(test)}")

    def _test_steps(self) -> str | list[str | None] | None:
        """Return the steps of a test for this rotation. A test starts with no key down, so it presses held keys."""
        if self.climbs and self.reads("climbs"):
            raise Refused(tr("A test starts with no upward kicks taken; set them to 0 first."))
        if not self.held or not self.reads(*KEY_VARIABLES):
            return self.turn
        start = self.before
        for button in self.held:
            dx, dy = _KEY_STEPS[button]
            if self.board.fits(start.shape, start.x + dx, start.y + dy):
                raise Refused(tr("Pressing that key in a test would move the piece; block it, or hold no key."))
        return [*(f"press {button}" for button in self.held), self.turn]

    @property
    def _controls(self) -> Controls:
        return Controls(down=list(self.held))

    @property
    def _entries(self) -> list[KickEntry]:
        return list(map(KickEntry, self.transition.kicks, self.transition.conditions))

    def _holds(self, condition: Condition | None, board: Board, start: ActivePiece) -> bool:
        if condition is None:
            return True
        kick_context = start.kick_context(self._controls)
        return bool(where_it_holds(condition, board, start.shape, start.x, start.y, 1, kick_context))

    def _settle(self) -> ActivePiece:
        """Accept the last rotation, so that the piece starts from where that left it. Return the piece."""
        now = self.after
        self._place = (now.x, now.y)
        self._state = now.orientation
        self.turn = None
        return now


def _as_written(entries: Sequence[KickEntry]) -> list[object]:
    """Convert entries to a TOML kick list, grouping consecutive entries that share a condition."""
    items: list[object] = []
    for condition, run in itertools.groupby(dict.fromkeys(entries), key=lambda entry: entry.condition):
        offsets = [entry.offset for entry in run]
        if condition:
            items.append({"if": condition.formula.text, "at": offsets})
        else:
            items += offsets
    return items
