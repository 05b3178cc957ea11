"""Hints from the solver, for puzzles and perfect clears. The solver is given a little of each frame."""

from collections.abc import Sequence

from ..bot.choice import Choice
from ..engine.movement.placements import Step
from ..language import later, tr
from ..solver.search import Solver

_SLICE_SECONDS = 0.006
_MOST_SLICES = 5000
INPUT_NAMES = {
    "left": later("left"),
    "right": later("right"),
    "slide_left": later("DAS left"),
    "slide_right": later("DAS right"),
    "soft_drop": later("soft drop"),
    "down": later("soft drop"),
    "cw": later("rotate clockwise"),
    "ccw": later("rotate anticlockwise"),
    "half": later("rotate 180"),
    "hold": later("hold"),
    "drop": later("hard drop"),
}


class Advice:
    """One search for a hint, and what to tell the player about it."""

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
        """The hint as text. It names the keys, because an outline cannot show how a piece gets under a roof."""
        if self.solver.solution:
            move = self.solver.solution[0].move
            return tr("Next: {inputs}.", inputs=inputs_text(move.route, holds=move.holds))
        if self.solver.solvable is False:
            return tr("There is no way from here.")
        return tr("No way was found in time.") if self.is_ready else tr("Looking for a way…")


def inputs_text(route: Sequence[Step], *, holds: bool = False) -> str:
    return names_text([*(["hold"] if holds else []), *(step.name for step in route)])


def names_text(names: Sequence[str]) -> str:
    """Inputs by their names, and then the drop."""
    return tr(", ").join(tr(INPUT_NAMES[name]) for name in [*names, "drop"])
