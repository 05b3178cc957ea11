"""What a member of a room can do in its lobby. The host has more to choose from."""

from collections.abc import Callable
from functools import partial

import msgspec

from .... import paths
from ....atomic import write_atomically
from ....authoring.install import free_path
from ....authoring.live import LiveRules
from ....bot.strengths import STRENGTHS
from ....engine.rules.tables import MAX_SEATS
from ....engine.versus.match import MIN_SEATS
from ....language import tr
from ....loader.build import build
from ....loader.layers import gather_text
from ....net import limits, messages
from ...drawing import style
from ...drawing.widgets import Item
from ..base import BaseView
from ..dialogs import Prompt, Question
from ..play.view import TrialView
from .membership import Membership
from .panels import member_name
from .rules import RoomRulesView

_USUAL_STRENGTH = 2


class RoomMenu:
    def __init__(self, view: BaseView, membership: Membership) -> None:
        self._window = view.window
        self._membership = membership
        self._client = membership.client
        self._view = view
        self._strength = _USUAL_STRENGTH
        self._to_remove = 0
        self._kept_text = ""

    def items(self) -> list[Item]:
        lobby = self._client.lobby
        own = self._client.own_entry
        leave = Item(tr("Leave the room"), self.ask_to_leave)
        if lobby is None or own is None:
            return [leave]
        if self._client.is_host:
            first = Item(tr("Start"), self._sender(messages.Start()), color=style.ACCENT)
        else:
            ready = self._sender(messages.Ready(not own.ready))
            first = Item(tr("Ready"), ready, tr("Yes") if own.ready else tr("No"), color=style.ACCENT)
        role = Item(
            tr("Take a seat") if own.watches else tr("Only watch"), self._sender(messages.Watch(not own.watches))
        )
        keep = [] if self._membership.visit.live else [Item(tr("Keep these rules"), self._keep_rules)]
        return [
            first,
            Item(tr("Copy the link"), self.copy_link),
            Item(tr("Chat"), self.chat),
            Item(tr("Play alone meanwhile"), self._play_alone),
            *keep,
            *(self._host_items(lobby) if self._client.is_host else ()),
            role,
            leave,
        ]

    def copy_link(self) -> None:
        self._window.set_clipboard_text(str(self._membership.visit.link))
        self._window.notify(tr("The link is on the clipboard. Send it to your friends."))

    def chat(self) -> None:
        def say(text: str) -> None:
            if text.strip():
                self._client.send(messages.Chat(text.strip()[: limits.CHAT_CHARACTERS]))

        self._window.push(Prompt(tr("Say to the room"), "", say))

    def ask_to_leave(self) -> None:
        lobby = self._client.lobby
        has_guests = lobby is not None and sum(entry.strength is None for entry in lobby.entries) > 1
        if not (self._membership.visit.own_server and has_guests):
            self._view.leave()
            return
        answers = {tr("Close the room"): self._view.leave, tr("Stay"): None}
        self._window.push(Question(tr("The room runs on your machine, and closes if you leave."), answers))

    def _host_items(self, lobby: messages.Lobby) -> list[Item]:
        options = lobby.options
        add_bot = self._sender(messages.AddBot(self._strength))
        items = [
            Item(tr("Add a bot"), add_bot, tr(STRENGTHS[self._strength].name), self._change_strength),
            Item(tr("First to"), value=str(options.wins), adjust=partial(self._change, "wins", 1, limits.WINS)),
            Item(tr("Seats"), value=str(options.seats), adjust=partial(self._change, "seats", MIN_SEATS, MAX_SEATS)),
            Item(tr("Change the rules"), lambda: self._window.push(RoomRulesView(self._membership.visit.offer_rules))),
        ]
        if others := [entry for entry in lobby.entries if entry.member != lobby.host]:
            chosen = others[self._to_remove % len(others)]
            remove = self._sender(messages.Remove(chosen.member))
            items.append(Item(tr("Remove"), remove, member_name(chosen), self._choose_to_remove))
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
