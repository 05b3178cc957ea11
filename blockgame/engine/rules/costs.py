"""Estimates of the most work that a ruleset can ask for in one frame, and in one rotation. `work.py` has the unit.

Budgets stop a game that costs too much. These estimates let a menu or a server turn such rules down beforehand.
"""

from .rules import Rules


def frame_cost(rules: Rules) -> int:
    triggers = [trigger for _, trigger in rules.triggers_on.get("frame", ())]
    if not triggers:
        return 0
    counters = sum(counter.value.cost for counter in rules.counters.values() if counter.value)
    stages = (rules.stages[name] for trigger in triggers for name in trigger.stage)
    laid = sum(stage.board.start.count for stage in stages if stage.board and stage.board.start)
    laid += rules.board.width * rules.board.ceiling * any(trigger.edits for trigger in triggers)
    return counters + laid + sum(trigger.test_cost + trigger.firing_cost for trigger in triggers)


def rotation_cost(rules: Rules) -> int:
    conditional = (piece for piece in rules.pieces if any(table.has_conditions for table in piece.kicks.chain()))
    rotations = (transition for piece in conditional for turns in piece.transitions for transition in turns.values())
    return max((transition.cost for transition in rotations), default=0)
