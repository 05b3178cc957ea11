"""What a member of a room can do in its lobby. The host has more to choose from."""

from collections.abc import Callable
from functools import partial

import msgspec

from .... import paths
from ....atomic import write_atomically
from ....authoring.install import free_path
from ....authoring.live import LiveRules
from ....bot.strengths import STRENGTHS
from ....config.problems import printable
from ....engine.rules.tables import MAX_SEATS
from ....engine.versus.match import MIN_SEATS
from ....language import tr
from ....loader.build import build
from ....loader.layers import gather_text
from ....net import limits, messages
from ....net.reach import reach_of
from ...drawing.widgets import Item
from ..base import BaseView
from ..dialogs import Question
from ..play.view import TrialView
from ..settings.view import SettingsView
from ..versus.teams import team_name
from .membership import Membership
from .panels import cast_in
from .rules import RoomRulesView

_USUAL_STRENGTH = 2
_MOST_NAMES = 3


class RoomMenu:
    def __init__(self, view: BaseView, membership: Membership) -> None:
        self._window = view.window
        self._membership = membership
        self._client = membership.client
        self._strength = _USUAL_STRENGTH
        self._to_remove = 0
        self._kept_text = ""

    def items(self) -> list[Item]:
        lobby = self._client.lobby
        own = self._client.own_entry
        leave = Item(tr("Leave the room"), self._membership.ask_to_leave)
        if lobby is None or own is None:
            return [leave]
        if self._client.is_host:
            first = Item(tr("Go on with the match") if lobby.undecided else tr("Start"), self._start, is_primary=True)
        else:
            ready = self._sender(messages.Ready(not own.ready))
            first = Item(tr("Ready"), ready, tr("Yes")) if own.ready else Item(tr("I am ready"), ready, is_primary=True)
        role = Item(
            tr("Take a seat") if own.watches else tr("Only watch"), self._sender(messages.Watch(not own.watches))
        )
        keep = [] if self._membership.visit.live else [Item(tr("Keep these rules"), self._keep_rules)]
        team = [] if own.team is None else [self._team_item(own)]
        return [
            first,
            *team,
            Item(tr("Copy the link"), self.copy_link),
            *self._reach_items(),
            Item(tr("Chat"), self._membership.chat.open),
            *(self._host_items(lobby) if self._client.is_host else ()),
            Item(tr("Play alone meanwhile"), self._play_alone),
            *keep,
            role,
            Item(tr("Settings"), lambda: self._window.push(SettingsView())),
            leave,
        ]

    def change_team(self, entry: messages.LobbyEntry, step: int = 1) -> None:
        """Move the player, or one of the host's bots, to the next team."""
        may_change = self._client.is_host if entry.strength is not None else entry.member == self._client.member
        if may_change and entry.team is not None and self._client.rules:
            teams = max(1, self._client.rules.versus.teams)
            self._client.send(messages.Team(entry.member, (entry.team + step) % teams))

    def copy_link(self) -> None:
        self._window.set_clipboard_text(str(self._membership.visit.link))
        self._window.notify(tr("The link is on the clipboard. Send it to your friends."))

    def _start(self, *, is_fresh: bool = False) -> None:
        lobby = self._client.lobby
        assert lobby
        start = self._sender(messages.Start(is_fresh))
        guests = [entry for entry in lobby.entries if entry.strength is None and entry.member != lobby.host]
        names = [printable(entry.name) for entry in guests if not entry.ready and not entry.watches]
        if not names or lobby.playing:
            start()
            return
        listed = ", ".join(names[:_MOST_NAMES]) + ("…" if names[_MOST_NAMES:] else "")
        question = tr("Not ready yet: {names}", names=listed)
        self._window.push(Question(question, {tr("Wait"): None, tr("Start anyway"): start}))

    def _name_of(self, entry: messages.LobbyEntry) -> str:
        assert self._client.lobby
        return cast_in(self._client.lobby)[entry.member].name

    def _team_item(self, entry: messages.LobbyEntry) -> Item:
        label = tr("Your team") if entry.strength is None else self._name_of(entry)
        return Item(label, value=team_name(entry.team or 0), adjust=partial(self.change_team, entry))

    def _reach_items(self) -> list[Item]:
        visit = self._membership.visit
        if visit.own_server is None:
            return []
        if visit.forward and not visit.forward.problem:
            return [Item(tr("Stop inviting from anywhere"), visit.stop_forwarding)]
        if not visit.given_address and reach_of(visit.link.server) != "network":
            return []
        return [Item(tr("Invite from anywhere"), visit.ask_router)]

    def _host_items(self, lobby: messages.Lobby) -> list[Item]:
        options = lobby.options
        add_bot = self._sender(messages.AddBot(self._strength))
        afresh = [Item(tr("Start a new match"), partial(self._start, is_fresh=True))] if lobby.undecided else []
        items = [
            *afresh,
            Item(tr("Add a bot"), add_bot, tr(STRENGTHS[self._strength].name), self._change_strength),
            Item(tr("First to"), value=str(options.wins), adjust=partial(self._change, "wins", 1, limits.WINS)),
            Item(tr("Seats"), value=str(options.seats), adjust=partial(self._change, "seats", MIN_SEATS, MAX_SEATS)),
            Item(tr("Change the rules"), lambda: self._window.push(RoomRulesView(self._membership.visit.offer_rules))),
            Item(tr("Make a new link"), self._sender(messages.Relink())),
        ]
        if others := [entry for entry in lobby.entries if entry.member != lobby.host]:
            chosen = others[self._to_remove % len(others)]
            remove = self._sender(messages.Remove(chosen.member))
            items.append(Item(tr("Remove"), remove, self._name_of(chosen), self._choose_to_remove))
            if chosen.strength is not None and chosen.team is not None:
                items.append(self._team_item(chosen))
        return items

    def _sender(self, message: messages.FromClient) -> Callable[[], None]:
        return partial(self._client.send, message)

    def _change_strength(self, step: int) -> None:
        self._strength = max(1, min(self._strength + step, len(STRENGTHS) - 1))

    def _choose_to_remove(self, step: int) -> None:
        self._to_remove += step

    def _change(self, option: str, least: int, most: int, step: int) -> None:
        """Step a room option, wrapping around at its limits, and send the change to the server."""
        lobby = self._client.lobby
        assert lobby
        value = least + (getattr(lobby.options, option) + step - least) % (most - least + 1)
        options = msgspec.structs.replace(lobby.options, **{option: value})
        self._client.lobby = msgspec.structs.replace(lobby, options=options)  # show it before the server answers
        self._client.send(options)

    def _play_alone(self) -> None:
        loaded = build(gather_text("the room's rules", self._client.rules_text))
        self._window.push(TrialView(LiveRules((), (), loaded, follow=False)))

    def _keep_rules(self) -> None:
        text = self._client.rules_text
        assert self._client.rules
        if text != self._kept_text:
            path = free_path(self._client.rules.name)
            if paths.device_name_error(path):
                path = free_path(f"{path.stem} rules")
            try:
                write_atomically(path, text.encode())
            except OSError as error:
                self._window.report_loss(tr("{path} was not saved: {reason}.", path=path, reason=error.strerror))
                return
            self._kept_text = text
        self._window.notify(tr("{title} is installed, and is in the menu.", title=self._client.rules.name))
