"""A room's chat: its lines, and the box in which the player writes one."""

from collections.abc import Sequence

from ....language import tr
from ....net import limits, messages
from ....net.client.client import Client
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint, paint_hints
from ...input.navigation import Nav
from ...window import GameWindow
from ..dialogs import Prompt

KEY = "T"
LINE_HEIGHT = 19
_WIDTH = 620
_HEIGHT = 230
_SCROLL_KEYS = {"UP": 1, "DOWN": -1, "PAGEUP": 5, "PAGEDOWN": -5}
_MARKER = 3


class Chat:
    """The chat as every view of a room shows it. It keeps the draft while the chat box is closed."""

    def __init__(self, window: GameWindow, client: Client) -> None:
        self.draft = ""
        self.lines = client.chat
        self._window = window
        self._client = client

    @property
    def latest(self) -> int:
        """A number that changes with each new line."""
        return id(self.lines[-1]) if self.lines else 0

    @property
    def hint(self) -> Hint:
        return KEY, tr("Chat"), self.open

    def open(self) -> None:
        self._window.push(ChatBox(self))

    def say(self, text: str) -> None:
        self.draft = ""
        if text.strip():
            self._client.send(messages.Chat(text.strip()))

    def paint(self, canvas: Canvas, box: Box, scrolled: int = 0, opacity: float = 1) -> None:
        """Paint the lines that fit, up to the one that is `scrolled` lines before the latest. A click opens the box."""
        canvas.plate(box, style.WELL, opacity)
        canvas.spot(box, self.open)
        inner = box.inset(style.WIDE_GAP, style.SMALL_GAP)
        lines = list(self.lines)[: len(self.lines) - scrolled]
        if not lines:
            canvas.text(
                tr("Nobody has said anything yet."), inner.x, inner.y + LINE_HEIGHT / 2, style.SMALL, style.MUTED
            )
        shown = _that_fit(canvas, lines, inner)
        for said in shown:
            inner = canvas.paragraph(_text_of(said), inner, style.SMALL, style.TEXT if said.name else style.MUTED)
        if len(shown) < len(self.lines):
            share = box.height / len(self.lines)
            top = box.y + (len(lines) - len(shown)) * share
            canvas.rect(Box(box.right - _MARKER, top, _MARKER, len(shown) * share), style.LINE)


class ChatBox(Prompt):
    """The chat, with a line to write in. The view under it goes on, but gets no keys."""

    def __init__(self, chat: Chat) -> None:
        super().__init__("", chat.draft, chat.say, longest=limits.CHAT_CHARACTERS)
        self.entry.move_to(len(chat.draft))
        self._chat = chat
        self._scrolled = 0
        self._painted = 0

    def on_remove(self) -> None:
        self._chat.draft = self.entry.text

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._under.update(seconds)
        self.stale |= self._chat.latest != self._painted

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _SCROLL_KEYS:
            self._scroll_by(_SCROLL_KEYS[name])
        else:
            super().on_input(name, pressed)

    def scroll(self, nav: Nav) -> None:
        self._scroll_by(1 if nav is Nav.UP else -1)

    def paint(self, canvas: Canvas) -> None:
        self._painted = self._chat.latest
        screen = canvas.metrics.box.inset(style.GAP)
        panel = screen.bottom_strip(_HEIGHT).centered(min(screen.width, _WIDTH), _HEIGHT)
        canvas.plate(panel.inset(-canvas.metrics.hairline), style.LINE)
        canvas.plate(panel, style.BACKGROUND)
        rest, footer = panel.inset(style.GAP).split_bottom(style.HINT_HEIGHT, style.SMALL_GAP)
        lines, entry = rest.split_bottom(style.COMPACT_ROW, style.SMALL_GAP)
        self._chat.paint(canvas, lines, self._scrolled)
        canvas.spot(lines, lambda: None)
        self._paint_entry(canvas, entry)
        hints: list[Hint] = [("Enter", tr("Send"), self._accept), ("Esc", tr("Close"), self.leave)]
        paint_hints(canvas, footer, [*hints, ("↑ ↓", tr("Scroll"))])

    def _scroll_by(self, lines: int) -> None:
        self._scrolled = max(0, min(self._scrolled + lines, len(self._chat.lines) - 1))
        self.stale = True


def _text_of(said: messages.Said) -> str:
    return f"{said.name}: {said.text}" if said.name else said.text


def _that_fit(canvas: Canvas, lines: Sequence[messages.Said], box: Box) -> Sequence[messages.Said]:
    """The last lines that fit into a box when they wrap; at least one."""
    room = box.height
    for count, said in enumerate(reversed(lines)):
        room -= canvas.height_of(_text_of(said), box.width, style.SMALL)
        if room < 0 and count:
            return lines[-count:]
    return lines
