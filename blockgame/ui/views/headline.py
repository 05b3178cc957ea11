"""A record in one figure, as the results and the records both show it."""

from ...storage.records import Record
from ..drawing import style


def headline(record: Record) -> str:
    """What the record is ranked by."""
    if record.race and record.won:
        return style.clock(record.seconds)
    return f"{record.score:,}"
