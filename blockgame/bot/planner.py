"""Timing a route: which presses to make in which frames, so that pieces lock at a steady PPS."""

import math
from collections import deque
from fractions import Fraction

from ..engine.game import Game
from .choice import Choice
from .rehearsal import FrameInputs, InputStyle, Rehearsal, Route

Plan = deque[FrameInputs]

_WATCHABLE_GAP_FRAMES = 5
_LATENESS_SECONDS = Fraction(1, 2)
"""The bot may lock this late, or one piece late if that is longer, before it hurries. Later pieces make it up."""
_MOST_OWED_SECONDS = 2
"""Time lost beyond this is not made up, or a long delay would be followed by a burst."""
_MOST_PIECES_AHEAD = 2
_STYLES = (InputStyle(), InputStyle(taps_down=True), InputStyle(taps_down=True, taps_sideways=True))
"""The input styles to try, from held keys to all taps."""


def route_of(choice: Choice | None) -> Route:
    if choice is None:  # the piece is stuck, and can only lock where it is
        return Route(holds=False, steps=[], cells={})
    appearance = choice.search.piece.appearances[choice.placement.orientation]
    return Route(choice.holds, choice.steps, choice.marked, choice.spin, appearance, choice.button)


class Planner:
    """Plans the pieces of one game, from `first_frame` on, at `pace` pieces a second."""

    def __init__(self, pace: Fraction, first_frame: int = 0) -> None:
        if pace <= 0:
            raise ValueError(f"pace is a number of pieces a second above 0, not {pace}")
        self._pace = pace
        self._due = Fraction(first_frame)
        """The frame at which the piece in play should lock."""
        self._due_piece: int | None = None

    def plan(self, game: Game, route: Route) -> Plan:
        """The inputs of each frame, from this one until the piece locks."""
        if self._due_piece != game.placed:
            self._due_piece = game.placed
            self._due = self._next_due(game)
        due = math.ceil(self._due)
        style, rehearsal = self._best_style(game, route, due)
        spare_frames = due - rehearsal.end_frame
        while spare_frames > 0:
            on_time = Rehearsal(game, route, style, idle_frames=spare_frames)
            if on_time.is_on_target:
                return on_time.frames
            spare_frames //= 2  # gravity will not wait so long
        return rehearsal.frames

    def _next_due(self, game: Game) -> Fraction:
        fps = game.rules.timing.fps
        interval = fps / self._pace
        earliest = game.frame - _MOST_OWED_SECONDS * fps
        latest = game.frame + _MOST_PIECES_AHEAD * interval
        return max(earliest, min(self._due + interval, latest))

    def _best_style(self, game: Game, route: Route, due: int) -> tuple[InputStyle, Rehearsal]:
        """The least hurried style that places the piece in time; failing that, the quickest that places it at all."""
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
