"""The bot that attacks. Its choice is a function of what a player can see, and of nothing else."""

from dataclasses import dataclass, field

from ..engine.game import Game
from ..engine.state.dice import Dice
from .beam import Effort, best_choice
from .choice import Choice, all_choices
from .color_judge import ColorJudge
from .payoff import Payoff
from .row_judge import RowJudge, RowWeights
from .setup_judge import SetupJudge, SetupWeights
from .twists import with_best_spin

_PERCENT = 100
_COLOR_COST = 5
"""A position of a colour game, with its chains to try, counts as this many."""


@dataclass(frozen=True)
class Fighter:
    effort: Effort
    spins: bool = True
    overlooks: int = 0
    """The percentage of placements that it fails to see, as a person in a hurry does."""
    weights: RowWeights = field(default_factory=RowWeights)

    def __call__(self, game: Game) -> Choice | None:
        choices = self._noticed(game, all_choices(game))
        if not choices:
            return None
        if game.current_rules.match:
            effort = self.effort._replace(positions=self.effort.positions // _COLOR_COST)
            return best_choice(game, choices, ColorJudge(game, payoff=Payoff(game)), effort)
        if self.spins:
            choices = [with_best_spin(game, choice) for choice in choices]
        return best_choice(game, choices, self._row_judge(game), self.effort)

    def _row_judge(self, game: Game) -> RowJudge:
        if isinstance(self.weights, SetupWeights):
            return SetupJudge(game, self.weights)
        return RowJudge(game, self.weights, seeks_slots=self.spins)

    def _noticed(self, game: Game, choices: list[Choice]) -> list[Choice]:
        if not self.overlooks:
            return choices
        dice = Dice(f"overlooked {game.placed}")
        return [choice for choice in choices if dice.below(_PERCENT) >= self.overlooks] or choices
