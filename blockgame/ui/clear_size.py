"""The size of a clear, in four steps. Words, effects and sounds all grow with it.

The size comes from what the rules themselves pay for the clear, so it suits any ruleset.
"""

from bisect import bisect_right
from enum import IntEnum

from ..engine.rules.declare import Color
from ..engine.rules.rules import Rules
from ..engine.rules.theme import ThemeRules
from ..engine.state import events
from ..engine.versus.routing import garbage_per_row

# The least that makes a clear good, big and huge.
_CHAINS = (2, 3, 5)
_ATTACK_ROWS = (2, 4, 8)
_TIMES_A_SINGLE = (4, 10, 40)


class Size(IntEnum):
    SMALL = 0
    GOOD = 1
    BIG = 2
    HUGE = 3

    def color(self, theme: ThemeRules) -> Color:
        return theme.clear_colors[min(self, len(theme.clear_colors) - 1)]


def size_of(clear: events.Cleared | events.LockScored, rules: Rules) -> Size:
    """The size of one round of a chain, or of a whole lock. The measure that rates it highest decides."""
    if isinstance(clear, events.Cleared):
        is_difficult = clear.round.lines >= rules.scoring.difficult_lines
        return Size(max(bisect_right(_CHAINS, clear.chain), Size.BIG * is_difficult))
    if clear.perfect:
        return Size.HUGE
    points = rules.scoring.clear.entries
    single = points[min(1, len(points) - 1)].constant
    return Size(
        max(
            bisect_right(_CHAINS, len(clear.rounds)),
            size_of_attack(clear.attack, rules),
            bisect_right(_TIMES_A_SINGLE, clear.base_points // single) if single else 0,
            Size.BIG * clear.is_big,
        )
    )


def size_of_attack(amount: int, rules: Rules) -> Size:
    return Size(bisect_right(_ATTACK_ROWS, amount // garbage_per_row(rules)))


def is_celebrated(clear: events.Cleared | events.LockScored) -> bool:
    """Whether this event is the moment to show the clear and play its sound.

    With a delay between rounds, each round has its moment, and the lock has one only for what the rounds cannot know.
    """
    if isinstance(clear, events.Cleared):
        return clear.frames > 0
    return bool(clear.rounds) and (not clear.round_frames or clear.perfect or clear.spin is not None)
