"""A match at one machine, in real time: its countdowns, its rounds, and its people and bots."""

from collections.abc import Sequence
from functools import partial
from time import perf_counter

from ...bot.protocol.player import OutsidePlayer
from ...engine.rules.inputs import Handling
from ...engine.seat import SeatGame
from ...engine.versus.match import Match
from ...storage.match_file import MatchReplay
from ..clock import FrameClock
from ..controls import SeatControls
from ..countdown import Countdown
from .lineup import Bot, Lineup, Person
from .playback import SeatListener, listen_to
from .pool import BotPool, PooledPlayer, PoolError
from .recording import MatchRecording

_LINGER_SECONDS = 1.8
_SKIPPING_SLICE_SECONDS = 0.008


class MatchSession:
    """Call `close` when done with it."""

    def __init__(self, lineup: Lineup, seed: int, listener: SeatListener, handlings: Sequence[Handling] = ()) -> None:
        self.match = Match(lineup.seats(handlings), seed, lineup.wins_needed)
        self.countdown = Countdown()
        self.finished = False
        self.failure = ""
        """Why the match cannot go on, if it cannot."""
        self.notices: list[str] = []
        """Why outside bots have lost rounds or seats. The view takes these out as it shows them."""
        self.is_skipping = False
        self.controls = {
            seat: SeatControls(partial(self._in_play, seat), self.advance)
            for seat, entrant in enumerate(lineup.entrants)
            if isinstance(entrant, Person)
        }
        self._bots = {seat: entrant for seat, entrant in enumerate(lineup.entrants) if isinstance(entrant, Bot)}
        self._pool: BotPool | None = None
        self._outside_bots = lineup.outside_bots
        self._runners = lineup.start_outside_bots(self.notices.append)
        self._playing: list[PooledPlayer | OutsidePlayer] = []
        self._listener = listener
        self._recording = MatchRecording(self.match)
        self._lingered = 0.0
        self._clock = FrameClock()
        self._is_closed = False
        try:
            self._begin_round()
        except PoolError as error:
            self.failure = str(error)

    @property
    def people_are_out(self) -> bool:
        return all(self.match.round.players[seat].game.over for seat in self.controls)

    def advance(self, now: float) -> None:
        if self.failure or self._is_closed:
            return
        try:
            self._advance(now)
        except PoolError as error:
            self.failure = str(error)

    def pause(self) -> None:
        for controls in self.controls.values():
            controls.pause()
        for runner in self._runners.values():
            runner.rest()
        self._clock.stop()
        if not self.people_are_out:
            self.countdown.restart()

    def skip_to_the_end(self) -> None:
        """Play the rest of the round as fast as the bots can think."""
        if not self.people_are_out or self.match.round.over:
            return
        self.is_skipping = True
        if self._pool:
            self._pool.speed = None

    def close(self) -> None:
        """A round that is broken off is kept if the people in it have their places."""
        if self._is_closed:
            return
        self._is_closed = True
        if self._pool:
            self._pool.close()
        for runner in self._runners.values():
            runner.close()
        if self.people_are_out and not self.match.round.over:
            self._recording.keep_round()

    def replay(self) -> MatchReplay:
        return self._recording.replay()

    def _advance(self, now: float) -> None:
        if self.match.round.over:
            self._linger(self._clock.seconds_since_last(now))
        elif self.countdown.is_running:
            self._count_down(self._clock.seconds_since_last(now))
        elif self.is_skipping:
            self._clock.stop()
            self._skip_a_slice()
        else:
            for _ in range(self._clock.frames_due(now, float(self.match.round.fps))):
                self._tick()

    def _count_down(self, seconds: float) -> None:
        if self._pool and not self._pool.is_ready:
            return
        if any(runner.is_starting for runner in self._runners.values()):
            return
        self.countdown.run(seconds)
        if not self.countdown.is_running:
            for controls in self.controls.values():
                controls.start()

    def _skip_a_slice(self) -> None:
        until = perf_counter() + _SKIPPING_SLICE_SECONDS
        while perf_counter() < until and not self.match.round.over:
            if any(bot.is_overdue for bot in self._playing):
                return
            self._tick()

    def _tick(self) -> None:
        if self.match.round.over:
            return
        alive = self.match.round.alive
        for bot in self._playing:
            bot.act()
        self.match.tick()
        if self.match.round.alive != alive:
            self._playing = [bot for bot in self._playing if not bot.game.over]
        if self.match.round.over:
            self._recording.keep_round()

    def _linger(self, seconds: float) -> None:
        self._lingered += seconds
        if self._lingered < _LINGER_SECONDS:
            return
        if self.match.winners:
            self.finished = True
            self.close()
            return
        self._lingered = 0
        self.countdown.restart()
        self.match.next_round()
        self._begin_round()

    def _begin_round(self) -> None:
        round_ = self.match.round
        listen_to(round_, self._listener)
        self.is_skipping = False
        self._playing = [
            OutsidePlayer(self._runners[seat], round_.players[seat], bot.pps, waits=False)
            for seat, bot in self._outside_bots.items()
        ]
        if self._bots:
            self._pool = self._pool or BotPool(len(self._bots))
            self._pool.speed = 1
            self._playing += self._pool.seat({seat: (round_.players[seat], bot) for seat, bot in self._bots.items()})

    def _in_play(self, seat: int) -> SeatGame | None:
        if self.countdown.is_running or self.match.round.over:
            return None
        return self.match.round.players[seat]
