"""A debugging panel for ruleset authors, which shows the counters and the triggers that fired most recently."""

from ...authoring.tracing import explained, plain_number
from ...engine.game import Game
from ...engine.state import events
from ...language import tr
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import paint_caption

_MOST = 8
_SHADE = 0.88


class Trace:
    """The list of triggers that fired. Only each one's latest firing is kept, so a frequent one hides no others."""

    def __init__(self) -> None:
        self.is_shown = False
        self._latest: dict[str, events.Fired] = {}

    def add(self, fired: events.Fired) -> None:
        self._latest.pop(fired.trigger, None)
        self._latest[fired.trigger] = fired

    def forget(self) -> None:
        self._latest.clear()

    def paint(self, canvas: Canvas, box: Box, game: Game) -> None:
        rules = game.rules
        canvas.rect(box, style.BACKGROUND, _SHADE)
        box = box.inset(style.GAP)
        # Skip counters that have a separate value for each board position.
        counters = {name: value for name, value in game.counters.items() if name.lower() not in rules.place_names}
        if counters:
            values = (f"{name} = {'?' if value is None else plain_number(value)}" for name, value in counters.items())
            box = canvas.paragraph(", ".join(values), paint_caption(canvas, box, tr("Counters")), style.SMALL).below(
                style.GAP
            )
        box = paint_caption(canvas, box, tr("Triggers, the latest first"))
        known = [fired for fired in reversed(self._latest.values()) if fired.trigger in rules.triggers]
        if not known:
            nothing = tr("None has fired yet.") if rules.triggers else tr("These rules have none.")
            canvas.paragraph(nothing, box, style.SMALL, style.MUTED)
        for fired in known[:_MOST]:
            box = canvas.paragraph(explained(fired, rules), box, style.SMALL).below(style.GAP)
