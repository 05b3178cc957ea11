"""One room, or one sender of slow rules, cannot stall the others. The clock here is made up."""

import asyncio
import gc
import time
import weakref

import pytest

from blockgame.engine.seat import SeatGame
from blockgame.net import limits, messages, online_rules
from blockgame.net.allowance import Allowance
from blockgame.net.edge.loading import Loader
from blockgame.net.server import turns
from tests.net.world import DUEL, JABS, hello, rules_text

SLOW_STEP = 0.04


@pytest.fixture
def clock(world, monkeypatch):
    """On the server, each frame of a game on a board 11 wide takes `SLOW_STEP`, and nothing else takes any time."""
    spent = [0.0]
    run_to = SeatGame.run_to

    def slowly(player, frame):
        referees = [open_.room.series.referee for open_ in world.hub.rooms.values()]
        is_servers = any(player in referee.round.players for referee in referees if referee)
        spent[0] += SLOW_STEP * (is_servers and player.game.rules.board.width == 11)
        run_to(player, frame)

    monkeypatch.setattr(SeatGame, "run_to", slowly)
    monkeypatch.setattr(turns, "perf_counter", lambda: spent[0])
    monkeypatch.setattr(turns, "thread_time", lambda: spent[0])
    return spent


def test_costly_rooms_take_turns_and_leave_half_of_the_time(world, clock):
    costly = []
    for code in ("COSTLY01", "COSTLY02", "COSTLY03"):
        costly.append(world.host(DUEL + " board.width=11", code=code))
        world.join(code=code)
        costly[-1].client.send(messages.Start())
    host, guest, _ = world.duel(JABS)
    began, before = world.now, clock[0]
    for _ in range(300):
        spent = clock[0]
        world.step()
        assert clock[0] - spent <= SLOW_STEP * 1.01
    assert 0.3 < (clock[0] - before) / (world.now - began) <= 0.5
    frames = [sum(game.frame for game in world.hub.rooms[f"COSTLY0{n}"].room.series.referee.round.games) for n in "123"]
    assert max(frames) - min(frames) <= 2
    host.drop()
    world.run(0.1)
    assert guest.game.state.garbage_queue.attacks
    world.run(limits.LAG_SECONDS)
    assert all("more than its share" in one.client.line.failure for one in costly)


def test_waiting_for_rules_to_load_is_no_silence(world):
    maker = world.stranger()
    greeting = world.hub.read(maker.wire.peer, messages.encode(hello(rules=rules_text(DUEL))), world.now)
    world.run(limits.SILENCE_SECONDS + 5)
    assert len(maker.all_of(messages.Wait)) >= limits.SILENCE_SECONDS
    world.hub.receive(maker.wire.peer, greeting, world.now)
    world.run(2)
    assert (maker.refusals, len(maker.all_of(messages.Welcome))) == ([], 1)


def test_a_sender_of_many_rules_waits_for_the_others(monkeypatch):
    loaded = []
    monkeypatch.setattr(online_rules, "rules_from", loaded.append)

    async def send_all():
        loader = Loader()
        greedy, modest = (Allowance(0, limits.LOADING_BURST_SECONDS, time.monotonic()) for _ in range(2))
        requests = [*[("greedy", greedy, True)] * 3, ("gone", greedy, False), ("modest", modest, True)]
        await asyncio.gather(
            *(loader.load(text, own, lambda is_wanted=wanted: is_wanted) for text, own, wanted in requests)
        )
        loader.close()

    asyncio.run(send_all())
    assert loaded == ["greedy", "modest", "greedy", "greedy"]


def test_idle_players_send_and_get_few_messages(world):
    host, _, _ = world.duel()
    counts = {"send": 0, "deliver": 0}
    for name in counts:

        def count(data, name=name, passed_on=getattr(host.wire, name)):  # noqa: B008
            counts[name] += 1
            passed_on(data)

        setattr(host.wire, name, count)
    world.run(4)
    assert counts["send"] <= 4 * 5
    assert counts["deliver"] <= 4 * 9


def test_a_closed_room_and_its_rules_are_freed_without_the_garbage_collector(world):
    text = rules_text(DUEL) + "\n# no other test has these"
    host = world.stranger().send(hello(rules=text), messages.AddBot(0), messages.Start())
    world.run(1)
    referee, rules = weakref.ref(world.referee), weakref.ref(online_rules.rules_from(text))
    gc.disable()
    try:
        host.send(messages.Leave())
        world.run(2)
        assert (referee(), rules()) == (None, None)
    finally:
        gc.enable()
