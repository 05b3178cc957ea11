"""Sixteen things that have gone wrong in other online games of this kind."""

import msgspec
import pytest

from blockgame import Button
from blockgame.engine.rules import editions
from blockgame.engine.seat import STALL_SECONDS
from blockgame.engine.stream import Input, Receive
from blockgame.net import limits, messages
from blockgame.play.playback import Playback
from tests.net.world import DUEL, JABS, hello, rows_received, rules_text, verifies


def test_attacks_that_cross_in_flight_cancel(world):
    host, guest, referee = world.duel(JABS, delay=0.2)
    host.drop()
    guest.drop()
    world.run(2)
    assert referee.offered == 2
    assert [rows_received(player.client.round.streams[player.seat].entries) for player in (host, guest)] == [0, 0]


def test_a_replay_has_garbage_at_the_frame_at_which_it_was_received(world):
    host, guest, _ = world.duel(JABS, delay=0.2)
    host.drop()
    world.run_until(lambda: guest.game.state.garbage_queue.attacks)
    received_at = guest.game.frame
    world.top_out(guest)
    sender, target = world.result_of(host).replay.rounds[0].seats
    sent = next(entry for entry in sender.stream if isinstance(entry, Input))
    received = next(entry for entry in target.stream if isinstance(entry, Receive))
    assert received.frame == pytest.approx(received_at, abs=1)
    assert received.frame > sent.frame


def test_a_game_that_has_drifted_is_put_right_and_both_versions_are_kept(world):
    _, guest, referee = world.duel()
    guest.game.press(Button.HARD_DROP)  # behind the stream's back
    world.run(2)
    assert guest.game.placed == referee.round.games[guest.seat].placed == 0
    assert [desync.seat for desync in guest.client.desyncs] == [guest.seat]
    assert "differed from the server's" in guest.notices[0]


def test_a_drifted_copy_of_another_board_ends_nothing(world):
    host, guest, referee = world.duel()
    host.client.round.round.games[guest.seat].forfeit()
    world.run(2)
    assert referee.end is None
    assert not host.client.round.is_settled


def test_garbage_whose_offer_is_lost_is_offered_again(world):
    host, guest, _ = world.duel(JABS, delay=0.2)
    host.drop()
    world.run_until(lambda: world.referee.offered)
    guest.wire.cut()
    world.run(3)
    assert rows_received(host.client.round.streams[guest.seat].entries) == 2


def test_freezing_ones_game_does_not_keep_garbage_out(world):
    host, guest, referee = world.duel(JABS)
    guest.is_frozen = True
    host.drop()
    world.run(limits.BEHIND_SECONDS + STALL_SECONDS + 2)
    assert sum(bool(row) for row in referee.round.games[guest.seat].board.masks) == 2


def test_a_match_goes_on_after_a_player_has_come_back(world):
    host, guest, _ = world.duel(wins=2)
    guest.wire.cut()
    world.run(2)
    world.top_out(host)
    world.run_until(lambda: world.referee and world.referee.begin.index == 1 and world.referee.round.frame > 10)
    world.top_out(host)
    assert list(world.result_of(guest).match.wins) == [0, 2]


def test_leaving_before_the_first_frame_gives_a_replay_that_plays(world):
    host, guest = world.host(), world.join()
    host.client.send(messages.Start())
    world.run(1)
    guest.client.leave()
    replay = world.result_of(host).replay
    assert guest.client.finished == []
    assert list(replay.rounds[0].places) == [1, 2]
    assert verifies(replay)
    assert Playback(replay).round_index == 0


def test_turning_watcher_as_the_host_starts_makes_one_a_player_or_a_watcher_but_not_both(world):
    host, guest, third = world.host(wins=2), world.join(), world.join("Third")
    host.client.send(messages.Start())
    world.run_until(lambda: world.referee)
    third.client.send(messages.Watch(True))
    world.run(4)
    assert third.seat == 2
    world.top_out(guest, third)
    world.run_until(lambda: world.referee and world.referee.begin.round == 2 and world.referee.round.frame > 10)
    assert [seated.name for seated in world.referee.begin.seats] == ["Host", "Guest"]
    assert third.seat is None


