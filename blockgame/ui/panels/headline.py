"""A record's result in a few words, for cards, results and the list of records."""

import re

from ...language import Translations, later, tr
from ...play.results.stats import Stat, final_time, shown_standing
from ...storage.records import Record

_NUMBER = re.compile(r"(?P<mark>[:.])?(?P<digits>[0-9]{1,18}(,[0-9]{3}){0,6})")
_FLAGS = {
    "seed": later("Played with a fixed seed"),
    "daily": later("Daily game"),
    "pause": later("Was paused"),
    "continued": later("Continued from a save"),
    "hint": later("Played with a hint"),
    "challenge": later("Raced against a ghost"),
    "undo": later("Played with undo"),
}


def ranking_stats(record: Record, translations: Translations | None = None) -> list[Stat]:
    """The stats that a record is ranked by, the most important first."""
    if shown := [shown_standing(standing, translations) for standing in record.standings if standing.caption]:
        return shown
    if record.race and record.won:
        return [Stat(tr("Time"), final_time(record.seconds))]
    if record.race and not record.ranks:
        return [Stat(tr("Lines"), f"{record.lines:,}")]
    return [Stat(tr("Score"), f"{record.score:,}")]


def headline(record: Record) -> str:
    return "  ·  ".join(stat.value for stat in ranking_stats(record))


def flags_text(record: Record) -> str:
    return "  ·  ".join(tr(_FLAGS[flag]) for flag in record.flags if flag in _FLAGS)


def counting_up(text: str, share: float) -> str:
    """Scale each number in `text` to the fraction `share` of its value, to animate a stat counting up from zero."""
    if share >= 1:
        return text

    def scaled(found: re.Match[str]) -> str:
        digits = found["digits"]
        value = int(int(digits.replace(",", "")) * share)
        if found["mark"]:  # seconds and decimals keep their leading zeros
            return found["mark"] + str(value).zfill(len(digits))
        return f"{value:,}" if "," in digits else str(value)

    return _NUMBER.sub(scaled, text)
