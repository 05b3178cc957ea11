"""Errors in the deal: weights that are out of range or all 0, and what the cruel deal cannot go with."""

from ...config.problems import KeyPath
from ...engine.rules.rules import Rules
from ...engine.rules.tables import MAX_WEIGHT
from ...language import tr
from ..layers import Stack
from .curve_names import entries_of


def check_deal(stack: Stack, rules: Rules) -> None:
    errors = len(stack.problems)
    for found in rules.curves:
        entries = entries_of(found) if found.path[0] == "pieces" else ()
        wrong = (path for path, formula in entries if formula.constant not in (None, *range(MAX_WEIGHT + 1)))
        if path := next(wrong, None):
            message = tr(
                "a weight is a whole number from 0 to the limit of {limit}; 0 leaves the piece out", limit=MAX_WEIGHT
            )
            stack.error(path, message, layer=stack.origin(found.path)[0])
    is_known = len(stack.problems) == errors and rules.curve_counters <= rules.starting_counters.keys()
    if rules.pieces and is_known and not stack.in_doubt("pieces") and not rules.deck:
        message = tr(
            "every piece has a weight of 0 at the start, on level {level}; give at least one a weight of 1",
            level=rules.levels.start,
        )
        stack.error(("pieces", rules.pieces[0].name, "weight"), message)
    _check_cruel(stack, rules, ())
    for name, stage in rules.stages.items():
        if stage.randomizer or stage.queue:
            _check_cruel(stack, rules.in_stage(name), ("stages", name))


def _check_cruel(stack: Stack, rules: Rules, prefix: KeyPath) -> None:
    if rules.randomizer.kind == "cruel" and (rules.queue.previews or rules.queue.hold) and not stack.in_doubt("queue"):
        keys = [(*prefix, "randomizer", "kind"), (*prefix, "queue", "previews"), (*prefix, "queue", "hold")]
        message = tr(
            "the cruel deal chooses each piece as it spawns; write `previews = 0` and `hold = false` under [queue]"
        )
        stack.error(stack.origin(*keys)[1], message)
