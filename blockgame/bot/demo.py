"""Whether a menu can afford to let the bot play a ruleset, between two of its own frames."""

from ..engine.rules.costs import frame_cost, rotation_cost
from ..engine.rules.rules import Rules

_MOST_WORK = 1000


def suits_a_demo(rules: Rules) -> bool:
    """Whether the rules are cheap enough for the menu's demo, where the bot runs many frames and rotations a piece."""
    return max(frame_cost(rules), rotation_cost(rules)) <= _MOST_WORK
