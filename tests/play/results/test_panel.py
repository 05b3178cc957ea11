import pytest

from blockgame import Game
from blockgame.play.results.stats import panel
from tests.helpers import bundled


def captions(stack):
    return [reading.caption for reading in panel(Game(bundled(stack)))]


@pytest.mark.parametrize(("mode", "caption"), [("marathon", "Lines"), ("sprint", "Lines"), ("dig", "Garbage")])
def test_a_games_counters_leave_room_for_the_goal_of_a_mode(mode, caption):
    assert captions(f"master-2 {mode}")[0] == caption


def test_a_goal_that_a_counter_shows_is_not_shown_twice():
    assert captions("drought").count("Lines") == 1


def test_the_pace_agrees_with_the_clock_beside_it():
    game = Game(bundled("sprint"))
    game.state.frame = 799
    game.progress.placed = 44
    shown = {reading.caption: reading.value for reading in panel(game)}
    assert shown["Time"] == "0:13.3"
    assert shown["PPS"] == "3.31"


def test_a_classics_own_figures_follow_the_usual_ones():
    assert captions("nes") == ["Score", "Level", "Lines", "Time", "Quad %", "Drought"]


def test_the_long_bar_ends_a_drought():
    game = Game(bundled('nes randomizer.kind="sequence" randomizer.order=["O","T","I"]'))
    droughts = []
    for _ in range(3):
        game.wait_for_piece()
        while game.do("down"):
            pass
        game.do("place")
        droughts.append(game.counters["since_bar"])
    assert droughts == [1, 2, 0]
