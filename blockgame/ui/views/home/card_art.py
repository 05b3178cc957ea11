"""Draws a menu card, either with its picture or as a plain button."""

from ....authoring.needs import is_puzzle
from ....engine.rules.declare import Color
from ....engine.rules.theme import ArtFile
from ....language import tr
from ...drawing import shapes, style
from ...drawing.backdrop import Scenery
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import paint_medal
from ...drawing.miniature import paint_miniature
from ...drawing.scene import card_texture
from ...panels.headline import headline
from .card import Card
from .samples import ROWS_SHOWN, Sample

_WORDS_HEIGHT = 54
_TITLE_MIDDLE = 18
_NOTE_TOP = 30
_NOTE_LINE = 17
_MOST_NOTE_LINES = 3
_PADDING = 10
_MEDAL = 24
_STAR = 18
_STAR_POINTS = 5
_TAG_HEIGHT = 20
_BADGE_DEPTH = 0.3
"""The centre of a badge (the large text over a card's picture), as a fraction of the way down the picture."""
_BADGE_WIDTH = 0.68
"""A badge's greatest width, as a fraction of the picture's shorter side. This keeps it inside the board's walls."""
_BADGE_HEIGHT = 0.45
_DEEP_SHADE = 0.65
_PALE_SHADE = 0.6
_COLOR_OVER_SCENE = 0.75


def button_text_size(canvas: Canvas, box: Box, card: Card, is_favourite: bool) -> float:
    room = _button_parts(box, is_favourite)[1].width
    return max(style.SMALL, canvas.size_to_fit(card.title, room, style.LARGE))


def _button_parts(box: Box, is_favourite: bool) -> tuple[Box | None, Box]:
    """Split a button into a box for the favourite star, if it has one, and a box for the text."""
    inner = box.inset(style.WIDE_GAP, 0)
    return inner.split_left(_STAR, style.SMALL_GAP) if is_favourite else (None, inner)


def paint_button(canvas: Canvas, box: Box, card: Card, is_favourite: bool, text_size: float) -> None:
    star, inner = _button_parts(box, is_favourite)
    if star:
        _paint_star(canvas, star.centered(_STAR, _STAR))
    if card.saved is None:
        canvas.text(card.title, inner.center_x, box.center_y, text_size, align="center", width=inner.width)
        return
    taken = canvas.text(card.title, inner.x, box.center_y, style.LARGE, style.GOOD, bold=True) + style.WIDE_GAP
    room = inner.width - taken
    size = max(style.SMALL, canvas.size_to_fit(card.note, room, style.BODY))
    canvas.text(card.note, inner.x + taken, box.center_y, size, width=room)


def note_lines(canvas: Canvas, box: Box, card: Card) -> int:
    """The number of lines that a card's note takes."""
    return max(1, min(_MOST_NOTE_LINES, len(canvas.lines_of(card.note, box.width - 2 * _PADDING, style.SMALL))))


def paint_card(canvas: Canvas, box: Box, card: Card, sample: Sample | None, is_favourite: bool, lines: int) -> None:
    """Paint a card with room for `lines` lines of its note."""
    picture, words = box.split_bottom(_WORDS_HEIGHT + (lines - 1) * _NOTE_LINE)
    picture = picture.inset(style.TILE_GAP)._replace(height=picture.height - style.TILE_GAP)
    words = words.inset(_PADDING, 0)
    if sample:
        paint_picture(canvas, picture, sample)
    paint_file(canvas, picture, card.picture)
    largest = style.CARD_TITLE if card.has_large_title else style.LARGE
    size = max(style.SMALL, canvas.size_to_fit(card.title, words.width, largest, bold=True))
    canvas.text(card.title, words.x, words.y + _TITLE_MIDDLE, size, bold=True, width=words.width)
    note, color = card.note, style.MUTED
    if sample and sample.game is None:
        note, color = tr("has problems"), style.DANGER
    canvas.paragraph(note, words.below(_NOTE_TOP), style.SMALL, color)
    corners = picture.inset(style.TILE_GAP)
    if sample and card.shows_best:
        _paint_best(canvas, corners, sample)
    if is_favourite:
        _paint_star(canvas, Box(corners.x, corners.y, _STAR, _STAR))


def paint_picture(canvas: Canvas, box: Box, sample: Sample) -> None:
    game = sample.game
    if game is None:
        return
    theme = game.current_rules.theme
    cover = sample.cover
    upper, lower = Scenery.of(theme, game.level).colors
    if cover.color:
        upper, lower = style.blend(cover.color, style.BLACK, _DEEP_SHADE), cover.color
    canvas.rect(box, lower)
    canvas.sprite(shapes.fade("down"), box, upper)
    if not paint_file(canvas, box, cover.picture):
        if paint_file(canvas, box, theme.scene) and cover.color:
            canvas.sprite(shapes.fade("up"), box, cover.color, _COLOR_OVER_SCENE)
        rows = max(ROWS_SHOWN, min(len(game.board.rows), 2 * ROWS_SHOWN))
        paint_miniature(canvas, box.inset(style.SMALL_GAP), game, theme, rows, piece=not (cover.badge or cover.board))
    color = style.blend(cover.color, theme.text, _PALE_SHADE) if cover.color else theme.text
    _paint_badge(canvas, box, cover.badge, color)


def paint_file(canvas: Canvas, box: Box, file: ArtFile | None, down: float = 0.5) -> bool:
    """Fill the box with a picture. Returns False if there is none that can be used."""
    scale = canvas.metrics.scale
    texture = card_texture(file, round(box.width * scale), round(box.height * scale), down) if file else None
    if texture:
        canvas.sprite(texture, box, style.WHITE)
    return texture is not None


def _paint_badge(canvas: Canvas, box: Box, badge: str, color: Color) -> None:
    width = min(box.height, box.width) * _BADGE_WIDTH
    size = canvas.size_to_fit(badge, width, max(style.SMALL, min(style.LEAD, box.height * _BADGE_HEIGHT)), bold=True)
    middle = box.y + box.height * _BADGE_DEPTH
    canvas.text(badge, box.center_x, middle, size, color, align="center", bold=True, width=width)


def _paint_best(canvas: Canvas, box: Box, sample: Sample) -> None:
    if sample.medal:
        paint_medal(canvas, Box(box.right - _MEDAL, box.y, _MEDAL, _MEDAL), sample.medal)
    if sample.game is None or sample.best is None:
        return
    text = tr("Solved") if is_puzzle(sample.game.rules) else tr("Best {result}", result=headline(sample.best))
    width = min(box.width, canvas.width_of(text, style.SMALL) + 2 * style.SMALL_GAP)
    tag = Box(box.right - width, box.bottom - _TAG_HEIGHT, width, _TAG_HEIGHT)
    canvas.plate(tag, style.BACKGROUND, rounding=style.TILE_GAP)
    room = width - style.SMALL_GAP
    canvas.text(text, tag.center_x, tag.center_y, style.SMALL, style.GOOD, align="center", width=room)


def _paint_star(canvas: Canvas, box: Box) -> None:
    canvas.sprite(shapes.star(round(box.width * canvas.metrics.scale), _STAR_POINTS), box, style.WARNING)
