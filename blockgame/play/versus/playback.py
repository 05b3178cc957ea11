"""Playing a match's replay again: to watch it from any round and frame, or to verify it."""

from collections.abc import Callable
from functools import partial

from ...engine.state import events
from ...engine.stream import Cursor
from ...engine.versus.lockstep import LockstepRound
from ...engine.versus.match import Match
from ...engine.versus.round import Round, winners_by
from ...storage.match_file import MatchReplay, RoundReplay, SeatReplay
from ...storage.replay import Result
from ..bookmarks import Bookmarks

SeatListener = Callable[[int, events.Event], None]


def listen_to(round_: Round, listener: SeatListener | None) -> None:
    for seat, game in enumerate(round_.games):
        game.listener = listener and partial(listener, seat)


class MatchPlayback:
    def __init__(self, replay: MatchReplay, listener: SeatListener | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self._match = Match(replay.seats, replay.seed, replay.wins_needed, replay.edition)
        self.go_to_round(0)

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
        """As they stood at this point."""
        wins = self._wins_before.copy()
        for seat in self.round.winners:
            wins[seat] += 1
        return tuple(wins)

    def go_to_round(self, index: int) -> None:
        self.round_index = max(0, min(index, len(self.replay.rounds) - 1))
        self.round = self._match.new_round(self.round_index)
        self.round.delivers = False
        self._wins_before = [0] * len(self.replay.seats)
        for earlier in self.replay.rounds[: self.round_index]:
            for seat in winners_by(earlier.places, self.round.teams):
                self._wins_before[seat] += 1
        self._cursors = [Cursor(seat.stream) for seat in self.recorded.seats]
        self._bookmarks = Bookmarks(lambda: (self.round.copy(), [cursor.position for cursor in self._cursors]))
        listen_to(self.round, self._listener)

    def step(self) -> None:
        """Run one frame, or go on to the next round."""
        if self.finished:
            return
        if self.round_finished:
            self.go_to_round(self.round_index + 1)
            return
        for player, cursor in zip(self.round.players, self._cursors, strict=True):
            for entry in cursor.due(player.game.frame):
                player.apply(entry)
        self.round.tick()
        self._bookmarks.note(self.round.frame)

    def seek(self, frame: int, most_frames: int | None = None) -> bool:
        """Go towards a frame of this round, without telling the listener. True once it is there.

        A crowd takes seconds to run forward, so a window gives `most_frames`, and calls again.
        """
        if bookmark := self._bookmarks.on_the_way(self.round.frame, frame):
            round_, positions = bookmark
            self.round = round_.copy()
            for cursor, position in zip(self._cursors, positions, strict=True):
                cursor.position = position
        stop = frame if most_frames is None else min(frame, self.round.frame + most_frames)
        listen_to(self.round, None)
        while self.round.frame < stop and not self.round_finished:
            self.step()
        listen_to(self.round, self._listener)
        return self.round.frame == frame or self.round_finished


def rerun_match(replay: MatchReplay) -> tuple[Match, list[int]]:
    """The match at its end, and the numbers of the rounds that did not go as recorded."""
    match = Match(replay.seats, replay.seed, replay.wins_needed, replay.edition)
    wrong = []
    for index, recorded in enumerate(replay.rounds):
        match.round = match.new_round(index)
        if isinstance(match.round, LockstepRound):
            match.round = _rerun_in_lockstep(replay, index)
        else:
            _rerun_each_seat_alone(match.round, recorded)
        if not _went_as_recorded(match.round, recorded):
            wrong.append(index + 1)
        if match.round.over:
            match.count_round()
    return match, wrong


def _rerun_each_seat_alone(round_: Round, recorded: RoundReplay) -> None:
    for player, seat in zip(round_.players, recorded.seats, strict=True):
        player.play_to(seat.result.frames, Cursor(seat.stream))
    round_.frame = recorded.frames
    round_.review()


def _rerun_in_lockstep(replay: MatchReplay, index: int) -> Round:
    playback = MatchPlayback(replay)
    playback.go_to_round(index)
    playback.seek(playback.recorded.frames)
    return playback.round


def _went_as_recorded(round_: Round, recorded: RoundReplay) -> bool:
    def agrees(seat: int, written: SeatReplay) -> bool:
        game = round_.players[seat].game
        return Result.of(game) == written.result and written.checksum in ("", game.checksum())

    places_agree = not recorded.places or tuple(round_.places) == recorded.places
    return places_agree and all(agrees(seat, written) for seat, written in enumerate(recorded.seats))
