"""The view for playing or watching an online match, which cannot be paused."""

from collections.abc import Callable, Sequence

from ....engine.seat import Seats
from ....language import tr
from ....net.client.client import Client
from ....net.client.match import ClientMatch
from ....play.versus.lineup import shown_names
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ..dialogs import Question
from ..versus.seated import SeatedView
from .status import line_status


class OnlineMatchView(SeatedView):
    def __init__(self, client: Client, played: ClientMatch, leave_room: Callable[[], None]) -> None:
        self._client = client
        self._played = played
        self._shown = played.rounds[-1]
        self._leave_room = leave_room
        self.left_seat = played.own_seat or 0
        self._status = line_status(client.line)
        self._last_said = client.chat[-1] if client.chat else None
        super().__init__(shown_names(played.match.seats), self._shown.controls, self._shown.countdown)
        self._shown.listen(self.on_game_event)

    @property
    def seats(self) -> Seats:
        return self._shown.round

    @property
    def wins(self) -> Sequence[int]:
        return self._played.match.wins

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
            self.on_show_view()
        self.follow_round()
        status = line_status(self._client.line)
        self.stale |= status != self._status
        self._status = status
        if self._client.chat and self._client.chat[-1] is not self._last_said:
            self._last_said = self._client.chat[-1]
            if self.is_out or self.round.over:  # during play, the message would cover the board
                self.window.notify(f"{self._last_said.name}: {self._last_said.text}")

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            *self.button_hints(),
            *self.crowd_hints(),
            (self.window.bindings.key_label("pause"), tr("Leave"), self._ask_to_leave),
        ]
        self.paint_arena(canvas, hints)
        self.paint_countdown(canvas)
        text, color = self._status
        if not self._shown.controls:
            text = f"{tr('Watching')}  ·  {text}"
        footer = self.layout.footer.bottom_strip(style.HINT_HEIGHT)
        canvas.text(text, footer.right, footer.center_y, style.SMALL, color, align="right")

    def _ask_to_leave(self) -> None:
        answers = {tr("Stay"): None, tr("Leave the room"): self._leave_room}
        self.window.push(Question(tr("Leave the room? The round goes on meanwhile."), answers))
