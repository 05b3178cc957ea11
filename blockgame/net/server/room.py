"""One room: its members, its rules, its chat, and the rounds that they play. Rooms share nothing."""

import weakref
from typing import NamedTuple

from ...bot.strengths import STRENGTHS
from ...config.problems import Invalid, printable
from .. import limits, messages, online_rules
from ..messages import FromClient, FromServer, Hello, Refusal
from ..refusals import Refused
from .door import Door, Knock
from .members import Member, Members
from .series import Series
from .turns import Turn

_LOBBY_SECONDS_A_MEMBER = 0.02
"""The least time between lobby updates, per connected member. A large room's lobby is large, so is sent less often."""
_PING_SECONDS = 5


class Delivery(NamedTuple):
    """One message for some connections. It is encoded once."""

    peers: list[int]
    message: FromServer


class Room:
    """One room. The messages that it sends collect in `outbox`, where a final `Refusal` ends its connection."""

    def __init__(self, code: str, hello: Hello, outbox: list[Delivery], turn: Turn, now: float) -> None:
        """Create a room from its creator's `Hello`. Raises Refused if the rules cannot be played online."""
        self.members = Members()
        self.door = Door(code, is_listed=hello.listed)
        self.series = Series(self.members, weakref.proxy(self), turn)  # with no cycle, a closed room is freed at once
        self.options = hello.options
        self.active_at = now
        """When a player last did something, or a round ran."""
        self._outbox = outbox
        self._peers: list[int] = []
        self._lobby_is_stale = False
        self._pings_are_stale = False
        self._lobby_sent_at = now
        self._take_rules(hello.rules)

    def tell(self, member: int, message: FromServer) -> None:
        found = self.members.get(member)
        if found and found.peer is not None:
            self._outbox.append(Delivery([found.peer], message))

    def tell_all(self, message: FromServer) -> None:
        self._outbox.append(Delivery(self._peers, message))

    def join(self, peer: int, hello: Hello, address: str, now: float) -> Member:
        """Admit a new or returning member, and send them the room's state. Raises Refused."""
        member = self._returning(hello.secret) if hello.secret else self._newcomer(hello, address, now)
        member.peer = peer
        member.away_since = None
        self.active_at = now
        self._members_changed()
        self.tell(member.number, messages.Welcome(member.number, member.secret))
        if self.series.is_running or member.joined_at < self.series.ended_at:
            for message in self.series.history(now):
                self.tell(member.number, message)
        self.tell(member.number, messages.Rules(self._rules_text))
        self.tell(member.number, self._lobby())
        if hello.secret and self.series.referee:
            self.series.referee.welcome_back(member.number, now)
        return member

    def knock(self, peer: int, knock: Knock) -> None:
        self.door.knocks[peer] = knock
        self._outbox.append(Delivery([peer], messages.Wait("host")))
        self._lobby_is_stale = True

    def end_knock(self, peer: int, reason: str = "") -> None:
        """Forget a connection's knock, if it has one. With a `reason`, the connection is refused."""
        if self.door.knocks.pop(peer, None):
            self._lobby_is_stale = True
            if reason:
                self._outbox.append(Delivery([peer], Refusal(reason, final=True)))

    def lose(self, member: Member, now: float) -> None:
        """Mark a member as disconnected. They remain in the room for a while, so that they can return."""
        member.peer = None
        member.away_since = now
        self._members_changed()

    def receive(self, member: Member, message: FromClient, now: float) -> None:
        """Act on a message from a member. Raises Refused."""
        match message:
            case messages.Play():
                referee = self.series.referee
                if referee and referee.begin.round == message.round:  # else it was on its way as the round ended
                    referee.play(member.number, message.chunks, now)
            case messages.Ping():
                self._pings_are_stale |= member.ping != message.last
                member.ping = message.last
                self.tell(member.number, messages.Pong(message.number))
            case messages.Chat():
                self.active_at = now
                self.tell_all(messages.Said(member.name, printable(message.text)))
            case messages.Leave():
                self.remove(member)
            case messages.Ready() | messages.Watch():
                self._change_role(member, message)
            case messages.Team():
                self._change_team(member, message)
            case messages.Tune():
                member.handling = message.handling
            case _ if member.number != self.members.host:
                raise Refused("not_host")
            case _:
                self.active_at = now
                self._obey_host(message, now)

    def remove(self, member: Member, refusal: Refusal | None = None) -> None:
        """Remove a member and forfeit their seats, after sending any `refusal`. The rounds they played are kept."""
        if refusal:
            self.tell(member.number, refusal)
        if self.series.referee:
            self.series.referee.leave(member.number)
        self.members.remove(member)
        self._members_changed()

    def tick(self, now: float) -> None:
        for peer in self.door.overdue(now):
            self.end_knock(peer, "no_answer")
        for member in self.members:
            if member.away_since is not None and now - member.away_since > limits.RETURN_SECONDS:
                self.remove(member)
        if self.series.is_running:
            self.active_at = now
        round_changed = self.series.tick(self._rules, self._rules_text, self.options, now)
        since = now - self._lobby_sent_at
        pause = _LOBBY_SECONDS_A_MEMBER * len(self._peers)
        if (
            round_changed
            or (self._lobby_is_stale and since >= pause)
            or (self._pings_are_stale and since > _PING_SECONDS)
        ):
            self._send_lobby(now)

    def _returning(self, secret: str) -> Member:
        member = self.members.with_secret(secret)
        if member is None:
            raise Refused("too_late", final=True)
        self.tell(member.number, Refusal("replaced", final=True))
        return member

    def _newcomer(self, hello: Hello, address: str, now: float) -> Member:
        """Add a new member, who becomes a watcher if every seat is taken."""
        watches = hello.watch or not self._has_free_seat()
        if watches and len(self.members.watchers) >= limits.WATCHERS:
            raise Refused("room_full", final=True)
        member = self.members.add(hello.name, address)
        member.handling = hello.handling
        member.watches = watches
        member.joined_at = now
        return member

    def _has_free_seat(self) -> bool:
        return len(self.members.players) < self.options.seats

    def _change_role(self, member: Member, message: messages.Ready | messages.Watch) -> None:
        """Set whether a member is ready, or is watching. A change of role applies from the next round."""
        if isinstance(message, messages.Ready):
            member.ready = message.ready
        elif message.watch != member.watches:
            if not message.watch and not self._has_free_seat():
                raise Refused("no_seat")
            if message.watch and len(self.members.watchers) >= limits.WATCHERS:
                raise Refused("room_full")
            member.watches = message.watch
        self._members_changed()

    def _change_team(self, asker: Member, message: messages.Team) -> None:
        member = self.members.get(message.member)
        if member is None or message.team >= self._rules.versus.teams:  # it was on its way as the room changed
            return
        if asker.number != (self.members.host if member.is_bot else member.number):
            raise Refused("not_host")
        member.team = message.team
        self._lobby_is_stale = True

    def _answer(self, answer: messages.Answer, now: float) -> None:
        knock = self.door.knocks.get(answer.knock)
        if knock and answer.let_in:
            self.end_knock(answer.knock)
            knock.enter(now)
        elif knock:
            self.door.turn_away(knock)
            self.end_knock(answer.knock, "turned_away")

    def _obey_host(self, message: FromClient, now: float) -> None:
        match message:
            case messages.Rules():
                self._take_rules(message.text)
                self.tell_all(message)
            case messages.Options():
                self.options = message
            case messages.AddBot():
                if not self._has_free_seat():
                    raise Refused("no_seat")
                strength = min(message.strength, len(STRENGTHS) - 1)
                self.members.add(STRENGTHS[strength].name).strength = strength
            case messages.Remove():
                if member := self.members.get(message.member):
                    self.door.keep_out(member)
                    self.remove(member, Refusal("removed", final=True))
            case messages.Answer():
                self._answer(message, now)
            case messages.Relink():
                self.door.change_code()
            case messages.Start():
                self.series.start(self._rules, self.options, is_fresh=message.fresh)
        self._members_changed()

    def _take_rules(self, text: str) -> None:
        try:
            self._rules = online_rules.rules_from(text)
        except Invalid as error:
            raise Refused("rules", str(error)) from None
        self._rules_text = text

    def _members_changed(self) -> None:
        self.members.fill_teams(self._rules.versus.teams)
        self._peers = [member.peer for member in self.members if member.peer is not None]
        self._lobby_is_stale = True

    def _lobby(self) -> messages.Lobby:
        return messages.Lobby(
            [member.entry(bool(self._rules.versus.teams)) for member in self.members],
            self.members.host,
            self.options,
            self.series.is_running,
            self.door.code,
            self.series.is_undecided(self.options),
            self.door.entries(),
        )

    def _send_lobby(self, now: float) -> None:
        self._lobby_is_stale = self._pings_are_stale = False
        self._lobby_sent_at = now
        self.tell_all(self._lobby())
