"""What the screens of a match say, and the keys of its replay."""

import pytest

import blockgame
from blockgame.engine.stream import Forfeit
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.replay import Replay
from tests.helpers import bundled


@pytest.mark.parametrize(("stack", "badge"), [("modern duel", 2), ("modern league", 0)])
def test_a_ruleset_with_its_own_b2b_count_has_no_second_one(window, stack, badge):
    from blockgame.ui.field.callouts import Callouts

    game = blockgame.Game(bundled(stack), 1)
    game.progress.difficult_streak = 3
    assert Callouts().shown(game, 0).back_to_back == badge


@pytest.mark.parametrize("seats", [2, 3])
def test_a_seat_that_goes_out_of_a_race_has_its_lines_and_no_time(app, seats):
    rules = bundled("modern race goal.lines=4")
    match = MatchWithStats(Lineup((Bot(0),) * seats, rules, rules, 1).seats(), 1, 1)
    loser, *others = match.round.players
    bots = [Bot(0).in_this_process(player) for player in others]
    while not match.round.over:
        if match.round.frame == 90:
            loser.apply(Forfeit(90))
        for bot in bots:
            bot.act()
        match.tick()
    app.open("match_results", match, [0], Replay.of_match(match), app.home)
    app.frame()
    assert "Out" in app.texts()
    assert "0 / 4" in app.texts()
    assert "0:01.5" not in app.texts()


def test_right_seeks_on_and_left_seeks_back_in_a_matchs_replay(app):
    rules = bundled("modern duel top_out.seconds=20")
    _, replay = play_bots(Lineup((Bot(0), Bot(0)), rules, rules, 1), 1, 1, lambda _: None)
    app.open("replay", replay)
    app.view.clock.paused = True
    app.tap("RIGHT", "RIGHT")
    assert app.view.round.frame == 600
    app.tap("LEFT")
    assert app.view.round.frame == 300
