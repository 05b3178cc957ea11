"""The card that *Save picture* makes: the board in front of its scene, and beside it the game, result and medal."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from ...engine.game import Game
from ...engine.rules.declare import Color
from ...engine.rules.theme import ThemeRules
from ...language import tr
from ...play.results.stats import Stat
from ...play.wording import name_of
from ..drawing import shapes, style
from ..drawing.backdrop import Scenery
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box, Metrics
from ..drawing.logo import paint_logo
from ..drawing.medal import MEDAL_NAMES, paint_medal
from ..drawing.miniature import paint_miniature
from ..drawing.text.fonts import lettering_of
from ..window import GameWindow
from .studio import Studio

_METRICS = Metrics(1280, 720, 1.6)
_MARGIN = 30
_BOARD_WIDTH = 270
_FEWEST_ROWS = 12
_MOST_ROWS = 40
_ROWS_FOR_THE_PIECE = 5
_PLATE_OPACITY = 0.88
_HALO_OPACITY = 0.5
_LOGO = (146.25, 18.75)
_STRIPE = 4
_NAME_HEIGHT = 48
_RESULT_HEIGHT = 78
_MEDAL = 58
_RAYS = 16
_STATS_HEIGHT = 50
_MOST_STATS = 4


class ResultCard(NamedTuple):
    game: Game
    """The position that the card shows."""
    result: Stat
    stats: Sequence[Stat]
    medal: int = 0
    honour: str = ""
    """A few words under the medal's name or in its place, such as "A new record!"."""
    note: str = ""
    """The small print: the date, and whatever the result is marked for."""


def card_picture(window: GameWindow, card: ResultCard) -> Image.Image:
    theme = window.skin.over(card.game.current_rules.theme)
    canvas = Canvas(smooth=True)
    board = Canvas()

    def draw() -> None:
        left, right = _METRICS.box.inset(_MARGIN).split_left(_BOARD_WIDTH, _MARGIN)
        with canvas.painting(_METRICS), board.painting(_METRICS):
            canvas.lettering = lettering_of(theme)
            canvas.sprite(shapes.glow(), left.inset(-_BOARD_WIDTH / 2), theme.accent, _HALO_OPACITY)
            _paint_words(canvas, right, card, theme)
            rows = max(_FEWEST_ROWS, len(card.game.board.rows) + _ROWS_FOR_THE_PIECE)
            rows = min(rows, card.game.rules.board.height, _MOST_ROWS)
            paint_miniature(board, left, card.game, theme, rows, piece=not card.game.over)
        canvas.draw()
        board.draw()

    return Studio(window, _METRICS).picture(Scenery.of(theme, card.game.level), draw)


def _paint_words(canvas: Canvas, box: Box, card: ResultCard, theme: ThemeRules) -> None:
    accent = theme.accent if style.stands_out(theme.accent, style.BACKGROUND) else style.ACCENT
    canvas.plate(box, style.BACKGROUND, _PLATE_OPACITY, style.SECTION_GAP)
    canvas.rect(box.inset(style.GUTTER, 0)._replace(height=_STRIPE), accent)
    box, foot = box.inset(style.GUTTER, style.NARROW_GUTTER).split_bottom(_LOGO[1], style.SECTION_GAP)
    note = paint_logo(canvas, foot).beside(style.SECTION_GAP)
    size = canvas.size_to_fit(card.note, note.width, style.SMALL)
    canvas.text(card.note, note.right, note.center_y, size, style.MUTED, align="right", width=note.width)
    name, box = box.split_top(_NAME_HEIGHT)
    _paint_fitted(canvas, name, name_of(card.game.rules), style.LEAD, style.TEXT)
    box, stats = box.split_bottom(_STATS_HEIGHT, style.WIDE_GAP)
    canvas.rect(stats._replace(y=stats.y - style.GAP, height=1), style.LINE)
    shown = card.stats[:_MOST_STATS]
    for stat, column in zip(shown, stats.columns(max(1, len(shown)), style.GAP), strict=False):
        _paint_stat(canvas, column, stat, style.STAT, style.TEXT)
    height = style.CAPTION_HEIGHT + _RESULT_HEIGHT
    box = box.centered(box.width, height + (_MEDAL + style.WIDE_GAP if card.medal or card.honour else 0))
    result, honours = box.split_top(height, style.WIDE_GAP)
    _paint_stat(canvas, result, card.result, style.HUGE, accent)
    _paint_honours(canvas, honours, card)


def _paint_honours(canvas: Canvas, box: Box, card: ResultCard) -> None:
    if not card.medal:
        _paint_fitted(canvas, box, card.honour, style.TITLE, style.GOOD)
        return
    color = style.MEDALS[card.medal - 1]
    medal, box = box.split_left(_MEDAL, style.SECTION_GAP)
    canvas.sprite(shapes.rays(), medal.inset(-_RAYS), color, _HALO_OPACITY)
    paint_medal(canvas, medal, card.medal)
    title, rest = box.split_bottom(style.CAPTION_HEIGHT if card.honour else 0)
    _paint_fitted(canvas, title, tr(MEDAL_NAMES[card.medal]), style.TITLE, color)
    _paint_fitted(canvas, rest, card.honour, style.LARGE, style.GOOD)


def _paint_stat(canvas: Canvas, box: Box, stat: Stat, largest: float, color: Color) -> None:
    caption, value = box.split_top(style.CAPTION_HEIGHT)
    _paint_fitted(canvas, caption, stat.caption.upper(), style.SMALL, style.MUTED)
    _paint_fitted(canvas, value, f"{stat.value} {stat.target}".strip(), largest, color)


def _paint_fitted(canvas: Canvas, box: Box, text: str, largest: float, color: Color) -> None:
    size = canvas.size_to_fit(text, box.width, largest, bold=True)
    canvas.text(text, box.x, box.center_y, size, color, bold=True, width=box.width)
