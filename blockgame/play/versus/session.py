"""A match at one machine, in real time: its rounds, and the bots that play against its people."""

from collections.abc import Sequence
from time import perf_counter

from ...bot.protocol.player import OutsidePlayer
from ...engine.rules.inputs import Handling
from ...storage.replay import Replay
from ..session import Session
from ..workers import PoolError
from .lineup import Bot, Lineup, Person
from .pool import BotPool, PooledPlayer
from .round_stats import MatchWithStats

_LINGER_SECONDS = 1.8
_SKIPPING_SLICE_SECONDS = 0.008


class MatchSession(Session):
    """Runs a local match in real time, round after round, with its bots. Call `close` when done."""

    def __init__(self, lineup: Lineup, seed: int, handlings: Sequence[Handling] = ()) -> None:
        self.match = MatchWithStats(lineup.seats(handlings), seed, lineup.wins_needed)
        people = [seat for seat, entrant in enumerate(lineup.entrants) if isinstance(entrant, Person)]
        super().__init__(self.match.round, people, countdown=True)
        self.replay = Replay.of_match(self.match)
        """The replay of the rounds that are over."""
        self.finished = False
        self.failure = ""
        """Why the match cannot go on; empty while all is well."""
        self.notices: list[str] = []
        """Messages that say why an outside bot lost a round or its seat. The view removes each as it shows it."""
        self.is_skipping = False
        self._bots = {seat: entrant for seat, entrant in enumerate(lineup.entrants) if isinstance(entrant, Bot)}
        self._pool: BotPool | None = None
        self._outside_bots = lineup.outside_bots
        self._runners = lineup.start_outside_bots(self.notices.append)
        self._playing: list[PooledPlayer | OutsidePlayer] = []
        self._lingered = 0.0
        self._is_closed = False
        try:
            self._seat_bots()
        except PoolError as error:
            self.failure = str(error)

    @property
    def people_are_out(self) -> bool:
        return all(self.seats.players[seat].game.over for seat in self.controls)

    def advance(self, now: float) -> None:
        if self.failure or self._is_closed:
            return
        try:
            if self.seats.over:
                self._linger(self.clock.seconds_since_last(now))
            elif self.countdown.is_running and self._bots_are_starting():
                self.clock.stop()
            elif self.is_skipping:
                self.clock.stop()
                self._skip_a_slice()
            else:
                super().advance(now)
        except PoolError as error:
            self.failure = str(error)

    def tick(self) -> None:
        round_ = self.match.round
        if round_.over:
            return
        alive = round_.alive
        for bot in self._playing:
            bot.act()
        self.match.tick()
        if round_.alive != alive:
            self._playing = [bot for bot in self._playing if not bot.game.over]
        if round_.over:
            self.replay = self.replay.with_round(round_)

    def pause(self) -> None:
        super().pause()
        for runner in self._runners.values():
            runner.rest()
        if not self.people_are_out:
            self.countdown.restart()

    def skip_to_the_end(self) -> None:
        """Play the rest of the round as fast as the bots can think."""
        if not self.people_are_out or self.seats.over:
            return
        self.is_skipping = True
        if self._pool:
            self._pool.speed = None

    def so_far(self) -> Replay:
        """The replay, with as much of the present round as has been played."""
        seats = self.seats
        return self.replay if seats.over else self.replay.with_round_under_way(seats.frame, seats.players)

    def close(self) -> None:
        """Stop the bots. A round that is under way is kept in the replay."""
        if self._is_closed:
            return
        self._is_closed = True
        if self._pool:
            self._pool.close()
        for runner in self._runners.values():
            runner.close()
        if self.match.has_round_under_way:
            self.replay = self.replay.with_round(self.match.round)

    def _bots_are_starting(self) -> bool:
        is_pool_starting = self._pool is not None and not self._pool.is_ready
        return is_pool_starting or any(runner.is_starting for runner in self._runners.values())

    def _skip_a_slice(self) -> None:
        until = perf_counter() + _SKIPPING_SLICE_SECONDS
        while perf_counter() < until and not self.seats.over and not any(bot.is_overdue for bot in self._playing):
            self.tick()

    def _linger(self, seconds: float) -> None:
        self._lingered += seconds
        if self._lingered < _LINGER_SECONDS:
            return
        if self.match.winners:
            self.finished = True
            self.close()
            return
        self._lingered = 0
        self.is_skipping = False
        self.countdown.restart()
        self.match.next_round()
        self.use(self.match.round)
        self._seat_bots()

    def _seat_bots(self) -> None:
        players = self.seats.players
        self._playing = [
            OutsidePlayer(self._runners[seat], players[seat], bot.pps, waits=False)
            for seat, bot in self._outside_bots.items()
        ]
        if self._bots:
            self._pool = self._pool or BotPool(len(self._bots))
            self._pool.speed = 1
            self._playing += self._pool.seat({seat: (players[seat], bot) for seat, bot in self._bots.items()})
