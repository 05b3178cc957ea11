"""Hosting and joining in the window. The other side is a client with no window, on 127.0.0.1."""

import textwrap
import time
from unittest.mock import MagicMock

import pytest

from blockgame import Handling, paths
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.net import messages
from blockgame.net.bots import BotsInThisProcess
from blockgame.net.edge import router
from blockgame.net.edge.hosting import OwnServer
from blockgame.net.links import Server
from blockgame.net.visit import Guest, Hosting, Visit
from blockgame.storage.replay_file import load_replay
from tests.helpers import write, write_sound
from tests.net.world import verifies

CRUMBS = """
    name = "Crumbs"
    extends = "modern"
    without = ["pieces"]
    pieces.Post.shape = "#/#/#/#"
"""


class Friend:
    def __init__(self, app, where):
        self._app = app
        self.visit = Visit(where, Guest("Friend", Handling()), time.perf_counter, BotsInThisProcess(None))
        self.client = self.visit.client

    def wait_for(self, is_done):
        self._app.wait_for(lambda: self.visit.advance() or is_done())


@pytest.fixture
def online(app, monkeypatch):
    """The server keeps real time, so the window must too. Nothing is sent to the local network."""

    def no_network():
        raise OSError

    monkeypatch.setattr("blockgame.ui.views.online.joining.Nearby", no_network)
    app.window.now = time.perf_counter
    app.window.change_settings("online", bind="127.0.0.1", name="Me")
    return app


@pytest.fixture
def friend(online):
    """The host of a room that the window has joined, by a pasted link."""
    stack = [str(write("crumbs.toml", CRUMBS))]
    live = LiveRules(stack, (), inspect(stack))
    host = Friend(online, Hosting(live, messages.Options(wins=1), None, "127.0.0.1", 0))
    host.wait_for(lambda: host.client.lobby)
    online.window.set_clipboard_text(f" {host.visit.link} ")
    online.open("join")
    online.tap("ENTER")
    membership = online.view.membership
    host.wait_for(lambda: membership.client.lobby and len(host.client.lobby.entries) == 2)
    yield host
    membership.close()
    host.visit.close()


def test_a_guest_installs_nothing_until_they_keep_the_rules(online, friend):
    assert list(paths.user_rulesets().glob("*.toml")) == []
    online.click_text("Keep these rules")
    assert [piece.name for piece in inspect(["crumbs"]).rules.pieces] == ["Post"]


def test_a_save_of_the_hosts_file_reaches_the_guest(online, friend):
    write("crumbs.toml", CRUMBS + "    board.width = 7\n")
    friend.wait_for(lambda: online.view.membership.client.rules.board.width == 7)
    assert "7 × 20" in online.texts()


def test_a_guest_plays_on_the_left_and_keeps_the_replay(online, friend):
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    view = online.view
    assert view.layout.large[1].x < view.layout.large[0].x
    while not view.round.games[1].over:
        online.tap("SPACE")
        friend.visit.advance()
    friend.wait_for(lambda: online.view is not view)
    assert "Winner: Friend" in online.texts()
    (kept,) = paths.replays().iterdir()
    assert verifies(load_replay(kept))
    (record,) = online.window.records.matches()
    assert (record.online, record.result, record.opponent, record.replay) == (True, "lost", "Friend", kept.name)
    assert record.own_player.rounds[0].pieces == view.round.games[1].placed


def test_a_watchers_chat_covers_no_board(online, friend):
    online.click_text("Only watch")
    friend.client.send(messages.AddBot(1))
    friend.wait_for(lambda: [entry.watches for entry in friend.client.lobby.entries] == [False, True, False])
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    friend.client.send(messages.Chat("hello"))
    friend.wait_for(lambda: online.frame(0) or "Friend: hello" in online.texts())
    metrics = online.window.metrics
    lowest_well = max(online.view.well_of(seat).bottom for seat in (0, 1))
    height = next(label.position[1] for label in online.view.canvas.texts if label.text == "Friend: hello")
    assert (metrics.pixel_height - height) / metrics.scale > lowest_well


def test_a_guest_presses_the_rules_own_button(online, friend):
    button = 'buttons.labels = ["Give up"]\ntriggers.quit = { on = "button_1", end = "lose" }'
    write("crumbs.toml", textwrap.dedent(CRUMBS) + button)
    friend.wait_for(lambda: online.view.membership.client.rules.triggers)
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    view = online.view
    assert "Give up" in online.texts()
    online.tap("W")
    friend.wait_for(lambda: online.view is not view)
    assert "Winner: Friend" in online.texts()


