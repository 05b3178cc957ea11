"""The colours, type sizes, spacing and number formats that all views share."""

from ...engine.rules.declare import Color
from ...engine.rules.theme import ThemeRules

_MUTED_SHARE = 0.7
_LEAST_CONTRAST = 90
_LUMA = (0.3, 0.59, 0.11)


def blend(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def muted(theme: ThemeRules) -> Color:
    return blend(theme.background, theme.text, _MUTED_SHARE)


def stands_out(color: Color, ground: Color) -> bool:
    return abs(_lightness(color) - _lightness(ground)) >= _LEAST_CONTRAST


def on_the_well(theme: ThemeRules) -> Color:
    """The colour for lines inside the well: that of the text, unless only the background would show there."""
    return theme.text if stands_out(theme.text, theme.well) else theme.background


def legible(color: Color, theme: ThemeRules) -> Color:
    """Nearer to the theme's text, if it would be lost on its background."""
    return color if stands_out(color, theme.background) else blend(color, theme.text, _MUTED_SHARE)


def _lightness(color: Color) -> float:
    return sum(channel * weight for channel, weight in zip(color, _LUMA, strict=True))


THEME = ThemeRules()
BACKGROUND = THEME.background
WELL = THEME.well
TEXT = THEME.text
ACCENT = THEME.accent
GARBAGE = THEME.garbage
PANEL = (20, 24, 38)
RAISED = (43, 54, 82)
LINE = (62, 73, 102)
MUTED = (156, 167, 192)
GOOD = (118, 212, 140)
WARNING = (242, 200, 92)
DANGER = (244, 108, 116)
ALARM = (255, 40, 56)
GOLD = (255, 212, 74)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
MEDALS = ((205, 133, 84), (200, 208, 222), (250, 204, 72), (128, 232, 208), (196, 170, 255))

# Sizes of type.
SMALL = 12
BODY = 14
LARGE = 17
CARD_TITLE = 20
STAT = 24
TITLE = 32
LEAD = 40
HEADLINE = 52
HUGE = 72
SIZES = (9, 10, 11, SMALL, BODY, LARGE, CARD_TITLE, STAT, TITLE, LEAD, HEADLINE, HUGE)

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

ROUNDING = 6

LIST_WIDTH = 310
PROPERTY_DIAL_WIDTH = 120
HINT_HEIGHT = 23
CAPTION_HEIGHT = 22
CAPTION_MIDDLE = 8
FRAME = 2
"""The thickness of the line around a well."""

ROUNDING_SLACK = 1e-6
"""Added before rounding down, so that 2.9999999 counts as the 3 that it stands for."""
