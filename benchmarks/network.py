"""One server process under a load of recorded duels, on 127.0.0.1."""

import asyncio
import contextlib
import statistics
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect

import blockgame
from blockgame.bot.paced import BOT_HANDLING
from blockgame.engine.rules.tables import MAX_SEATS
from blockgame.net import limits, messages, online_rules
from blockgame.net.visit import Guest

from .report import row
from .resident import cpu_seconds, resident_mb
from .room_recording import Recording, Sending, record

_PLAYER_COUNTS = (200, 400, 500, 600, 800)
_TARGET = 400
MOST_ATTACK_SECONDS = 0.1
_SECONDS = 25
_WARM_UP_SECONDS = 5
"""The rooms start at different moments within this time, so that they do not all attack at once."""


class Load(NamedTuple):
    cores: float
    megabytes: float
    """Beyond the server's size when it was empty."""
    attack_seconds: list[float]
    kept_up: bool


class Player:
    """It sends one seat's recording on time, but never takes garbage before that has been offered."""

    def __init__(self, connection: ClientConnection, sendings: list[Sending]) -> None:
        self.connection = connection
        self.attacked_at: deque[float] = deque()
        self.attack_seconds: list[float] = []
        self.has_fallen_behind = False
        self._sendings = sendings

    async def send(self, starts_at: float, *, waits_for_offers: bool) -> None:
        for sending in self._sendings:
            await asyncio.sleep(starts_at + sending.at - monotonic())
            if waits_for_offers and not await self._is_offered(sending.offers_taken):
                self.has_fallen_behind = True
                return
            self.attacked_at += [monotonic()] * sending.offers_caused
            await self.connection.send(sending.data)

    async def _is_offered(self, count: int) -> bool:
        until = monotonic() + limits.BEHIND_SECONDS
        while len(self.attack_seconds) < count and monotonic() < until:
            await asyncio.sleep(limits.TICK_SECONDS)
        return len(self.attack_seconds) >= count

    async def read(self, opponent: "Player") -> None:
        while True:
            data = await self.connection.recv(decode=False)
            if data.startswith(b'{"type":"offer"'):
                self.attack_seconds.append(monotonic() - opponent.attacked_at.popleft())
            elif data.endswith(b'"why":"behind"}'):
                self.has_fallen_behind = True
                return
            elif data.startswith((b'{"type":"correct"', b'{"type":"refusal"')):
                raise SystemExit(f"the server did not follow the recording: {data!r}")


async def open_duel(url: str, number: int, recording: Recording, rules_text: str) -> list[Player]:
    players = []
    hello = Guest("", BOT_HANDLING).hello()
    for sendings, rules in zip(recording.sendings, [rules_text, ""], strict=True):
        headers = {"X-Forwarded-For": f"duel {number}"}
        link = f"{url}/r/ROOM{number:04}"
        connection = await connect(link, proxy=None, compression=None, ping_interval=None, additional_headers=headers)
        await connection.send(messages.encode(msgspec.structs.replace(hello, rules=rules)))
        while (await connection.recv(decode=False)).startswith(b'{"type":"wait"'):
            pass
        players.append(Player(connection, sendings))
    return players


async def play_duel(players: list[Player], delay: float, *, is_echo: bool) -> None:
    host, guest = players
    readers = [asyncio.create_task(host.read(guest)), asyncio.create_task(guest.read(host))]
    await asyncio.sleep(delay)
    await host.connection.send(messages.encode(messages.Start()))
    starts_at = monotonic() + limits.COUNTDOWN_SECONDS
    await asyncio.gather(*(player.send(starts_at, waits_for_offers=not is_echo) for player in players))
    for reader in readers:
        reader.cancel()
    for player in players:
        player.connection.transport.abort()


async def _load(url: str, pid: int, count: int, recording: Recording, rules_text: str, *, is_echo: bool) -> Load:
    empty = resident_mb(pid=pid)
    duels = [await open_duel(url, number, recording, rules_text) for number in range(count // 2)]
    delays = [_WARM_UP_SECONDS * number / len(duels) for number in range(len(duels))]
    playing = asyncio.gather(*(play_duel(*each, is_echo=is_echo) for each in zip(duels, delays, strict=True)))
    await asyncio.sleep(limits.COUNTDOWN_SECONDS + _WARM_UP_SECONDS)
    began = monotonic()
    spent = cpu_seconds(pid)
    await asyncio.sleep(_SECONDS - _WARM_UP_SECONDS)
    cores = (cpu_seconds(pid) - spent) / (monotonic() - began)
    megabytes = resident_mb(pid=pid) - empty
    await playing
    players = [player for duel in duels for player in duel]
    attack_seconds = [seconds for player in players for seconds in player.attack_seconds]
    return Load(cores, megabytes, attack_seconds, kept_up=not any(player.has_fallen_behind for player in players))


def _slowest(load: Load) -> float:
    """The 99th percentile of an attack's way through the server."""
    return statistics.quantiles(load.attack_seconds, n=100)[98]


@contextlib.contextmanager
def server(kind: str) -> Iterator[tuple[str, int]]:
    command = [sys.executable, "-m", "benchmarks.servers", kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().split()[-1], process.pid
        finally:
            process.kill()


def recorded_duel() -> tuple[Recording, str]:
    """A duel, and the text of its rules."""
    # Which attacks cross depends on the timing, and so no recording could be right about what they cancel.
    rules = blockgame.load("modern", "duel", settings=["attack.cancel=false"])
    return record(rules, 2, _SECONDS), online_rules.text_of(rules)


def measure() -> Iterator[str]:
    recording, text = recorded_duel()

    def under_load(kind: str, count: int) -> Load:
        with server(kind) as (url, pid):
            return asyncio.run(_load(url, pid, count, recording, text, is_echo=kind == "echo"))

    carried: dict[int, Load] = {}
    for count in _PLAYER_COUNTS:
        load = under_load("rooms", count)
        if not load.kept_up or _slowest(load) >= MOST_ATTACK_SECONDS:
            break
        carried[count] = load
    if not carried:
        raise SystemExit(f"this machine does not carry {_PLAYER_COUNTS[0]} players")
    most = max(carried)
    full = carried[most]
    beside = f"99th percentile: {_slowest(full) * 1000:.0f} ms, of {len(full.attack_seconds)} attacks"
    yield row("Players in duels on one server", str(most), beside, "", f"≥ {_TARGET}", most >= _TARGET)
    echo = under_load("echo", most)
    ratio = full.cores / echo.cores
    yield row(
        "Its CPU", f"{full.cores:.2f} cores", f"a bare echo: {echo.cores:.2f}", f"{ratio:.2f}×", "≤ 3×", ratio <= 3
    )
    tenth = under_load("rooms", most // 10)
    yield _growth_row("Its CPU, beside a tenth of the players", full.cores, tenth.cores, "cores")
    yield _growth_row("Its growth in memory, likewise", full.megabytes, tenth.megabytes, "MB")
    rate = record(blockgame.load("modern", "royale"), MAX_SEATS, _SECONDS).bytes_to_everyone / _SECONDS / 1000
    yield row(f"To each player in a room of {MAX_SEATS}", f"{rate:.1f} kB a second", "", "", "< 50", rate < 50)


def _growth_row(what: str, full: float, tenth: float, unit: str) -> str:
    return row(what, f"{full:.2f} {unit}", f"{tenth:.2f}", f"{full / tenth:.1f}×", "≤ 10×", full <= 10 * tenth)