def test_a_guest_plays_a_mod_without_its_art_and_hears_its_trigger(online, friend, monkeypatch):
    heard = []
    monkeypatch.setattr(online.window.sounds, "play", lambda name, *_, **__: heard.append(name))
    write_sound("bell.wav")
    write("crumbs.toml", 'extends = "lanterns"\ntriggers.knock = { on = "lock", sound = "bell.wav" }')
    friend.wait_for(lambda: online.view.membership.client.rules.triggers)
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    online.tap("SPACE")
    assert (online.view.game.placed, online.view.theme.scene) == (1, None)
    assert "level" in heard


def test_a_guest_is_told_when_the_host_closes_the_room(online, friend):
    friend.visit.close()
    online.wait_for(lambda: online.view.failure)
    assert "The server has shut down." in online.texts()


def test_a_link_that_is_none_is_refused_on_the_spot(online):
    online.window.set_clipboard_text("see you at eight")
    online.open("join")
    online.tap("ENTER")
    assert online.showing == "JoinView"


def test_a_host_with_guests_is_asked_before_the_room_closes(online):
    online.open("host")
    online.tap("ENTER")
    membership = online.view.membership
    online.wait_for(lambda: membership.client.lobby)
    guest = Friend(online, membership.visit.link)
    guest.wait_for(lambda: len(membership.client.lobby.entries) == 2)
    online.tap("ESCAPE")
    assert "it closes" in online.texts()
    online.tap("DOWN", "ENTER")
    guest.wait_for(lambda: guest.client.line.failure)
    assert guest.client.line.failure == "The server has shut down."


@pytest.fixture(params=["guest", "host"])
def in_a_round(request, online):
    """The window plays a round, as a guest or as the host. This is the other side."""
    if request.param == "guest":
        other = request.getfixturevalue("friend")
        membership = online.view.membership
        other.client.send(messages.Start())
    else:
        online.open("host")
        online.tap("ENTER")
        membership = online.view.membership
        online.wait_for(lambda: membership.client.lobby)
        other = Friend(online, membership.visit.link)
        other.wait_for(lambda: len(membership.client.lobby.entries) == 2)
        membership.client.send(messages.Start())
    other.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    yield other
    membership.close()
    if request.param == "host":
        other.visit.close()


def test_esc_twice_stays_in_the_round(online, in_a_round):
    view = online.view
    online.tap("ESCAPE")
    assert ("it closes" in online.texts()) == (in_a_round.visit.own_server is None)
    assert ("The round goes on" in online.texts()) == (in_a_round.visit.own_server is not None)
    online.tap("ESCAPE")
    assert online.view is view


def test_the_round_under_way_is_on_disk(online, in_a_round):
    seat = online.view.left_seat
    online.tap("SPACE", "LEFT", "SPACE")

    def kept():
        return [load_replay(path) for path in paths.replays().glob("*.replay")]

    in_a_round.wait_for(lambda: any(replay.rounds[0].seats[seat].result.pieces == 2 for replay in kept()))
    (replay,) = kept()
    assert verifies(replay)
    (record,) = online.window.records.matches()
    assert load_replay(paths.replays() / record.replay).seed == replay.seed


def test_a_match_that_is_cut_off_is_in_the_history(online, friend):
    membership = online.view.membership
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    online.tap("SPACE")
    friend.wait_for(lambda: membership.client.round.streams[1].player.game.placed)
    friend.visit.close()
    online.wait_for(lambda: membership.client.line.failure)
    (record,) = online.window.records.matches()
    assert (record.result, record.pieces) == ("unfinished", 1)
    assert verifies(load_replay(paths.replays() / record.replay))


def type_in(online, text):
    online.frame()
    for letter in text:
        online.tap("SPACE" if letter == " " else letter.upper())
        online.send("on_text", letter)


def test_typing_goes_on_when_the_host_starts_and_drops_nothing(online, friend):
    client = online.view.membership.client
    online.tap("T")
    type_in(online, "a b")
    friend.client.send(messages.Start())
    friend.wait_for(lambda: client.round and client.round.round.frame)
    type_in(online, " c d")
    assert client.round.round.games[1].placed == 0
    online.tap("ESCAPE")
    assert online.showing == "OnlineMatchView"
    online.tap("T", "ENTER")
    friend.wait_for(lambda: friend.client.chat[-1].text == "a b c d")


