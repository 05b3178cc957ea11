import pytest

from blockgame import Game
from blockgame.play.readings import panel
from tests.helpers import bundled


def captions(stack):
    return [reading.caption for reading in panel(Game(bundled(stack)))]


@pytest.mark.parametrize(("mode", "caption"), [("marathon", "Lines"), ("sprint", "Lines"), ("dig", "Garbage")])
def test_a_games_counters_leave_room_for_the_goal_of_a_mode(mode, caption):
    assert captions(f"master-2 {mode}")[0] == caption


def test_a_goal_that_a_counter_shows_is_not_shown_twice():
    assert captions("drought").count("Lines") == 1
