"""The plugin that teaches a lesson: it keeps the instruction in the well, and starts the lesson again after a miss."""

from typing import TYPE_CHECKING

from ....authoring.needs import is_puzzle
from ....bot.choice import Choice
from ....engine.rules.inputs import Button
from ....engine.rules.shape import Cell
from ....language import later, tr
from ....play.advice import SolverAdvice
from ....play.wording import description_of, text_of
from ....solver.search import Solver
from ...field.instruction import Instruction
from ..plugin import Plugin

if TYPE_CHECKING:
    from .view import PlayView

_MISS_SECONDS = 2
_FREE_SHARE = 0.35
"""In a lesson that is no puzzle, the instruction goes once the stack has filled this share of the well's height."""
_LEFT = Button.LEFT, later("Move left")
_RIGHT = Button.RIGHT, later("Move right")
_DOWN = Button.SOFT_DROP, later("Soft drop")
_KEYS = {
    **dict.fromkeys(("left", "slide_left"), _LEFT),
    **dict.fromkeys(("right", "slide_right"), _RIGHT),
    **dict.fromkeys(("down", "soft_drop"), _DOWN),
    "cw": (Button.CW, later("Rotate clockwise")),
    "ccw": (Button.CCW, later("Rotate anticlockwise")),
    "half": (Button.HALF, later("180")),
    "hold": (Button.HOLD, later("Hold")),
    "drop": (Button.HARD_DROP, later("Hard drop")),
}
"""The button for each step of a route, and its name."""


class Coach(Plugin):
    """In a puzzle, the solver finds the gap and the next key again whenever the piece has moved."""

    def __init__(self, view: "PlayView") -> None:
        self._view = view
        self._position: object = None
        self._advice: SolverAdvice | None = None
        self._missed_seconds = 0.0
        self._gap: tuple[Cell, ...] = ()
        """The gap that was shown last. It stays after a miss, unless rows have cleared since."""
        self._lines_at_gap = 0
        self.has_missed = False
        view.field.instruction = None

    def update(self, seconds: float) -> None:
        view = self._view
        game = view.game
        if self not in view.plugins:  # an earlier plugin has started another run
            return
        if game.over or self.has_missed:
            is_gap_in_place = not game.won and game.lines == self._lines_at_gap
            view.field.instruction = Instruction("", gap=self._gap) if is_gap_in_place else None
            if not game.won and is_puzzle(game.rules):
                self._wait_to_restart(seconds)
        elif is_puzzle(game.rules):
            self._follow_piece()
        elif game.lines or len(game.board.rows) > game.rules.board.height * _FREE_SHARE:
            view.field.instruction = None
        else:
            view.field.instruction = self._instruction("hint", tr("Hint"))

    def _wait_to_restart(self, seconds: float) -> None:
        self._missed_seconds += seconds
        if self._missed_seconds > _MISS_SECONDS:
            self._view.restart()

    def _follow_piece(self) -> None:
        view = self._view
        game = view.game
        if game.active is None:
            view.field.instruction = self._instruction()
            return
        position = game.rules, game.placed, game.may_hold, game.active.orientation, game.active.cells
        if position != self._position:
            self._position = position
            self._advice = SolverAdvice(Solver(game))
            view.field.instruction = view.field.instruction or self._instruction()
        if self._advice is None:
            return
        self._advice.think()
        if self._advice.is_ready:
            self._show(self._advice.solver)
            self._advice = None

    def _show(self, solver: Solver) -> None:
        view = self._view
        if not solver.solution:
            view.field.instruction = self._instruction()
            view.stale = True
            self.has_missed = solver.solvable is False and view.game.placed > 0
            return
        move = solver.solution[0].move
        button, meaning = _KEYS["hold" if move.holds else next((step.name for step in move.route), "drop")]
        self._gap = tuple(Choice(move.search, move.placement, move.holds).marked)
        self._lines_at_gap = view.game.lines
        view.field.instruction = self._instruction(button, tr(meaning))._replace(gap=self._gap)

    def _instruction(self, action: str = "", meaning: str = "") -> Instruction:
        rules = self._view.game.rules
        key = self._view.window.bindings.key_label(action) if action else ""
        return Instruction(text_of(rules, rules.goal.text) or description_of(rules), key=key, meaning=meaning)
