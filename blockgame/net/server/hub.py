"""The server's hub: it admits connections, holds each to its limits, and passes its messages to its room."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, thread_time

from ...engine.rules import editions
from .. import limits, messages
from ..allowance import Allowance
from ..messages import FromClient, Hello, Refusal, Unreadable
from ..refusals import Refused
from .addresses import Address
from .members import Member
from .room import Delivery, Room

log = logging.getLogger("blockgame.server")

_CLEANING_SECONDS = 1


@dataclass
class _OpenRoom:
    room: Room
    maker: Address
    cpu: Allowance
    worked: float = 0
    """Seconds of server time that the room has used, and that have not yet been charged to `cpu`."""


class _Connection:
    def __init__(self, address: Address, code: str, now: float) -> None:
        self.address = address
        self.code = code
        self.heard_at = now
        self.member: Member | None = None
        self.messages = _allowance(limits.MESSAGES_A_SECOND, now)
        self.chats = _allowance(limits.CHATS_A_SECOND, now)
        self.rules = _allowance(limits.RULES_A_SECOND, now)


class Hub:
    """Holds all rooms and connections. A "peer" is a connection's number; `cpu_time` measures what rooms cost."""

    def __init__(self, password: str = "", cpu_time: Callable[[], float] = thread_time) -> None:
        self.rooms: dict[str, _OpenRoom] = {}
        self.is_draining = False
        self._password = password
        self._cpu_time = cpu_time
        self._connections: dict[int, _Connection] = {}
        self._addresses: dict[str, Address] = {}
        self._outbox: list[Delivery] = []
        self._cleaned_at = 0.0
        self._cpu_charged = 0.0

    @property
    def rounds_in_play(self) -> int:
        return sum(open_.room.series.referee is not None for open_ in self.rooms.values())

    def counts(self) -> dict[str, int]:
        return {"rooms": len(self.rooms), "playing": self.rounds_in_play, "connections": len(self._connections)}

    def take_deliveries(self) -> list[Delivery]:
        deliveries = self._outbox.copy()
        self._outbox.clear()
        return deliveries

    def connect(self, peer: int, address: str, code: str, now: float) -> None:
        if address not in self._addresses:
            self._addresses[address] = Address(now)
        known = self._addresses[address]
        known.connections += 1
        self._connections[peer] = _Connection(known, code, now)
        if len(self._connections) > limits.CONNECTIONS:
            self._dismiss(peer, Refusal("server_full", final=True), now)
        elif known.connections > limits.CONNECTIONS_AN_ADDRESS:
            self._dismiss(peer, Refusal("too_many_from_address", final=True), now)

    def disconnect(self, peer: int, now: float) -> None:
        connection = self._connections.pop(peer, None)
        if connection is None:
            return
        connection.address.connections -= 1
        if room := self._room_of(peer, connection):
            assert connection.member
            room.lose(connection.member, now)

    def read(self, peer: int, data: bytes, now: float) -> FromClient | None:
        """Decode a message and check the limits. Returns the message to pass to `receive`, or None if refused."""
        connection = self._connections.get(peer)
        if connection is None:
            return None
        connection.heard_at = now
        try:
            if not connection.messages.take(now):
                raise Refused("flood", final=True)
            message = _decoded(data, is_first=connection.member is None)
            self._admit(connection, message, now)
        except Refused as refused:
            self._refuse(peer, refused.message, now)
            return None
        return message

    def receive(self, peer: int, message: FromClient, now: float) -> None:
        connection = self._connections.get(peer)
        if connection is None:
            return
        member = connection.member
        try:
            if member is None:
                assert isinstance(message, Hello)
                self._greet(peer, connection, message, now)
            elif room := self._room_of(peer, connection):
                self._run(connection.code, now, room.receive, member, message, now)
        except Refused as refused:
            self._refuse(peer, refused.message, now)

    def tick(self, now: float) -> None:
        for code, open_ in list(self.rooms.items()):
            self._run(code, now, open_.room.tick, now)
            if self.is_draining and open_.room.series.referee is None:
                self._close_room(code, "closed", now)
        self._charge_rooms(now)
        if now - self._cleaned_at >= _CLEANING_SECONDS:
            self._cleaned_at = now
            self._clean_up(now)

    def drain(self) -> None:
        """Take no new rooms, and close each room once its round is over."""
        self.is_draining = True
        for open_ in self.rooms.values():
            if open_.room.series.referee:
                open_.room.tell_all(Refusal("closing"))

    def close(self, now: float) -> None:
        for peer in list(self._connections):
            self._dismiss(peer, Refusal("closed", final=True), now)

    def _admit(self, connection: _Connection, message: FromClient, now: float) -> None:
        match message:
            case messages.Chat() if not connection.chats.take(now):
                raise Refused("slow_down")
            case messages.Rules() if not connection.rules.take(now):
                raise Refused("slow_down")
            case messages.Rules() if not self._is_host(connection):  # before the work of loading them
                raise Refused("not_host")
            case Hello() if connection.member is None:
                self._admit_hello(connection, message, now)
            case Hello():
                raise Refused("unreadable", "a connection says hello only once", final=True)
            case _ if connection.member is None:
                raise Refused("unreadable", "the first message must be a hello", final=True)

    def _admit_hello(self, connection: _Connection, hello: Hello, now: float) -> None:
        address = connection.address
        if not address.hellos.take(now) or address.wrong_guesses.left(now) < 1:
            raise Refused("too_many_tries", final=True)
        if not hello.rules:
            return
        if not secrets.compare_digest(hello.password.encode(), self._password.encode()) and self._password:
            address.wrong_guesses.take(now)
            raise Refused("password", final=True)
        self._check_room_for_a_room(address)

    def _check_room_for_a_room(self, maker: Address) -> None:
        if self.is_draining:
            raise Refused("closed", final=True)
        if len(self.rooms) >= limits.ROOMS:
            raise Refused("server_full", final=True)
        if maker.rooms >= limits.ROOMS_AN_ADDRESS:
            raise Refused("too_many_from_address", final=True)

    def _greet(self, peer: int, connection: _Connection, hello: Hello, now: float) -> None:
        code = connection.code
        if bool(hello.rules) == (code in self.rooms):
            connection.address.wrong_guesses.take(now)  # either answer reveals whether a code is in use
            raise Refused("code_taken" if hello.rules else "no_room", final=True)
        if hello.rules:
            self._open_room(code, connection.address, hello, now)
        room = self.rooms[code].room

        def join() -> None:
            connection.member = room.join(peer, hello, now)

        self._run(code, now, join)

    def _open_room(self, code: str, maker: Address, hello: Hello, now: float) -> None:
        self._check_room_for_a_room(maker)  # others may have been made while its rules were loaded
        room = Room(hello, self._outbox, now)
        self.rooms[code] = _OpenRoom(room, maker, Allowance(limits.CPU_SHARE, limits.CPU_BURST_SECONDS, now))
        maker.rooms += 1
        log.info("a room opened; there are %d", len(self.rooms))

    def _run(self, code: str, now: float, work: Callable[..., None], *arguments: object) -> None:
        """Call `work` for a room, and count the time against it. An unexpected error closes only that room."""
        open_ = self.rooms[code]
        began = perf_counter()
        try:
            work(*arguments)
        except Refused:
            raise
        except Exception:  # a bug in one room must not end the others
            log.exception("a room failed")
            self._close_room(code, "fault", now)
        finally:
            open_.worked += perf_counter() - began

    def _charge_rooms(self, now: float) -> None:
        """Charge each room its share of the CPU time used, and close any room that is over its allowance.

        The CPU clock is slow to read, so it is read once a tick and shared out by the time that each room worked.
        That time alone would blame a room for the moments in which other programs ran.
        """
        cpu_time = self._cpu_time()
        spent = cpu_time - self._cpu_charged
        self._cpu_charged = cpu_time
        worked = sum(open_.worked for open_ in self.rooms.values())
        share = spent / worked if worked > spent else 1
        for code, open_ in list(self.rooms.items()):
            if not open_.cpu.take(now, open_.worked * share):
                self._close_room(code, "too_costly", now)
            open_.worked = 0

    def _clean_up(self, now: float) -> None:
        for peer, connection in list(self._connections.items()):
            waited = now - connection.heard_at
            if connection.member is None and waited > limits.HELLO_SECONDS:
                self._dismiss(peer, Refusal("no_hello", final=True), now)
            elif connection.member and not self._room_of(peer, connection):
                self._dismiss(peer, Refusal("removed", final=True), now)
            elif waited > limits.SILENCE_SECONDS:
                self._dismiss(peer, Refusal("silent", final=True), now)
        for code, open_ in list(self.rooms.items()):
            room = open_.room
            open_.cpu.per_second = limits.CPU_SHARE + limits.CPU_SHARE_A_SEAT * len(list(room.members))
            if not room.members.people or now - room.active_at > limits.IDLE_ROOM_SECONDS:
                self._close_room(code, "idle", now)
            elif room.series.characters > limits.MATCH_BYTES:
                self._close_room(code, "too_costly", now)
        self._addresses = {name: one for name, one in self._addresses.items() if not one.can_be_forgotten(now)}

    def _close_room(self, code: str, reason: str, now: float) -> None:
        open_ = self.rooms.pop(code, None)
        if open_ is None:
            return
        open_.maker.rooms -= 1
        for member in open_.room.members:
            if member.peer is not None:
                self._dismiss(member.peer, Refusal(reason, final=True), now)
        log.info("a room closed (%s); there are %d", reason, len(self.rooms))

    def _room_of(self, peer: int, connection: _Connection) -> Room | None:
        """The connection's room; None unless the connection still belongs to one of its members."""
        open_ = self.rooms.get(connection.code)
        member = connection.member
        if open_ is None or member is None or member.peer != peer:
            return None
        return open_.room if open_.room.members.get(member.number) is member else None

    def _is_host(self, connection: _Connection) -> bool:
        open_ = self.rooms.get(connection.code)
        return bool(open_ and connection.member and connection.member.number == open_.room.members.host)

    def _refuse(self, peer: int, refusal: Refusal, now: float) -> None:
        connection = self._connections.get(peer)
        if connection is None:
            return
        if refusal.final or connection.member is None:
            self._dismiss(peer, Refusal(refusal.reason, refusal.detail, final=True), now)
        else:
            self._outbox.append(Delivery([peer], refusal))

    def _dismiss(self, peer: int, refusal: Refusal, now: float) -> None:
        self._outbox.append(Delivery([peer], refusal))
        self.disconnect(peer, now)


def _allowance(per_second: float, now: float) -> Allowance:
    return Allowance(per_second, per_second * limits.BURST_SECONDS, now)


def _decoded(data: bytes, *, is_first: bool) -> FromClient:
    """Decode a client's message. A first message has its versions checked first, as other releases may differ."""
    try:
        if is_first:
            _check_versions(messages.read_versions(data))
        return messages.read_from_client(data)
    except Unreadable as error:
        raise Refused("unreadable", str(error), final=True) from None


def _check_versions(theirs: messages.Versions) -> None:
    ours = messages.PROTOCOL, editions.CURRENT
    if (theirs.protocol, theirs.edition) != ours:
        raise Refused("client_old" if (theirs.protocol, theirs.edition) < ours else "server_old", final=True)
