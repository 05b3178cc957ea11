"""Whole rooms on bad links."""

import random

import pytest

from blockgame import Button
from blockgame.net import messages
from tests.net.world import JABS, STEP, Link, rows_received, verifies

MOVES = [Button.LEFT, Button.RIGHT, Button.CW, Button.HOLD, Button.SOFT_DROP]
STACKS = [JABS + " board.width=20", JABS + " attack.cancel=false", JABS + " board.width=20 timing.fps=50"]


def mash(player, roll, now):
    if player.controls and roll.random() < 0.3:
        button = Button.HARD_DROP if roll.random() < 0.15 else roll.choice(MOVES)
        roll.choice([player.controls.press, player.controls.release])(button, now)


def make_trouble(player, roll):
    """About every five seconds a link is cut or a program freezes, for about two."""
    if player.link.is_down or player.is_frozen:
        if roll.random() < STEP / 2:
            player.link.is_down = player.is_frozen = False
    elif roll.random() < STEP / 10:
        player.link.is_down = True
        player.wire.cut()
    elif roll.random() < STEP / 10:
        player.is_frozen = True


@pytest.mark.parametrize("seed", range(12))
def test_everyone_ends_with_the_servers_result_and_no_garbage_is_lost_or_doubled(world, seed):
    roll = random.Random(seed)
    world.roll = roll

    def link():
        return Link(roll.choice([0, 0.03, 0.15, 0.4]), roll.choice([0, 0.05, 0.3]))

    host = world.host(STACKS[seed % len(STACKS)], link=link())
    everyone = [host, *(world.join(link=link()) for _ in range(roll.randint(1, 4)))]
    everyone.append(world.join(link=link(), watch=True))
    referee = world.start(host)
    while not referee.end:
        for player in everyone:
            make_trouble(player, roll)
            if not player.is_frozen:
                mash(player, roll, world.now)
        world.step()
    for player in everyone:
        player.link.is_down = player.is_frozen = False

    matches = [world.result_of(player) for player in everyone]
    for played in matches:
        assert [game.checksum() for game in played.match.round.games] == referee.end.checksums
        assert played.match.round.places == referee.end.places
        assert played.replay.rounds == matches[0].replay.rounds
    assert verifies(matches[0].replay)
    assert [notice for player in everyone for notice in player.notices if "differed" in notice] == []
    assert [notice for player in everyone for notice in player.notices if "You are out" in notice] == []

    taken = sum(rows_received(seat.stream) for seat in matches[0].replay.rounds[0].seats)
    cancelled = sum(seat.open.cancelled for seat in referee.seats)
    too_late = sum(offer.rows for seat in referee.seats for offer in seat.open.offers)  # their games were over
    assert referee.offered > 0
    assert taken + cancelled + too_late == referee.offered


def test_a_press_shows_at_once_on_a_slow_link(world):
    host, _, referee = world.duel(delay=0.3)
    before = host.game.active.cells
    host.tap(Button.LEFT)
    assert sorted(host.game.active.cells) == sorted((x - 1, y) for x, y in before)
    assert referee.round.games[host.seat].active.cells == before


def test_the_hosts_machine_plays_the_rooms_bots(world):
    host = world.host()
    host.client.send(messages.AddBot(1))
    referee = world.start(host)
    world.run(4)
    assert referee.round.games[1].placed >= 2


def test_a_match_goes_on_until_someone_has_the_wins(world):
    host, guest, _ = world.duel(wins=2)
    world.top_out(guest)
    world.run_until(lambda: world.referee and world.referee.begin.index == 1 and world.referee.round.frame > 10)
    world.top_out(guest)
    assert list(world.result_of(host).match.wins) == [2, 0]
    assert [entry.wins for entry in host.client.lobby.entries] == [2, 0]


def test_a_player_is_told_when_the_link_is_poor_lost_and_back(world):
    host = world.host()
    host.link.delay = 0.2
    world.run(3)
    assert host.client.line.status == "poor"
    assert 400 <= host.client.line.ping <= 450
    host.wire.cut()
    world.run(2)
    assert host.notices == ["The connection is lost. Trying to get it back…", "The connection is back."]


def test_when_the_server_dies_each_player_is_told_and_keeps_the_round_so_far(world):
    host, guest, _ = world.duel()
    host.drop()
    world.run(1)
    world.kill_server()
    for player in (host, guest):
        replay = world.result_of(player).replay
        assert player.client.line.failure == "The connection was lost, and the server is no longer running."
        assert [seat.result.pieces for seat in replay.rounds[0].seats] == [1, 0]
        assert verifies(replay)


def test_names_and_chat_stay_text(world):
    host = world.host()
    guest = world.join("\x1b[2J\u202eGuest\n")
    guest.client.send(messages.Chat("\x1b]0;title\x07{name}"))
    world.run(0.5)
    news, said = sorted(host.client.chat, key=lambda said: said.name)
    assert (news.text + said.name + said.text).isprintable()
    assert said.text.endswith("{name}")


def test_two_members_of_one_name_can_be_told_apart(world):
    world.host()
    assert [entry.name for entry in world.join("Host").client.lobby.entries] == ["Host", "Host 2"]


def test_the_next_round_waits_for_a_player_who_is_coming_back(world):
    host, guest, _ = world.duel(wins=2)
    world.top_out(guest)
    world.run(1)
    guest.link.is_down = True
    guest.wire.cut()
    world.run(10)
    guest.link.is_down = False
    world.run_until(lambda: world.referee and world.referee.round.frame > 10)
    world.top_out(guest)
    assert list(world.result_of(guest).match.wins) == [2, 0]
    assert host.notices == []


def test_one_who_comes_back_is_not_sent_a_match_from_before_they_joined(world):
    host, guest, _ = world.duel()
    world.top_out(guest)
    world.result_of(host)
    late = world.join("Late")
    late.wire.cut()
    world.run(2)
    assert late.client.line.is_up
    assert late.client.finished == []


def test_one_who_joins_as_the_last_person_leaves_is_the_host(world):
    world.host().client.leave()
    assert world.join().client.is_host
