"""The bot that attacks, or races where the rules have no attacks. It chooses only by what a player can see."""

from dataclasses import dataclass, field, replace

from ..engine.game import Game
from ..engine.state.dice import Dice
from .beam import Effort, best_choice
from .choice import Choice, Chooser, Thought, all_choices
from .color_judge import ColorJudge
from .payoff import Payoff
from .playout.need import needs_playout
from .playout.thinking import Thinking, think
from .row_judge import RACING, RowJudge, RowWeights
from .setup_judge import SetupJudge, SetupWeights
from .twists import with_best_spin

_PERCENT = 100
_COLOR_COST = 5
"""One position of a colour game costs this many of `Effort.positions`, because its chains must be tried."""
_PLAYOUT_COST = 2
_MOST_PLAYOUTS = 140
_DEEPEST_PLAYOUT = 2
"""The most previews searched with playouts. Those are slow, and the strongest bots must still keep their pace."""
_OPENING_PIECES = 4
_OVERLOOKED_IN_OPENING = 60


@dataclass(frozen=True)
class Fighter:
    effort: Effort
    spins: bool = True
    overlooks: int = 0
    """The percentage of placements that the bot fails to see, as a person in a hurry does."""
    weights: RowWeights = field(default_factory=RowWeights)
    variant: int = 0
    """Seeds which placements are overlooked, so that bots of one strength can play differently."""

    def __call__(self, game: Game) -> Choice | None:
        return Thinking(self.ponder(game)).work()

    def ponder(self, game: Game, *, presses: bool = True) -> Thought:
        """Choose a placement, as a generator that can pause. With `presses=False`, special buttons are not used."""
        attacks = game.rules.has_attacks
        if needs_playout(game.rules):
            depth = min(self.effort.depth, _DEEPEST_PLAYOUT)
            effort = Effort(depth, min(self.effort.positions // _PLAYOUT_COST, _MOST_PLAYOUTS))
            return (yield from think(game, effort, self._choices, attacks=attacks, presses=presses))
        choices = self._choices(game)
        if not choices:
            return None
        if game.current_rules.match:
            effort = self.effort._replace(positions=self.effort.positions // _COLOR_COST)
            return best_choice(game, choices, ColorJudge(game, payoff=Payoff(game) if attacks else None), effort)
        return best_choice(game, choices, self._row_judge(game), self.effort)

    def _choices(self, game: Game) -> list[Choice]:
        choices = self._noticed(game, all_choices(game))
        if self.spins and game.rules.has_attacks and not game.current_rules.match:
            return [with_best_spin(game, choice) for choice in choices]
        return choices

    def _row_judge(self, game: Game) -> RowJudge:
        if not game.rules.has_attacks:
            return RowJudge(game, RACING, seeks_slots=False)
        if isinstance(self.weights, SetupWeights):
            return SetupJudge(game, self.weights)
        return RowJudge(game, self.weights, seeks_slots=self.spins)

    def _noticed(self, game: Game, choices: list[Choice]) -> list[Choice]:
        if not self.overlooks:
            return choices
        dice = Dice(f"overlooked {game.placed}" + (f" by {self.variant}" if self.variant else ""))
        return [choice for choice in choices if dice.below(_PERCENT) >= self.overlooks] or choices


def varied(chooser: Chooser, variant: int) -> Chooser:
    """A chooser as strong as the given one, which builds another stack from the same pieces.

    It overlooks many placements of its first few pieces, and the games go their own ways from there.
    """
    opener = Fighter(Effort(depth=0, positions=0), spins=False, overlooks=_OVERLOOKED_IN_OPENING, variant=variant)
    later = replace(chooser, variant=variant) if isinstance(chooser, Fighter) else chooser
    return lambda game: opener(game) if game.placed < _OPENING_PIECES else later(game)
