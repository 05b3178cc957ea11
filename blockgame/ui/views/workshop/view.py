"""The workshop's frame: its pages, the keys that all of them share, saving and leaving."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import arcade

from ....authoring.live import LiveRules
from ....authoring.watch import Watcher
from ....authoring.workshop.document import Document, Refused
from ....authoring.workshop.pieces import PieceEditor
from ....authoring.workshop.sharing import write_for_sharing
from ....engine.rules.declare import Color
from ....language import later, tr
from ... import systems
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint, paint_hints, paint_problems, paint_tabs
from ...input.keyboard import key_name
from ...input.navigation import Nav
from ...panels.key_sheet import MORE_KEY
from ...sharing import show_file
from ..base import BaseView
from ..dialogs import Answers, Prompt, Question
from ..play.view import TrialView
from .basics_panel import BasicsPanel
from .kick_panel import KickPanel
from .panel import ARROWS, Command, Panel, up_and_down
from .pieces_panel import PiecesPanel
from .rate_panel import RatePanel
from .recovery import offer_unsaved_edits
from .rules_panel import RulesPanel
from .start_panel import StartPanel
from .status_line import allow_commands, paint_status
from .triggers_panel import TriggersPanel
from .world_panel import WorldPanel

TABS = (
    later("Basics"),
    later("Pieces"),
    later("Kick lab"),
    later("Board and gravity"),
    later("Start"),
    later("Triggers"),
    later("Rules"),
    later("Rate"),
    later("Problems"),
)
_BASICS_TAB = 0
_PIECES_TAB = 1
_CONTROL = arcade.key.MOD_CTRL | arcade.key.MOD_ACCEL

_WIDEST_PAGE = 1100
_LEAST_WIDTH = 620
_WIDE_PAGE = 860
"""A page narrower than this has no room for the hint "Tab turns the page"."""
_HEADING_HEIGHT = 30
_TABS_HEIGHT = 30
_TABS_GAP = 10
_KEYS_HEIGHT = 26
_KEYS_GAP = 2
_STATUS_HEIGHT = 34
_COMMON_KEYS_WIDTH = 372
_COMMON_KEYS_DROP = 3


class WorkshopView(BaseView):
    """The ruleset editor. Its keys are fixed, and do not follow the player's key bindings."""

    least_width = _LEAST_WIDTH

    def __init__(self, document: Document, when_left: Callable[[Path], None] | None = None) -> None:
        super().__init__()
        self.document = document
        self._when_left = when_left
        """Called with the edited file's path when the player leaves the workshop."""
        self.editor = PieceEditor(document)
        self.basics = BasicsPanel(document, self._ask, lambda: self._open_tab(_PIECES_TAB))
        self.pieces = PiecesPanel(self.editor, self._ask, self.window.push)
        self.kicks = KickPanel(self.editor, self._say)
        self.world = WorldPanel(document, self.window.push)
        self.start = StartPanel(document)
        self.triggers = TriggersPanel(document, self.window.push)
        self.rules = RulesPanel(document, self._ask, self.window.push)
        self.rate = RatePanel(self.editor, self._say)
        self.tab = _PIECES_TAB if _is_about_pieces(document) else _BASICS_TAB
        self.message: tuple[str, Color] | None = None
        """The text and colour shown in the status line until the next input."""
        self._prefix = ""
        self._pointing = False
        self._has_offered_edits = document.is_modified
        self._watcher = Watcher(lambda: self.document.loaded.stack.files)

    def may_close(self) -> bool:
        if self.document.is_modified:
            self.window.pop_to(self)
        return not self._confirm_leaving(self.window.close)

    def leave(self) -> None:
        if self._when_left:
            self._when_left(self.document.path)
        super().leave()

    def on_hide_view(self) -> None:
        self.rate.stop()

    def on_remove(self) -> None:
        self.rate.stop()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._prefix = ""
        if modifiers & _CONTROL:
            self._prefix += "Ctrl+"
        if modifiers & arcade.key.MOD_SHIFT:
            self._prefix += "Shift+"
        self.message = None
        name = key_name(symbol)
        was_sheet_open = self.key_sheet.is_open
        self.key_sheet.is_open = name == MORE_KEY and not was_sheet_open
        if was_sheet_open and name == "ESCAPE":
            return
        if name in ARROWS:
            self.on_input(name, True)  # so that a held arrow repeats
        else:
            self._run(self._prefix + name)

    def navigate(self, nav: Nav) -> None:
        if nav.name in ARROWS:
            self._run(self._prefix + nav.name)
        elif nav is Nav.BACK:
            self._run("ESCAPE")

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.message = None
        self._pointing = self.spot_at(x, y) is None and not self.is_over_key_sheet(x, y)
        with self._reporting():
            super().on_mouse_press(x, y, button, modifiers)
        self._point(x, y, button, dragging=False)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int) -> None:
        self._point(x, y, _buttons, dragging=True)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._end_stroke()

    def scroll(self, nav: Nav) -> None:
        self._run("PAGEUP" if nav is Nav.UP else "PAGEDOWN")

    def update(self, seconds: float) -> None:
        if not self._has_offered_edits:
            self._has_offered_edits = True
            offer_unsaved_edits(self.window, self._edit_instead, only=self.document.path)
        elif self._watcher.changed(seconds):
            self._is_in_conflict()
            self.stale = True
        is_on_top = self.window.current_view is self
        self.stale |= self.rate.update(seconds, is_shown=is_on_top and self._panel is self.rate)
        try:
            self.document.back_up()
        except Refused as refusal:
            self._say(str(refusal), style.DANGER)

    def paint(self, canvas: Canvas) -> None:
        room = canvas.metrics.box.inset(style.SECTION_GAP, style.SMALL_GAP)
        page = room.centered(min(room.width, _WIDEST_PAGE), room.height)
        heading, rest = page.split_top(_HEADING_HEIGHT)
        tabs, rest = rest.split_top(_TABS_HEIGHT, _TABS_GAP)
        rest, keys = rest.split_bottom(_KEYS_HEIGHT, _KEYS_GAP)
        body, status = rest.split_bottom(_STATUS_HEIGHT, style.SMALL_GAP)
        self._paint_heading(canvas, heading)
        self._paint_tabs(canvas, tabs)
        if panel := self._panel:
            panel.paint(canvas, body)
        else:
            rest = canvas.paragraph(tr("Checked as you edit: {path}", path=self.document.path), body, color=style.MUTED)
            paint_problems(canvas, rest.below(style.WIDE_GAP), self.document.problems)
        self.paint_footer(canvas, keys, _hints([*self._page_commands(), *self._lesser_commands()]))
        paint_status(canvas, status, self.document, self.message, partial(self._open_tab, len(TABS) - 1))

    def _paint_heading(self, canvas: Canvas, box: Box) -> None:
        document = self.document
        name, keys = box.split_left(box.width - _COMMON_KEYS_WIDTH)
        unsaved = "  •  " + tr("not saved") if document.is_modified or not document.is_on_disk else ""
        if canvas.width_of(document.path.name, style.LARGE, bold=True) + canvas.width_of(unsaved) > name.width:
            unsaved = unsaved[: len("  •")]
        room = name.width - canvas.width_of(unsaved)
        used = canvas.text(document.path.name, name.x, name.center_y, style.LARGE, bold=True, width=room)
        canvas.text(unsaved, name.x + used, name.center_y + 1, color=style.WARNING)
        paint_hints(canvas, keys.below(_COMMON_KEYS_DROP), _hints(self._main_commands()))

    def _paint_tabs(self, canvas: Canvas, box: Box) -> None:
        names = [tr(name) for name in TABS]
        if self.document.problems:
            names[-1] += f" ({len(self.document.problems)})"
        paint_tabs(canvas, box, names, self.tab, self._open_tab)
        if box.width >= _WIDE_PAGE:
            canvas.text(tr("Tab turns the page"), box.right, box.center_y, style.SMALL, style.MUTED, align="right")

    @property
    def _panel(self) -> Panel | None:
        """The current page, or None to show the list of problems: on that tab, or if the file cannot be read."""
        panels = [self.basics, self.pieces, self.kicks, self.world, self.start, self.triggers, self.rules, self.rate]
        return [*panels, None][self.tab] if self.document.loaded.draft else None

    def _page_commands(self) -> list[Command]:
        if self._panel:
            return self._panel.commands()
        remove = dict.fromkeys(("DELETE", "BACKSPACE"), self.document.remove_failing_test)
        return [Command("Del", tr("Remove the first failing test"), {**remove})] if self.document.failing_tests else []

    def _main_commands(self) -> list[Command]:
        """Return the commands whose hints are shown beside the file's name."""
        return [
            Command("Ctrl+Z", tr("Undo"), {"Ctrl+Z": self.document.undo}),
            Command("Enter", tr("Try it"), dict.fromkeys(("ENTER", "NUM_ENTER", "F5"), self._try)),
            Command("Ctrl+S", tr("Save"), {"Ctrl+S": self._save}),
            Command("Esc", tr("Leave"), {"ESCAPE": self._escape}),
        ]

    def _lesser_commands(self) -> list[Command]:
        return [
            Command("Ctrl+Y", tr("Redo"), dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), self.document.redo)),
            *allow_commands(self.document),
            Command("Ctrl+E", tr("Share it as one file"), {"Ctrl+E": self._share}),
            Command("Tab", "", up_and_down("TAB", lambda step: self._open_tab((self.tab + step) % len(TABS)))),
        ]

    def _end_stroke(self) -> None:
        if self._pointing and (panel := self._panel):
            with self._reporting():
                panel.release()
        self._pointing = False

    def _run(self, keys: str) -> None:
        self._end_stroke()  # a command may change what is being drawn on
        with self._reporting():
            for command in (*self._page_commands(), *self._main_commands(), *self._lesser_commands()):
                if keys in command.keys:
                    command.keys[keys]()
                    return

    def _point(self, x: int, y: int, button: int, *, dragging: bool) -> None:
        if self._pointing and (panel := self._panel):
            with self._reporting():
                panel.point(*self.window.to_units(x, y), primary=button == arcade.MOUSE_BUTTON_LEFT, dragging=dragging)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        self.stale = True
        try:
            yield
        except Refused as refusal:
            self._say(str(refusal), style.DANGER)

    def _say(self, text: str, color: Color = style.GOOD) -> None:
        self.message = text, color
        self.stale = True

    def _edit_instead(self, document: Document) -> None:
        self.window.replace(self, WorkshopView(document, self._when_left))

    def _escape(self) -> None:
        if not self._confirm_leaving(self.leave):
            self._finish(self.leave)

    def _open_tab(self, tab: int) -> None:
        self.tab = tab

    def _ask(self, title: str, text: str, take: Callable[[str], None]) -> None:
        self.window.push(Prompt(title, text, take))

    def _try(self) -> None:
        if errors := self.document.loaded.errors:
            raise Refused(tr("It cannot be played yet: {problem}", problem=errors[0].summary))
        self.window.push(TrialView(LiveRules((), (), self.document.loaded, follow=False), lists_triggers=True))

    def _save(self, then: Callable[[], None] | None = None) -> None:
        def write() -> None:
            self.document.save()
            advice = self.document.menu_advice
            self._say(
                tr("Saved {name}. {advice}", name=self.document.path.name, advice=advice)
                if advice
                else tr("Saved as {path}. It is in the menu.", path=self.document.path)
            )
            if then:
                self._finish(then)

        if not self.document.is_named:
            title = self.document.loaded.stack.named[0].title
            self._ask(tr("What is it called?"), title, partial(self._save_as, then=then))
        elif not self._is_in_conflict(write):
            write()

    def _save_as(self, name: str, then: Callable[[], None] | None) -> None:
        """Save a new document under `name`, and then offer to share it."""

        def go_on() -> None:
            if then:
                self._finish(then)

        def share() -> None:
            self._share()
            go_on()

        self.document.take_name(name)
        self.document.save()
        self._say(tr("Saved as {path}. It is in the menu.", path=self.document.path))
        answers: Answers = {tr("Share it as one file"): share, tr("Not now"): go_on}
        self.window.push(Question(tr("“{name}” is saved, and is in the menu.", name=name.strip()), answers))

    def _share(self) -> None:
        path = write_for_sharing(self.document)
        show_file(path, self.window.notify)
        self.window.notify(tr("Send {path} to a friend, who drops it on the game's window.", path=path))

    def _is_in_conflict(self, on_keeping: Callable[[], None] = lambda: None) -> bool:
        """Reload the file if it changed on disk. If that would lose edits, ask the player and return True."""
        document = self.document
        if not document.check_disk():
            return False

        def keep() -> None:
            document.keep_mine()
            on_keeping()

        answers: Answers = {
            tr("Load it ({key}+Z brings my edits back)", key=systems.current.command_key): document.take_disk,
            tr("Keep my edits"): keep,
            tr("Decide later"): None,
        }
        title = tr("{name} has changed on disk, and differs from what is here.", name=document.path.name)
        self.window.push(Question(title, answers))
        return True

    def _confirm_leaving(self, then: Callable[[], None]) -> bool:
        """If there are unsaved edits, ask what to do with them before calling `then`. Return whether it asked."""
        if self.document.is_modified:
            answers: Answers = {
                tr("Save"): lambda: self._save(then),
                tr("Discard the edits"): lambda: self._finish(then),
                tr("Go on editing"): None,
            }
            self.window.push(Question(tr("Save the edits to {name}?", name=self.document.path.name), answers))
        return self.document.is_modified

    def _finish(self, then: Callable[[], None]) -> None:
        self.document.backup.discard()
        then()


def _is_about_pieces(document: Document) -> bool:
    return any("pieces" in layer.values or layer.header.kind == "pieces" for layer in document.loaded.stack.named)


def _hints(commands: list[Command]) -> list[Hint]:
    """Make the hints for some commands. Clicking a hint runs its first key, so hints for arrows are not clickable."""
    hints: list[Hint] = []
    for cap, meaning, keys in commands:
        if not meaning:
            continue
        cap = cap.replace("Ctrl", systems.current.command_key)
        if any(key.endswith("LEFT") for key in keys):
            hints.append((cap, meaning))
        else:
            hints.append((cap, meaning, next(iter(keys.values()))))
    return hints
