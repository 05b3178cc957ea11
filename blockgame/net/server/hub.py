"""The server's hub: it admits connections, holds each to its limits, and passes its messages to its room."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import thread_time

from ...config.problems import Invalid
from ...engine.rules import editions
from .. import limits, links, messages
from ..allowance import Allowance
from ..messages import FromClient, Hello, Refusal, Unreadable
from ..refusals import Refused
from .addresses import Address
from .door import Knock
from .members import Member, tidy_name
from .room import Delivery, Room
from .turns import Scheduler, Turn

log = logging.getLogger("blockgame.server")

_CLEANING_SECONDS = 1


@dataclass
class _OpenRoom:
    room: Room
    maker: Address
    cpu: Allowance
    turn: Turn


class _Connection:
    def __init__(self, address: Address, code: str, now: float) -> None:
        self.address = address
        self.code = code
        self.room_name = code[: links.NAME_LENGTH]
        self.wait: messages.Wait | None = None
        """Why the client is waiting for the server, if it is. Its silence then counts for nothing."""
        self.heard_at = now
        self.member: Member | None = None
        self.messages = _allowance(limits.MESSAGES_A_SECOND, now)
        self.chats = _allowance(limits.CHATS_A_SECOND, now)
        self.rules = _allowance(limits.RULES_A_SECOND, now)

    def stop_waiting(self, now: float) -> None:
        self.wait = None
        self.heard_at = now


class Hub:
    """Holds all rooms and connections. A "peer" is a connection's number; `cpu_time` measures what rooms cost."""

    def __init__(self, password: str = "", cpu_time: Callable[[], float] = thread_time) -> None:
        self.rooms: dict[str, _OpenRoom] = {}
        """By name, which is the start of a room's code."""
        self.most_connections = limits.CONNECTIONS
        self.is_draining = False
        self._password = password
        self._cpu_time = cpu_time
        self._connections: dict[int, _Connection] = {}
        self._addresses: dict[str, Address] = {}
        self._outbox: list[Delivery] = []
        self._cleaned_at = 0.0
        self._cpu_charged = 0.0
        self._scheduler = Scheduler()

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
            self._addresses[address] = Address(address, now)
        known = self._addresses[address]
        known.connections += 1
        self._connections[peer] = _Connection(known, code, now)
        if len(self._connections) > self.most_connections:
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
        elif open_ := self.rooms.get(connection.room_name):
            open_.room.end_knock(peer)

    def loading_allowance(self, peer: int) -> Allowance:
        """The time for loading rules that a connection's address has left."""
        return self._connections[peer].address.loading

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
        if rules_in(message):
            connection.wait = messages.Wait("rules")
        return message

    def receive(self, peer: int, message: FromClient, now: float) -> None:
        connection = self._connections.get(peer)
        if connection is None:
            return
        member = connection.member
        connection.stop_waiting(now)
        try:
            if member is None:
                assert isinstance(message, Hello)
                self._greet(peer, connection, message, now)
            elif room := self._room_of(peer, connection):
                self._run(connection.room_name, partial(room.receive, member, message, now), now)
        except Refused as refused:
            self._refuse(peer, refused.message, now)

    def refuse_rules(self, peer: int, error: Invalid, now: float) -> None:
        """Call this in place of `receive` for a message whose rules did not load."""
        if connection := self._connections.get(peer):
            connection.stop_waiting(now)
            self._refuse(peer, Refused("rules", str(error)).message, now)

    def tick(self, now: float, *, is_loading: bool = False) -> None:
        """Run the rooms. While rules are loading on another thread, a slow step takes twice as long, so none is run."""
        names = {open_.turn: name for name, open_ in self.rooms.items()}

        def run(turn: Turn, queue_ends: float | None = None) -> None:
            self._run(names[turn], partial(self.rooms[names[turn]].room.tick, now), now, queue_ends)

        self._scheduler.run_all(list(names), run, now)
        for name, open_ in list(self.rooms.items()) if self.is_draining else ():
            if open_.room.series.referee is None:
                self._close_room(name, "closed", now)
        if not is_loading:
            waiting = [
                one.turn for one in self.rooms.values() if one.turn.is_costly(now) or one.room.series.is_due(now)
            ]
            self._scheduler.serve_queue(waiting, run, now)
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
            case Hello() if connection.member is None and not connection.wait:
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
        name, address = connection.room_name, connection.address
        if bool(hello.rules) == (name in self.rooms):
            address.wrong_guesses.take(now)  # either answer reveals whether a code is in use
            raise Refused("code_taken" if hello.rules else "no_room", final=True)
        if hello.rules:
            self._open_room(connection, hello, now)
        room = self.rooms[name].room
        enter = partial(self._enter, peer, connection, hello)
        if not hello.secret and room.door.is_guess(connection.code):
            address.wrong_guesses.take(now)
            raise Refused("old_link", final=True)
        if not hello.secret and room.door.needs_a_knock(connection.code, hello.name, address.name):
            connection.wait = messages.Wait("host")
            room.knock(peer, Knock(tidy_name(hello.name)[: limits.NAME_CHARACTERS], address.name, now, enter))
        else:
            self._run(name, partial(enter, now), now)

    def _enter(self, peer: int, connection: _Connection, hello: Hello, now: float) -> None:
        connection.stop_waiting(now)
        try:
            connection.member = self.rooms[connection.room_name].room.join(peer, hello, connection.address.name, now)
        except Refused as refused:
            self._dismiss(peer, refused.message, now)

    def _open_room(self, connection: _Connection, hello: Hello, now: float) -> None:
        maker = connection.address
        self._check_room_for_a_room(maker)  # others may have been made while its rules were loaded
        turn = Turn()
        room = Room(connection.code, hello, self._outbox, turn, now)
        cpu = Allowance(limits.CPU_SHARE, limits.CPU_BURST_SECONDS, now)
        self.rooms[connection.room_name] = _OpenRoom(room, maker, cpu, turn)
        maker.rooms += 1
        log.info("a room opened; there are %d", len(self.rooms))

    def _run(self, name: str, work: Callable[[], None], now: float, queue_ends: float | None = None) -> None:
        """Call `work` in a room's time. An unexpected error closes only that room."""
        try:
            self.rooms[name].turn.run(work, now, queue_ends)
        except Refused:
            raise
        except Exception:  # a bug in one room must not end the others
            log.exception("a room failed")
            self._close_room(name, "fault", now)

    def _charge_rooms(self, now: float) -> None:
        """Charge each room its share of the CPU time used, and close any room that is over its allowance.

        The CPU clock is slow to read, so it is read once a tick and shared out by the time that each room worked.
        That time alone would blame a room for the moments in which other programs ran.
        """
        cpu_time = self._cpu_time()
        spent = cpu_time - self._cpu_charged
        self._cpu_charged = cpu_time
        worked = sum(open_.turn.worked for open_ in self.rooms.values())
        share = spent / worked if worked > spent else 1
        for room_name, open_ in list(self.rooms.items()):
            if not open_.cpu.take(now, open_.turn.worked * share):
                self._close_room(room_name, "too_costly", now)
            open_.turn.worked = 0

    def _clean_up(self, now: float) -> None:
        for peer, connection in list(self._connections.items()):
            waited = now - connection.heard_at
            if connection.wait:
                self._outbox.append(Delivery([peer], connection.wait))
            elif connection.member is None and waited > limits.HELLO_SECONDS:
                self._dismiss(peer, Refusal("no_hello", final=True), now)
            elif connection.member and not self._room_of(peer, connection):
                self._dismiss(peer, Refusal("removed", final=True), now)
            elif waited > limits.SILENCE_SECONDS:
                self._dismiss(peer, Refusal("silent", final=True), now)
        for room_name, open_ in list(self.rooms.items()):
            room = open_.room
            referee = room.series.referee
            open_.cpu.per_second = limits.CPU_SHARE + limits.CPU_SHARE_A_SEAT * len(list(room.members))
            if not room.members.people or now - room.active_at > limits.IDLE_ROOM_SECONDS:
                self._close_room(room_name, "idle", now)
            elif room.series.characters > limits.MATCH_BYTES or (referee and referee.lag > limits.LAG_SECONDS):
                self._close_room(room_name, "too_costly", now)
        self._addresses = {name: one for name, one in self._addresses.items() if not one.can_be_forgotten(now)}

    def _close_room(self, room_name: str, reason: str, now: float) -> None:
        open_ = self.rooms.pop(room_name, None)
        if open_ is None:
            return
        open_.maker.rooms -= 1
        for peer in [*open_.room.door.knocks, *(member.peer for member in open_.room.members)]:
            if peer is not None:
                self._dismiss(peer, Refusal(reason, final=True), now)
        log.info("a room closed (%s); there are %d", reason, len(self.rooms))

    def _room_of(self, peer: int, connection: _Connection) -> Room | None:
        """The connection's room; None unless the connection still belongs to one of its members."""
        open_ = self.rooms.get(connection.room_name)
        member = connection.member
        if open_ is None or member is None or member.peer != peer:
            return None
        return open_.room if open_.room.members.get(member.number) is member else None

    def _is_host(self, connection: _Connection) -> bool:
        open_ = self.rooms.get(connection.room_name)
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


def rules_in(message: FromClient) -> str:
    """The rules that should be loaded before a message is passed to `Hub.receive`; empty if it has none."""
    if isinstance(message, Hello):
        return message.rules
    return message.text if isinstance(message, messages.Rules) else ""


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
