"""Where a room is made, and what a player is told when a connection fails. Nothing here leaves 127.0.0.1."""

import socket
import ssl
from unittest.mock import MagicMock

import pytest
import truststore

from blockgame import ui
from blockgame.cli import main
from blockgame.net.edge import connection, discovery
from blockgame.net.edge.hosting import OwnServer
from blockgame.net.links import Link, Server
from blockgame.storage.settings import SettingsFile
from tests.helpers import write
from tests.net.processes import wait_until

CLOSED = '[online]\nbind = "127.0.0.1"\nprivate = true\n'
ELSEWHERE = '[online]\nserver = "ws://127.0.0.1:9"\npassword = "saved"\n'


@pytest.fixture
def hosted(home, monkeypatch):
    """Gives the room that `blockgame host` would open with some settings and flags."""

    def hosted(settings, *flags):
        if settings:
            write(home / "settings.toml", settings)
        rooms = []
        monkeypatch.setattr(ui, "room", lambda where, *_: rooms.append(where))
        assert main(["host", "modern", "duel", *flags]) == 0
        return rooms[0]

    return hosted


@pytest.mark.parametrize(
    ("settings", "flags", "bind", "is_private"),
    [
        ("", [], "0.0.0.0", False),
        (CLOSED, [], "127.0.0.1", True),
        (CLOSED, ["--bind", "10.0.0.2"], "10.0.0.2", True),
        (CLOSED, ["--no-private"], "127.0.0.1", False),
        ("", ["--private"], "0.0.0.0", True),
        ('[online]\nbind = "0.0.0.0"\nprivate = false\n[sound]\nvolume = 900', [], "0.0.0.0", False),
    ],
)
def test_the_settings_hold_unless_a_flag_overrides_them(hosted, settings, flags, bind, is_private):
    room = hosted(settings, *flags)
    assert (room.bind, room.is_private) == (bind, is_private)


@pytest.mark.parametrize(
    "settings",
    [
        CLOSED + "[display",
        "[online]\nbind = []",
        '[online]\nbind = "0.0.0.0"\nprivate = false\nprivat = true',
        "[onlin]\nprivate = true",
        "[sound]\nprivate = true",
        "online = 1",
    ],
)
def test_settings_that_cannot_be_read_close_the_room_for_the_command_and_the_window(hosted, home, capsys, settings):
    room = hosted(settings)
    assert (room.bind, room.is_private) == ("127.0.0.1", True)
    assert "The room listens on 127.0.0.1" in capsys.readouterr().err
    online = SettingsFile(home / "settings.toml", ()).current.online
    assert (online.bind, online.private) == ("127.0.0.1", True)


def test_the_saved_password_goes_to_the_saved_server_only(hosted):
    saved = hosted(ELSEWHERE)
    assert (saved.server, saved.password) == (Server("127.0.0.1", 9), "saved")
    other = hosted(ELSEWHERE, "--server", "ws://127.0.0.1:10")
    assert (other.server, other.password) == (Server("127.0.0.1", 10), "")
    assert hosted(ELSEWHERE, "--bind", "127.0.0.1").server is None


def test_a_room_on_one_address_is_announced_on_that_network_only(monkeypatch):
    zeroconf = MagicMock()
    monkeypatch.setattr(discovery, "Zeroconf", zeroconf)
    room = discovery.NearbyRoom(Link(Server("10.8.0.2"), "TESTROOM"), "Ann", "Modern")
    discovery.Announcement(room, everywhere=False).close()
    wait_until(lambda: zeroconf.called)
    assert zeroconf.call_args.args == (["10.8.0.2"],)


@pytest.mark.parametrize("command", [["serve"], ["host", "modern"]])
@pytest.mark.parametrize(("password", "cause"), [("caf\udce9", "not UTF-8"), ("x" * 1000, "longer than")], ids=[0, 1])
def test_a_password_that_cannot_be_sent_is_refused_with_its_cause(capsys, command, password, cause):
    with pytest.raises(SystemExit):
        main([*command, "--bind", "127.0.0.1", "--password", password])
    assert cause in capsys.readouterr().err


@pytest.fixture
def failure_of(capsys, monkeypatch):
    monkeypatch.setattr(connection, "_OPEN_SECONDS", 1)

    def failure_of(scheme, port):
        assert main(["join", f"{scheme}://127.0.0.1:{port}/r/TESTROOM", "--bot", "1"]) == 1
        return capsys.readouterr().err

    return failure_of


def test_a_secure_link_to_a_plain_server_says_so(failure_of):
    server = OwnServer("127.0.0.1", 0)
    try:
        assert "not with TLS" in failure_of("wss", server.for_itself.port)
    finally:
        server.close()


@pytest.mark.parametrize(("scheme", "cause"), [("wss", "not with TLS"), ("ws", "not a blockgame server")])
def test_the_firewall_is_not_blamed_for_a_port_that_is_open_but_silent(failure_of, scheme, cause):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert cause in failure_of(scheme, silent.getsockname()[1])


def test_certificates_are_checked_by_the_system(failure_of, monkeypatch):
    def refuse(*_, **__):
        raise ssl.SSLCertVerificationError

    monkeypatch.setattr(truststore.SSLContext, "wrap_bio", refuse)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        assert "certificate was not accepted" in failure_of("wss", listening.getsockname()[1])
