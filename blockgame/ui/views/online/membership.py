"""Keeps a room's connection running under any view, and switches to the match view when a match starts."""

from collections.abc import Callable
from functools import partial

from ....config.problems import printable
from ....language import tr
from ....net import messages
from ....net.bots import PooledBots
from ....net.client.match import ClientMatch
from ....net.links import Link
from ....net.visit import Guest, Hosting, Visit
from ....play.versus.record import MatchKeeper, online_record
from ....play.workers import PoolError
from ....storage.match_records import MatchRecord
from ..base import BaseView
from ..dialogs import Question
from .chat import Chat, ChatBox
from .playing import OnlineMatchView, OnlineResultsView

_LINGER_SECONDS = 1.8


class Membership:
    """The player's connection to a room. `room` is the lobby view. Raises Invalid if the room cannot be made."""

    def __init__(self, room: BaseView, where: Link | Hosting, guest: Guest) -> None:
        window = self._window = room.window
        self._bots = PooledBots()
        self.visit = Visit(where, guest, lambda: window.now(), self._bots)
        self.client = self.visit.client
        self.chat = Chat(window, self.client)
        self.replays_kept = 0
        self._handling = guest.handling
        self._knocks: list[messages.Knock] = []
        self._room = room
        self._show_room = partial(window.pop_to, room)
        self._keepers: dict[ClientMatch, MatchKeeper] = {}
        self._shown: ClientMatch | None = None
        self._results_at: float | None = None
        self._is_over = False
        window.push_handlers(on_update=self._on_update)

    def ask_to_leave(self) -> None:
        """Ask first if leaving would close the room, or give up a match."""
        if self.visit.own_server:
            question = tr("The room runs on your machine. If you leave, it closes and its link stops working.")
            leave = tr("Close the room")
        elif self.client.matches:
            question = tr("Leave the room? The round goes on meanwhile.")
            leave = tr("Leave the room")
        else:
            self._room.leave()
            return
        self._window.push(Question(question, {tr("Stay"): None, leave: self._room.leave}))

    def close(self) -> None:
        if self._is_over:
            return
        self._is_over = True
        self._window.remove_handlers(on_update=self._on_update)
        self.visit.close()
        self._bots.close()
        self._keep_matches()

    def _on_update(self, _seconds: float) -> None:
        try:
            self.visit.advance()
        except PoolError as error:
            self._window.report_loss(str(error))
            self._bots.close()
            if self.client.round:
                self.client.round.forfeit_bots()
        self._send_handling()
        self._tell_of_knocks()
        if self.client.notices:
            self._window.notify(" ".join(dict.fromkeys(self.client.notices)))
            self.client.notices.clear()
        self._keep_matches()
        if self.client.line.status == "closed":
            self.close()
            self._show_room()  # the lobby view shows why, until the player leaves it
        else:
            self._follow_matches()

    def _send_handling(self) -> None:
        handling = self._window.settings.handling
        if handling != self._handling and self.client.line.is_up and self._window.top is self._room:
            self._handling = handling
            self.client.send(messages.Tune(handling))

    def _tell_of_knocks(self) -> None:
        """The lobby shows a knock itself. Elsewhere the host gets a line in the chat, which covers no board."""
        knocks = self.client.lobby.knocks if self.client.lobby and self.client.is_host else []
        for knock in knocks:
            if knock not in self._knocks and self._window.top is not self._room:
                text = tr("{name} is knocking. Answer in the lobby.", name=printable(knock.name))
                self.client.chat.append(messages.Said("", text))
                if not self.client.matches:
                    self._window.notify(text)
        self._knocks = knocks

    def _keep_matches(self) -> None:
        while self.client.finished:
            played = self.client.finished.pop(0)
            self.replays_kept += self._keeper_of(played).finish(played.replay)
            del self._keepers[played]
        for played in self._keepers.keys() - self.client.matches:  # these ended before their first frame
            self._keepers.pop(played).finish(played.replay)
        for played in self.client.matches:
            self._keeper_of(played).save_if_due(self._window.now(), played.so_far)

    def _keeper_of(self, played: ClientMatch) -> MatchKeeper:
        if played not in self._keepers:
            window = self._window
            self._keepers[played] = MatchKeeper(
                played.match, partial(_record_of, played), window.records, window.report_loss
            )
        return self._keepers[played]

    def _follow_matches(self) -> None:
        matches = self.client.matches
        if matches and matches[-1] is not self._shown and matches[-1].rounds:
            self._shown = matches[-1]
            self._results_at = None
            self._switch_to(partial(OnlineMatchView, self.client, self._shown, self.chat, self.ask_to_leave))
        elif not matches and self._shown:
            self._results_at = self._results_at or self._window.now() + _LINGER_SECONDS
            if self._window.now() >= self._results_at:
                self._show_results(self._shown)

    def _show_results(self, played: ClientMatch) -> None:
        self._shown = None
        self._switch_to(partial(OnlineResultsView, played, self.chat, self._show_room) if played.is_settled else None)

    def _switch_to(self, make_view: Callable[[], BaseView] | None) -> None:
        """Show the lobby, or a view over it. Whoever is typing goes on typing, so no letter moves a piece."""
        typing = self._window.top
        self._show_room()
        if make_view:
            self._window.push(make_view())
        if isinstance(typing, ChatBox):
            self._window.push(typing)


def _record_of(played: ClientMatch) -> MatchRecord:
    is_over = played.is_closed and played.is_settled and not played.is_broken_off and not played.is_carried_on
    return online_record(played.match, played.own_seat, was_ended_by_room=is_over)
