"""Setting up a match."""

from functools import partial

from ....authoring import library
from ....authoring.lint import inspect
from ....bot.strengths import STRENGTHS
from ....language import tr
from ...destinations import Leave
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ...panels.preview import Preview
from ..base import BaseView

_MOST_WINS = 15
_TWO_PEOPLE = 0
"""In the settings' `versus.opponent`. The bot's strengths count from 1."""
_DIAL_WIDTH = 210
_ROW_HEIGHT = 42
_UPRIGHT_LIST_HEIGHT = 230


class LobbyView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, leave: Leave) -> None:
        super().__init__()
        self._leave = leave
        self._entries = {entry.name: entry for entry in library.entries() if entry.can_fight}
        self.menu = Menu(self._items, dial_width=_DIAL_WIDTH)
        self._loaded = inspect([self._name("left")])
        self.preview = Preview(self.window, self._loaded, None)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        else:
            self.menu.navigate(nav)

    def update(self, seconds: float) -> None:
        self.stale |= self.preview.follow(self._loaded, None)
        self.preview.update()

    def draw_under(self) -> None:
        self.preview.draw()

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            ("↑ ↓", tr("Choose")),
            ("← →", tr("Change")),
            ("Enter", tr("Select")),
            ("Esc", tr("Back"), self._leave),
        ]
        left, right = self.paint_page(canvas, tr("Versus"), hints).split_page(
            style.LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.WIDE_GUTTER
        )
        self.menu.paint(canvas, left, _ROW_HEIGHT)
        self.preview.paint(canvas, right)

    def _items(self) -> list[Item]:
        choice = self.window.settings.versus
        opponent = (
            tr("A friend")
            if choice.opponent == _TWO_PEOPLE
            else f"{choice.opponent}  {tr(STRENGTHS[choice.opponent].name)}"
        )
        return [
            Item(tr("Start"), self._start, color=style.ACCENT),
            Item(tr("Against"), value=opponent, adjust=self._change_opponent, gap_above=style.WIDE_GAP),
            Item(tr("First to"), value=str(choice.wins), adjust=self._change_wins),
            Item(
                tr("Left"),
                value=self._entries[self._name("left")].shown_title,
                adjust=partial(self._change_rules, "left"),
            ),
            Item(
                tr("Right"),
                value=self._entries[self._name("right")].shown_title,
                adjust=partial(self._change_rules, "right"),
            ),
        ]

    def _name(self, side: str) -> str:
        """A remembered ruleset may have been deleted since."""
        name: str = getattr(self.window.settings.versus, side)
        return name if name in self._entries else next(iter(self._entries))

    def _change_opponent(self, step: int) -> None:
        self.window.change_settings("versus", opponent=(self.window.settings.versus.opponent + step) % len(STRENGTHS))

    def _change_wins(self, step: int) -> None:
        self.window.change_settings("versus", wins=max(1, min(self.window.settings.versus.wins + step, _MOST_WINS)))

    def _change_rules(self, side: str, step: int) -> None:
        names = list(self._entries)
        name = names[(names.index(self._name(side)) + step) % len(names)]
        # Two sides that were alike stay alike until the right one is changed.
        sides = ("left", "right") if side == "left" and self._name("left") == self._name("right") else (side,)
        self.window.change_settings("versus", **dict.fromkeys(sides, name))
        self._loaded = inspect([name])

    def _start(self) -> None:
        left, right = (inspect([self._name(side)]) for side in ("left", "right"))
        if errors := left.errors + right.errors:
            self.window.notify(errors[0].headline)
            return
        choice = self.window.settings.versus
        strength = None if choice.opponent == _TWO_PEOPLE else choice.opponent
        self.window.go.versus((left.rules, right.rules), choice.wins, strength, None, self.show)
