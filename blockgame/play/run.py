"""A run: one single-player game, with all that its replay and its record need."""

from ..engine.game import Game
from ..engine.rules import editions
from ..engine.rules.rules import Rules
from ..engine.seat import Seat, SeatGame, Seats
from ..engine.state import events
from ..engine.stream import Cursor, Input, Reload
from ..storage.fingerprint import is_same_game
from ..storage.records import Record
from ..storage.replay import Replay
from .results.finesse import FinesseCount
from .results.statistics import Statistics
from .session import Session

_QUIET_AFTER_FRAMES = 3
"""A piece's finesse is judged this long after it locks, because the frame of a lock is the busiest there is."""


class Run(Session):
    def __init__(self, seat: Seat, seed: int, *, countdown: bool = False, edition: int = editions.CURRENT) -> None:
        opening: list[events.Event] = []
        game = Game(
            seat.rules,
            seed,
            level=seat.level,
            handling=seat.handling,
            listener=opening.append,
            edition=edition,
            traces=True,
        )
        game.state.traces = False  # until the player asks; by then the start would be over
        super().__init__(Seats([SeatGame(game)]), countdown=countdown)
        self.statistics = Statistics()
        self.finesse = FinesseCount()
        self.flags: set[str] = set()
        """The flags for the run's record: "seed", "daily", "pause", "continued", "hint" and so on."""
        self.ghost: Record | None = None
        """In a challenge, the record of the game that this run races against."""
        self._locks: list[tuple[int, int]] = []
        """For each piece, the frame in which it locked and the length of the stream by then."""
        self._keys = 0
        self._entries_counted = 0
        self._opening = [
            event for event in opening if isinstance(event, events.TriggerSaid | events.Fired | events.NotFired)
        ]
        """The events of triggers that fired at the start, held back until the countdown ends and they can be shown."""

    @classmethod
    def at_end_of(cls, replay: Replay) -> "Run":
        """Build a run by playing a replay's inputs to their end, which also restores its statistics."""
        run = cls(replay.seats[0], replay.seed, edition=replay.edition)
        run._play(Cursor(replay.stream), replay.result.frames)
        return run

    @property
    def keys(self) -> int:
        """The number of key presses so far."""
        stream = self.player.stream
        self._keys += sum(isinstance(entry, Input) and entry.pressed for entry in stream[self._entries_counted :])
        self._entries_counted = len(stream)
        return self._keys

    @property
    def rules_changed(self) -> bool:
        """Whether a reload has changed how the game plays. A change to a display-only counter does not count."""
        reloads = (entry for entry in self.player.stream if isinstance(entry, Reload))
        return not all(is_same_game(self.player.seat.rules, reload.rules) for reload in reloads)

    def replay(self) -> Replay:
        return Replay.of_game(self.player)

    def reload(self, rules: Rules) -> bool:
        """Go on under new rules. Returns False if the board no longer fits."""
        before = self.game.rules
        # A counter that is only shown now may be read by a later reload, so the replay needs it too.
        has_same_counters = (rules.counters, rules.triggers) == (before.counters, before.triggers)
        if has_same_counters and is_same_game(before, rules):
            return self.player.reload(rules)
        if self.game.reloaded(rules) is None:
            return False
        self.player.apply(Reload(self.game.frame, rules))
        return True

    def without_last_piece(self) -> "Run | None":
        """The run as it was after the lock before the last. None if no piece has locked, or the board would not fit."""
        if not self._locks:
            return None
        frame, length = [(0, 0), *self._locks][-2]
        earlier = Run(self.player.seat, self.game.seed, edition=self.game.state.edition)
        earlier._play(Cursor(self.player.stream[:length]), frame)
        earlier.player.release_all()
        if self.game.rules is not earlier.game.rules and not earlier.reload(self.game.rules):
            return None
        earlier.flags = {*self.flags, "undo"}
        return earlier

    def advance(self, now: float) -> None:
        while self._opening and not self.countdown.is_running:
            super().on_event(0, self._opening.pop(0))
        super().advance(now)

    def tick(self) -> None:
        super().tick()
        if self.game.frame == self.game.state.locked_at + _QUIET_AFTER_FRAMES:
            self.finesse.catch_up()

    def on_event(self, seat: int, event: events.Event) -> None:
        if isinstance(event, events.PieceLocked):
            self.finesse.add(event.approach)
            self._locks.append((self.game.frame, len(self.player.stream)))
        elif isinstance(event, events.LockScored):
            self.statistics.count(event, self.game)
        super().on_event(seat, event)

    def _play(self, cursor: Cursor, frames: int) -> None:
        self.player.play_to(frames, cursor)
        self.seats.frame = self.game.frame
