"""Ordinary duels on a server, beside the costliest rooms that its limits allow. On 127.0.0.1."""

import asyncio
import contextlib
import itertools
import statistics
from collections.abc import Iterator

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import blockgame
from blockgame.bot.paced import BOT_HANDLING
from blockgame.config.problems import Invalid, RulesetError
from blockgame.engine.rules.tables import MAX_SEATS
from blockgame.net import limits, messages, online_rules
from blockgame.net.visit import Guest

from .network import MOST_ATTACK_SECONDS, open_duel, play_duel, recorded_duel, server
from .report import row
from .resident import resident_mb

_DUELS = 20
_OF_EACH_KIND = 4
_STAY_SECONDS = 12
_ROOMS_FOR_MEMORY = 200
_MOST_MB = 20
_LARGE = ['cells.g.mark="g"', "board={width=100, height=24, hidden=40}", "gravity.rows_per_frame=20", "lock.delay=1"]
_PAINT = 'paint={where="random(0, 1) and y < 9", kind="g"}'
_POWERS = "(level + 2)" + "**.9" * 120
_MOST_REPEATS = 60
_numbers = itertools.count()


def _costliest(settings: list[str], repeated: str) -> str:
    """The modern rules with a setting added as often as a server allows, each time with another number for N."""
    texts = []
    with contextlib.suppress(RulesetError, Invalid):
        for count in range(1, _MOST_REPEATS):
            added = [repeated.replace("N", str(number)) for number in range(count)]
            texts.append(online_rules.text_of(blockgame.load("modern", settings=settings + added)))
    return texts[-1]


def _costly_rules() -> list[str]:
    """The costliest to load, to start, to lock a piece in, and to run a frame of."""
    sums = " + ".join(["n % 7 * 3"] * 12)
    return [
        _costliest(["levels.max=255", "gravity.frames_per_row=60"], f'stages.sN.lock.delay="{_POWERS} + N"'),
        _costliest(_LARGE, f'triggers.tN={{on="start", {_PAINT}}}'),
        _costliest(_LARGE, f'triggers.tN={{on="lock", {_PAINT}}}'),
        _costliest([*_LARGE, "timing.fps=240", "counters.n.start=0"], f'triggers.tN={{on="frame", set.n="{sums}"}}'),
    ]


async def _hold_a_room(url: str, rules: str, seconds: float) -> None:
    """Start a room of 99 bots that never send a thing, so that the server has to run all their games. Then leave."""
    number = next(_numbers)
    hello = msgspec.structs.replace(Guest("", BOT_HANDLING).hello(), rules=f"{rules}\n# {number}")  # never cached
    headers = {"X-Forwarded-For": f"costly {number}"}
    link = f"{url}/r/COST{number:04}"
    async with connect(link, proxy=None, compression=None, max_queue=None, additional_headers=headers) as host:
        with contextlib.suppress(ConnectionClosed):
            for message in [hello, *[messages.AddBot(0)] * (MAX_SEATS - 1), messages.Start()]:
                await host.send(messages.encode(message))
            while not isinstance(heard := messages.read_from_server(await host.recv(decode=False)), messages.Begin):
                assert not isinstance(heard, messages.Refusal), heard
            await asyncio.sleep(seconds)
            await host.send(messages.encode(messages.Leave()))


async def _keep_holding(url: str, rules: str) -> None:
    while True:
        await _hold_a_room(url, rules, _STAY_SECONDS)


async def _attacks_beside(url: str, costly: list[str]) -> list[float]:
    recording, text = recorded_duel()
    duels = [await open_duel(url, number, recording, text) for number in range(_DUELS)]
    neighbours = [asyncio.create_task(_keep_holding(url, rules)) for rules in costly * _OF_EACH_KIND]
    await asyncio.gather(*(play_duel(duel, number / 4, is_echo=False) for number, duel in enumerate(duels)))
    assert not any(task.done() for task in neighbours), neighbours
    players = [player for duel in duels for player in duel]
    assert not any(player.has_fallen_behind for player in players)
    return [seconds for player in players for seconds in player.attack_seconds]


async def _growth_after(url: str, pid: int, costly: list[str]) -> float:
    before = resident_mb(pid=pid)
    for _ in range(_ROOMS_FOR_MEMORY // len(costly)):
        await asyncio.gather(*(_hold_a_room(url, rules, 0) for rules in costly))
    await asyncio.sleep(2 * limits.COUNTDOWN_SECONDS)
    return resident_mb(pid=pid) - before


def measure() -> Iterator[str]:
    costly = _costly_rules()
    with server("rooms") as (url, _):
        attacks = asyncio.run(_attacks_beside(url, costly))
    slowest = statistics.quantiles(attacks, n=100)[98]
    yield row(
        f"An attack beside {len(costly) * _OF_EACH_KIND} costly rooms, 99th percentile",
        f"{slowest * 1000:.0f} ms",
        f"median {statistics.median(attacks) * 1000:.0f} ms, of {len(attacks)}",
        "",
        "< 100",
        slowest < MOST_ATTACK_SECONDS,
    )
    with server("rooms") as (url, pid):
        growth = asyncio.run(_growth_after(url, pid, costly))
    what = f"Growth in memory after {_ROOMS_FOR_MEMORY} such rooms"
    yield row(what, f"{growth:.1f} MB", "", "", f"≤ {_MOST_MB}", growth <= _MOST_MB)
