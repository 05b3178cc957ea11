"""Playing a match's replay again."""

from collections.abc import Callable
from functools import partial

from ...engine.state import events
from ...engine.versus.match import SEATS, Match
from ...storage.match_file import MatchReplay
from ...storage.replay import Result


class MatchPlayback:
    def __init__(self, replay: MatchReplay, listener: Callable[[int, events.Event], None] | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self.match = Match(replay.seats, replay.seed, replay.wins_needed, replay.edition)
        self.round_index = 0
        self._begin_round()

    @property
    def round_finished(self) -> bool:
        round_ = self.match.round
        return round_.over or round_.frame >= self.replay.rounds[self.round_index].frames

    @property
    def finished(self) -> bool:
        return self.round_finished and self.round_index == len(self.replay.rounds) - 1

    def step(self) -> None:
        """One frame, or on to the next round."""
        if self.finished:
            return
        if self.round_finished:
            self.round_index += 1
            self.match.next_round()
            self._begin_round()
            return
        for seat in SEATS:
            self._apply_inputs(seat)
        self.match.tick()

    def _begin_round(self) -> None:
        self._next = [0, 0]
        if self._listener:
            for seat in SEATS:
                self.match.round.games[seat].listener = partial(self._listener, seat)

    def _apply_inputs(self, seat: int) -> None:
        inputs = self.replay.rounds[self.round_index].inputs[seat]
        game = self.match.round.games[seat]
        while self._next[seat] < len(inputs) and inputs[self._next[seat]].frame <= self.match.round.frame:
            entry = inputs[self._next[seat]]
            self._next[seat] += 1
            entry.send_to(game)


def rerun_match(replay: MatchReplay) -> tuple[Match, list[int]]:
    """The match at its end, and the numbers of the rounds that did not go as recorded."""
    playback = MatchPlayback(replay)
    wrong = []
    for number, recorded in enumerate(replay.rounds, 1):
        while not playback.round_finished:
            playback.step()
        round_ = playback.match.round
        if not round_.over or tuple(map(Result.of, round_.games)) != recorded.results:
            wrong.append(number)
        playback.step()
    return playback.match, wrong
