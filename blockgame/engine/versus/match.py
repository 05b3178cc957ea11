"""Two games, and the garbage between them. A match is a function of its rules, its seed and both players' inputs."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ..game import Game
from ..rules import editions
from ..rules.inputs import Handling
from ..rules.rules import Rules

SEATS = (0, 1)
ROUND_SECONDS = 600
"""A round that lasts this long is drawn, or two careful players could never be parted."""
_SEED_STRIDE = 1_000_003


class Seat(NamedTuple):
    rules: Rules
    handling: Handling = Handling()


class Round:
    """Presses go to `games` directly."""

    def __init__(self, seats: tuple[Seat, Seat], seed: int, edition: int = editions.CURRENT) -> None:
        # One seed, so both get the same pieces where their rules allow.
        self.games = [Game(seat.rules, seed, handling=seat.handling, edition=edition) for seat in seats]
        self.frame = 0
        self.fps: Fraction = max(seat.rules.timing.fps for seat in seats)
        self.over = False
        self.winner: int | None = None
        for game in self.games:
            game.state.garbage_queue.is_in_match = True

    def tick(self) -> None:
        """Both games step, and only then is anything delivered or judged, so that neither seat is first."""
        if self.over:
            return
        self.frame += 1
        for game in self.games:
            game.tick()
        for sender, receiver in zip(self.games, reversed(self.games), strict=True):
            for rows in sender.state.garbage_queue.outbox:
                receiver.receive(rows)
            sender.state.garbage_queue.outbox = ()
        standings = [_standing(game) for game in self.games]
        self.over = any(game.over for game in self.games) or self.frame >= ROUND_SECONDS * self.fps
        if standings[0] != standings[1]:
            self.winner = standings.index(max(standings))


def _standing(game: Game) -> int:
    """To reach one's own goal beats playing on, and that beats topping out."""
    if game.won:
        return 1
    return -1 if game.over else 0


@dataclass
class Score:
    """One seat's figures, over the rounds that are done."""

    wins: int = 0
    attack: int = 0
    pieces: int = 0


class Match:
    def __init__(self, seats: tuple[Seat, Seat], seed: int, wins_needed: int, edition: int = editions.CURRENT) -> None:
        self.edition = edition
        self.seats = seats
        self.seed = seed
        self.wins_needed = wins_needed
        self.scores = (Score(), Score())
        self.rounds_done = 0
        self.seconds = Fraction(0)
        self.round = Round(seats, seed, edition)

    @property
    def wins(self) -> tuple[int, int]:
        return self.scores[0].wins, self.scores[1].wins

    @property
    def winner(self) -> int | None:
        return next((seat for seat in SEATS if self.scores[seat].wins >= self.wins_needed), None)

    def tick(self) -> None:
        if self.round.over:
            return
        self.round.tick()
        if self.round.over:
            self._count_round()

    def next_round(self) -> None:
        # A stride, so that matches with neighbouring seeds share no round.
        self.round = Round(self.seats, self.seed + self.rounds_done * _SEED_STRIDE, self.edition)

    def _count_round(self) -> None:
        self.rounds_done += 1
        self.seconds += self.round.frame / self.round.fps
        for seat, (score, game) in enumerate(zip(self.scores, self.round.games, strict=True)):
            score.attack += game.state.garbage_queue.made
            score.pieces += game.placed
            if seat == self.round.winner:
                score.wins += 1
