"""A match's inputs, round by round: recording them, and playing them again."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from ...bot.paced import PacedPlayer
from ...bot.strengths import STRENGTHS
from ...engine.rules.inputs import Button
from ...engine.versus.match import SEATS, Match
from ...storage.match_file import MatchReplay, RoundReplay
from ...storage.replay import Input, Result
from ..recording import Recording


class MatchRecording:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._done: list[RoundReplay] = []
        self._inputs = (Recording(), Recording())

    def add(self, seat: int, button: Button, pressed: bool, charged: bool = False) -> None:
        self._inputs[seat].add_input(self._match.round.frame, button, pressed, charged)

    def tick(self) -> None:
        """Run a frame of a round that is not over."""
        self._match.tick()
        round_ = self._match.round
        if round_.over:
            left, right = (tuple(one for one in inputs.entries() if isinstance(one, Input)) for inputs in self._inputs)
            results = Result.of(round_.games[0]), Result.of(round_.games[1])
            self._done.append(RoundReplay(round_.frame, (left, right), results))
            self._inputs = (Recording(), Recording())

    def replay(self) -> MatchReplay:
        """Of the rounds that are done."""
        match = self._match
        return MatchReplay(match.seats, match.seed, match.wins_needed, tuple(self._done), match.edition)


def play_bots(
    match: Match, strengths: Sequence[int], pace: Fraction | None, rounds: int, after_round: Callable[[], None]
) -> MatchReplay:
    """Without a `pace`, each plays at its own."""
    recording = MatchRecording(match)
    for number in range(rounds):
        if number:
            match.next_round()
        players = [
            PacedPlayer(game, pace or STRENGTHS[strength].pace, STRENGTHS[strength].chooser)
            for game, strength in zip(match.round.games, strengths, strict=True)
        ]
        while not match.round.over:
            for seat in SEATS:
                for button, pressed in players[seat].act():
                    recording.add(seat, button, pressed)
            recording.tick()
        after_round()
    return recording.replay()
