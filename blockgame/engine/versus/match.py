"""A match: rounds among 2 to 100 seats, until one seat has enough wins. Its seats, seed and inputs determine it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..rules import editions
from ..rules.tables import MAX_SEATS
from ..seat import Seat
from .lockstep import LockstepRound
from .round import Round, teams_of

MIN_SEATS = 2
_SEED_STRIDE = 1_000_003


@dataclass
class Score:
    """One seat's stats, over the rounds that are done."""

    wins: int = 0
    attack: int = 0
    pieces: int = 0
    knockouts: int = 0
    seconds: Fraction = Fraction(0)
    """The seconds for which the seat was playing."""


class Match:
    """The rounds of a match, one after another, and each seat's score."""

    def __init__(self, seats: Sequence[Seat], seed: int, wins_needed: int, edition: int = editions.CURRENT) -> None:
        if not MIN_SEATS <= len(seats) <= MAX_SEATS:
            raise ValueError(f"a match has {MIN_SEATS} to {MAX_SEATS} seats, not {len(seats)}")
        if not has_sides(seats):
            raise ValueError(f"{len(seats)} seats cannot make {seats[0].rules.versus.teams} teams")
        self.seats = tuple(seats)
        self.seed = seed
        self.wins_needed = wins_needed
        self.edition = edition
        self.scores = [Score(seat.wins) for seat in seats]
        self.rounds_done = 0
        self.draws = 0
        self.seconds = Fraction(0)
        self.round = self.new_round(0)

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(score.wins for score in self.scores)

    @property
    def winners(self) -> list[int]:
        """The seat that has won the match, or all the seats of the winning team. Empty until the match is decided."""
        return self.leaders if self.rounds_done and max(self.wins) >= self.wins_needed else []

    @property
    def leaders(self) -> list[int]:
        """The seat with the most wins, and its team; none in a draw. A room can end a match before it is decided."""
        teams = self.round.teams
        most = max(self.wins)
        leading = {team for team, wins in zip(teams, self.wins, strict=True) if wins == most}
        return [seat for seat, team in enumerate(teams) if {team} == leading]

    def tick(self) -> None:
        if self.round.over:
            return
        self.round.tick()
        if self.round.over:
            self.count_round()

    def next_round(self) -> None:
        self.round = self.new_round(self.rounds_done)

    def new_round(self, index: int) -> Round:
        return new_round(self.seats, self.seed, index, self.edition)

    def count_round(self) -> None:
        """Add a round that is over to the scores."""
        round_ = self.round
        self.rounds_done += 1
        self.seconds += round_.seconds
        if not round_.winners:
            self.draws += 1
        for seat in round_.winners:
            self.scores[seat].wins += 1
        for seat, (score, player) in enumerate(zip(self.scores, round_.players, strict=True)):
            score.attack += player.game.state.garbage_queue.made
            score.pieces += player.game.placed
            score.knockouts += round_.knockouts_by(seat)
            score.seconds += player.game.frame / player.fps


def can_make_teams(teams: int, seats: int) -> bool:
    """Whether the seats can form this many teams. One team would have no opponent, and no team may be empty."""
    return teams != 1 and teams <= seats


def has_sides(seats: Sequence[Seat]) -> bool:
    """Whether the seats can form their rules' teams, and have not all chosen the same one."""
    return can_make_teams(seats[0].rules.versus.teams, len(seats)) and len(set(teams_of(seats))) > 1


def new_round(seats: Sequence[Seat], seed: int, index: int, edition: int = editions.CURRENT) -> Round:
    """Make a match's round. The rounds' seeds lie far apart, so that matches with neighbouring seeds share no round."""
    kind = LockstepRound if editions.Edition(edition).runs_in_lockstep else Round
    return kind(seats, seed + index * _SEED_STRIDE, edition)
