"""The colours, type sizes, spacing and number formats that all views share."""

from ...engine.keys import Color
from ...engine.sections import ThemeRules

_MUTED_SHARE = 0.6


def blend(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def muted(theme: ThemeRules) -> Color:
    return blend(theme.background, theme.text, _MUTED_SHARE)


_THEME = ThemeRules()
BACKGROUND = _THEME.background
WELL = _THEME.well
TEXT = _THEME.text
ACCENT = _THEME.accent
GARBAGE = _THEME.garbage
PANEL = (24, 29, 41)
RAISED = (37, 45, 62)
LINE = (52, 61, 82)
MUTED = (144, 154, 176)
GOOD = (118, 212, 140)
WARNING = (242, 200, 92)
DANGER = (244, 108, 116)
WHITE = (255, 255, 255)

# Sizes of type.
SMALL = 12
BODY = 14
LARGE = 17
FIGURE = 24
TITLE = 32
HUGE = 72
SIZES = (11, SMALL, BODY, LARGE, FIGURE, TITLE, HUGE)

# Room between things, in the units of `geometry`.
TILE_GAP = 4
SMALL_GAP = 6
GAP = 8
WIDE_GAP = 12
SECTION_GAP = 16

# Room between columns.
NARROW_GUTTER = 20
GUTTER = 24
WIDE_GUTTER = 28

# Heights of a menu's rows.
ROW = 36
COMPACT_ROW = 32
PROPERTY_ROW = 29

LIST_WIDTH = 310
PROPERTY_DIAL_WIDTH = 120
HINT_HEIGHT = 23
CAPTION_HEIGHT = 22
CAPTION_MIDDLE = 8
FRAME = 2
"""The thickness of the line around a well."""

ROUNDING_SLACK = 1e-6
"""Added before rounding down, so that 2.9999999 counts as the 3 that it stands for."""
