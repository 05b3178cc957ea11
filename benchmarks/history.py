"""Opening the records' history in the real window, with many records of one game."""

import gc
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from .report import alternate, row

_FEW = 10_000
_MANY = 100_000
_TARGET_SECONDS = 0.2
_PIECES = 100


def measure() -> Iterator[str]:
    output = subprocess.run([sys.executable, "-m", "benchmarks.history"], capture_output=True, check=True).stdout
    few, many = json.loads(output)
    what = "Opening the history, with {:,} records"
    yield row(what.format(_FEW), f"{few * 1000:.0f} ms", "", "", "< 200 ms", few < _TARGET_SECONDS)
    beside = f"{_FEW:,}: {few * 1000:.0f} ms"
    yield row(what.format(_MANY), f"{many * 1000:.0f} ms", beside, f"{many / few:.1f}×", "≤ 10×", many <= 10 * few)


def fill(path: Path, count: int, fingerprints: Sequence[str] = ("f" * 32,)) -> None:
    """Sprints that slowly get faster, each with the samples of its pace. They go to the `fingerprints` in turn."""
    from blockgame.storage import records_format
    from blockgame.storage.records import Record, Records

    pace = tuple((piece / 2, piece * 2 // 5, piece * 80) for piece in range(1, _PIECES + 1))
    first = Record(
        "f" * 32, "Sprint", 1, True, "2027-01-01T12:00:00+00:00", True, 120.0, 8000, 40, _PIECES, None, None, pace
    )
    Records(path, print).add(first)
    dice = random.Random(1)
    with closing(records_format.connect(path)) as database:
        columns = records_format.columns_in(database)
        names = records_format.checked(columns["games"])
        values = ", ".join("?" if name == "seconds" else name for name in names)
        times = [(45 + 60 * (1 - number / count) ** 3 + dice.expovariate(1 / 6),) for number in range(1, count)]
        database.create_function("fingerprint_for", 1, lambda number: fingerprints[number % len(fingerprints)])
        database.execute("BEGIN")
        database.executemany(f"INSERT INTO games ({', '.join(names)}) SELECT {values} FROM games WHERE id = 1", times)
        database.execute("UPDATE games SET fingerprint = fingerprint_for(id)")
        database.execute(f"UPDATE games SET checksum = {records_format.checksums_in(columns)['games']}")
        database.execute("COMMIT")


def _in_window() -> list[float]:
    from blockgame import paths, ui

    window = ui.open_window()
    from blockgame.storage.records import Records
    from blockgame.ui.input.navigation import Nav
    from blockgame.ui.views.records.view import RecordsView

    def seconds_to_open(path: Path) -> float:
        """From the key that opens the records: their first page is drawn, and then the history."""
        window.records = Records(path, print)
        start = time.perf_counter()
        view = RecordsView()
        view.show()
        for _ in range(2):
            view.stale = True
            view.on_draw()
            view.navigate(Nav.NEXT_TAB)
        window.ctx.finish()
        return time.perf_counter() - start

    few = paths.home() / "few.sqlite"
    many = paths.home() / "many.sqlite"
    fill(few, _FEW)
    fill(many, _MANY)
    gc.freeze()  # as the game does once it has started
    return alternate(lambda: seconds_to_open(few), lambda: seconds_to_open(many))


if __name__ == "__main__":
    print(json.dumps(_in_window()))
