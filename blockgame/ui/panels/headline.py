"""A record in a few words."""

import re

from ...language import Translations, later, tr
from ...play.results.readings import Reading, clock, shown_standing
from ...storage.records import Record

_FLAGS = {
    "seed": later("chosen seed"),
    "daily": later("daily"),
    "pause": later("paused"),
    "continued": later("continued"),
    "hint": later("hint"),
}


def ranking_figures(record: Record, translations: Translations | None = None) -> list[Reading]:
    """The most important first."""
    if shown := [shown_standing(standing, translations) for standing in record.standings if standing.caption]:
        return shown
    if record.race and record.won:
        return [Reading(tr("Time"), clock(record.seconds))]
    if record.race and not record.ranks:
        return [Reading(tr("Lines"), f"{record.lines:,}")]
    return [Reading(tr("Score"), f"{record.score:,}")]


def headline(record: Record) -> str:
    return "  ·  ".join(figure.value for figure in ranking_figures(record))


def flags_text(record: Record) -> str:
    return tr(", ").join(tr(_FLAGS[flag]) for flag in record.flags if flag in _FLAGS)


def counting_up(figure: str, share: float) -> str:
    """Each group of digits at that share of its value, and as wide as it will be."""
    if share >= 1:
        return figure
    return re.sub(r"[0-9]{1,9}", lambda digits: str(int(int(digits[0]) * share)).zfill(len(digits[0])), figure)
