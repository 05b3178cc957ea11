import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from blockgame.atomic import remove_abandoned_drafts, write_atomically

HEX = "0123456789abcdef" * 2
STALLING_WRITER = """
import os, pathlib
from blockgame.atomic import write_atomically
os.fsync = lambda _: input("writing\\n")
write_atomically(pathlib.Path("theirs"), b"new")
"""


@pytest.fixture
def writer():
    """Another game, in the middle of a save."""
    command = [sys.executable, "-c", STALLING_WRITER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def names():
    return sorted(path.name for path in Path().iterdir())


def make_old_file(name):
    yesterday = time.time() - 24 * 3600
    Path(name).touch()
    os.utime(name, (yesterday, yesterday))


def test_a_later_save_removes_the_draft_of_a_killed_game(writer):
    writer.kill()
    writer.wait()
    (draft,) = names()
    make_old_file(draft)
    write_atomically(Path("mine"), b"")
    assert names() == ["mine"]


def test_a_draft_that_another_game_is_writing_stays(writer):
    write_atomically(Path("mine"), b"")
    writer.communicate(b"\n")
    assert writer.returncode == 0
    assert Path("theirs").read_bytes() == b"new"


@pytest.mark.parametrize("name", [".notes.tmp", f"{HEX}.tmp", f".{HEX}.tmp.bak", ".blockgame-mine.tmp"])
def test_other_peoples_files_stay(name):
    make_old_file(name)
    remove_abandoned_drafts(Path())
    assert names() == [name]


def test_a_missing_folder_is_no_fault():
    remove_abandoned_drafts(Path("missing"))
    assert names() == []
