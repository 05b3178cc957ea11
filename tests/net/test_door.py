"""Who gets into a room."""

from unittest.mock import MagicMock

import pytest

from blockgame import Handling
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.net import limits, messages, visit
from blockgame.net.edge import discovery
from tests.net.processes import wait_until
from tests.net.world import CODE

FULL_CODE = CODE + "K7M2QX"


@pytest.fixture
def host(world):
    return world.host(code=FULL_CODE, listed=True)


def names(world):
    return [member.name for member in world.room.members]


def answer(world, host, *, let_in):
    world.run_until(lambda: host.client.lobby.knocks)
    host.client.send(messages.Answer(host.client.lobby.knocks[0].number, let_in))
    world.run(0.5)


def test_the_link_lets_one_straight_in(world, host):
    assert world.join(code=FULL_CODE).client.line.is_up


def test_one_from_the_list_hears_nothing_of_the_room_until_the_host_lets_them_in(world, host):
    guest = world.join("Near")
    host.client.send(messages.Chat("private"))
    world.run(30)
    assert (guest.client.line.status, guest.client.lobby, guest.client.rules) == ("knocking", None, None)
    assert [knock.name for knock in host.client.lobby.knocks] == ["Near"]
    answer(world, host, let_in=True)
    assert names(world) == ["Host", "Near"]
    assert (guest.client.line.is_up, list(guest.client.chat), host.client.lobby.knocks) == (True, [], [])


def test_only_the_host_can_answer_a_knock(world, host):
    member = world.join("Member", code=FULL_CODE)
    world.join("Near")
    answer(world, member, let_in=True)
    assert names(world) == ["Host", "Member"]


def test_one_who_knocks_cannot_let_themselves_in(world, host):
    guest = world.join("Near")
    guest.wire.send(messages.encode(messages.Answer(guest.wire.peer, True)))
    world.run(1)
    assert (names(world), host.client.lobby.knocks) == (["Host"], [])


def test_one_who_was_turned_away_cannot_knock_again(world, host):
    guest = world.join("Near", address="a")
    answer(world, host, let_in=False)
    assert guest.client.line.failure == "The host did not let you in."
    assert world.join("Other name", address="a").client.line.failure == "The host did not let you in."


def test_a_knock_that_is_not_answered_ends(world, host):
    guest = world.join()
    world.run(limits.KNOCK_SECONDS + 1)
    assert guest.client.line.failure.startswith("The host did not answer.")


def test_only_so_many_can_knock_at_once(world, host):
    knockers = [world.join() for _ in range(limits.KNOCKS + 1)]
    assert [one.client.line.status for one in knockers[-2:]] == ["knocking", "closed"]


def test_a_removed_player_stays_out_and_another_at_their_address_has_to_knock(world, host):
    guest = world.join("Rude", code=FULL_CODE, address="house")
    host.client.send(messages.Remove(guest.client.member))
    world.run(0.5)
    assert "removed you" in world.join("Rude", code=FULL_CODE, address="house").client.line.failure
    assert world.join("Other name", code=FULL_CODE, address="house").client.line.status == "knocking"
    assert names(world) == ["Host"]


@pytest.mark.parametrize(("code", "listed"), [(FULL_CODE, True), (CODE, False)])
def test_a_new_link_ends_the_old_one_but_not_the_members_connections(world, code, listed):
    host = world.host(code=code, listed=listed)
    member = world.join("Member", code=code)
    host.client.send(messages.Relink())
    world.run(0.5)
    member.wire.cut()
    world.run(2)
    assert "no longer works" in world.join("Old", code=code).client.line.failure
    world.join("New", code=member.client.lobby.code)
    assert names(world) == ["Host", "Member", "New"]


def test_the_announcement_holds_nothing_of_the_links_key(monkeypatch):
    """The room listens on 127.0.0.1, and zeroconf is a mock."""
    zeroconf = MagicMock()
    register = zeroconf.return_value.__enter__.return_value.register_service
    monkeypatch.setattr(discovery, "Zeroconf", zeroconf)
    monkeypatch.setattr(visit, "reach_of", lambda _: "network")
    hosting = visit.Hosting(LiveRules(["modern"], (), inspect(["modern"])), messages.Options(), None, "127.0.0.1", 0)
    guest = visit.Guest("", Handling())
    host = visit.Visit(hosting, guest, lambda: 0, MagicMock())
    try:
        wait_until(lambda: host.advance() or (register.called and host.client.lobby))
        (info,) = register.call_args.args
        assert host.link.code[8:] not in f"{info.name} {info.decoded_properties}"
        near = visit.Visit(discovery.room_in(info).link, guest, lambda: 0, MagicMock())
        wait_until(lambda: near.advance() or near.client.line.status != "connecting")
        assert near.client.line.status == "knocking"
    finally:
        host.close()
