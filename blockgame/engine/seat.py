"""One seat of a match. Its game is a function of its rules, seed, handling and stream, and needs no other seat."""

import copy
from fractions import Fraction
from typing import NamedTuple

from .game import Game
from .rules import editions
from .rules.button_event import ButtonEvent
from .rules.inputs import Handling
from .rules.rules import Rules
from .rules.tables import Targeting
from .stream import Aim, Cursor, Forfeit, Input, Receive, SeatEntry

STALL_SECONDS = 8
"""Ready garbage waits this long for a lock. Then it enters anyway, or a player could keep it out for ever."""


class Seat(NamedTuple):
    """Who sits at one board, and by which rules they play."""

    rules: Rules
    handling: Handling = Handling()
    name: str = ""

    def new_game(self, seed: int, edition: int = editions.CURRENT) -> "SeatGame":
        return SeatGame(Game(self.rules, seed, handling=self.handling, edition=edition, in_match=True))


class SeatGame:
    """One seat's game in one round, with the stream of all that went into it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.fps = game.rules.timing.fps
        self.stream: list[SeatEntry] = []
        self.aim: Targeting | int = game.rules.versus.target
        self.end_time: Fraction | None = None
        """When the game ended, in seconds of game time."""
        may_stall = game.state.garbage_queue.outbox is None or game.state.edition < editions.THIRD
        self._stall_frames = None if may_stall else game.rules.frames_in(STALL_SECONDS)
        self._forced_at = 0
        self._note_end(0)

    def copy(self) -> "SeatGame":
        other = copy.copy(self)
        other.game = self.game.copy()
        other.stream = self.stream.copy()
        return other

    def send(self, event: ButtonEvent) -> None:
        """Press or release a button now."""
        self.apply(Input(self.game.frame, *event))

    def release_all(self) -> None:
        controls = self.game.state.controls
        for button in controls.down.copy() if controls else ():
            self.send(ButtonEvent(button, pressed=False))

    def apply(self, entry: SeatEntry) -> None:
        """Act on an entry of this frame, and add it to the stream. A game that is over takes no more."""
        game = self.game
        if game.over:
            return
        self.stream.append(entry)
        match entry:
            case Input():
                game.send(entry.event)
            case Receive():
                game.receive(entry.rows, entry.sender)
            case Aim():
                self.aim = entry.target
            case Forfeit():
                game.forfeit()
        self._note_end(game.frame + 1)  # an input belongs to the frame that is about to run

    def run_to(self, frame: int) -> None:
        """Run frames, with the keys as they are, until this one or the end."""
        game = self.game
        state = game.state
        while state.frame < frame and not state.ending:
            game.tick()
            if state.garbage_queue.attacks:
                self._force_stalled_garbage()
            if state.ending:
                self._note_end(state.frame)

    def play_to(self, frame: int, cursor: Cursor[SeatEntry]) -> None:
        """Run to a frame, and apply a recorded stream on the way."""
        for entry in cursor.due(frame):
            self.run_to(entry.frame)
            self.apply(entry)
        self.run_to(frame)

    def time_of(self, frame: int) -> Fraction:
        """When a frame ends. Seats at different frame rates meet a time limit at the same moment."""
        rules = self.game.rules
        limits = [seconds for seconds in (rules.goal.seconds, rules.top_out.seconds) if seconds]
        return min([frame / self.fps, *limits])

    def take_attacks(self) -> tuple[int, ...]:
        """The attacks that the game has sent since this was last called."""
        queue = self.game.state.garbage_queue
        attacks = queue.outbox
        if not attacks:
            return ()
        queue.outbox = ()
        return attacks

    def _force_stalled_garbage(self) -> None:
        state = self.game.state
        if self._stall_frames is None or state.active is None or state.ending:
            return
        waiting_since = max(state.garbage_queue.attacks[0].ready_frame, state.entered_at, self._forced_at)
        if state.frame - waiting_since >= self._stall_frames:
            self._forced_at = state.frame
            self.game.let_garbage_enter()

    def _note_end(self, frame: int) -> None:
        if self.game.over:
            self.end_time = self.time_of(frame)
