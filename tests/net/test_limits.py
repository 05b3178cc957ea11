"""What a server refuses."""

import itertools

import pytest

from blockgame.config.problems import Invalid
from blockgame.net import limits, messages, online_rules
from blockgame.net.server import turns
from tests.helpers import GAMES, bundled, write
from tests.net.world import DUEL, World, hello, rules_text


def make_room(world, code, address="maker", **fields):
    return world.stranger(code, address).send(hello(rules=rules_text(DUEL), **fields))


@pytest.mark.parametrize("game", GAMES)
def test_every_bundled_game_can_be_played_online(game):
    assert online_rules.rules_from(rules_text(game)).name == bundled(game).name


@pytest.mark.parametrize(
    ("setting", "cause"), [("board.width=60 board.height=60", "2400 cells"), ("timing.fps=500", "above 240")]
)
def test_rules_past_an_online_limit_are_refused_with_that_limit(setting, cause):
    with pytest.raises(Invalid, match=cause):
        online_rules.text_of(bundled(f"modern {setting}"))


@pytest.mark.parametrize("parent", ["modern", "./secret.toml"])
def test_a_rooms_rules_can_extend_nothing(world, parent):
    write("secret.toml", 'extends = "modern"')
    assert world.stranger().send(hello(rules=f'extends = "{parent}"')).refusals == ["rules"]
    assert world.hub.rooms == {}


def test_broken_rules_leave_the_room_with_those_it_had(world):
    host = world.host()
    host.client.send(messages.Rules("[board"))
    world.run(0.5)
    assert host.notices[0].startswith("These rules cannot be played online.")
    assert world.join().client.rules_text == rules_text(DUEL)


def test_a_password_is_needed_to_make_a_room_but_not_to_join_one():
    world = World(password="öffne dich")
    assert make_room(world, "TESTROOM", password="open").refusals == ["password"]
    assert make_room(world, "TESTROOM", password="öffne dich").refusals == []
    assert world.join().client.line.is_up


def test_guessing_at_codes_is_stopped_even_when_a_guess_is_right(world):
    world.host()
    guesses = [world.stranger(f"WRONG{number:03}").send(hello()) for number in range(limits.WRONG_CODES_A_MINUTE)]
    assert guesses[-1].refusals == ["no_room"]
    assert world.stranger().send(hello()).refusals == ["too_many_tries"]
    assert world.stranger(address="elsewhere").send(hello()).refusals == []


def test_one_address_can_make_only_so_many_rooms(world):
    makers = [make_room(world, f"ROOM{number:04}") for number in range(limits.ROOMS_AN_ADDRESS + 1)]
    assert [maker.refusals for maker in makers[-2:]] == [[], ["too_many_from_address"]]


def test_one_address_can_hold_only_so_many_connections(world):
    strangers = [world.stranger() for _ in range(limits.CONNECTIONS_AN_ADDRESS + 1)]
    world.step()
    assert [stranger.refusals for stranger in strangers[-2:]] == [[], ["too_many_from_address"]]


def test_one_who_finds_the_seats_taken_watches_until_the_room_is_full(world):
    world.host(seats=2)
    world.join()
    late = [world.stranger().send(hello()) for _ in range(limits.WATCHERS + 1)]
    assert len(world.room.members.watchers) == limits.WATCHERS
    assert late[-1].refusals == ["room_full"]


def test_a_connection_that_says_nothing_is_closed(world):
    stranger = world.stranger()
    world.run(limits.HELLO_SECONDS + 2)
    assert stranger.refusals == ["no_hello"]


def test_a_flood_ends_its_connection(world):
    host = world.host()
    pings = [messages.Ping(1)] * (limits.MESSAGES_A_SECOND * limits.BURST_SECONDS + 1)
    assert world.stranger().send(hello(), *pings).refusals == ["flood"]
    assert host.client.line.is_up


def test_chat_is_slowed_down(world):
    host = world.host()
    world.stranger().send(hello(), *[messages.Chat("hi")] * 30)
    assert len(host.client.chat) == limits.CHATS_A_SECOND * limits.BURST_SECONDS


def test_a_room_in_which_nothing_happens_is_closed(world, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_ROOM_SECONDS", 5)
    host = world.host()
    world.run(7)
    assert "nothing happened in it" in host.client.line.failure


@pytest.mark.parametrize(("cpu_a_tick", "is_closed"), [(0.05, True), (0.001, False)])
def test_a_room_is_closed_for_its_use_of_the_processor_and_not_for_a_busy_machine(monkeypatch, cpu_a_tick, is_closed):
    monkeypatch.setattr(turns, "perf_counter", itertools.count(step=0.05).__next__)
    world = World(cpu_time=itertools.count(step=cpu_a_tick).__next__)
    host = world.host()
    world.run(2)
    assert ("more than its share" in host.client.line.failure) == is_closed


def test_a_fault_in_one_room_closes_that_room_alone(world):
    host = world.host()
    other = world.join(code="OTHERROOM", rules=rules_text(DUEL))
    world.room.tick = lambda now: 1 / 0
    world.run(0.5)
    assert "an error in the server" in host.client.line.failure
    assert other.client.line.is_up


def test_a_server_that_shuts_down_lets_the_round_finish_and_takes_no_new_room(world):
    host, guest, _ = world.duel(wins=2)
    world.hub.drain()
    assert make_room(world, "OTHERROOM").refusals == ["closed"]
    world.top_out(guest)
    assert list(world.result_of(host).match.wins) == [1, 0]
    assert host.notices == ["The server is shutting down. A round under way can be finished."]
    assert host.client.line.failure == "The server has shut down."
