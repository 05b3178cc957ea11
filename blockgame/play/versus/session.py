"""A match in real time: countdowns, rounds, and both players' inputs, recorded as they come."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ...engine.rules.inputs import Button
from ...engine.state import events
from ...engine.versus.match import SEATS, Match, Seat
from ...storage.match_file import MatchReplay
from ..clock import FrameClock
from ..session import CAN_BE_DOWN_AHEAD, COUNTDOWN_SECONDS
from .opponent import Opponent
from .recording import MatchRecording

SeatListener = Callable[[int, events.Event], None]

_LINGER_SECONDS = 1.8
_BOT_SEAT = 1


@dataclass(frozen=True)
class Lineup:
    """Who plays what."""

    seats: tuple[Seat, Seat]
    wins_needed: int
    strength: int | None
    """Of the bot in the right seat; None for two people."""
    pace: Fraction = Fraction(1)


class MatchSession:
    def __init__(self, lineup: Lineup, seed: int, listener: SeatListener) -> None:
        self.match = Match(lineup.seats, seed, lineup.wins_needed)
        self.countdown = COUNTDOWN_SECONDS
        self.finished = False
        self.opponent: Opponent | None = None
        if lineup.strength is not None:
            self.opponent = Opponent(lineup.seats[_BOT_SEAT].rules, lineup.strength, lineup.pace)
        self._listener = listener
        self._recording = MatchRecording(self.match)
        self._down: list[tuple[int, Button]] = []
        self._lingered = 0.0
        self._clock = FrameClock()
        self._listen()

    def advance(self, now: float) -> None:
        if self.match.round.over:
            self._linger(self._clock.seconds_since_last(now))
        elif self.countdown:
            self.countdown = max(0, self.countdown - self._clock.seconds_since_last(now))
            if not self.countdown:
                self._start()
        else:
            for _ in range(self._clock.frames_due(now, float(self.match.round.fps))):
                self._tick()

    def press(self, seat: int, button: Button, now: float) -> None:
        self.release(seat, button, now)  # a second key for the same action acts again
        self._down.append((seat, button))
        self._send(seat, button, True)

    def release(self, seat: int, button: Button, now: float) -> None:
        self.advance(now)
        if (seat, button) in self._down:
            self._down.remove((seat, button))
            self._send(seat, button, False)

    def pause(self) -> None:
        while self._down:
            self._send(*self._down.pop(), False)
        self._clock.stop()
        self.countdown = COUNTDOWN_SECONDS

    def close(self) -> None:
        if self.opponent:
            self.opponent.close()
            self.opponent = None

    def replay(self) -> MatchReplay:
        return self._recording.replay()

    def _tick(self) -> None:
        if self.match.round.over:
            return
        if self.opponent:
            for button, pressed in self.opponent.act(self.match.round.games[_BOT_SEAT]):
                self._recording.add(_BOT_SEAT, button, pressed)
        self._recording.tick()

    def _linger(self, seconds: float) -> None:
        self._lingered += seconds
        if self._lingered < _LINGER_SECONDS:
            return
        if self.match.winner is not None:
            self.finished = True
            self.close()
            return
        self._lingered = 0
        self.countdown = COUNTDOWN_SECONDS
        self.match.next_round()
        self._listen()

    def _start(self) -> None:
        for seat, button in self._down:
            if button in CAN_BE_DOWN_AHEAD:
                self._send(seat, button, True, charged=True)

    def _listen(self) -> None:
        for seat in SEATS:
            self.match.round.games[seat].listener = partial(self._listener, seat)

    def _send(self, seat: int, button: Button, pressed: bool, *, charged: bool = False) -> None:
        if self.countdown or self.match.round.over:
            return
        game = self.match.round.games[seat]
        self._recording.add(seat, button, pressed, charged)
        if pressed:
            game.press(button, charged=charged)
        else:
            game.release(button)
