"""Each seat's stats in each round of a match, for the results and the records."""

from collections.abc import Sequence

from ...engine.seat import Seat
from ...engine.versus.match import Match
from ...engine.versus.round import Round
from ...storage.match_records import SeatStats


class MatchWithStats(Match):
    """A match that keeps every round's stats. A plain `Match` only adds them up."""

    def __init__(self, seats: Sequence[Seat], seed: int, wins_needed: int) -> None:
        super().__init__(seats, seed, wins_needed)
        self._finished_rounds: list[list[SeatStats]] = []

    def count_round(self) -> None:
        super().count_round()
        self._finished_rounds.append(_stats_in(self.round))

    @property
    def has_round_under_way(self) -> bool:
        return not self.round.over and any(game.frame for game in self.round.games)

    def stats_by_seat(self) -> list[list[SeatStats]]:
        """For each seat, its stats in each round. A round that is under way is included."""
        rounds = [*self._finished_rounds, *([_stats_in(self.round)] if self.has_round_under_way else [])]
        return [[stats[seat] for stats in rounds] for seat in range(len(self.seats))]

    def total_of(self, seat: int) -> SeatStats:
        """A seat's stats, added up over the rounds that are over."""
        return SeatStats.total(stats[seat] for stats in self._finished_rounds)

    @property
    def final_places(self) -> list[int]:
        """Each seat's place in the match: by its team's wins, and then by the last round. The leaders share first."""
        teams = self.round.teams
        wins = dict(sorted(zip(teams, self.wins, strict=True)))  # a team keeps its greatest
        last = dict(zip(teams, self.round.places or self.round.places_so_far(), strict=True))
        most = max(self.wins)
        keys = {team: (-count, 0 if count == most else last[team]) for team, count in wins.items()}
        in_order = sorted(keys.values())
        return [in_order.index(keys[team]) + 1 for team in teams]


def _stats_in(round_: Round) -> list[SeatStats]:
    places = round_.places or _final_places(round_)
    return [
        SeatStats(
            seconds=round(float(player.game.frame / player.fps), 3),
            pieces=player.game.placed,
            attack=player.game.state.garbage_queue.made,
            dug=player.game.progress.garbage,
            place=place,
        )
        for player, place in zip(round_.players, places, strict=True)
    ]


def _final_places(round_: Round) -> list[int]:
    """The places in a round that is not over. A seat whose team is still playing has 0."""
    playing = {team for team, game in zip(round_.teams, round_.games, strict=True) if not game.over}
    return [0 if team in playing else place for team, place in zip(round_.teams, round_.places_so_far(), strict=True)]
