"""A debugging panel for ruleset authors: the counters, and what each trigger last did."""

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
_FRAMES_BETWEEN_REPAINTS = 15


class Trace:
    """Each trigger's latest firing, and its latest failure to fire. So a frequent trigger hides no others."""

    def __init__(self) -> None:
        self.is_shown = False
        self._fired: dict[str, events.Fired | events.NotFired] = {}
        self._missed: dict[str, events.Fired | events.NotFired] = {}

    def add(self, event: events.Fired | events.NotFired) -> bool:
        """Returns whether the panel should be painted again."""
        self._missed.pop(event.trigger, None)
        latest = self._fired if isinstance(event, events.Fired) else self._missed
        latest.pop(event.trigger, None)
        latest[event.trigger] = event
        is_routine = event.moment == "frame" and latest is self._missed
        return self.is_shown and not (is_routine and event.frame % _FRAMES_BETWEEN_REPAINTS)

    def forget(self) -> None:
        self._fired.clear()
        self._missed.clear()

    def paint(self, canvas: Canvas, box: Box, game: Game) -> None:
        rules = game.rules
        canvas.rect(box, style.BACKGROUND, _SHADE)
        box = box.inset(style.GAP)
        # Skip counters that have a separate value for each board position.
        counters = {name: value for name, value in game.counters.items() if name.lower() not in rules.place_names}
        if counters:
            values = (f"{name} = {'?' if value is None else plain_number(value)}" for name, value in counters.items())
            box = paint_caption(canvas, box, tr("Counters"))
            box = canvas.paragraph(", ".join(values), box, style.SMALL).below(style.GAP)
        fired, missed = (
            [event for event in reversed(latest.values()) if event.trigger in rules.triggers]
            for latest in (self._fired, self._missed)
        )
        upper, lower = box.split_top(box.height / 2) if missed else (box, box)
        upper = paint_caption(canvas, upper, tr("Triggers, the latest first"))
        if not fired:
            nothing = tr("None has fired yet.") if rules.triggers else tr("These rules have none.")
            upper = canvas.paragraph(nothing, upper, style.SMALL, style.MUTED).below(style.GAP)
        for event in fired[:_MOST]:
            upper = canvas.paragraph(explained(event, rules), upper, style.SMALL).below(style.GAP)
        if missed:
            lower = paint_caption(canvas, box.below(min(upper.y, lower.y) - box.y), tr("Did not fire"))
        for event in missed[:_MOST]:
            color = style.DANGER if isinstance(event, events.NotFired) and event.error else style.MUTED
            lower = canvas.paragraph(explained(event, rules), lower, style.SMALL, color).below(style.GAP)
