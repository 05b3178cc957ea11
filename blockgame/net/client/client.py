"""A member's whole view of a room: the lobby, the rules, the chat and the matches. It has no socket and no clock."""

import contextlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...bot.paced import PlanFollower
from ...config.problems import Invalid, printable
from ...engine.rules.rules import Rules
from ...engine.seat import SeatGame
from ...language import later, tr
from ...storage.stream_text import stream_text
from .. import limits, messages, online_rules
from ..messages import Begin, Correct, FromClient, FromServer, Hello
from ..refusals import explained
from .line import Line, Status, nonsense
from .match import ClientMatch
from .news import lobby_news
from .round import ClientRound
from .wire import Wire

BotSeater = Callable[[Mapping[int, SeatGame], Begin], Sequence[PlanFollower]]

_CHAT_LINES = 200
_LEAST_SEND_SECONDS = 2 / limits.MESSAGES_A_SECOND
_MOST_NOTICES = 8
_MOST_UNSETTLED_MATCHES = 4
_MOST_DESYNCS = 8
_CHARACTERS_A_MESSAGE = limits.CLIENT_MESSAGE_BYTES // 2
_CORRECTIONS = {
    "behind": later("Your game fell behind the room, and the server played it on for a while."),
    "checksum": later("Your game differed from the server's, and now follows that. Both are kept for a bug report."),
}
_STATUS_NEWS: dict[tuple[Status, Status], str] = {
    ("good", "lost"): later("The connection is lost. Trying to get it back…"),
    ("poor", "lost"): later("The connection is lost. Trying to get it back…"),
    ("lost", "good"): later("The connection is back."),
    ("lost", "poor"): later("The connection is back."),
}


class Desync(NamedTuple):
    """A report of a checksum mismatch between client and server, with enough to replay both versions of the game."""

    rules: str
    begin: Begin
    seat: int
    own_stream: str
    server_stream: str


