"""A stretch of a replay, chosen to be saved as a GIF."""

from typing import NamedTuple

from ..config.problems import Invalid
from ..language import tr
from ..storage.replay import Replay

MOST_SECONDS = 120


class Stretch(NamedTuple):
    replay: Replay
    round_index: int
    start: float
    end: float
    """Like `start`, in seconds from the beginning of the round."""
    seat: int = 0
    """The seat whose board is large."""

    @classmethod
    def of(
        cls, replay: Replay, start: float = 0, end: float | None = None, round_index: int = 0, seat: int = 0
    ) -> "Stretch":
        """An `end` past that of the round, or none, stands for the round's end. Raises Invalid."""
        length = seconds_of(replay, round_index)
        if start >= length:
            raise Invalid(
                tr(
                    "The GIF would start at {start} s, but the game ends at {end} s.",
                    start=f"{start:g}",
                    end=f"{length:.2f}",
                )
            )
        end = length if end is None else min(end, length)
        if end <= start:
            raise Invalid(tr("A GIF must end later than it starts."))
        if end - start > MOST_SECONDS:
            raise Invalid(
                tr(
                    "A GIF lasts up to {most} s, not {seconds} s. Choose a shorter stretch.",
                    most=MOST_SECONDS,
                    seconds=f"{end - start:.2f}",
                )
            )
        return cls(replay, round_index, start, end, seat)

    @property
    def reaches_the_end(self) -> bool:
        return self.end >= seconds_of(self.replay, self.round_index)


def seconds_of(replay: Replay, round_index: int = 0) -> float:
    """How long a round of a replay lasts."""
    return replay.rounds[round_index].frames / float(replay.new_round(round_index).fps)
