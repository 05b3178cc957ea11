"""The bot in game time: so many pieces a second, through presses and releases alone."""

import math
from collections import deque
from collections.abc import Callable
from fractions import Fraction

from ..engine.game import Game
from ..engine.rules.inputs import Button, Handling
from .choice import Choice, Chooser
from .player import choose
from .rehearsal import Edge, ExpectedState, FrameInputs, InputStyle, Rehearsal, Route

Router = Callable[[Game], Route | None]
"""Gives None for as long as it is still thinking, and is asked again in the next frame."""

DEFAULT_PACE = Fraction(2)
BOT_HANDLING = Handling(das_ms=0, arr_ms=0, initial_rotate="off", initial_hold="off")
"""A slide takes one frame, so that good finesse costs no pace. Any other handling works too."""

_WATCHABLE_GAP_FRAMES = 5
_LATENESS_SECONDS = Fraction(1, 2)
"""It would rather be this late, or one piece late, than hurry. Later pieces make it up."""
_MOST_OWED_SECONDS = 2
"""Time lost beyond this is not made up, or a long delay would be followed by a burst."""
_MOST_PIECES_AHEAD = 2
_STYLES = (InputStyle(), InputStyle(taps_down=True), InputStyle(taps_down=True, taps_sideways=True))
"""The calmest first."""


def route_of(choice: Choice | None) -> Route:
    if choice is None:  # the piece is stuck, and can only lock where it is
        return Route(holds=False, steps=[], cells={})
    return Route(choice.holds, choice.steps, choice.marked, choice.spin)


class PacedPlayer:
    """Call `act` once in each frame, before the game's `tick`. `pace` is in pieces a second."""

    def __init__(
        self, game: Game, pace: Fraction = DEFAULT_PACE, chooser: Chooser = choose, router: Router | None = None
    ) -> None:
        """A `router` stands in for the chooser, and may take its time."""
        if pace <= 0:
            raise ValueError(f"pace is a number of pieces a second above 0, not {pace}")
        self.game = game
        self._pace = pace
        self._router = router or (lambda game: route_of(chooser(game)))
        self._frames: deque[FrameInputs] = deque()
        self._down: list[Button] = []
        self._sent: list[Edge] = []
        self._due = Fraction(game.frame)
        """The frame at which the piece in play should lock."""
        self._due_piece: int | None = None

    def tick(self) -> None:
        """Act, and run the frame."""
        self.act()
        self.game.tick()

    def act(self) -> list[Edge]:
        """Press and release this frame's buttons. Returns them in order, for a recording."""
        self._sent = []
        placed = self.game.placed
        self._play_frame()
        if self.game.placed != placed:  # without an entry delay, the next piece is there already
            self._play_frame()
        return self._sent

    def _play_frame(self) -> None:
        game = self.game
        # An opponent's garbage is the kind of thing that no rehearsal foresees.
        if not self._frames or self._frames[0].expected != ExpectedState.of(game):
            self._let_go()
            if game.active is None or game.over:
                return
            self._frames = self._plan()
            if not self._frames:
                return
        for edge in self._frames.popleft().edges:
            self._send(edge)

    def _let_go(self) -> None:
        for button in self._down.copy():
            self._send(Edge(button, pressed=False))

    def _send(self, edge: Edge) -> None:
        if self.game.over:
            return
        if edge.pressed:
            self._down.append(edge.button)
        else:
            self._down.remove(edge.button)
        edge.apply(self.game)
        self._sent.append(edge)

    def _plan(self) -> deque[FrameInputs]:
        game = self.game
        if self._due_piece != game.placed:
            self._due_piece = game.placed
            self._due = self._next_due()
        due = math.ceil(self._due)
        route = self._router(game)
        if route is None:
            return deque()
        style, rehearsal = self._best_style(route, due)
        spare_frames = due - rehearsal.end_frame
        while spare_frames > 0:
            on_time = Rehearsal(game, route, style, idle_frames=spare_frames)
            if on_time.is_on_target:
                return on_time.frames
            spare_frames //= 2  # gravity will not wait so long
        return rehearsal.frames

    def _next_due(self) -> Fraction:
        fps = self.game.rules.timing.fps
        interval = fps / self._pace
        earliest = self.game.frame - _MOST_OWED_SECONDS * fps
        latest = self.game.frame + _MOST_PIECES_AHEAD * interval
        return max(earliest, min(self._due + interval, latest))

    def _best_style(self, route: Route, due: int) -> tuple[InputStyle, Rehearsal]:
        """The calmest that gets the piece there in time; failing that, the quickest that gets it there."""
        game = self.game
        gap_frames = min(_WATCHABLE_GAP_FRAMES, (due - game.frame) // (len(route.steps) + 2))
        spaced = [InputStyle(gap_frames)] if gap_frames > 0 else []
        latest = due + max(_LATENESS_SECONDS, 1 / self._pace) * game.rules.timing.fps
        tried = []
        for style in (*spaced, *_STYLES):
            rehearsal = Rehearsal(game, route, style)
            deadline = due if style.gap_frames else latest
            if rehearsal.is_on_target and rehearsal.end_frame <= deadline:
                return style, rehearsal
            tried.append((style, rehearsal))
        return min(tried, key=lambda pair: (not pair[1].is_on_target, pair[1].end_frame))
