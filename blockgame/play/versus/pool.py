"""Bots that think in a small pool of processes, in turns, so that no frame of the window waits for one.

A worker follows each of its bots' games from the game's stream. It answers with a plan that starts some frames
ahead. A bot whose plan comes too late has lost that time, and asks again.
"""

import pickle
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from time import monotonic

from ...bot.paced import PlanFollower
from ...bot.planner import Plan
from ...engine.seat import SeatGame
from ..workers import Workers, as_pool_error, spare_cores
from . import pool_worker
from .lineup import Bot
from .pool_worker import Question

_MOST_WORKERS = 4
_LEAST_LEAD_SECONDS = 0.04
_MOST_LEAD_SECONDS = 2
_LEAD_KEPT = 0.8
"""The lead is how far ahead a plan starts. After a plan that arrives in time, it is multiplied by this."""
_LEAD_WHEN_UNTIMED = 0.1


class BotPool:
    """The worker processes in which bots think. Call `close` when done; they also exit if this process dies."""

    def __init__(self, bots: int) -> None:
        self.speed: float | None = 1
        """How many times faster than the clock the games run. With None, they wait for every plan."""
        self._joining: list[Future[None]] = []
        with as_pool_error():
            self._processes = Workers()
            # One process to an executor, because a bot must always ask the worker that follows its game.
            self._workers = [self._processes.executor(1) for _ in range(min(bots, spare_cores(), _MOST_WORKERS))]

    @property
    def is_ready(self) -> bool:
        """Whether the workers have started, and have the games that were last seated."""
        if not all(future.done() for future in self._joining):
            return False
        with as_pool_error():
            while self._joining:
                self._joining.pop().result()
        return True

    def seat(self, bots: Mapping[int, tuple[SeatGame, Bot]]) -> list["PooledPlayer"]:
        """Give each bot's new game to a worker, and return the players. This replaces any bots seated before."""
        players = []
        for index, worker in enumerate(self._workers):
            numbers = list(bots)[index :: len(self._workers)]
            # The executor would pickle the games on its own thread, while this one may be adding to the rules' caches.
            pickled = pickle.dumps({number: bots[number] for number in numbers})
            with as_pool_error():
                self._joining.append(worker.submit(pool_worker.seat, pickled))
            players += [PooledPlayer(self, worker, number, bots[number][0]) for number in numbers]
        return players

    def close(self) -> None:
        self._processes.close()


class PooledPlayer(PlanFollower):
    """A bot whose plans come from a worker process. Its `act` raises PoolError if the worker has died."""

    def __init__(self, pool: BotPool, worker: ProcessPoolExecutor, number: int, player: SeatGame) -> None:
        super().__init__(player.game, player.send)
        self._pool = pool
        self._worker = worker
        self._number = number
        self._player = player
        self._entries_sent = len(player.stream)
        self._lead_seconds = _LEAST_LEAD_SECONDS
        self._answer: Future[Plan] | None = None
        self._start_frame = 0

    @property
    def is_overdue(self) -> bool:
        """Whether a plan that should start in this frame has not come."""
        if self._answer is None or self.game.over:
            return False
        return self.game.frame >= self._start_frame and not self._answer.done()

    def next_plan(self) -> Plan:
        with as_pool_error():
            if self._answer is None:
                self._answer = self._worker.submit(pool_worker.plan, self._question())
            if not self._answer.done():
                return deque()
            plan = self._answer.result()
        self._answer = None
        if self.fits(plan):
            self._lead_seconds = max(_LEAST_LEAD_SECONDS, self._lead_seconds * _LEAD_KEPT)
            return plan
        if plan:
            self._lead_seconds = min(_MOST_LEAD_SECONDS, self._lead_seconds * 2)
        return deque()

    def _question(self) -> Question:
        player = self._player
        entries = player.stream[self._entries_sent :]
        self._entries_sent = len(player.stream)
        speed = self._pool.speed
        lead_seconds = _LEAD_WHEN_UNTIMED if speed is None else self._lead_seconds
        self._start_frame = self.game.frame + round(lead_seconds * player.fps)
        frames_a_second = float(player.fps) * (speed or 0)
        return Question(self._number, entries, self.game.frame, self._start_frame, monotonic(), frames_a_second)
