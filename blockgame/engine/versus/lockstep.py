"""A round as the second edition played it, for the match replays of format 2.

It had two seats, which both ran at the faster one's rate. Garbage was not recorded, and passed as it was sent.
"""

from collections.abc import Sequence

from ..state.endings import Ending
from .ranking import ROUND_SECONDS
from .round import Round


class LockstepRound(Round):
    def frame_of(self, seat: int) -> int:
        return self.frame

    def places_so_far(self) -> list[int]:
        return places_by_ending([game.ending for game in self.games])

    def _exchange_attacks(self) -> None:
        for seat, player in enumerate(self.players):
            for rows in player.take_attacks():
                self.games[1 - seat].receive(rows, seat)

    def _is_decided(self) -> bool:
        self.closing_time = self.frame / self.fps
        has_ended = any(game.over for game in self.games) or self.closing_time >= ROUND_SECONDS
        return has_ended and self.frame > 0


def places_by_ending(endings: Sequence[str | None]) -> list[int]:
    """The places in a second-edition round. Reaching the goal ranks first, then still playing, and then any loss."""
    standings = [(ending == Ending.GOAL, not ending) for ending in endings]
    return [1 if standing == max(standings) else 2 for standing in standings]
