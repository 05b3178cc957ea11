from fractions import Fraction

import pytest

from blockgame.engine.versus.match import Match
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup
from tests.helpers import bundled


@pytest.mark.parametrize("strength", [0, 2, 3])
def test_bots_of_one_strength_run_different_races_and_waste_few_pieces(strength):
    rules = bundled("modern race goal.lines=20")
    match, _ = play_bots(Lineup((Bot(strength),) * 4, rules, rules, 1), 1, 1, lambda _: None)
    games = match.round.games
    assert sorted(match.round.places) == [1, 2, 3, 4]
    assert len({tuple(game.board.masks) for game in games}) == 4
    assert max(game.placed for game in games) <= 62  # 50 is the least


def test_the_bots_of_a_crowd_build_different_stacks_before_any_attack():
    rules = bundled("modern royale")
    match = Match(Lineup((Bot(3),) * 6, rules, rules, 1).seats(), 1, 1)
    bots = [Bot(3).in_this_process(player, seat) for seat, player in enumerate(match.round.players) if seat]
    for bot in bots:
        while bot.game.placed < 5:
            bot.tick()
    assert len({tuple(bot.game.board.masks) for bot in bots}) == 5


def test_racing_paces_differ_a_little_unless_one_was_asked_for():
    rules = bundled("modern race")
    paces = {Bot(0).style(rules, seat)[0] for seat in range(100)}
    assert len(paces) == 100
    assert Fraction(19, 10) <= min(paces) < max(paces) <= Fraction(21, 10)
    assert Bot(0, Fraction(3)).style(rules, 5)[0] == 3
