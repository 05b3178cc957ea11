import errno
from pathlib import Path

import pytest

from blockgame.storage import StorageError
from blockgame.storage.journal import Journal, read_line, whole_lines
from blockgame.storage.saved_games import saved_files

PATH = Path("saved/game.jsonl")


def write_to_a_full_disk(journal, monkeypatch, room):
    opened = Path.open

    def open_with_little_room(path, mode):
        with opened(path, mode) as file:
            file.write(b"x" * room)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_with_little_room)
        with pytest.raises(StorageError, match="No space"):
            journal.flush()


@pytest.mark.parametrize("room", [0, 5])
def test_a_full_disk_leaves_no_file_behind(monkeypatch, room):
    journal = Journal(PATH, 1000)
    journal.add({"line": 1})
    write_to_a_full_disk(journal, monkeypatch, room)
    assert list(PATH.parent.iterdir()) == []


def test_half_a_line_is_cut_off_and_written_again(monkeypatch):
    journal = Journal(PATH, 1000)
    journal.add({"line": 1})
    journal.flush()
    journal.add({"line": 2})
    write_to_a_full_disk(journal, monkeypatch, 5)
    assert len(whole_lines(PATH.read_bytes())) == 1
    journal.add({"line": 3})
    journal.flush()
    assert [read_line(line, 0)["line"] for line in whole_lines(PATH.read_bytes())] == [1, 2, 3]


def test_an_empty_file_is_no_saved_game():
    PATH.parent.mkdir()
    PATH.touch()
    assert saved_files(PATH.parent) == []
