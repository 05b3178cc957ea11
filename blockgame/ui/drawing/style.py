"""The colours, type sizes and number formats that all views share."""

from ...engine.keys import Color
from ...engine.sections import ThemeRules


def blend(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def muted(theme: ThemeRules) -> Color:
    return blend(theme.background, theme.text, 0.6)


_THEME = ThemeRules()
BACKGROUND, WELL, TEXT, ACCENT, GARBAGE = _THEME.background, _THEME.well, _THEME.text, _THEME.accent, _THEME.garbage
PANEL = (24, 29, 41)
RAISED = (37, 45, 62)
LINE = (52, 61, 82)
MUTED = (144, 154, 176)
GOOD = (118, 212, 140)
WARNING = (242, 200, 92)
DANGER = (244, 108, 116)
WHITE = (255, 255, 255)

SMALL, BODY, LARGE, FIGURE, TITLE, HUGE = 12, 14, 17, 24, 32, 72


def clock(seconds: float, decimals: int = 2) -> str:
    minutes, parts = divmod(int(seconds * 10**decimals + 1e-6), 60 * 10**decimals)
    return f"{minutes}:{parts / 10**decimals:0{2 + decimals + bool(decimals)}.{decimals}f}"
