"""How a player's results under one set of rules have gone over time."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ...storage.records import Record
from .stats import final_time

SHORT_AVERAGE = 5
LONG_AVERAGE = 12


class Trend(NamedTuple):
    merits: Sequence[float]
    """The stat by which each game ranks, oldest game first. Higher is better, so times are negated."""
    example: Record
    """One of the records, which shows whether the values are times, scores or another stat."""

    def average(self, count: int, end: int | None = None) -> float | None:
        """The mean of the `count` games before `end`, without the best and the worst. None if there are too few."""
        end = len(self.merits) if end is None else end
        if end < count:
            return None
        return fmean(sorted(self.merits[end - count : end])[1:-1])

    def text_of(self, merit: float | None) -> str:
        if merit is None:
            return "–"
        standing = next((standing for standing in self.example.standings if standing.caption), None)
        if standing is None:
            return final_time(abs(merit)) if self.example.race else f"{merit:,.0f}"
        if ":" in standing.text:
            return final_time(abs(merit))
        fewer_is_better = (standing.value or 0) < 0 and not standing.text.startswith("-")
        return f"{-merit if fewer_is_better else merit:,.1f}".removesuffix(".0")
