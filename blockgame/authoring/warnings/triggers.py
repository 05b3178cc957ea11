"""Warnings about goals, counters, stages, and what a mode needs."""

from ...config.problems import quoted, suggestion
from ...engine.rules import variables
from ...engine.rules.declare import formulas_in
from ...engine.rules.rules import Rules
from ...engine.state.progress import Progress
from ...engine.steps.game_over import counted_goals
from ...language import tr
from ...loader.build import Loaded, rebuild
from ...loader.layers import Stack
from ...loader.spec import Needs
from ..needs import unmet
from .kicks import Warnings


def trigger_warnings(loaded: Loaded, rules: Rules) -> Warnings:
    stack = loaded.stack
    if rules.goal.seconds and counted_goals(rules.goal, Progress(0, 0)):
        message = tr("any one goal wins, so waiting does; for a time limit, write top_out.seconds instead")
        yield "idle-win", stack.origin(("goal", "seconds")), message
    for name in rules.counters:
        if name.lower() in variables.IN_LOCK_TRIGGERS:
            message = tr(
                "formulas now see this counter, and not the built-in {name}; rename it", name=quoted(name.lower())
            )
            yield "hidden-variable", stack.origin(("counters", name)), message
    if not loaded.errors:  # the trigger that enters a stage may have failed to load
        entered = {stage for trigger in rules.triggers.values() for stage in trigger.stage}
        for name in rules.stages:
            if name not in entered:
                message = tr("no trigger enters this stage; write stage = {name} in one", name=quoted(name))
                yield "unused-stage", stack.origin(("stages", name)), message
        yield from _unknown_pieces(stack, rules)
        yield from _unmet_needs(stack)


def _unknown_pieces(stack: Stack, rules: Rules) -> Warnings:
    """Warn of `piece("X")` where there is no X. It is no error: a piece set may remove X, and exports must load."""
    for found in formulas_in(rules):
        for piece in sorted(found.formula.pieces - rules.pieces_by_name.keys()):
            layer, _ = stack.origin(tuple(part for part in found.path if isinstance(part, str)))
            # A mode can run with any pieces, so warn about a mode only if it has a piece's name in the wrong case.
            is_a_slip = piece.casefold() in map(str.casefold, rules.pieces_by_name)
            was_removed = any(piece in below.values.get("pieces", ()) for below in stack.layers)
            if (is_a_slip or layer.header.kind != "mode") and not was_removed:
                advice = suggestion(piece, rules.pieces_by_name)
                message = tr("there is no piece {name}; {advice}", name=quoted(piece), advice=advice)
                yield "unknown-piece", (layer, found.path), message


def _unmet_needs(stack: Stack) -> Warnings:
    for index, layer in enumerate(stack.layers):
        if index == 0 or layer.header.needs == Needs():
            continue
        underneath = rebuild(Stack(layers=stack.layers[:index], budget=stack.budget)).draft
        if not underneath or not unmet(layer.header.needs, underneath):
            continue
        # Check again without the modes, as the menu does: the need may be unmet only due to a mode this extends.
        without_modes = [below for below in stack.layers[:index] if below.header.kind != "mode"]
        game = rebuild(Stack(layers=without_modes, budget=stack.budget)).draft
        if game and (lack := unmet(layer.header.needs, game)):
            yield (
                "unsuited",
                (layer, ("needs",)),
                tr("it needs {lack}, and the game underneath does not suit that", lack=lack),
            )
