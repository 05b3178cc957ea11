"""The same timed keys give the same game, however often the window draws and however slow the link is."""

import random

import pytest

from blockgame import Button
from blockgame.play.countdown import SECONDS
from blockgame.play.results.statistics import seconds_played
from blockgame.play.verify import rerun
from blockgame.play.versus.lineup import Lineup, Person
from blockgame.play.versus.session import MatchSession
from blockgame.storage.stream_text import read_stream, stream_text
from tests.helpers import bundled, new_run
from tests.net.world import STEP, Link, World, verifies

BUTTONS = [Button.LEFT, Button.RIGHT] * 3 + [Button.CW, Button.SOFT_DROP, Button.HOLD, Button.HARD_DROP]
LENGTH = 8


def timed_keys(seed):
    """(seconds from the start, button, pressed). Holds are near DAS, and overlap."""
    roll = random.Random(seed)
    keys = []
    free_at = dict.fromkeys(BUTTONS, 0)
    time = 0.2
    while (time := time + roll.uniform(0.01, 0.2)) < LENGTH - 1:
        button = roll.choice(BUTTONS)
        if free_at[button] < time:
            free_at[button] = time + roll.uniform(0.14, 0.2)
            keys += [(time, button, True), (free_at[button], button, False)]
    return sorted(keys)


def send_due(keys, controls, start, now):
    while keys and start + keys[0][0] <= now:
        time, button, pressed = keys.pop(0)
        (controls.press if pressed else controls.release)(button, start + time)


def play(session, keys, rate):
    for frame in range(int((SECONDS + LENGTH) * rate)):
        now = 50 + frame / rate
        send_due(keys, session.controls[0], 50 + SECONDS, now)
        session.advance(now)
    return session.player.stream


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("stack", ["modern-plus", "modern pentomino", "nes"])
def test_the_rate_of_drawing_changes_nothing(stack, seed):
    runs = [new_run(bundled(stack), seed, countdown=True) for _ in range(4)]
    slowest, *others = (play(run, timed_keys(seed), rate) for run, rate in zip(runs, (30, 47, 60, 144), strict=True))
    assert others == [slowest] * 3
    assert len({entry.tenth for entry in slowest}) == (1 if stack == "nes" else 10)
    assert rerun(runs[0].replay()) == runs[0].replay().result
    assert list(read_stream(stream_text(slowest), 1)) == slowest


def test_a_seat_of_a_match_is_timed_by_its_own_frame_rate():
    slow = bundled("modern timing.fps=50")
    match = MatchSession(Lineup((Person(), Person()), slow, bundled("modern timing.fps=75"), 1), 1)
    assert play(match, timed_keys(1), 60) == play(new_run(slow, match.game.seed, countdown=True), timed_keys(1), 144)


@pytest.mark.parametrize("link", [Link(), Link(0.3), Link(0.15, jitter=0.08)], ids=["quick", "slow", "uneven"])
def test_a_room_plays_the_keys_as_a_game_alone_does(link):
    world = World()
    host = world.host("modern-plus duel")
    guest = world.join(link=link)
    world.start(host)
    world.run_until(lambda: guest.controls and not guest.client.round.countdown.is_running)
    start = guest.client.round._starts_at + 1
    keys = timed_keys(2)
    while keys:
        send_due(keys, guest.controls, start, world.now + STEP)
        world.step()
    world.run(1)
    seat = guest.seat
    guest.client.leave()
    replay = world.result_of(host).replay
    assert verifies(replay)
    late_keys = [(time + 1, *key) for time, *key in timed_keys(2)]
    alone = new_run(replay.seats[seat].rules, replay.new_round(0).games[seat].seed, countdown=True)
    inputs = play(alone, late_keys, 144)
    assert len(inputs) > 50
    assert list(replay.rounds[0].seats[seat].stream[: len(inputs)]) == inputs


def test_a_result_has_the_time_of_its_last_key():
    run = new_run(bundled("modern goal.pieces=1"))
    run.advance(10)
    run.controls[0].press(Button.HARD_DROP, 10.106)
    assert run.game.won
    assert seconds_played(run.game) == pytest.approx(0.105)
