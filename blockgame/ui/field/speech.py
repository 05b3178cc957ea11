"""The message that a trigger's `say` shows over the board."""

from ...engine.rules.rules import Rules
from ...engine.rules.theme import ThemeRules
from ...engine.state import events
from ...play.wording import text_of
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import FieldLayout

_SECONDS = 2.5
_FADING_SECONDS = 0.25
_HEIGHT = 30
_DOWN_THE_WELL = 0.2
"""The message is this far down the well: below where pieces enter, and above most stacks."""
_SHADE = 0.7
_NARROWEST = 240


class Speech:
    def __init__(self) -> None:
        self.text = ""
        self.until = 0.0

    def add(self, event: events.Event, rules: Rules, now: float) -> None:
        if isinstance(event, events.TriggerSaid):
            self.text = text_of(rules, event.text, event.values)
            self.until = now + _SECONDS


def paint_speech(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, speech: Speech, now: float) -> None:
    opacity = min(1, (speech.until - now) / _FADING_SECONDS)
    if opacity <= 0:
        return
    well = layout.well
    room = max(_NARROWEST, well.width) - style.GAP
    size = style.LARGE if canvas.width_of(speech.text, style.LARGE, bold=True) <= room else style.SMALL
    y = well.y + well.height * _DOWN_THE_WELL
    width = min(room, canvas.width_of(speech.text, size, bold=True))
    plate = Box(well.center_x, y, 0, 0).centered(width + 2 * style.GAP, _HEIGHT)
    canvas.rect(plate, theme.well, _SHADE * opacity)
    canvas.text(
        speech.text, well.center_x, y, size, theme.accent, align="center", bold=True, width=room, opacity=opacity
    )
