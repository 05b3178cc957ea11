"""The time that each ten lines of a game took."""

from itertools import pairwise
from typing import NamedTuple

from ...storage.records import Record
from .statistics import MOST_SPLITS, SPLIT_LINES


class Split(NamedTuple):
    lines: int
    at: float
    """Seconds from the start."""
    seconds: float
    """Seconds since the previous split."""


def splits_of(record: Record) -> list[Split]:
    reached = [(0, 0.0)]
    for seconds, lines, _ in record.pace:
        while len(reached) <= MOST_SPLITS and lines >= len(reached) * SPLIT_LINES:
            reached.append((len(reached) * SPLIT_LINES, seconds))
    return [Split(lines, at, at - before) for (_, before), (lines, at) in pairwise(reached)]
