"""What surrounds the stack: the well, the hold slot and the previews."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...engine.game import Game
from ...engine.pattern import Pattern
from ...engine.piece import Piece
from ...engine.rules import Rules
from ...engine.sections import ThemeRules
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_piece_in, paint_well
from ..drawing.tiles import Palette
from ..drawing.widgets import paint_caption
from .guide import paint_guide, shown_guide
from .layout import Layout

_DANGER_SHARE = 0.8
_DANGER_BANDS = 6
_BAND_SHARE = 1 / 30
_BAND_OPACITY = 0.035
_EDGE = 2
_GLOW = 3
_EDGE_STRENGTH = 0.5
_GLOW_STRENGTH = 0.1
_SPENT_SHADE = 0.6
_CAPTION_HEIGHT = 22
_SLOT_MARGIN = 8


class Surroundings(NamedTuple):
    in_danger: bool
    has_panels: bool
    held: Piece | None
    may_hold: bool
    previews: list[Piece]
    guide: Pattern | None

    @classmethod
    def of(cls, game: Game, *, panels: bool) -> "Surroundings":
        in_danger = len(game.board.rows) >= game.rules.board.height * _DANGER_SHARE
        return cls(in_danger, panels, game.held, game.may_hold, game.previews, shown_guide(game))


def paint_surroundings(canvas: Canvas, layout: Layout, palette: Palette, rules: Rules, shown: Surroundings) -> None:
    canvas.part("well", (palette, shown.in_danger), partial(_paint_well, canvas, layout, rules, shown))
    if shown.guide:
        paint_guide(canvas, layout.grid, palette, rules, shown.guide)
    if not shown.has_panels:
        return
    theme = rules.theme
    if rules.queue.hold:
        _paint_panel(canvas, "Hold", [layout.hold], theme)
    if shown.held:
        paint_piece_in(canvas, _inside(layout.hold), shown.held, palette, layout.preview_cell)
        if not shown.may_hold:  # dimmed rather than greyed, so that its colours can still be told
            canvas.rect(layout.hold.below(_EDGE), theme.well, _SPENT_SHADE)
    if shown.previews:
        _paint_panel(canvas, "Next", layout.previews[: len(shown.previews)], theme)
    for slot, piece in zip(layout.previews, shown.previews, strict=False):
        paint_piece_in(canvas, _inside(slot), piece, palette, layout.preview_cell)


def _paint_well(canvas: Canvas, layout: Layout, rules: Rules, shown: Surroundings) -> None:
    theme = rules.theme
    well = paint_well(canvas, layout.grid, rules.board.width, rules.board.height, theme.well, theme.text)
    if shown.in_danger:
        for band in range(1, _DANGER_BANDS + 1):
            canvas.rect(well._replace(height=well.height * band * _BAND_SHARE), style.DANGER, _BAND_OPACITY)
        canvas.outline(well, style.DANGER, _EDGE)
    else:
        canvas.outline(well, style.blend(theme.background, theme.accent, _EDGE_STRENGTH), _EDGE)
    if shown.has_panels:
        glow = style.DANGER if shown.in_danger else theme.accent
        canvas.outline(well.inset(-_EDGE), style.blend(theme.background, glow, _GLOW_STRENGTH), _GLOW)


def _paint_panel(canvas: Canvas, caption: str, slots: Sequence[Box], theme: ThemeRules) -> None:
    panel = slots[0]._replace(height=slots[-1].bottom - slots[0].y)
    paint_caption(canvas, panel._replace(y=panel.y - _CAPTION_HEIGHT), caption, style.muted(theme))
    canvas.rect(panel, theme.well)
    canvas.rect(panel._replace(height=_EDGE), style.blend(theme.background, theme.accent, _EDGE_STRENGTH))


def _inside(slot: Box) -> Box:
    return slot.inset(_SLOT_MARGIN, slot.height / 10)
