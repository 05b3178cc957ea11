"""The settings view: handling, keys, gamepad, sound and display."""

import math
import re
from dataclasses import replace
from functools import cached_property, partial

from .... import paths
from ....authoring import library
from ....authoring.lint import inspect
from ....engine.seat import Seat, Seats
from ....language import available, later, own_name, tr
from ....loader import catalog, load
from ....loader.layers import DEFAULT_GAME
from ....play.session import Session
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint, Item, Menu, paint_tabs
from ...field.field import Field
from ...input.button_mapper import ButtonMapper
from ...input.navigation import Nav
from ...panels.preview import Preview
from ...rewards import Rewards
from ...sharing import open_home_folder
from ..base import BaseView
from .handling import HandlingRows
from .items import SettingItems
from .rebinding import Rebinding

_TABS = (
    later("Handling"),
    later("Keys"),
    later("Gamepad"),
    later("Sound and display"),
    later("Look"),
    later("Left player"),
    later("Right player"),
)
_HANDLING_TAB, _KEYS_TAB, _GAMEPAD_TAB, _SOUND_AND_DISPLAY_TAB, _LOOK_TAB, _LEFT_TAB, _RIGHT_TAB = range(len(_TABS))
_TYPING_SECONDS = 1.5
_NUMBER = re.compile(r"\d{1,4}(\.\d{0,2})?f?")
_MAIN_HANDLING_ROWS = 4
_DIAL_WIDTH = 200
_NOTE_HEIGHT = 84
_LEAST_WIDTH = 580
_TABS_HEIGHT = 32
_STRIP_HEIGHT = 120
_WIDEST_MENU = 560
_MENU_SHARE = 0.64
_STRIP = ("board.width=30", "board.height=5", "board.hidden=2", "spawn.at=top", "spawn.offset=[0, 0]")
_FRAME_RATES = (30, 60, 75, 90, 120, 144, 165, 240)