def test_a_player_and_not_a_watcher_inherits_the_room(world):
    host, watcher, guest = world.host(), world.join(watch=True), world.join()
    host.client.leave()
    world.run(0.5)
    assert [watcher.client.is_host, guest.client.is_host] == [False, True]


def test_rules_that_change_during_a_round_count_from_the_next(world):
    host, guest, _ = world.duel(wins=2)
    host.client.send(messages.Rules(rules_text(DUEL + " board.width=12")))
    world.run(0.5)
    assert guest.game.rules.board.width == 10
    world.top_out(guest)
    world.run_until(lambda: world.referee and world.referee.begin.round == 2 and world.referee.round.frame > 10)
    assert guest.game.rules.board.width == 12


def test_a_watcher_who_has_left_can_do_nothing_to_the_room(world):
    host, _, referee = world.duel()
    watcher = world.stranger().send(hello("Watcher", watch=True))
    (welcome,) = watcher.all_of(messages.Welcome)
    watcher.send(messages.Leave(), messages.Chat("still here"))
    world.run(2)
    assert [entry.name for entry in host.client.lobby.entries] == ["Host", "Guest"]
    assert [said for said in host.client.chat if said.name] == []
    assert world.stranger().send(hello(secret=welcome.secret)).refusals == ["too_late"]
    assert world.stranger().send(hello(rules=rules_text(DUEL))).refusals == ["code_taken"]
    assert world.referee is referee


@pytest.mark.parametrize(
    ("versions", "advice"),
    [
        ({"edition": editions.CURRENT - 1}, "Upgrade yours."),
        ({"edition": editions.CURRENT + 1}, "Its owner has to upgrade it."),
        ({"protocol": messages.PROTOCOL + 1}, "Its owner has to upgrade it."),
    ],
)
def test_a_client_of_another_version_is_told_which_side_to_upgrade(world, versions, advice):
    world.host()
    assert world.join(**versions).client.line.failure.endswith(advice)


def test_a_round_under_other_rules_than_were_sent_is_refused(world):
    host, guest, referee = world.duel()
    guest.wire.deliver(messages.encode(msgspec.structs.replace(referee.begin, match=9, rules="0" * 16)))
    world.run(0.1)
    assert guest.client.line.failure.endswith("a round is under rules that were not sent")
    assert host.client.line.is_up


def test_losing_in_the_same_frame_is_a_draw_and_the_room_goes_on(world):
    host, guest, referee = world.duel()
    world.top_out(host, guest)
    world.run_until(lambda: world.referee not in (referee, None))
    assert referee.end.places[0] == referee.end.places[1]


def test_joining_twice_gives_one_seat(world):
    host = world.host()
    first = world.stranger().send(hello("Guest"))
    world.stranger().send(hello("Guest", secret=first.all_of(messages.Welcome)[0].secret))
    world.run(0.5)
    assert first.refusals == ["replaced"]
    assert [entry.name for entry in host.client.lobby.entries] == ["Host", "Guest"]


def test_mashing_every_key_in_every_frame_is_no_flood(world):
    _, guest, referee = world.duel()
    for _ in range(60 * (limits.BURST_SECONDS + 2)):
        for button in (Button.LEFT, Button.RIGHT, Button.CW, Button.CCW):
            guest.tap(button)
        world.step()
    assert guest.notices == []
    assert not referee.round.games[guest.seat].over


def test_inputs_that_were_held_up_and_come_all_at_once_are_accepted(world):
    _, guest, referee = world.duel()
    guest.link.delay = limits.BEHIND_SECONDS - 0.5
    for _ in range(4):
        guest.drop()
        world.run(0.5)
        guest.link.delay = 0
    world.run(2)
    assert guest.notices == []
    assert referee.round.games[guest.seat].placed == 4


def test_a_watcher_who_comes_late_gets_the_whole_replay(world):
    host, guest, _ = world.duel(JABS, wins=2)
    world.top_out(guest)
    world.run_until(lambda: world.referee and world.referee.begin.index == 1 and world.referee.round.frame > 60)
    watcher = world.join(watch=True)
    world.top_out(guest)
    assert len(world.result_of(watcher).replay.rounds) == 2
    assert world.result_of(watcher).replay.rounds == world.result_of(host).replay.rounds
