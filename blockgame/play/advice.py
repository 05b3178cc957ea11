"""The solver at a player's side. It is given a little of each frame, so the window never waits for it."""

from collections.abc import Sequence

from ..bot.choice import Choice
from ..engine.search import Step
from ..solver.search import Solver

_SLICE_SECONDS = 0.006
_MOST_SLICES = 5000
_INPUTS = {
    "left": "left",
    "right": "right",
    "slide_left": "slide left",
    "slide_right": "slide right",
    "down": "soft drop",
    "cw": "turn clockwise",
    "ccw": "turn anticlockwise",
    "half": "half turn",
    "hold": "hold",
    "drop": "drop",
}


class Advice:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._slices = 0

    @property
    def is_ready(self) -> bool:
        return self.solver.is_done or self._slices >= _MOST_SLICES

    def think(self) -> None:
        if not self.is_ready:
            self._slices += 1
            self.solver.work(_SLICE_SECONDS)

    @property
    def choice(self) -> Choice | None:
        """The first move of the solution."""
        if not self.solver.solution:
            return None
        move = self.solver.solution[0].move
        return Choice(move.search, move.placement, move.holds)

    @property
    def words(self) -> str:
        """An outline cannot show how a piece gets under a roof, so the keys are told as well."""
        if self.solver.solution:
            move = self.solver.solution[0].move
            return f"Next: {inputs_text(move.route, holds=move.holds)}."
        if self.solver.solvable is False:
            return "There is no way from here."
        return "No way was found in time." if self.is_ready else "Looking for a way…"


def inputs_text(route: Sequence[Step], *, holds: bool = False) -> str:
    names = [*(["hold"] if holds else []), *(step.name for step in route), "drop"]
    return ", ".join(_INPUTS[name] for name in names)
