"""Hints: from the solver in a puzzle, from the guide in a trainer, and otherwise from the bot.

Each search runs for a few milliseconds per frame, so that the game never waits for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..authoring.needs import is_puzzle
from ..bot.choice import Choice, all_choices
from ..bot.player import ponder
from ..bot.playout.thinking import Thinking
from ..bot.strengths import ATTACKING_HINT
from ..engine.game import Game
from ..engine.movement.placements import RouteStep
from ..language import later, tr
from ..solver.guide import Builder
from ..solver.search import Solver

_SLICE_SECONDS = 0.006
_MOST_SLICES = 5000
_BOT_SLICE_SECONDS = 0.003
INPUT_NAMES = {
    "left": later("left"),
    "right": later("right"),
    "slide_left": later("slide all the way left"),
    "slide_right": later("slide all the way right"),
    "soft_drop": later("soft drop"),
    "down": later("soft drop"),
    "cw": later("rotate clockwise"),
    "ccw": later("rotate anticlockwise"),
    "half": later("rotate 180"),
    "hold": later("hold"),
    "drop": later("hard drop"),
}


class Advice(Protocol):
    """One search for a hint. Call `think` in each frame until it is ready."""

    @property
    def is_ready(self) -> bool: ...

    @property
    def choice(self) -> Choice | None:
        """The placement to outline."""

    @property
    def words(self) -> str:
        """What to tell the player, if anything."""

    def think(self) -> None: ...


def advice_for(game: Game, *, attacking: bool = False, builders: Sequence[Builder] = ()) -> Advice:
    """Start the kind of hint search that suits a game's rules.

    A trainer passes its `builders`, that of the guide on screen first. Without them, the guide is not mirrored.
    """
    guide = game.rules.board.guide
    if guide and game.rules.board.trainer:
        return _guide_advice(game, builders or [Builder(game.rules, guide)])
    if is_puzzle(game.rules):
        return SolverAdvice(Solver(game))
    return _BotAdvice(game, attacking=attacking)


class SolverAdvice:
    """A hint from the solver: the first move towards a win, or towards a perfect clear."""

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


class _BotAdvice:
    def __init__(self, game: Game, *, attacking: bool) -> None:
        pondering = ATTACKING_HINT.ponder if attacking else ponder
        self._thinking = Thinking(pondering(game.copy(), presses=False))

    @property
    def is_ready(self) -> bool:
        return self._thinking.is_done

    @property
    def choice(self) -> Choice | None:
        return self._thinking.choice

    @property
    def words(self) -> str:
        return tr("Press Hold first: this hint is for the other piece.") if self.choice and self.choice.holds else ""

    def think(self) -> None:
        self._thinking.work(_BOT_SLICE_SECONDS)


@dataclass
class _GuideAdvice:
    choice: Choice | None
    is_ready: bool = True

    @property
    def words(self) -> str:
        if self.choice is None:
            return tr("There is no way from here.")
        return tr("Next: {inputs}.", inputs=inputs_text(self.choice.steps, holds=self.choice.holds))

    def think(self) -> None:
        """Do nothing: a guide's hint is ready from the start."""


def _guide_advice(game: Game, builders: Sequence[Builder]) -> Advice:
    """A hint for the guide's next piece. Once the guide is built or abandoned, the attacking bot gives the hint."""
    begun = [builder for builder in builders if builder.agrees_with(game)]
    choices = all_choices(game)
    for builder in begun:
        plan = builder.plan(game)
        if plan == []:
            return _BotAdvice(game, attacking=True)
        for choice in choices:
            if plan and plan[0] == (choice.search.piece.name, frozenset(choice.placement.cells)):
                return _GuideAdvice(choice)
    return _GuideAdvice(None) if begun and choices else _BotAdvice(game, attacking=True)


def inputs_text(route: Sequence[RouteStep], *, holds: bool = False) -> str:
    return names_text([*(["hold"] if holds else []), *(step.name for step in route)])


def names_text(names: Sequence[str]) -> str:
    """Input names as a translated, comma-separated list that ends with the hard drop."""
    return tr(", ").join(tr(INPUT_NAMES[name]) for name in [*names, "drop"])
