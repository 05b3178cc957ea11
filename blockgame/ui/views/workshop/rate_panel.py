"""The page that rates the piece set by the bot's games, and fills in as they end."""

from collections.abc import Callable
from functools import partial

from ....authoring.workshop.pieces import PieceEditor
from ....language import tr
from ....loader.build import Loaded
from ....play.rating import wording
from ....play.rating.live import LiveRating
from ....play.rating.rating import WORST_COUNT, Blame, Rating
from ....play.rating.variants import Recipe
from ...drawing import style
from ...drawing.buttons import Button, paint_button
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.widgets import paint_caption
from .inks import Inks
from .panel import Command, Panel
from .rate_plots import paint_scale, paint_widths

_START_SECONDS = 0.1
"""The games start only after this long on the page, so that turning past it starts no processes."""
_REPAINT_SECONDS = 0.2

_HARDNESS_SHARE = 0.34
_HEADLINE_HEIGHT = 30
_NOTES_HEIGHT = 76
_WORST_SHARE = 0.6
_PROGRESS_WIDTH = 130
_PROGRESS_HEIGHT = 6
_LARGEST_CELL = 16
_BUTTON = (76, 30)
_LINE = 17


class RatePanel(Panel):
    def __init__(self, editor: PieceEditor, say: Callable[[str], None]) -> None:
        self._say = say
        self._editor = editor
        self._document = editor.document
        self.live = LiveRating()
        self._followed: Loaded | None = None
        self._seconds_shown = 0.0
        self._painted_at = 0.0
        self._has_news = False
        self._worst: list[Blame] = []
        self._had_worst = False

    def update(self, seconds: float, *, is_shown: bool) -> bool:
        """Let the bot play while the page is shown, and stop it otherwise. Returns whether to paint again."""
        loaded = self._document.loaded
        if not is_shown or loaded.errors:
            self.stop()
            return False
        if loaded is not self._followed:
            self._followed = loaded
            self.live.follow(Recipe.of(loaded, [str(self._document.path)]), loaded.rules)
            self._worst = self._settled_worst()
            self._had_worst = bool(self._worst)
            return True
        self._seconds_shown += seconds
        if self._seconds_shown >= _START_SECONDS:
            self._has_news |= self.live.work()
        if not self._has_news or self._seconds_shown < self._painted_at + _REPAINT_SECONDS:
            return False
        worst = self._settled_worst()
        # New text makes a frame slow, so the pieces appear one at a time, after the last of the set's own figures.
        self._worst = worst[: len(self._worst) + 1] if self._had_worst else []
        self._had_worst = bool(worst)
        self._has_news = self._worst != worst
        self._painted_at = self._seconds_shown
        return True

    def stop(self) -> None:
        self.live.stop()
        self._seconds_shown = self._painted_at = 0

    def commands(self) -> list[Command]:
        keys = {str(place + 1): partial(self._drop, place) for place in range(WORST_COUNT)}
        return [Command(" ".join(keys), tr("Drop that piece"), {**keys})]

    @property
    def _rating(self) -> Rating | None:
        """None from an edit until the next update, so that the figures of another set are never shown or acted on."""
        return self.live.rating if self._document.loaded is self._followed else None

    def _settled_worst(self) -> list[Blame]:
        """Empty while the worst pieces may still be others, as their buttons would change under the mouse."""
        return self._rating.worst if self._rating and self._rating.has_own_games else []

    def _drop(self, place: int) -> None:
        """Take one of the worst pieces out of the set. The worst is at place 0."""
        if self._rating is None or place >= len(self._worst):
            return
        piece = self._worst[place].piece
        self._editor.select(list(self._document.rules.pieces_by_name).index(piece.name))
        self._editor.delete()
        self._say(tr("{name} is dropped from the set. Undo brings it back.", name=piece.name))

    def paint(self, canvas: Canvas, box: Box) -> None:
        if errors := self._document.loaded.errors:
            canvas.paragraph(
                tr("It cannot be played yet: {problem}", problem=errors[0].summary), box, color=style.MUTED
            )
        if errors or (rating := self._rating) is None:
            return
        hardness, rest = box.split_top(min(box.height, box.width) * _HARDNESS_SHARE, style.WIDE_GAP)
        middle, notes = rest.split_bottom(_NOTES_HEIGHT * (2 if box.is_upright else 1), style.WIDE_GAP)
        if box.is_upright:
            worst, widths = middle.rows(2, style.WIDE_GAP)
            fairness, impossible = notes.rows(2)
        else:
            worst, widths = middle.split_left(middle.width * _WORST_SHARE, style.SECTION_GAP)
            fairness, impossible = notes.split_left(worst.width, style.SECTION_GAP)
        self._paint_hardness(canvas, hardness, rating)
        self._paint_worst(canvas, paint_caption(canvas, worst, tr("Which pieces hurt?")), rating)
        paint_widths(canvas, _panel(canvas, paint_caption(canvas, widths, tr("What board suits it?"))), rating)
        fairness = paint_caption(canvas, fairness, tr("Is it fair?"))
        for sentence in wording.fairness(rating):
            fairness = canvas.paragraph(sentence, fairness, style.SMALL)
        impossible = paint_caption(canvas, impossible, tr("Is anything impossible?"))
        if found := wording.impossibilities(rating):
            canvas.paragraph(" ".join(found), impossible, style.SMALL, style.DANGER)
        elif not rating.is_complete:
            canvas.paragraph(tr("The bot is still playing…"), impossible, style.SMALL, style.MUTED)
        else:
            canvas.paragraph(f"{tr('Nothing was found.')} {wording.goal(rating)}", impossible, style.SMALL, style.GOOD)

    def _paint_hardness(self, canvas: Canvas, box: Box, rating: Rating) -> None:
        if not rating.is_complete:
            track = Box(box.right - _PROGRESS_WIDTH, box.y + _PROGRESS_HEIGHT, _PROGRESS_WIDTH, _PROGRESS_HEIGHT)
            canvas.rect(track, style.RAISED)
            canvas.rect(track._replace(width=track.width * rating.progress), style.ACCENT)
        caption = box._replace(width=box.width - _PROGRESS_WIDTH - style.GAP)
        paint_caption(canvas, caption, tr("How hard is it? The bot plays as garbage comes ever faster"))
        headline, plot = _panel(canvas, box.below(style.CAPTION_HEIGHT)).split_top(_HEADLINE_HEIGHT)
        middle = headline.y + style.CAPTION_MIDDLE
        if self.live.failure:
            canvas.paragraph(self.live.failure, headline, style.SMALL, style.DANGER)
        else:
            used = canvas.text(wording.hardness(rating), headline.x, middle, style.LARGE, bold=True)
            note = tr("Longer games, so easier") + " →"
            if self.live.earlier_median is not None:
                note = tr("Before the edit: {median}", median=f"{self.live.earlier_median:,}")
            room = headline.width - used - style.GAP
            canvas.text(note, headline.right, middle, style.SMALL, style.MUTED, align="right", width=room)
        paint_scale(canvas, plot, rating)

    def _paint_worst(self, canvas: Canvas, box: Box, rating: Rating) -> None:
        for blame, row in zip(self._worst, box.rows(WORST_COUNT, style.TILE_GAP), strict=False):
            self._paint_blame(canvas, row, blame, rating)
        if not self._worst:
            room = _panel(canvas, box)
            if rating.is_complete or len(rating.rules.pieces) == 1:
                canvas.paragraph(wording.why_no_worst(rating), room, color=style.MUTED)

    def _paint_blame(self, canvas: Canvas, box: Box, blame: Blame, rating: Rating) -> None:
        canvas.plate(box, style.PANEL)
        picture, rest = box.split_left(box.height, style.SMALL_GAP)
        words, right = rest.split_left(rest.width - _BUTTON[0] - style.GUTTER)
        shape = blame.piece.states[0]
        grid = Grid.fitted(canvas.metrics, picture.inset(style.SMALL_GAP), shape.width, shape.height, _LARGEST_CELL)
        Inks(rating.rules, blame.piece).paint(canvas, grid.starting_at(shape.left, shape.bottom), shape.marked, state=0)
        y = words.center_y - _LINE / 2
        x = words.x + canvas.text(blame.piece.name, words.x, y, bold=True, width=words.width / 3) + style.GAP
        holes = tr("{holes} holes a placement", holes=f"{blame.holes:.2f}")
        canvas.text(holes, x, y, style.SMALL, style.MUTED, width=words.right - x)
        ink = style.WARNING if blame.hurts else style.MUTED
        canvas.text(wording.without(blame), words.x, y + _LINE, style.SMALL, ink, width=words.width)
        drop = Button(tr("Drop it"), partial(self._drop, self._worst.index(blame)))
        paint_button(canvas, right.centered(*_BUTTON), drop)


def _panel(canvas: Canvas, box: Box) -> Box:
    """Paint a plate, and return the room on it."""
    canvas.plate(box, style.PANEL)
    return box.inset(style.WIDE_GAP, style.GAP)
