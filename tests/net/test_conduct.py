"""What a client may do, and what the server does about it: the table in docs/protocol.md."""

import pytest

from blockgame import Button
from blockgame.net import limits
from blockgame.net.messages import Batch, Chunk, Play, Remove, Start
from tests.net.world import JABS, hello, rows_received


@pytest.fixture
def cheat(world):
    """It has the second seat of a round that has run for half a second."""
    host = world.host(JABS)
    stranger = world.stranger().send(hello("Cheat"))
    world.start(host)
    return stranger


def test_a_seat_that_falls_behind_is_played_on_with_no_keys_down(world):
    _, guest, referee = world.duel()
    guest.controls.press(Button.SOFT_DROP, world.now)
    world.run(0.1)
    guest.is_frozen = True
    world.run(limits.BEHIND_SECONDS + 1)
    game = referee.round.games[guest.seat]
    assert referee.round.frame - game.frame <= 1
    assert not game.state.controls.down


def test_an_offer_that_is_left_untaken_is_taken_for_the_seat(world, cheat):
    referee = world.referee
    world.clients[0].drop()
    for _ in range(10 * (limits.BEHIND_SECONDS + 1)):
        cheat.send(Play(referee.begin.round, [Chunk(1, 0, "", referee.round.frame)]))
        world.run(0.1)
    texts = [text for batch in cheat.all_of(Batch) for seat, text in batch.inputs if seat == 1]
    assert [text.partition("<")[2] for text in texts] == ["2:0"]


def test_a_player_who_comes_back_in_time_has_the_seat_at_the_servers_frame(world):
    _, guest, referee = world.duel()
    guest.link.is_down = True
    guest.wire.cut()
    world.run(limits.RETURN_SECONDS - 3)
    guest.link.is_down = False
    world.run(2)
    placed = referee.round.games[guest.seat].placed
    assert abs(guest.game.frame - referee.round.frame) <= 3
    guest.drop()
    world.run(0.5)
    assert referee.round.games[guest.seat].placed == placed + 1


def test_a_player_who_stays_away_is_out_and_their_attacks_stand(world):
    host, guest, _ = world.duel(JABS)
    guest.drop()
    world.run(0.5)
    guest.link.is_down = True
    guest.wire.cut()
    (played,) = world.result_of(host).replay.rounds
    assert list(played.places) == [1, 2]
    assert rows_received(played.seats[0].stream) >= 2
    assert played.frames / 60 == pytest.approx(limits.RETURN_SECONDS + 1, abs=1)


def test_a_wrong_secret_gets_no_seat(world):
    world.duel()
    assert world.stranger().send(hello(secret="0" * 32)).refusals == ["too_late"]


@pytest.mark.parametrize(
    ("chunks", "reason"),
    [
        ([Chunk(1, 0, "", 600)], "ahead"),
        ([Chunk(1, 0, "", 20), Chunk(1, 0, "5+left", 20)], "backwards"),
        ([Chunk(1, 0, "", 20), Chunk(1, 0, "", 10)], "backwards"),
        ([Chunk(1, 0, "5<1:0", 20)], "garbage"),
        ([Chunk(1, 0, "5+fly", 20)], "stream"),
        ([Chunk(1, 0, "5*0", 20)], "stream"),
    ],
)
def test_a_stream_that_no_honest_client_sends_puts_it_out_with_the_reason(world, cheat, chunks, reason):
    referee = world.referee
    cheat.send(Play(referee.begin.round, chunks))
    world.run(0.5)
    assert cheat.refusals == [reason]
    assert referee.end.places == [1, 2]


def test_taking_less_garbage_than_was_offered_puts_a_client_out(world, cheat):
    world.clients[0].drop()
    world.run(0.2)
    assert cheat.send(Play(world.referee.begin.round, [Chunk(1, 0, "30<1:0", 30)])).refusals == ["garbage"]


def test_a_client_cannot_play_anothers_seat(world, cheat):
    referee = world.referee
    assert cheat.send(Play(referee.begin.round, [Chunk(0, 0, "40x", 40)])).refusals == ["unreadable"]
    assert not referee.round.games[0].over


def test_the_longest_present_player_follows_the_host(world):
    host = world.host()
    first, second = world.join("First"), world.join("Second")
    host.client.leave()
    world.run(0.5)
    assert [first.client.is_host, second.client.is_host] == [True, False]


@pytest.mark.parametrize("message", [Start(), Remove(0)])
def test_only_the_host_gives_orders(world, message):
    world.host()
    assert world.stranger().send(hello(), message).refusals == ["not_host"]


def test_a_removed_player_is_told_and_does_not_come_back(world):
    host = world.host()
    guest = world.join()
    host.client.send(Remove(guest.client.member))
    world.run(3)
    assert guest.client.line.failure == "The host has removed you from the room."
    assert [entry.name for entry in host.client.lobby.entries] == ["Host"]
