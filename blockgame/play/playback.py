"""Playing a replay again, forwards or from any round and frame."""

from collections.abc import Sequence

from ..engine.game import Game
from ..engine.seat import SeatListener, Seats
from ..engine.stream import Cursor
from ..engine.versus.lockstep import LockstepRound
from ..engine.versus.round import Round, winners_by
from ..storage.replay import Replay, RoundReplay

_BOOKMARK_FRAMES = 1200
"""The games are copied this often, so that seeking back never has to start from the beginning."""


class Playback:
    """Plays a replay frame by frame. With `only`, just that seat is run, which is much faster in a large match."""

    def __init__(self, replay: Replay, listener: SeatListener | None = None, *, only: int | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self._only = only
        self.go_to_round(0)

    @property
    def game(self) -> Game:
        """The first seat's game."""
        return self.round.players[0].game

    @property
    def recorded(self) -> RoundReplay:
        return self.replay.rounds[self.round_index]

    @property
    def round_finished(self) -> bool:
        return self.round.over or self.round.frame >= self.recorded.frames

    @property
    def finished(self) -> bool:
        return self.round_finished and self.round_index == len(self.replay.rounds) - 1

    @property
    def wins(self) -> tuple[int, ...]:
        """The number of rounds that each seat has won at this point of the replay."""
        wins = [seat.wins for seat in self.replay.seats]
        if isinstance(self.round, Round):
            for places in (*(earlier.places for earlier in self.replay.rounds[: self.round_index]), self.round.places):
                for seat in winners_by(places, self.round.teams):
                    wins[seat] += 1
        return tuple(wins)

    def listen(self, listener: SeatListener | None) -> None:
        self._listener = listener
        self.round.listen(listener)

    def go_to_round(self, index: int) -> None:
        self.round_index = max(0, min(index, len(self.replay.rounds) - 1))
        self.round: Seats = self.replay.new_round(self.round_index)
        self._cursors = [Cursor(seat.stream) for seat in self.recorded.seats]
        self._running: Sequence[int] = range(len(self._cursors))
        if self._only is not None and not isinstance(self.round, LockstepRound):  # lockstep seats cannot run alone
            self._running = [self._only]
        self._bookmarks: list[tuple[Seats, list[int]]] = []
        self.apply_entries()
        self._bookmark()
        self.round.listen(self._listener)

    def step(self) -> None:
        """Run one frame, or go on to the next round."""
        if self.finished:
            return
        if self.round_finished:
            self.go_to_round(self.round_index + 1)
            return
        self.round.tick(self._running)
        self.apply_entries()
        self._bookmark()

    def apply_entries(self) -> None:
        """Apply the entries that each seat's stream has up to its present frame."""
        for seat in self._running:
            player = self.round.players[seat]
            for entry in self._cursors[seat].due(player.game.frame):
                player.apply(entry)

    def seek(self, frame: int, most_frames: int | None = None) -> bool:
        """Go towards a frame of this round, without notifying the listener. Returns True once it is there.

        A large match takes seconds to run forward, so the window passes `most_frames` and calls again.
        """
        index = min(frame // _BOOKMARK_FRAMES, len(self._bookmarks) - 1)
        if not index * _BOOKMARK_FRAMES <= self.round.frame <= frame:
            round_, positions = self._bookmarks[index]
            self.round = round_.copy()
            for cursor, position in zip(self._cursors, positions, strict=True):
                cursor.position = position
        stop = frame if most_frames is None else min(frame, self.round.frame + most_frames)
        self.round.listen(None)
        while self.round.frame < stop and not self.round_finished:
            self.step()
        self.round.listen(self._listener)
        return self.round.frame == frame or self.round_finished

    def _bookmark(self) -> None:
        if self.round.frame == len(self._bookmarks) * _BOOKMARK_FRAMES:
            self._bookmarks.append((self.round.copy(), [cursor.position for cursor in self._cursors]))
