"""Refusing formulas that would take too long to evaluate during play. `engine/rules/work.py` has the limits."""

from collections.abc import Iterator

from ...config.problems import KeyPath
from ...engine.rules.curve import Curve, Points
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...engine.rules.work import FORMULAS_BUDGET, ROTATION_BUDGET
from ...language import tr
from ..layers import Stack

_Costs = dict[KeyPath, int]


def check_work(stack: Stack, rules: Rules) -> None:
    for costs in _worked_out_together(rules):
        total = sum(costs.values())
        if total > FORMULAS_BUDGET:
            costliest = max(costs, key=costs.__getitem__)
            message = tr(
                "this formula and those worked out with it cost {cost} units of work, past the limit of {limit}; "
                "a power or a root costs 100, so use fewer",
                cost=total,
                limit=FORMULAS_BUDGET,
            )
            stack.error(costliest, message)
    _check_rotations(stack, rules)


def _worked_out_together(rules: Rules) -> Iterator[_Costs]:
    yield _panel_stats(rules)
    yield _costs_in(("scoring",), rules.scoring) | _costs_in(("attack",), rules.attack)
    curves = _curves((), rules)
    if rules.match and rules.match.dealt:
        curves["match", "dealt"] = rules.match.dealt.cost * (rules.queue.previews + 1)
    yield curves
    yield {("pieces", name, "weight"): weight.cost for name, weight in rules.weights if isinstance(weight, Curve)}
    for name, trigger in rules.triggers.items():
        yield {("triggers", name, *path): formula.cost for path, formula in trigger.formulas.items()}
    for name, stage in rules.stages.items():
        yield _curves(("stages", name), stage)
        for table in ("scoring", "attack"):
            if keys := getattr(stage, table):
                yield _costs_in(("stages", name, table), keys)


def _panel_stats(rules: Rules) -> _Costs:
    """The costs, in units of work, of the formulas that the side panel and the results screen evaluate together."""
    costs: _Costs = {}
    for name, counter in rules.counters.items():
        costs |= _costs_in(("counters", name), counter)
    for name, tint in rules.tints.items():
        costs |= _costs_in(("tints", name), tint)
    costs["goal", "rank"] = sum(formula.cost for formula in rules.goal.rank)
    costs["goal", "medals"] = sum(formula.cost for formula in rules.goal.medals)
    return costs


def _curves(prefix: KeyPath, holder: object) -> _Costs:
    costs: _Costs = {}
    for table in ("gravity", "timing", "lock", "handling"):
        if keys := getattr(holder, table, None):
            costs |= _costs_in((*prefix, table), keys)
    return costs


def _costs_in(prefix: KeyPath, table: object) -> _Costs:
    values = vars(table).items()
    return {(*prefix, key): value.cost for key, value in values if isinstance(value, Formula | Curve | Points)}


def _check_rotations(stack: Stack, rules: Rules) -> None:
    for piece in rules.pieces:
        if not any(table.has_conditions for table in piece.kicks.chain()):
            continue
        cost = max(transition.cost for turns in piece.transitions for transition in turns.values())
        if cost > ROTATION_BUDGET:
            message = tr(
                "the conditions of one rotation cost {cost} units of work, past the limit of {limit}; "
                "a power or a root costs 100, so use fewer",
                cost=cost,
                limit=ROTATION_BUDGET,
            )
            stack.error(("kicks", piece.kicks.name), message)
            return
