"""The view in which the player sets a ruleset's options before playing it."""

from collections.abc import Callable
from functools import partial

from ....authoring.library import Entry
from ....authoring.option_choice import OptionChoice, values_offered
from ....engine.rules.theme import ThemeRules
from ....language import tr
from ....loader.options import Option, Value
from ....play.results.stats import condition_text
from ....storage.records import Record
from ...drawing import style
from ...drawing.backdrop import Scenery
from ...drawing.buttons import paint_primary
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.medal import MEDAL_NAMES, paint_medal
from ...drawing.text.fonts import lettering_of
from ...drawing.widgets import Hint, paint_caption
from ...input.navigation import DIRECTIONS, Nav
from ...panels.headline import headline
from ...panels.option_rows import caption_of, label_of
from ...panels.preview import Preview
from ..base import BaseView
from .memory import choice_for, remember_options
from .samples import best_result

_LIST_WIDTH = 370
_UPRIGHT_LIST_HEIGHT = 360
_CHIP_HEIGHT = 38
_MOST_CHIPS = 7
_MOST_OPTIONS_SHOWN = 3
_BUTTON_HEIGHT = 44
_MEDAL_ROW = 26
_MEDAL = 20
_CURSOR = 2


class OptionsView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, entry: Entry, play: Callable[[OptionChoice], None]) -> None:
        super().__init__()
        self._entry = entry
        self._play = play
        self.row = 0
        self._best: Record | None = None
        self._medal = 0
        self._read_choice()
        self._preview = Preview(self.window, self.choice.loaded, None)

    @property
    def scenery(self) -> Scenery:
        return Scenery.behind_page(self.theme, self._game_theme)

    @property
    def _game_theme(self) -> ThemeRules:
        loaded = self.choice.loaded
        return self.theme if loaded.errors else self.window.skin.over(loaded.rules.theme)

    def navigate(self, nav: Nav) -> None:
        options = self.choice.options
        if nav is Nav.BACK:
            self.leave()
        elif nav is Nav.ACCEPT:
            self._accept()
        elif nav in DIRECTIONS and options:
            across, up = DIRECTIONS[nav]
            self.row = (self.row - up) % len(options)
            if across:
                self._remember(self.choice.labels_after_step(options[self.row], across))

    def update(self, seconds: float) -> None:
        self.stale |= self._preview.follow(self.choice.loaded, None)
        self._preview.update()

    def draw_under(self) -> None:
        self._preview.draw()

    def paint(self, canvas: Canvas) -> None:
        canvas.lettering = lettering_of(self._game_theme)
        hints: list[Hint] = [
            ("Enter", tr("Play"), self._accept),
            ("← →", tr("Change")),
            ("Esc", tr("Back"), self.leave),
        ]
        page = self.paint_page(canvas, self._entry.shown_title, hints)
        rest, right = page.split_page(_LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.WIDE_GUTTER)
        first = max(0, self.row - _MOST_OPTIONS_SHOWN + 1)
        for row, option in enumerate(self.choice.options[first : first + _MOST_OPTIONS_SHOWN], first):
            rest = paint_caption(canvas, rest, caption_of(option), style.TEXT if row == self.row else style.MUTED)
            strip, rest = rest.split_top(_CHIP_HEIGHT, style.SECTION_GAP)
            self._paint_chips(canvas, strip, row, option)
        button, rest = rest.split_top(_BUTTON_HEIGHT, style.NARROW_GUTTER)
        paint_primary(canvas, button, tr("Start"), is_selected=True)
        canvas.spot(button, self._accept)
        self._paint_aims(canvas, rest)
        self._preview.paint(canvas, right)

    def _paint_chips(self, canvas: Canvas, strip: Box, row: int, option: Option) -> None:
        """Paint an option's values as a row of buttons. A long list shows only those around the chosen value."""
        values = values_offered(option)
        chosen = self.choice.value_of(option)
        first = max(0, min(values.index(chosen) - _MOST_CHIPS // 2, len(values) - _MOST_CHIPS))
        values = values[first : first + _MOST_CHIPS]
        for value, chip in zip(values, strip.columns(len(values), style.SMALL_GAP), strict=True):
            is_chosen = value == chosen
            if is_chosen:
                edge = style.ACCENT if row == self.row else style.LINE
                canvas.plate(chip.inset(-_CURSOR), edge, rounding=style.ROUNDING + _CURSOR)
            canvas.plate(chip, style.RAISED if is_chosen else style.PANEL)
            label = label_of(option, value)
            room = chip.width - style.GAP
            size = canvas.size_to_fit(label, room, style.LARGE)
            color = style.TEXT if is_chosen else style.MUTED
            canvas.text(label, chip.center_x, chip.center_y, size, color, align="center", width=room)
            canvas.spot(chip, partial(self._pick, row, option, value))

    def _paint_aims(self, canvas: Canvas, box: Box) -> None:
        """Paint the player's best result, and the conditions of as many medals as fit."""
        if self.choice.loaded.errors:
            return
        rules = self.choice.loaded.rules
        if self._best:
            line, box = box.split_top(_MEDAL_ROW)
            best = tr("Best {result}", result=headline(self._best))
            canvas.text(best, line.x, line.center_y, style.LARGE, style.GOOD, width=line.width)
        for medal, condition in enumerate(rules.goal.medals[: int(box.height // _MEDAL_ROW)], 1):
            line, box = box.split_top(_MEDAL_ROW)
            icon, line = line.split_left(_MEDAL, style.GAP)
            paint_medal(canvas, icon.centered(_MEDAL, _MEDAL), medal)
            text = f"{tr(MEDAL_NAMES[medal])}: {condition_text(condition, rules)}"
            color = style.GOOD if medal <= self._medal else style.MUTED
            canvas.text(text, line.x, line.center_y, color=color, width=line.width)

    def _pick(self, row: int, option: Option, value: Value | None) -> None:
        self.row = row
        self._remember(self.choice.labels_with(option, value))

    def _remember(self, labels: dict[str, str]) -> None:
        remember_options(self.window, self._entry.name, labels)
        self._read_choice()

    def _read_choice(self) -> None:
        self.choice = choice_for(self.window, self._entry.name)
        if not self.choice.loaded.errors:
            self._best, self._medal = best_result(self.window, self.choice.loaded.rules, self.choice.chosen)

    def _accept(self) -> None:
        self.leave()
        self._play(self.choice)
