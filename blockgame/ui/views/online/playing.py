"""The views of an online match, which cannot be paused, and of its results. Both have the room's chat."""

from collections.abc import Callable, Sequence

from ....engine.seat import Seats
from ....language import tr
from ....net.client.client import Client
from ....net.client.match import ClientMatch
from ....play.versus.cast import cast_of
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ..versus.results import MatchResultsView
from ..versus.seated import SeatedView
from . import chat as chatting
from .chat import Chat, ChatBox
from .status import line_status

_CHAT_WIDTH = 380
_CHAT_OPACITY = 0.85
_CHAT_HEIGHT = 3 * chatting.LINE_HEIGHT + 2 * style.SMALL_GAP


class OnlineMatchView(SeatedView):
    def __init__(self, client: Client, played: ClientMatch, chat: Chat, ask_to_leave: Callable[[], None]) -> None:
        self._client = client
        self._chat = chat
        self._played = played
        self._shown = played.rounds[-1]
        self._ask_to_leave = ask_to_leave
        self.left_seat = played.own_seat or 0
        if played.own_seat is None:  # a watcher always sees the chat, so it gets room of its own
            self.room_below = _CHAT_HEIGHT + style.GAP
        self._painted_state: object = None
        self._read = chat.latest
        own_seats = [] if played.own_seat is None else [played.own_seat]
        super().__init__(cast_of(played.match.seats, own_seats), self._shown.controls, self._shown.countdown)
        self._shown.listen(self.on_game_event)

    @property
    def seats(self) -> Seats:
        return self._shown.round

    @property
    def wins(self) -> Sequence[int]:
        return self._played.match.wins

    @property
    def wins_needed(self) -> int:
        return self._played.match.wins_needed

    @property
    def shows_countdown(self) -> bool:
        return self.window.top is self or isinstance(self.window.top, ChatBox)

    @property
    def _shows_chat(self) -> bool:
        """In play, the chat would cover a board."""
        return self.is_out or self.round.over

    def on_input(self, name: str, pressed: bool) -> None:
        is_free = self.is_out or not self.window.bindings.action(name)
        if pressed and name == chatting.KEY and is_free:
            self._chat.open()
        else:
            super().on_input(name, pressed)

    def on_action(self, action: str | None, nav: Nav | None) -> None:
        if action == "pause":
            self._ask_to_leave()

    def on_interrupted(self) -> None:
        self.let_go()

    def update(self, seconds: float) -> None:
        latest = self._played.rounds[-1]
        if latest is not self._shown:
            self._shown = latest
            latest.listen(self.on_game_event)
            self.take_seats(latest.controls, latest.countdown)
            if self.window.top is self:
                self.on_show_view()
        self.follow_round()
        if self._shows_chat or self.window.top is not self:
            self._read = self._chat.latest
        state = line_status(self._client.line), self._chat.latest, self._shows_chat
        self.stale |= state != self._painted_state
        self._painted_state = state

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            *self.button_hints(),
            *self.crowd_hints(),
            (chatting.KEY, tr("Chat") if self._read == self._chat.latest else tr("New in the chat"), self._chat.open),
            (self.window.bindings.key_label("pause"), tr("Leave"), self._ask_to_leave),
        ]
        self.paint_arena(canvas, hints)
        text, color = line_status(self._client.line)
        if not self._shown.controls:
            text = f"{tr('Watching')}  ·  {text}"
        footer = self.layout.footer.bottom_strip(style.HINT_HEIGHT)
        canvas.text(text, footer.right, footer.center_y, style.SMALL, color, align="right")
        page = canvas.metrics.box.inset(style.GAP)
        if self.room_below:
            self._chat.paint(canvas, page.bottom_strip(_CHAT_HEIGHT), opacity=_CHAT_OPACITY)
        elif self._shows_chat and self._chat.lines and self.window.top is self:
            box = Box(page.x, footer.y - style.GAP - _CHAT_HEIGHT, min(page.width / 2, _CHAT_WIDTH), _CHAT_HEIGHT)
            self._chat.paint(canvas, box, opacity=_CHAT_OPACITY)


class OnlineResultsView(MatchResultsView):
    def __init__(self, played: ClientMatch, chat: Chat, show_room: Callable[[], None]) -> None:
        super().__init__(played.match, [] if played.own_seat is None else [played.own_seat], played.replay, show_room)
        self._chat = chat
        self._painted = 0

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name == chatting.KEY:
            self._chat.open()
        else:
            super().on_input(name, pressed)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.stale |= self._chat.latest != self._painted
        self._painted = self._chat.latest

    def hints(self) -> list[Hint]:
        return [*super().hints(), self._chat.hint]

    def paint_extras(self, canvas: Canvas, body: Box) -> Box:
        rest, chat = body.split_bottom(_CHAT_HEIGHT - chatting.LINE_HEIGHT, style.GAP)
        self._chat.paint(canvas, chat)
        return rest
