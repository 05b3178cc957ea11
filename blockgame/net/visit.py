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
from .edge.router import PortForward
from .links import Link, Server
from .reach import reach_of, who_can_join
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
    asks_router: bool = False
    """Whether to ask the router at once to forward the port."""


class Visit:
    """Joins or creates a room. Call `advance` often and `close` at the end. Raises Invalid if it cannot create one."""

    def __init__(self, where: Link | Hosting, guest: Guest, clock: Clock, seat_bots: BotSeater) -> None:
        self.live: LiveRules | None = None
        """The host's ruleset files. Whenever one is saved, the new rules are sent to the room."""
        self.own_server: OwnServer | None = None
        self.is_announced = False
        self.forward: PortForward | None = None
        """The latest request to the router, if the host has made one."""
        self.given_address: Server | None = None
        """An address for the link that the host gave: one on a VPN, or one with a port forwarded by hand."""
        self._stop_announcing: Callable[[], None] = lambda: None
        self._clock = clock
        self._advanced_at = clock()
        self._rules_are_unsent = False
        self._rules_sent_at = clock()
        hello = guest.hello()
        if isinstance(where, Hosting):
            hello = self._prepare_room(where, hello)
        else:
            self._own_link = where
            self._usual_address = where.server
        self.client = Client(partial(Connection, self._own_link, clock), hello, clock(), seat_bots)

    @property
    def link(self) -> Link:
        """The link to give to friends."""
        address = self.given_address or (self.forward and self.forward.outside) or self._usual_address
        return Link(address, self.client.lobby.code if self.client.lobby else self._own_link.code)

    @property
    def is_asking_router(self) -> bool:
        return self.forward is not None and not self.forward.outside and not self.forward.problem

    @property
    def about_link(self) -> str:
        """Who can use the link, in a sentence or two."""
        if self.given_address:
            return tr("Anyone who has this link, and can reach {host}, can join.", host=self.given_address.host)
        if self.is_asking_router:
            return tr("Asking your router to let friends in from anywhere…")
        sentences = [who_can_join(self.link.server)]
        if self.forward and (outside := self.forward.outside):
            if outside.port != self.forward.port:
                sentences.append(tr("Port {port} was taken on the router, so it has another.", port=self.forward.port))
            sentences.append(tr("We have not tried this with a real router, so have a friend test the link."))
        elif self.is_announced:
            sentences.append(tr("People nearby can knock."))
        return " ".join(sentences)

    def ask_router(self) -> None:
        """Ask the router to forward the port of this game's own server. `forward` then tells how that goes."""
        server = self.own_server
        assert server
        self.given_address = None
        if self.forward is None or self.forward.problem:
            self.forward = PortForward(server.for_itself.port, None if server.is_everywhere else server.bind)

    def stop_forwarding(self) -> None:
        if self.forward:
            self.forward.close()
        self.forward = None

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
        # The server stops first. Otherwise chance would decide whether it counts the host's leaving as a forfeit.
        if self.own_server:
            self.own_server.close()
        self.client.leave()
        self._stop_announcing()
        self.stop_forwarding()

    def _prepare_room(self, hosting: Hosting, hello: messages.Hello) -> messages.Hello:
        text = _text_to_send(hosting.live)
        self.live = hosting.live
        code = links.new_code()
        password = hosting.password
        if hosting.server:
            self._usual_address = hosting.server
            self._own_link = Link(hosting.server, code)
        else:
            server = self.own_server = OwnServer(hosting.bind, hosting.port)
            self._usual_address = server.for_others
            password = server.password
            if not hosting.is_private and reach_of(self._usual_address) != "machine":
                self._announce(Link(self._usual_address, code), hello.name, hosting.live.rules.name, server)
                code = links.with_new_key(code)
            self._own_link = Link(server.for_itself, code)
            if hosting.asks_router:
                self.ask_router()
        return msgspec.structs.replace(
            hello, rules=text, options=hosting.options, password=password, listed=self.is_announced
        )

    def _announce(self, link: Link, host: str, rules: str, server: OwnServer) -> None:
        from .edge.discovery import Announcement, NearbyRoom  # slow to import

        self._stop_announcing = Announcement(NearbyRoom(link, host, rules), everywhere=server.is_everywhere).close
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