class Client:
    """One member's side of a room. Call `advance` often. `seat_bots` creates the bots that this machine runs."""

    def __init__(self, dial: Callable[[], Wire], hello: Hello, now: float, seat_bots: BotSeater) -> None:
        self.line = Line(dial, hello, now)
        self.member = -1
        self.lobby: messages.Lobby | None = None
        self.rules: Rules | None = None
        self.rules_text = ""
        self.chat: deque[messages.Said] = deque(maxlen=_CHAT_LINES)
        """What the members said. A line without a name is news of the room, such as who has joined."""
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        """Messages for the player. The caller removes each as it shows it."""
        self.matches: list[ClientMatch] = []
        """The matches that are still being played or watched."""
        self.finished: list[ClientMatch] = []
        """The matches that are over or were abandoned, until the caller removes them."""
        self.desyncs: list[Desync] = []
        self._seat_bots = seat_bots
        self._receiving: ClientRound | None = None
        self._sent_at = now
        self._match_rules_text = ""
        self._last_closed = -1

    @property
    def is_host(self) -> bool:
        return self.lobby is not None and self.lobby.host == self.member

    @property
    def own_entry(self) -> messages.LobbyEntry | None:
        return (
            next((entry for entry in self.lobby.entries if entry.member == self.member), None) if self.lobby else None
        )

    @property
    def round(self) -> ClientRound | None:
        """The latest round of the current match."""
        return self.matches[-1].rounds[-1] if self.matches and self.matches[-1].rounds else None

    def send(self, message: FromClient) -> None:
        self.line.send(message)

    def advance(self, now: float) -> None:
        status = self.line.status
        try:
            for message, at in self.line.arrivals(now):
                self._take(message, at)
            for match in self.matches:
                match.advance(now)
        except Invalid as error:
            self.line.close(nonsense(str(error)))
        if news := _STATUS_NEWS.get((status, self.line.status)):
            self.notices.append(tr(news))
        if self.line.status == "closed":
            self._break_off()
        while self.matches and self.matches[0].is_closed and self.matches[0].is_settled:
            self._finish(self.matches.pop(0))
        self._send_inputs(now)

    def leave(self) -> None:
        self.line.close()
        self._break_off()

    def _take(self, message: FromServer, at: float) -> None:
        match message:
            case messages.Batch() | messages.Offer() | Correct() | messages.End():
                if self._receiving and self._receiving.begin.round == message.round:
                    self._take_for_round(self._receiving, message, at)
            case messages.Welcome():
                self.member = message.member
                self._receiving = None
            case messages.Rules():
                self.rules = online_rules.rules_from(message.text)
                self.rules_text = message.text
            case messages.Lobby():
                self.chat += [messages.Said("", text) for text in lobby_news(self.lobby, message)]
                self.lobby = message
                if not message.playing:
                    self._close_matches()
            case messages.Said():
                self.chat.append(messages.Said(printable(message.name) or "?", printable(message.text)))
            case Begin():
                self._begin(message, at)
            case messages.Refusal():
                self.notices.append(explained(message))

    def _take_for_round(
        self, round_: ClientRound, message: messages.Batch | messages.Offer | Correct | messages.End, at: float
    ) -> None:
        match message:
            case messages.Batch():
                round_.take_batch(message, at)
            case messages.Offer():
                round_.take_offer(message)
            case Correct():
                self._note_correction(round_, message)
                round_.take_correction(message)
            case messages.End():
                round_.take_end(message)
                self._receiving = None

    def _begin(self, begin: Begin, at: float) -> None:
        self._receiving = None
        if begin.match <= self._last_closed:  # a client that reconnects is sent the last match again
            return
        if not self.matches or self.matches[-1].number != begin.match:
            if self.rules is None or online_rules.digest_of(self.rules_text) != begin.rules:
                raise Invalid("a round is under rules that were not sent")
            self._tell_of_match(begin)
            self._close_matches()
            if len(self.matches) >= _MOST_UNSETTLED_MATCHES:
                raise Invalid("matches come faster than they can be followed")
            self.matches.append(ClientMatch(begin, self.rules, self.member))
            self._match_rules_text = self.rules_text
        self._receiving = self.matches[-1].begin_round(begin, at)
        if self._receiving:
            self._receiving.seat_bots = partial(self._bots_for, begin)

    def _tell_of_match(self, begin: Begin) -> None:
        """Say whether the wins start from nothing or carry over. If they carry over, the last match is not decided."""
        carries_wins = any(seated.wins for seated in begin.seats)
        if self.matches and not self.matches[-1].is_closed:
            self.matches[-1].is_carried_on = True
        text = tr("The match goes on. Everyone keeps their wins.") if carries_wins else tr("A new match begins.")
        self.chat.append(messages.Said("", text))
        if carries_wins or self._last_closed >= 0:
            self.notices.append(text)

    def _bots_for(self, begin: Begin, players: Mapping[int, SeatGame]) -> Sequence[PlanFollower]:
        return self._seat_bots(players, begin)

    def _note_correction(self, round_: ClientRound, correct: Correct) -> None:
        own = round_.own.get(correct.seat)
        if correct.why in _CORRECTIONS and correct.seat in round_.controls:
            self.notices.append(tr(_CORRECTIONS[correct.why]))
        if correct.why == "checksum" and own and own.player and len(self.desyncs) < _MOST_DESYNCS:
            theirs = stream_text(round_.streams[correct.seat].entries)
            ours = stream_text(own.player.stream)
            self.desyncs.append(Desync(self._match_rules_text, round_.begin, correct.seat, ours, theirs))

    def _close_matches(self) -> None:
        """Mark every match as closed. One with a round that ended while this client was away is abandoned."""
        for match in self.matches.copy():
            match.is_closed = True
            self._last_closed = max(self._last_closed, match.number)
            if not all(round_.end for round_ in match.rounds):
                self.matches.remove(match)
                match.break_off()
                self._finish(match)

    def _break_off(self) -> None:
        while self.matches:
            match = self.matches.pop(0)
            with contextlib.suppress(Invalid):  # the rounds before the invalid one are kept
                match.break_off()
            self._finish(match)

    def _finish(self, match: ClientMatch) -> None:
        if match.replay.rounds:
            self.finished.append(match)

    def _send_inputs(self, now: float) -> None:
        if now - self._sent_at < _LEAST_SEND_SECONDS or self._receiving is None or not self.line.is_up:
            return
        chunks: list[messages.Chunk] = []
        size = 0
        for chunk in self._receiving.chunks(now - self._sent_at):
            self._sent_at = now
            if size > _CHARACTERS_A_MESSAGE:
                self.send(messages.Play(self._receiving.begin.round, chunks))
                chunks = []
                size = 0
            chunks.append(chunk)
            size += len(chunk.inputs)
        if chunks:
            self.send(messages.Play(self._receiving.begin.round, chunks))
