"""Plays a game's first piece, for `blockgame check`, to find rules whose formulas exceed the limit on work."""

import contextlib
from collections.abc import Iterator

from ...config.problems import KeyPath, Problem
from ...engine.game import Game
from ...engine.places.evaluation import NoGame, Places
from ...engine.rules.declare import KeyedFormula, formulas_in
from ...engine.rules.rules import Rules
from ...engine.rules.work import STEP_BUDGET, Budget, OverBudget
from ...engine.state.endings import Ending
from ...language import tr
from ...loader.build import Loaded


def work_problems(loaded: Loaded) -> Iterator[Problem]:
    """Report the costliest formula if the first piece exceeds the limit on work.

    The cost of a formula depends on the board, so it can be found only by playing.
    """
    rules = loaded.rules
    if not rules.sees_board:
        return
    game = Game(rules)
    game.tick()
    game.do("place")
    if game.ending is not Ending.OVER_BUDGET:
        return
    path = _costliest(rules, game)
    layer, _ = loaded.stack.origin(tuple(part for part in path if isinstance(part, str)))
    message = tr(
        "the first piece already takes more than the {limit} units of work that a step may, and this costs most; "
        "use smaller boxes in around, and fewer different numbers",
        limit=STEP_BUDGET,
    )
    yield layer.source.problem(path, message)


def _costliest(rules: Rules, game: Game) -> KeyPath:
    def work_of(found: KeyedFormula) -> int:
        budget = Budget(STEP_BUDGET)
        with contextlib.suppress(OverBudget):
            Places(rules, game.board, NoGame(), budget.spend).values(found.formula)
        return STEP_BUDGET - budget.left

    in_play = [found for found in formulas_in(rules) if not found.is_cosmetic]
    return max(in_play, key=work_of).path if in_play else ("triggers",)
