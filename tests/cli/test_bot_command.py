import json

import pytest

from blockgame.cli import main


def test_a_timed_game_is_played_to_its_end_and_saved(capsys):
    main(["bot", "modern", "--set", "goal.seconds=10", "--pace", "1.5", "--json", "--replay", "bot.replay"])
    result = json.loads(capsys.readouterr().out)
    assert result["frames"] == 600
    assert result["ending"] == "goal"
    assert result["pieces"] == 14
    assert main(["replay", "bot.replay", "--verify"]) == 0


def test_a_game_that_goes_on_has_no_ending(capsys):
    main(["bot", "modern", "--pieces", "3", "--json"])
    assert json.loads(capsys.readouterr().out)["ending"] is None


def test_the_unpaced_report_says_that_no_time_passed(capsys):
    main(["bot", "modern", "ultra", "--pieces", "3"])
    report = capsys.readouterr().out
    assert "no time passed" in report
    assert "--pace" in report


@pytest.mark.parametrize("pace", ["0", "-1", "nan", "inf", "1/0", "1e999999999", "fast", ""])
def test_a_pace_that_is_none_is_wrong_usage(pace):
    with pytest.raises(SystemExit, match="2"):
        main(["bot", "modern", "--pace", pace])
