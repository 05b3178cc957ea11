"""The figure by which a record is ranked."""

from ...play.readings import Reading, clock
from ...storage.records import Record


def ranking_figures(record: Record) -> list[Reading]:
    """The most important first."""
    if shown := [Reading(standing.caption, standing.text) for standing in record.standings if standing.caption]:
        return shown
    if record.race and record.won:
        return [Reading("Time", clock(record.seconds))]
    return [Reading("Score", f"{record.score:,}")]


def headline(record: Record) -> str:
    return "  ·  ".join(figure.value for figure in ranking_figures(record))
