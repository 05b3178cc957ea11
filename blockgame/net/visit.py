"""This machine's session in a room: the connection, the server if this game hosts, and any desync reports."""

import json
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from .. import paths
from ..atomic import write_atomically
from ..authoring.live import LiveRules
from ..config.problems import Invalid, printable
from ..engine.rules import editions
from ..engine.rules.inputs import Handling
from ..language import tr
from . import limits, links, messages, online_rules
from .client.client import BotSeater, Client, Desync
from .edge.connection import Connection
from .edge.hosting import OwnServer
from .links import Link, Server
from .refusals import REASONS

Clock = Callable[[], float]


class Guest(NamedTuple):
    """How this machine's player appears in a room."""

    name: str
    handling: Handling
    watches: bool = False

    def hello(self) -> messages.Hello:
        name = printable(self.name)[: limits.NAME_CHARACTERS]
        return messages.Hello(messages.PROTOCOL, editions.CURRENT, name, self.handling, self.watches)


class Hosting(NamedTuple):
    """The settings for creating a room. Without a `server`, one starts in this game, on `bind` and `port`."""

    live: LiveRules
    options: messages.Options
    server: Server | None
    bind: str
    port: int | None = None
    password: str = ""
    is_private: bool = False
    """A private room is not announced on the local network."""


class Visit:
    """Joins or creates a room. Call `advance` often and `close` at the end. Raises Invalid if it cannot create one."""

    def __init__(self, where: Link | Hosting, guest: Guest, clock: Clock, seat_bots: BotSeater) -> None:
        self.live: LiveRules | None = None
        """The host's ruleset files. Whenever one is saved, the new rules are sent to the room."""
        self.own_server: OwnServer | None = None
        self.is_announced = False
        self._stop_announcing: Callable[[], None] = lambda: None
        self._clock = clock
        self._advanced_at = clock()
        self._rules_are_unsent = False
        self._rules_sent_at = clock()
        hello = guest.hello()
        if isinstance(where, Hosting):
            hello = self._prepare_room(where, hello)
        else:
            self.link = self._own_link = where
        self.client = Client(partial(Connection, self._own_link, clock), hello, clock(), seat_bots)

    def advance(self) -> None:
        now = self._clock()
        if self.live and self.client.is_host:
            self._follow_files(self.live, now)
        self._advanced_at = now
        self.client.advance(now)
        while self.client.desyncs:
            self._keep_report(self.client.desyncs.pop())

    def offer_rules(self, live: LiveRules) -> None:
        """As the host, make these the room's rules, from the next round on."""
        self.live = live
        self._rules_are_unsent = True

    def close(self) -> None:
        self.client.leave()
        self._stop_announcing()
        if self.own_server:
            self.own_server.close()

    def _prepare_room(self, hosting: Hosting, hello: messages.Hello) -> messages.Hello:
        text = _text_to_send(hosting.live)
        self.live = hosting.live
        code = links.new_code()
        password = hosting.password
        if hosting.server:
            self.link = self._own_link = Link(hosting.server, code)
        else:
            self.own_server = OwnServer(hosting.bind, hosting.port)
            self.link = Link(self.own_server.for_others, code)
            self._own_link = Link(self.own_server.for_itself, code)
            password = self.own_server.password
            if not hosting.is_private and not self.own_server.is_local_only:
                self._announce(hello.name, hosting.live.rules.name, self.own_server.is_everywhere)
        return msgspec.structs.replace(hello, rules=text, options=hosting.options, password=password)

    def _announce(self, host: str, rules: str, everywhere: bool) -> None:
        from .edge.discovery import Announcement, NearbyRoom  # slow to import

        self._stop_announcing = Announcement(NearbyRoom(self.link, host, rules), everywhere=everywhere).close
        self.is_announced = True

    def _follow_files(self, live: LiveRules, now: float) -> None:
        if live.poll(now - self._advanced_at):
            self._rules_are_unsent = not live.broken
            if live.broken:
                problem = next(problem for problem in live.problems if problem.severity == "error")
                self.client.notices.append(tr("The room keeps its rules. {problem}", problem=problem.headline))
        is_due = now - self._rules_sent_at >= 1 / limits.RULES_A_SECOND
        if self._rules_are_unsent and is_due and self.client.line.is_up:
            self._rules_are_unsent = False
            self._rules_sent_at = now
            try:
                self.client.send(messages.Rules(_text_to_send(live)))
            except Invalid as error:
                self.client.notices.append(str(error))

    def _keep_report(self, desync: Desync) -> None:
        path: Path = paths.home() / "reports" / f"desync-{uuid.uuid4().hex[:8]}.json"
        try:
            write_atomically(path, json.dumps(msgspec.to_builtins(desync._asdict()), indent=1).encode())
        except OSError as error:
            self.client.notices.append(tr("{path} was not saved: {reason}.", path=path, reason=error.strerror))


def _text_to_send(live: LiveRules) -> str:
    try:
        return online_rules.text_of(live.rules)
    except Invalid as error:
        raise Invalid(f"{tr(REASONS['rules'])} {error}") from None
