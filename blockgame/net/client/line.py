"""A client's connection to its room: saying hello, measuring the ping, noticing a loss, and reconnecting."""

from collections.abc import Callable, Iterator
from typing import Literal

import msgspec

from ...config.problems import printable
from ...language import tr
from .. import limits, messages
from ..messages import FromClient, FromServer, Hello
from ..refusals import explained
from .wire import Cut, Wire

Status = Literal["connecting", "knocking", "good", "poor", "lost", "closed"]

_PING_SECONDS = 1
_POOR_MILLISECONDS = 250
_POOR_SILENCE_SECONDS = 2
_LOST_SILENCE_SECONDS = 6
_FIRST_ANSWER_SECONDS = 15
_RETRY_SECONDS = 1
_REFUSALS_OF_A_DEAD_SERVER = 3
"""Give up after this many refused connections. A server stores nothing, so its rooms are gone once it stops."""
_MESSAGES_AT_ONCE = 500
_LONGEST_PING = 99_999


class Line:
    """A connection to a room that reconnects when it is lost. `dial` opens each new connection."""

    def __init__(self, dial: Callable[[], Wire], hello: Hello, now: float) -> None:
        self.status: Status = "connecting"
        self.failure = ""
        """Why the connection was closed; empty while it is open, or if the player left."""
        self.ping = 0
        self._dial = dial
        self._hello = hello
        self._wire: Wire | None = None
        self._is_greeted = False
        self._heard_at = now
        self._lost_at = now
        self._retry_at = now
        self._refusals = 0
        self._pings = 0
        self._pinged_at = now
        self._awaits_pong = False
        self._call(now)

    @property
    def is_up(self) -> bool:
        return self.status in ("good", "poor")

    def send(self, message: FromClient) -> None:
        """Send a message, or drop it if the connection is down. A client that reconnects is sent the room's state."""
        if self._wire and self.is_up:
            self._wire.send(messages.encode(message))

    def arrivals(self, now: float) -> Iterator[tuple[FromServer, float]]:
        """The messages that have come, each with its time. Call this often."""
        for _ in range(_MESSAGES_AT_ONCE):
            arrival = self._wire.receive() if self._wire else None
            if arrival is None:
                break
            if isinstance(arrival, Cut):
                self._lose(arrival, now)
            elif message := self._read(arrival.data, arrival.at):
                yield message, arrival.at
        self._keep_alive(now)

    def close(self, failure: str = "") -> None:
        if self.status == "closed":
            return
        self.send(messages.Leave())
        self.status = "closed"
        self.failure = failure
        self._hang_up(wait=not failure)

    def _read(self, data: bytes, at: float) -> FromServer | None:
        """Decode a message. Returns None if it is handled here: a pong, a wait, a final refusal or unreadable data."""
        self._heard_at = at
        try:
            message = messages.read_from_server(data)
        except messages.Unreadable as error:
            self.close(nonsense(str(error)))
            return None
        match message:
            case messages.Welcome():
                self._hello = msgspec.structs.replace(self._hello, secret=message.secret, rules="", password="")
                self._is_greeted = True
                self._refusals = 0
                self.status = "good"
            case messages.Wait():
                if message.why == "host" and self.status == "connecting":
                    self.status = "knocking"
                return None
            case messages.Pong():
                if message.number == self._pings:
                    self.ping = max(1, min(round((at - self._pinged_at) * 1000), _LONGEST_PING))
                    self._awaits_pong = False
                return None
            case messages.Refusal(final=True, reason="silent"):
                return None  # the connection closes next, and reconnecting can still recover the seat
            case messages.Refusal(final=True):
                self.close(explained(message))
                return None
        return message

    def _keep_alive(self, now: float) -> None:
        silence = now - self._heard_at
        if self.status in ("connecting", "knocking") and silence > _FIRST_ANSWER_SECONDS:
            self.close(tr("The server does not answer."))
        elif self.status == "lost" and now - self._lost_at > limits.RETURN_SECONDS:
            self.close(tr("The connection was lost, and did not come back."))
        elif self.status == "lost" and self._wire is None and now >= self._retry_at:
            self._call(now)
        elif self._wire and self._is_greeted and silence > _LOST_SILENCE_SECONDS:
            self._lose(Cut(""), now)
        elif self.is_up:
            is_poor = self.ping > _POOR_MILLISECONDS or silence > _POOR_SILENCE_SECONDS
            self.status = "poor" if is_poor else "good"
            self._send_ping(now)

    def _send_ping(self, now: float) -> None:
        if now - self._pinged_at >= _PING_SECONDS:
            if self._awaits_pong:
                self.ping = max(self.ping, min(round((now - self._pinged_at) * 1000), _LONGEST_PING))
            self._pings += 1
            self._awaits_pong = True
            self._pinged_at = now
            self.send(messages.Ping(self._pings, self.ping))

    def _lose(self, cut: Cut, now: float) -> None:
        self._hang_up()
        if not self._is_greeted:
            self.close(cut.cause or tr("The server does not answer."))
            return
        if self.status != "lost":
            self.status = "lost"
            self._lost_at = now
            self._retry_at = now
        self._refusals += cut.is_refused
        if self._refusals >= _REFUSALS_OF_A_DEAD_SERVER:
            self.close(tr("The connection was lost, and the server is no longer running."))

    def _call(self, now: float) -> None:
        self._wire = self._dial()
        self._wire.send(messages.encode(self._hello))
        self._heard_at = self._pinged_at = now
        self._retry_at = now + _RETRY_SECONDS
        self._awaits_pong = False

    def _hang_up(self, *, wait: bool = False) -> None:
        if self._wire:
            self._wire.close(wait=wait)
            self._wire = None


def nonsense(cause: str) -> str:
    return tr(
        "The server sent something that makes no sense: {cause}", cause=printable(cause)[: limits.CHAT_CHARACTERS]
    )
