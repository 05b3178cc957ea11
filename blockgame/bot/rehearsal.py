"""Turning a chosen placement into key presses, by trying them on a copy of the game.

The search knows the moves but not the time that they take. The copy has the real gravity, DAS and delays,
so nothing here needs to model them.
"""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.game import Game
from ..engine.movement.placements import RouteStep
from ..engine.movement.spins import Spin, judge_spin
from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button
from ..engine.rules.shape import Cell

_LONGEST_WAIT_FRAMES = 3600
"""The longest wait for a piece to move or lock. A ruleset may make that take hours, and is then rehearsed in parts."""


class ExpectedState(NamedTuple):
    """Enough of a game to tell whether it is going as it was rehearsed."""

    frame: int
    placed: int
    stack_height: int
    cells: dict[Cell, str]

    @classmethod
    def of(cls, game: Game) -> "ExpectedState":
        cells = game.active.colored if game.active else {}
        return cls(game.frame, game.placed, len(game.board.rows), cells)


class FrameInputs(NamedTuple):
    """What to do in one frame, and how the game should stand before it."""

    expected: ExpectedState
    events: list[ButtonEvent]


class Route(NamedTuple):
    """The moves that take a piece to its placement."""

    holds: bool
    steps: list[RouteStep]
    cells: dict[Cell, str]
    """Where the piece should lock, and with which colour in each cell."""
    spin: Spin | None = None
    """The kind of spin that the placement must score, if it is meant to be a spin."""
    appearance: Hashable = None
    """The orientation in which the piece must lock, as a value of `Piece.appearances`."""
    button: Button | None = None
    """One of the ruleset's special buttons, to press first."""


@dataclass(frozen=True)
class InputStyle:
    """How a route is keyed in: with pauses and held keys, or with rapid taps."""

    gap_frames: int = 0
    """The frames to wait before each press."""
    taps_down: bool = False
    """Whether soft drop is tapped once for each row, all in one frame."""
    taps_sideways: bool = False
    """Whether a slide is tapped once for each column, all in one frame. That is a finesse fault."""


class Rehearsal:
    """Plays one piece on a copy and records the inputs. It waits `idle_frames` before first lowering the piece."""

    def __init__(self, game: Game, route: Route, style: InputStyle, idle_frames: int = 0) -> None:
        self._game = game.copy()
        self._style = style
        self._idle_frames = idle_frames
        self._start = ExpectedState.of(game)
        self._stack_height = self._start.stack_height
        self._appearance: Hashable = None
        self._landing: dict[Cell, str] = {}
        self._spin: Spin | None = None
        self.frames = deque([FrameInputs(self._start, [])])
        self._play(route)
        self.end_frame = self._game.frame
        lies_right = self._landing == route.cells and route.appearance in (None, self._appearance)
        self.is_on_target = lies_right and route.spin in (None, self._spin)

    def _play(self, route: Route) -> None:
        if route.button:
            self._tap(route.button)
            self._stack_height = len(self._game.board.rows)  # the route was found after the press
        if route.holds:
            self._wait(self._style.gap_frames)
            self._tap(Button.HOLD)
        for step in route.steps:
            self._wait(self._style.gap_frames)
            self._take(step)
        self._idle()
        if self._game.frame == self._game.state.locked_at:
            self._wait(1)  # at most one piece a frame, so that a caller can stop after any of them
        self._drop()

    def _take(self, step: RouteStep) -> None:
        if step.name == "down":
            self._idle()
            self._lower(step.row)
        elif step.name.startswith("slide_"):
            self._slide(Button(step.name.removeprefix("slide_")))
        else:
            self._tap(Button(step.name))
            if self._is_above(step.row):  # the search counted on instant gravity
                self._wait(1)

    def _slide(self, button: Button) -> None:
        direction = -1 if button is Button.LEFT else 1
        if self._style.taps_sideways:
            for _ in range(self._room_beside(direction)):
                self._tap(button)
            return
        self._send(button, True)
        for _ in range(_LONGEST_WAIT_FRAMES):
            if not self._room_beside(direction):
                break
            self._wait(1)
        self._send(button, False)

    def _lower(self, row: int) -> None:
        """Lower the piece to `row` by tapping soft drop, since holding it could overshoot."""
        for _ in range(_LONGEST_WAIT_FRAMES):
            if not self._is_above(row):
                break
            if self._game.rules.drop.soft_locks and self._room_below() == 1:
                self._land_without_locking()
                continue
            self._tap(Button.SOFT_DROP)
            if self._is_above(row) and not self._style.taps_down:
                self._wait(1)

    def _land_without_locking(self) -> None:
        if self._game.rules.drop.hard == "sonic":
            self._tap(Button.HARD_DROP)
        else:
            self._wait(1)

    def _drop(self) -> None:
        if self._game.rules.drop.hard != "none":
            self._tap(Button.HARD_DROP)
        if self._style.taps_down:
            for _ in range(self._room_below()):
                self._tap(Button.SOFT_DROP)
        self._send(Button.SOFT_DROP, True)
        self._wait(_LONGEST_WAIT_FRAMES)

    def _idle(self) -> None:
        self._wait(self._idle_frames)
        self._idle_frames = 0

    # Once the piece has locked, these do nothing. `PlanFollower` releases any button that is still down.

    def _tap(self, button: Button) -> None:
        self._send(button, True)
        self._send(button, False)

    def _send(self, button: Button, pressed: bool) -> None:
        if self._is_in_play:
            self._note_landing()
            event = ButtonEvent(button, pressed)
            self._game.send(event)
            self.frames[-1].events.append(event)

    def _wait(self, frames: int) -> None:
        for _ in range(frames):
            if not self._is_in_play:
                break
            self._note_landing()
            self._game.tick()
            if self._is_in_play:
                self.frames.append(FrameInputs(ExpectedState.of(self._game), []))

    def _note_landing(self) -> None:
        """Record where and how the piece would land, in the rows of the board before any garbage rose."""
        active = self._game.active
        assert active
        board = self._game.board
        landing = active.landing(board)
        self._landing = active.piece.colored(active.shape, active.x, landing - self._risen)
        self._appearance = active.piece.appearances[active.orientation]
        self._spin = judge_spin(self._game.current_rules.spins, board, active) if landing == active.y else None

    @property
    def _is_in_play(self) -> bool:
        game = self._game
        return game.active is not None and game.placed == self._start.placed and not game.over

    @property
    def _risen(self) -> int:
        return len(self._game.board.rows) - self._stack_height

    def _is_above(self, row: int) -> bool:
        active = self._game.active
        if active is None or not self._room_below():
            return False
        return active.y + active.shape.bottom > row + self._risen

    def _room_below(self) -> int:
        active = self._game.active
        if active is None or not self._is_in_play:
            return 0
        return active.y - active.landing(self._game.board)

    def _room_beside(self, direction: int) -> int:
        active = self._game.active
        if active is None or not self._is_in_play:
            return 0
        return active.room_beside(self._game.board, direction, self._game.board.width)
