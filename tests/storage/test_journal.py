import errno
from pathlib import Path

import pytest

from blockgame import Button
from blockgame.storage import StorageError
from blockgame.storage.journal import Journal
from blockgame.storage.replay_file import load_replay
from blockgame.storage.saved_games import saved_files
from tests.helpers import bundled, new_run

PATH = Path("saved/game.jsonl")


def after_pieces(count):
    run = new_run(bundled("modern"))
    for _ in range(count):
        run.controls[0].press(Button.HARD_DROP, 0)
    return run.replay()


def write_to_a_full_disk(journal, replay, monkeypatch, room):
    opened = Path.open

    def open_with_little_room(path, mode):
        with opened(path, mode) as file:
            file.write(b"x" * room)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_with_little_room)
        with pytest.raises(StorageError, match="No space"):
            journal.catch_up(replay)


@pytest.mark.parametrize("room", [0, 5])
def test_a_full_disk_leaves_no_file_behind(monkeypatch, room):
    write_to_a_full_disk(Journal(PATH), after_pieces(1), monkeypatch, room)
    assert list(PATH.parent.iterdir()) == []


def test_half_a_line_is_cut_off_and_written_again(monkeypatch):
    journal = Journal(PATH)
    journal.catch_up(after_pieces(1))
    write_to_a_full_disk(journal, after_pieces(2), monkeypatch, 5)
    assert load_replay(PATH) == after_pieces(1)
    journal.catch_up(after_pieces(3))
    assert load_replay(PATH) == after_pieces(3)


def test_an_empty_file_is_no_saved_game():
    PATH.parent.mkdir()
    PATH.touch()
    assert saved_files(PATH.parent) == []
