"""The banner at the top of the results: the medal or record won, and what the next medal takes."""

from typing import NamedTuple

from ....engine.game import Game
from ....engine.rules.declare import Color
from ....language import tr
from ....play.results.archive import Outcome
from ....play.results.medals import MEDAL_NAMES, distance_to, medal_of_record
from ....play.results.stats import condition_text
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import paint_medal

HEIGHT = 76
_MEDAL = 56
_STAMP_STEPS = 4
_TINT = 0.16
_TIER = 16
_TIERS_WIDTH = 100


class Honours(NamedTuple):
    medal: int
    tiers: int
    """How many medals the rules have."""
    medal_before: int
    is_new_record: bool
    next_medal: str
    """The next medal's condition, and how far the game fell short of it. Empty if there is no higher medal."""

    @classmethod
    def of(cls, outcome: Outcome, game: Game) -> "Honours":
        conditions = game.rules.goal.medals
        best = outcome.earlier_best
        medal = 0 if outcome.no_record_because else outcome.record.medal
        medal_before = medal_of_record(best, game.rules) if best else 0
        is_new_record = outcome.rank == 1 and best is not None
        return cls(medal, len(conditions), medal_before, is_new_record, _next_medal(medal + 1, game))

    @property
    def is_new_medal(self) -> bool:
        return self.medal > self.medal_before

    @property
    def is_an_occasion(self) -> bool:
        return self.is_new_medal or self.is_new_record

    @property
    def color(self) -> Color:
        return style.MEDALS[self.medal - 1] if self.medal else style.GOOD

    @property
    def title(self) -> str:
        if self.is_new_medal:
            return tr("{medal} medal!", medal=tr(MEDAL_NAMES[self.medal]))
        if self.is_new_record:
            return tr("A new record!")
        return tr(MEDAL_NAMES[self.medal]) if self.medal else tr("No medal this time")


def paint_honours(canvas: Canvas, box: Box, honours: Honours, stamped: float) -> None:
    """Paint the banner. `stamped` goes from 0 to 1 as the medal lands; while it is negative, the banner is blank."""
    is_lit = honours.is_an_occasion and stamped >= 0
    if is_lit:
        canvas.plate(box, honours.color)
    ground = style.blend(style.PANEL, honours.color, _TINT) if is_lit else style.PANEL
    canvas.plate(box.inset(style.FRAME if is_lit else 0), ground, rounding=style.ROUNDING - 1)
    if stamped < 0:
        return
    box = box.inset(style.WIDE_GAP, style.GAP)
    if honours.medal:
        stamp, box = box.split_left(_MEDAL, style.WIDE_GAP)
        # The medal shrinks in a few steps, because each size needs its own texture.
        grown = 2 - int(min(1, stamped) * _STAMP_STEPS) / _STAMP_STEPS
        paint_medal(canvas, stamp.centered(_MEDAL, _MEDAL), honours.medal, grown)
    heading, line = box.split_bottom(style.CAPTION_HEIGHT) if honours.next_medal else (box, box)
    heading, tiers = heading.split_left(heading.width - _TIERS_WIDTH)
    color = honours.color if honours.medal or is_lit else style.MUTED
    size = canvas.size_to_fit(honours.title, heading.width, style.TITLE if is_lit else style.CARD_TITLE, bold=True)
    canvas.text(honours.title, heading.x, heading.center_y, size, color, bold=True, width=heading.width)
    size = canvas.size_to_fit(honours.next_medal, line.width, style.BODY)
    canvas.text(honours.next_medal, line.x, line.center_y, size, width=line.width)
    _paint_tiers(canvas, tiers, honours)


def _paint_tiers(canvas: Canvas, box: Box, honours: Honours) -> None:
    places = box.columns(len(style.MEDALS))[len(style.MEDALS) - honours.tiers :]
    for tier, place in enumerate(places, 1):
        disc = place.centered(_TIER, _TIER)
        if tier <= honours.medal:
            paint_medal(canvas, disc, tier)
        else:
            canvas.disc(disc, style.LINE)
            canvas.disc(disc.inset(style.FRAME), style.PANEL)


def _next_medal(medal: int, game: Game) -> str:
    rules = game.rules
    if medal > len(rules.goal.medals):
        return ""
    wanted = f"{tr(MEDAL_NAMES[medal])}: {condition_text(rules.goal.medals[medal - 1], rules)}"
    distance = distance_to(medal, game)
    return f"{wanted}  ·  {distance}" if distance else wanted
