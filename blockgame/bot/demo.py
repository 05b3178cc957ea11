"""Whether a menu can afford to let the bot play a ruleset, between two of its own frames."""

from ..engine.rules.rules import Rules

_MOST_WORK_A_FRAME = 1000
_MOST_WORK_A_ROTATION = 1000


def suits_a_demo(rules: Rules) -> bool:
    """The bot runs many frames and rotations for each piece, so each must be far within its budget."""
    rotations = (transition for piece in rules.pieces for turns in piece.transitions for transition in turns.values())
    if any(transition.cost > _MOST_WORK_A_ROTATION for transition in rotations):
        return False
    return _most_work_a_frame(rules) <= _MOST_WORK_A_FRAME


def _most_work_a_frame(rules: Rules) -> int:
    triggers = [trigger for _, trigger in rules.triggers_on.get("frame", ())]
    if not triggers:
        return 0
    counters = sum(counter.value.cost for counter in rules.counters.values() if counter.value)
    stages = (rules.stages[name] for trigger in triggers for name in trigger.stage)
    laid = sum(stage.board.start.count for stage in stages if stage.board and stage.board.start)
    return counters + laid + sum(trigger.test_cost + trigger.firing_cost for trigger in triggers)
