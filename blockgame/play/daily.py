"""The daily game, which is the same for everyone on a date, and what the records say of the days played."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, timezone

from ..loader import catalog
from ..loader.layers import DEFAULT_GAME
from ..storage.records import Record

FLAG = "daily"
_DAY_FLAG = "day:"
_WEEK = ("sprint", "dig-18", "ultra", "rubble", "sprint-20", "dig-10", "blitz")
"""The mode for each weekday, from Monday. All are short and simple. Changing one would change past days' games too."""
_LAST_TIME_ZONE = timezone(timedelta(hours=-12))
_ONE_DAY = timedelta(days=1)
FIRST_DAY = date(2020, 1, 1)


def today() -> date:
    return date.today()


def mode_of(day: date) -> str:
    return _WEEK[day.weekday()]


def stack_of(day: date) -> list[str]:
    """The rulesets of a day's game. They are given by path if a player's own file has taken a bundled name."""
    mode = mode_of(day)
    files = {name: catalog.bundled_files()[name] for name in (DEFAULT_GAME, mode)}
    if all(catalog.find(name) == path for name, path in files.items()):
        return [mode]
    return [str(path) for path in files.values()]


def seed_of(day: date) -> int:
    """The seed of a day's game: the date as a number, such as 20270131."""
    return int(f"{day:%Y%m%d}")


def flags_for(seed: int) -> set[str]:
    """The flags that mark a record as a daily game. One names the day, because a record keeps no seed."""
    return {FLAG, f"{_DAY_FLAG}{seed}"}


def day_in(flags: Iterable[str]) -> date | None:
    for flag in flags:
        if flag.startswith(_DAY_FLAG):
            try:
                return date.fromisoformat(flag.removeprefix(_DAY_FLAG))
            except ValueError:
                return None
    return None


@dataclass
class Day:
    tries: list[Record] = field(default_factory=list)
    """The records of that day's game, the best first."""
    is_on_time: bool = False
    """Whether a try began while it was still that date somewhere on Earth, so that travel cannot break a streak."""

    @property
    def best(self) -> Record | None:
        return next((record for record in self.tries if record.ranks), None)

    @property
    def medal(self) -> int:
        return max((record.medal for record in self.tries), default=0)


def days_played(records: Iterable[Record]) -> dict[date, Day]:
    """Group the records of daily games by date. Pass the records best first."""
    days: dict[date, Day] = {}
    for record in records:
        try:
            began = datetime.fromisoformat(record.played_at) - timedelta(seconds=record.seconds)
            # Before past days could be played, a daily game was always that of its own date.
            day = day_in(record.flags) or began.date()
            is_on_time = began.timestamp() < datetime.combine(day + _ONE_DAY, time(), _LAST_TIME_ZONE).timestamp()
        except (ValueError, OverflowError):  # a damaged record
            continue
        played = days.setdefault(day, Day())
        played.tries.append(record)
        played.is_on_time |= is_on_time
    return days


def streak(days: dict[date, Day], now: date) -> int:
    """The number of days in a row played on time. A streak that ends yesterday counts until today is over.

    After a change of time zone, the streak may end on tomorrow's date.
    """
    on_time = {day for day, played in days.items() if played.is_on_time}
    nearby = (now + _ONE_DAY, now, now - _ONE_DAY)
    day = next((day for day in nearby if day in on_time), now)
    count = 0
    while day in on_time:
        count += 1
        day -= _ONE_DAY
    return count
