"""Windows neither renames nor replaces a file that is open."""

import contextlib
import os
import sqlite3
import sys
from pathlib import Path

import pytest

from blockgame import atomic
from blockgame.storage.records import Record, Records


def test_a_write_waits_for_a_scanner(monkeypatch):
    refusals = [PermissionError(13, "Access is denied")] * 2
    replace = Path.replace

    def replace_when_free(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_when_free)
    atomic.write_atomically(Path("file"), b"new")
    assert Path("file").read_bytes() == b"new"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the open files from /proc")
def test_records_with_a_damaged_row_are_closed_before_they_are_repaired(monkeypatch, tmp_path):
    path = tmp_path / "records.sqlite"
    records = Records(path, lambda _: None)
    blank = dict.fromkeys(Record.__dataclass_fields__, 0)
    for _ in range(12):
        records.add(Record(**blank | {"fingerprint": "f", "title": "t" * 1500, "played_at": "2020"}))
    with contextlib.closing(sqlite3.connect(path)) as database:
        page = database.execute("PRAGMA page_size").fetchone()[0]
    path.write_bytes(path.read_bytes()[:-page] + b"\xff" * page)
    was_open = []
    replace = Path.replace

    def note_and_replace(draft, target):
        was_open.append(str(target) in map(os.path.realpath, Path("/proc/self/fd").iterdir()))
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", note_and_replace)
    records.best("f")
    assert was_open == [False, False], "the copy is written, and then the repaired file"
