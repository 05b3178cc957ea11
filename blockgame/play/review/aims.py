"""What a mode asks of the player, and the styles of play that serve it."""

from collections.abc import Callable, Generator
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, Protocol

from ...authoring.needs import is_puzzle
from ...bot.beam import Beam, Effort
from ...bot.choice import Choice
from ...bot.color_judge import ColorJudge
from ...bot.payoff import Payoff
from ...bot.playout.need import needs_playout
from ...bot.playout.search import Playouts
from ...bot.row_judge import RACING, RowJudge, RowWeights
from ...bot.setup_judge import SetupJudge, SetupWeights
from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...storage.records import is_race


class Aim(StrEnum):
    SPEED = "speed"
    SCORE = "score"
    ATTACK = "attack"
    SURVIVAL = "survival"
    GOAL = "goal"
    """Counters of the ruleset's own, which playouts can read."""
    PUZZLE = "puzzle"

    @property
    def rewards_clears(self) -> bool:
        """Whether it matters how lines are cleared, so that a spin or B2B is worth having."""
        return self in (Aim.SCORE, Aim.ATTACK)


class Lookahead(Protocol):
    """What `Beam` and `Playouts` share. Each has its own kind of line, with a `worth` and a `first` choice."""

    def begin(self, choices: list[Choice], *also: Choice) -> Generator[None, None, list[Any]]: ...

    def deepen(self, lines: list[Any], layer: int, positions: float) -> Generator[None, None, list[Any]]: ...


class Style(NamedTuple):
    """One sound way to play, as one of the bot's searches."""

    search: Callable[[], Lookahead]
    effort: Effort
    """How many pieces ahead to look, and how many positions to judge for each."""
    unit: float
    """The smallest mistake that is worth a mark, in the units of the search's judge."""


_ROWS = Effort(depth=4, positions=70), 100
_COLORS = Effort(depth=2, positions=60), 12
_TARGETS = Effort(depth=2, positions=60), 50
_PLAYOUTS = Effort(depth=1, positions=24), 10
"""The effort and the unit for each of the bot's judges."""
_LONGEST_PUZZLE = 12
"""A longer fixed sequence is beyond the solver, and is reviewed as a usual game."""


def aim_of(rules: Rules, *, in_match: bool) -> Aim:
    if is_puzzle(rules) and not rules.stages and len(rules.randomizer.order) <= _LONGEST_PUZZLE:
        return Aim.PUZZLE
    if is_race(rules):
        return Aim.SPEED
    if in_match:
        return Aim.ATTACK if rules.has_attacks else Aim.SURVIVAL
    ranked_by = {name for formula in rules.goal.rank for name in formula.variables}
    if not ranked_by or "score" in ranked_by:
        return Aim.SCORE
    if "sent" in ranked_by:
        return Aim.ATTACK
    return Aim.GOAL if needs_playout(rules) else Aim.SURVIVAL


def styles_for(game: Game, aim: Aim) -> list[Style]:
    """The styles that serve an aim in this game. A placement is sound if any one of them finds it so."""
    if needs_playout(game.rules):
        return [
            Style(lambda: Playouts(game, attacks=aim is Aim.ATTACK), *_PLAYOUTS),
            Style(lambda: Playouts(game, attacks=aim is not Aim.ATTACK), *_PLAYOUTS),
        ]
    if game.current_rules.match:
        has_targets = any(block.is_target for row in game.board.rows for block in row.values())
        judge = partial(ColorJudge, game, payoff=Payoff(game) if game.rules.has_attacks else None)
        return [Style(lambda: Beam(game, judge()), *(_TARGETS if has_targets else _COLORS))]
    points = aim is Aim.SCORE
    setups = Style(lambda: Beam(game, SetupJudge(game, SetupWeights(), for_points=points)), *_ROWS)
    if aim.rewards_clears:
        return [
            Style(lambda: Beam(game, RowJudge(game, RowWeights(), seeks_slots=True, for_points=points)), *_ROWS),
            setups,
        ]
    return [
        Style(lambda: Beam(game, RowJudge(game, RACING, seeks_slots=False)), *_ROWS),
        Style(lambda: Beam(game, RowJudge(game, RowWeights(), seeks_slots=True)), *_ROWS),
        setups,
    ]
