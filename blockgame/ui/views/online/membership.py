"""Keeps a room's connection running under any view, and switches to the match view when a match starts."""

from functools import partial

from ....net.bots import PooledBots
from ....net.client.match import ClientMatch
from ....net.links import Link
from ....net.visit import Guest, Hosting, Visit
from ....play.versus.record import MatchKeeper, online_record
from ....play.workers import PoolError
from ....storage.match_records import MatchRecord
from ..base import BaseView
from ..versus.results import MatchResultsView
from .playing import OnlineMatchView

_LINGER_SECONDS = 1.8


class Membership:
    """The player's connection to a room. `room` is the lobby view. Raises Invalid if the room cannot be made."""

    def __init__(self, room: BaseView, where: Link | Hosting, guest: Guest) -> None:
        window = self._window = room.window
        self._bots = PooledBots()
        self.visit = Visit(where, guest, lambda: window.now(), self._bots)
        self.client = self.visit.client
        self.replays_kept = 0
        self._room = room
        self._show_room = partial(window.pop_to, room)
        self._keepers: dict[ClientMatch, MatchKeeper] = {}
        self._shown: ClientMatch | None = None
        self._results_at: float | None = None
        self._is_over = False
        window.push_handlers(on_update=self._on_update)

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
        if self.client.notices:
            self._window.notify(" ".join(dict.fromkeys(self.client.notices)))
            self.client.notices.clear()
        self._keep_matches()
        if self.client.line.status == "closed":
            self.close()
            self._show_room()  # the lobby view shows why, until the player leaves it
        else:
            self._follow_matches()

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
            self._show_room()
            self._window.push(OnlineMatchView(self.client, self._shown, self._room.leave))
        elif not matches and self._shown:
            self._results_at = self._results_at or self._window.now() + _LINGER_SECONDS
            if self._window.now() >= self._results_at:
                self._show_results(self._shown)

    def _show_results(self, played: ClientMatch) -> None:
        self._shown = None
        if not played.is_settled:
            self._show_room()
            return
        own_seats = [] if played.own_seat is None else [played.own_seat]
        self._window.push(MatchResultsView(played.match, own_seats, played.replay, self._show_room))


def _record_of(played: ClientMatch) -> MatchRecord:
    is_over = played.is_closed and played.is_settled and not played.is_broken_off
    return online_record(played.match, played.own_seat, was_ended_by_room=is_over)
