"""Games in real time. The engine has no clock, so a session runs as many frames as the time calls for."""

from collections.abc import Sequence
from functools import partial

from ..engine.game import Game
from ..engine.seat import SeatGame, SeatListener, Seats
from ..engine.state.events import Event
from .clock import FrameClock, tenth_of
from .controls import SeatControls
from .countdown import Countdown


class Session:
    """Runs the seats' games by the clock, after a countdown. `people` are the seats played at this machine."""

    def __init__(self, seats: Seats, people: Sequence[int] = (0,), *, countdown: bool = False) -> None:
        self.countdown = Countdown(running=countdown)
        self.clock = FrameClock()
        self.listener: SeatListener | None = None
        skip = self.skip_countdown if len(seats.players) == 1 else None  # alone, there is nobody to wait for
        self.controls = {
            seat: SeatControls(partial(self._in_play, seat), partial(self._run_to_input, seat), skip) for seat in people
        }
        self.use(seats)

    @property
    def player(self) -> SeatGame:
        """The first seat, which in a single-player game is the only one."""
        return self.seats.players[0]

    @property
    def game(self) -> Game:
        return self.player.game

    def use(self, seats: Seats) -> None:
        """Play these games from now on, such as those of a match's next round."""
        self.seats = seats
        seats.listen(self.on_event)

    def advance(self, now: float) -> None:
        """Run the countdown, or else the frames that are due. `now` is in seconds."""
        if self.countdown.is_running:
            beyond = self.countdown.run(self.clock.seconds_since_last(now))
            if self.countdown.is_running:
                return
            self.clock.start_at(now - beyond)
            self._start()
        for _ in range(self.clock.frames_due(now, float(self.seats.fps))):
            self.tick()

    def tick(self) -> None:
        self.seats.tick()

    def pause(self) -> None:
        """Release every button, and stop the clock until the next `advance`."""
        for controls in self.controls.values():
            controls.release_all()
        self.clock.stop()

    def skip_countdown(self) -> None:
        if self.countdown.is_running:
            self.countdown.skip()
            self._start()

    def on_event(self, seat: int, event: Event) -> None:
        if self.listener:
            self.listener(seat, event)

    def _run_to_input(self, seat: int, now: float) -> int:
        """Run the frames before an input, and return the tenth of its seat's next frame at which it comes."""
        self.advance(now)
        player = self._in_play(seat)
        if player is None:
            return 0
        # A seat with a lower frame rate than the match may be due a frame that the match has not run yet.
        frames = (self.seats.frame + self.clock.part_of_frame) * (player.fps / self.seats.fps)
        player.run_to(int(frames))
        return tenth_of(frames % 1)

    def _start(self) -> None:
        for controls in self.controls.values():
            controls.start()

    def _in_play(self, seat: int) -> SeatGame | None:
        return None if self.countdown.is_running or self.seats.over else self.seats.players[seat]
