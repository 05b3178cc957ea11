from pathlib import Path

from blockgame.cli import main
from blockgame.storage.replay_file import load_replay

UP_TO_SEVEN = ["bot", "modern", "--set", "levels.max=7", "--pieces", "1", "--json"]


def test_a_game_can_start_at_the_highest_level():
    assert main([*UP_TO_SEVEN, "--level", "7", "--replay", "game.replay"]) == 0
    assert load_replay(Path("game.replay")).level == 7


def test_a_level_above_the_highest_is_refused(capsys):
    assert main([*UP_TO_SEVEN, "--level", "8"]) == 1
    assert "above this ruleset's highest level, 7" in capsys.readouterr().err