class SettingsView(BaseView):
    least_width = _LEAST_WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.tab = _HANDLING_TAB
        self.menu = Menu(self._items, dial_width=_DIAL_WIDTH)
        self._typed = ""
        self._typed_at = -math.inf
        self._preview = Preview(self.window, inspect([str(catalog.bundled_files()[DEFAULT_GAME])]), None)
        self.rebinding = Rebinding(self.window)
        self._handling = HandlingRows(self.window, "handling")
        self._right_handling = HandlingRows(self.window, "right_handling")
        bundled = catalog.bundled_files()
        self._strip_rules = load(bundled["modern-plus"], bundled["zen"], settings=_STRIP)
        self._strip = Field(self.window, panels=False)
        self._strip_box = Box(0, 0, 1, 1)
        self._trying = False
        self._reset_strip()

    def on_input(self, name: str, pressed: bool) -> None:
        if self.rebinding.take(name, pressed):
            self.stale = True
        elif self._trying:
            if self._buttons.pass_on(name, pressed, self.window.bindings, self.window.input_time()) == "pause":
                self._try(False)
        else:
            super().on_input(name, pressed)

    def on_text(self, text: str) -> None:
        self.rebinding.label_last(text)
        if not self._trying:
            self._type(text.lower().replace(",", "."))
        self.stale = True

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._try(False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.rebinding.cancel()
        self._try(False)
        super().on_mouse_press(x, y, button, modifiers)

    def navigate(self, nav: Nav) -> None:
        self._typed_at = -math.inf
        if nav is Nav.BACK:
            self.leave()
        elif nav in (Nav.NEXT_TAB, Nav.PREVIOUS_TAB):
            step = 1 if nav is Nav.NEXT_TAB else -1
            self._open_tab((self.tab + step) % len(_TABS))
        elif nav is Nav.CLEAR and self._bound_table:
            self.rebinding.clear(self._bound_table, self.menu.index)
        else:
            self.menu.navigate(nav)

    def update(self, seconds: float) -> None:
        if self.strip_session.game.over or self.strip_session.game.handling != self.window.settings.handling:
            self._reset_strip()
        if self.tab == _LOOK_TAB:
            self._preview.update()
        if self._trying:
            self.strip_session.advance(self.window.now())

    def draw_under(self) -> None:
        if self.tab == _HANDLING_TAB:
            self._strip.draw(self.strip_session.game, self._strip_box)
        elif self.tab == _LOOK_TAB:
            self._preview.draw()

    def paint(self, canvas: Canvas) -> None:
        tabs, body = self.paint_page(canvas, tr("Settings"), self._hints()).split_top(_TABS_HEIGHT, style.WIDE_GAP)
        paint_tabs(canvas, tabs, [tr(name) for name in _TABS], self.tab, self._open_tab)
        if self.tab == _HANDLING_TAB:
            body, self._strip_box = body.split_bottom(_STRIP_HEIGHT, style.TILE_GAP)
        menu_width = min(_WIDEST_MENU, body.width * _MENU_SHARE)
        left, right = body.split_page(menu_width, body.height * _MENU_SHARE, style.GUTTER)
        if self.tab == _LOOK_TAB:
            right, self._preview.board_box = right.split_top(_NOTE_HEIGHT)
        self.menu.paint(canvas, left, style.COMPACT_ROW, focused=not self._trying)
        if item := self.menu.selected:
            canvas.paragraph(item.note, right.inset(0, style.TILE_GAP), color=item.quiet_color)

    @property
    def _bound_table(self) -> str | None:
        return {_KEYS_TAB: "keys", _GAMEPAD_TAB: "gamepad", _LEFT_TAB: "left_keys", _RIGHT_TAB: "right_keys"}.get(
            self.tab
        )

    def _hints(self) -> list[Hint]:
        if self._trying:
            return [("Esc", tr("Stop trying"))]
        if self.rebinding.waiting:
            return [("Esc", tr("Cancel"))]
        change: Hint = ("← →", tr("Change"))
        other: Hint = ("0–9", tr("Type a value"))
        if self._bound_table:
            change = ("Enter", tr("Add or remove one"))
            other = ("Delete", tr("Remove all"), partial(self.navigate, Nav.CLEAR))
        return [change, ("Tab", tr("Next page")), ("Esc", tr("Back"), self.leave), ("↑ ↓", tr("Choose")), other]

    def _items(self) -> list[Item]:
        if self.tab == _RIGHT_TAB:
            return [*self.rebinding.items("right_keys"), *self._right_handling.items()]
        if self._bound_table:
            return self.rebinding.items(self._bound_table)
        if self.tab == _SOUND_AND_DISPLAY_TAB:
            return self._sound_and_display_items()
        if self.tab == _LOOK_TAB:
            return self._look_items()
        forced = tr(
            "A game that forces its own handling, as the classics do, keeps it. Changes apply from the next game."
        )
        state = tr("use your game keys") if self._trying else ""
        try_it = Item(tr("Try it below"), partial(self._try, True), state, note=forced)
        rows = self._handling.items()
        return [*rows[:_MAIN_HANDLING_ROWS], try_it, *rows[_MAIN_HANDLING_ROWS:], self._game_item()]

    def _game_item(self) -> Item:
        games = self._games_for_modes
        note = tr("Sprint, Dig and the other modes are played on this game. Modern+ has the 180 turn.")
        cards = SettingItems(self.window, "cards")
        return cards.chooser(tr("Game for modes"), "game", list(games), lambda name: games.get(name, name), note)

    @cached_property
    def _games_for_modes(self) -> dict[str, str]:
        """The games that modes can be played on (the modern ones and the player's own), as titles by name."""
        games = [entry for entry in library.entries() if entry.kind == "game" and entry.can_fight]
        return {entry.name: entry.shown_title for entry in games if entry.is_own or entry.name.startswith(DEFAULT_GAME)}

    def _sound_and_display_items(self) -> list[Item]:
        sound = SettingItems(self.window, "sound")
        display = SettingItems(self.window, "display")
        return [
            sound.slider(tr("Volume"), "volume", 10, "%"),
            sound.slider(tr("Music"), "music", 10, "%"),
            display.switch(tr("Full screen"), "fullscreen"),
            display.slider(tr("Text size"), "text_size", 10, "%"),
            display.switch(tr("Patterns"), "patterns"),
            display.switch(tr("Motion"), "motion"),
            display.switch(tr("Countdown"), "countdown"),
            display.chooser(tr("Frame rate"), "frame_rate", _FRAME_RATES, str),
            display.switch(tr("Vertical sync"), "vsync"),
            display.switch(tr("Attacking hint"), "attacking_hint"),
            display.chooser(tr("Language"), "language", ["", *available()], _language_text),
            self._files_item(),
        ]

    def _files_item(self) -> Item:
        note = tr(
            "Your settings, records, replays and rulesets, and the log of any crash: {folder}", folder=paths.home()
        )
        return Item(tr("Your files"), partial(open_home_folder, self.window.notify), tr("Open the folder"), note=note)

    def _look_items(self) -> list[Item]:
        display = SettingItems(self.window, "display")
        panel = SettingItems(self.window, "panel")
        skin = display.chooser(tr("Skin"), "skin", list(self._skins), lambda name: self._skins.get(name, name))
        return [
            replace(skin, note=f"{skin.note}\n{self._rewards.next_text}".strip()),
            display.slider(tr("Ghost"), "ghost", 10, "%"),
            display.slider(tr("Grid"), "grid", 10, "%"),
            display.slider(tr("Effects"), "effects", 10, "%"),
            display.slider(tr("Board spring"), "spring", 10, "%"),
            display.switch(tr("Plain drawing"), "plain"),
            replace(panel.switch(tr("Show PPS"), "pps"), gap_above=style.GAP),
            panel.switch(tr("Show KPP"), "kpp"),
            panel.switch(tr("Show APM"), "apm"),
            panel.switch(tr("Show finesse faults"), "finesse"),
            panel.switch(tr("Show the game's own stats"), "usual"),
        ]

    @cached_property
    def _rewards(self) -> Rewards:
        return Rewards.of(self.window)

    @property
    def _skins(self) -> dict[str, str]:
        """The skins to choose from, as titles by name."""
        skins = {entry.name: entry.shown_title for entry in self._rewards.skins if self._rewards.is_open(entry)}
        return {"": tr("Each game's own"), **skins}

    def _type(self, character: str) -> None:
        """Type into the selected setting. Characters typed in quick succession form one number."""
        item = self.menu.selected
        now = self.window.now()
        so_far = self._typed if now < self._typed_at + _TYPING_SECONDS else ""
        typed = next(filter(_NUMBER.fullmatch, (so_far + character, character)), None)
        if item and item.enter and typed:
            self._typed = typed
            self._typed_at = now
            item.enter(typed)

    def _open_tab(self, tab: int) -> None:
        self.tab = tab
        self.menu.index = 0

    def _try(self, trying: bool) -> None:
        self._trying = trying
        self.stale = True
        self._buttons.let_go()
        self.strip_session.pause()

    def _reset_strip(self) -> None:
        player = Seat(self._strip_rules, self.window.settings.handling).new_game(seed=0, in_match=False)
        self.strip_session = Session(Seats([player]))
        self.strip_session.listener = lambda _seat, event: self.window.sounds.on_event(
            event, self._strip_rules, self.theme
        )
        self._buttons = ButtonMapper(self.strip_session.controls[0])


def _language_text(code: str) -> str:
    return own_name(code) if code else tr("The system's")