def test_the_results_have_the_chat_and_the_guest_on_the_left(online, friend):
    friend.client.send(messages.Start())
    friend.wait_for(lambda: online.showing == "OnlineMatchView" and online.view.round.frame)
    while not online.view.round.games[1].over:
        online.tap("SPACE")
    friend.wait_for(lambda: online.showing == "OnlineResultsView")
    friend.client.send(messages.Chat("good game"))
    friend.wait_for(lambda: online.frame() or "Friend: good game" in online.texts())
    shown = online.texts()
    assert "Defeat" in shown
    across = {label.text: label.position[0] for label in online.view.canvas.texts}
    assert across["Me"] < across["Friend"]


@pytest.fixture
def hosted(online):
    online.open("host")
    online.tap("ENTER")
    membership = online.view.membership
    online.wait_for(lambda: membership.client.lobby)
    yield membership
    membership.close()


def test_start_asks_about_those_who_are_not_ready(online, hosted):
    guest = Friend(online, hosted.visit.link)
    guest.wait_for(lambda: len(hosted.client.lobby.entries) == 2)
    online.tap("ENTER")
    assert "Not ready yet: Friend" in online.texts()
    online.tap("ESCAPE")
    guest.wait_for(lambda: guest.client.line.is_up)
    guest.client.send(messages.Ready(True))
    guest.wait_for(lambda: hosted.client.lobby.entries[1].ready)
    online.tap("ENTER")
    guest.wait_for(lambda: online.showing == "OnlineMatchView")


def test_the_host_of_an_empty_room_is_asked_too(online, hosted):
    assert "works only on this machine" in online.texts()
    online.tap("ESCAPE")
    assert "its link stops working" in online.texts()


def test_a_name_is_asked_for_once_and_a_link_is_pasted_on_the_home_screen(online, friend):
    online.home()
    online.window.change_settings("online", name="")
    online.window.set_clipboard_text(f"come and play: `{friend.visit.link}`!")
    online.tap("ACCEL+V")
    online.wait_for(lambda: online.showing == "Prompt")
    type_in(online, "new")
    online.tap("ENTER")
    friend.wait_for(lambda: "new" in [entry.name for entry in friend.client.lobby.entries])
    assert online.window.settings.online.name == "new"


def test_handling_that_is_changed_in_the_room_counts_in_the_match(online, friend):
    online.window.change_settings("handling", das_ms=90)
    client = online.view.membership.client
    online.frame()
    client.send(messages.Ready(True))
    friend.wait_for(lambda: friend.client.lobby.entries[1].ready)
    friend.client.send(messages.Start())
    friend.wait_for(lambda: friend.client.round)
    assert friend.client.round.begin.seats[1].handling.das_ms == 90


@pytest.fixture
def refused(online, hosted, monkeypatch):
    """The host has asked a router, which is a mock, and none has answered."""
    monkeypatch.setattr(router.miniupnpc, "UPnP", lambda: MagicMock(discover=MagicMock(side_effect=Exception)))
    hosted.visit.ask_router()
    online.wait_for(lambda: online.showing == "OtherWaysView")
    assert "No router answered." in online.texts()
    return hosted


def enter(online, text):
    online.frame()
    online.send("on_text", text)
    online.tap("ENTER")


def test_without_a_router_the_link_takes_an_address_forwarded_by_hand(online, refused):
    online.click_text("Forward the port by hand")
    enter(online, "home.example.org")
    assert refused.visit.link.server == Server("home.example.org", refused.visit.own_server.for_itself.port)
    assert "can reach home.example.org" in online.texts()


def test_without_a_router_the_room_moves_to_a_server_which_gets_no_other_servers_password(online, refused):
    online.window.change_settings("online", password="for another server")
    server = OwnServer("127.0.0.1", 0)
    try:
        online.click_text("Use a server")
        enter(online, str(server.for_itself))
        online.wait_for(lambda: online.view.failure)
    finally:
        server.close()
    assert refused.client.line.status == "closed"
    assert "needs its password" in online.view.failure
    assert (online.window.settings.online.server, online.window.settings.online.password) == (
        str(server.for_itself),
        "",
    )
