import json
from fractions import Fraction

import pytest
from hypothesis import given, settings

from blockgame import Game
from blockgame.bot.beam import Effort
from blockgame.bot.fighter import Fighter
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.bot.payoff import Payoff, Streaks
from blockgame.bot.player import play_piece
from blockgame.bot.row_judge import RowStack
from blockgame.bot.setup_judge import SetupJudge, SetupWeights
from blockgame.bot.strengths import STRENGTHS
from blockgame.cli import main
from blockgame.engine.state import events
from blockgame.engine.state.garbage_queue import GarbageQueue
from blockgame.engine.state.randomizer import Queue
from tests.helpers import bundled, rules_from
from tests.strategies import ruleset_texts

QUICK = Fighter(Effort(depth=2, positions=150))
QUICK_WITH_SETUPS = Fighter(QUICK.effort, weights=SetupWeights())
NO_PREVIEWS = "queue.previews = 0"
DOUBLE_SLOT = "...#....../###...####/####.#####"
TRIPLE_SLOT = "##......../#........./#.########/#..#######/#.########"
SHALLOW_WELL = "#########./#########."


def position(board, order, *settings_, heard=None):
    rules = rules_from(
        f'extends = "modern"\nboard.start = "{board}"\nqueue.hold = false\n'
        f'randomizer = {{ kind = "sequence", order = {list(order)} }}\n' + "\n".join(settings_)
    )
    return Game(rules, handling=BOT_HANDLING, listener=None if heard is None else heard.append)


def play(game, pieces, chooser=QUICK):
    while game.placed < pieces and not game.over:
        play_piece(game, chooser)
    return game


@pytest.mark.parametrize("pace", [1, 3, 30])
@pytest.mark.parametrize(("board", "lines"), [(DOUBLE_SLOT, 2), (TRIPLE_SLOT, 3)])
def test_its_spins_count_when_played_with_presses(board, lines, pace):
    heard = []
    game = position(board, "TOOOOO", heard=heard)
    player = PacedPlayer(game, Fraction(pace), QUICK)
    while not game.placed:
        player.tick()
    (locked,) = (event for event in heard if isinstance(event, events.LockScored))
    assert (locked.spin, locked.lines) == ("full", lines)


def test_it_keeps_a_slot_open_for_a_piece_that_is_still_out_of_sight():
    game = play(position(DOUBLE_SLOT, "OOT", NO_PREVIEWS), 3)
    assert game.state.garbage_queue.made == 4


def test_it_waits_for_the_clear_that_pays():
    assert play(position(SHALLOW_WELL, "I", NO_PREVIEWS), 1).lines == 0


def test_it_takes_a_small_clear_where_that_pays():
    assert play(position(SHALLOW_WELL, "I", NO_PREVIEWS, "attack.clear = [0, 4, 8, 8, 8]"), 1).lines > 0


def test_it_clears_when_garbage_is_about_to_bury_it():
    game = position(SHALLOW_WELL, "I", NO_PREVIEWS)
    calm = play(game.copy(), 1)
    game.receive(16)
    assert calm.lines == 0
    assert play(game, 1).lines > 0


def test_the_payoff_is_the_rulesets_own():
    payoff = Payoff(Game(bundled("modern")))
    assert payoff.of_rows(2, "full", Streaks(clears=2, is_difficult=True)) == 4 + 1 + 1
    assert Payoff(Game(bundled("blobs"))).of_chain((((4,),), ((4,),))) == pytest.approx(360 / 70)


@pytest.mark.parametrize("stack", ["modern", "blobs"])
@pytest.mark.parametrize("strength", STRENGTHS, ids=lambda strength: strength.name)
def test_a_choice_rests_only_on_what_a_player_sees(stack, strength):
    game = play(Game(bundled(stack), 1), 6)
    other = game.copy()
    other.state.queue = Queue.seeded(99)
    other.state.queue.coming = [piece.name for piece in game.previews]
    other.state.queue.colors = tuple(piece.colors for piece in game.previews if piece.colors)
    other.state.garbage_queue = GarbageQueue.seeded(99)
    assert strength.chooser(game).marked == strength.chooser(other).marked


@pytest.mark.parametrize(("stack", "least"), [("modern", 25), ("modern pentomino", 10), ("blobs", 100), ("jewels", 30)])
def test_it_attacks_and_lives(stack, least):
    game = play(Game(bundled(stack), 1), 70)
    assert game.over is False
    assert game.state.garbage_queue.made >= least


@pytest.mark.parametrize(("stack", "least"), [("modern", 35), ("modern pentomino", 10), ("nes", 10)])
def test_it_attacks_and_lives_with_setups(stack, least):
    game = play(Game(bundled(stack), 1), 70, QUICK_WITH_SETUPS)
    assert game.over is False
    assert game.state.garbage_queue.made >= least


@pytest.mark.parametrize(("piece", "count"), [("O", 9), ("S", 15), ("T", 24)])
def test_a_search_for_setups_skips_placements_that_bury_a_cell(piece, count):
    """On a flat floor, an overhang that faces a wall is skipped, and so is a T that points down."""
    game = Game(bundled("modern"))
    empty = RowStack(0, Streaks(), pending=0, risen=0)
    outcomes = SetupJudge(game, SetupWeights()).outcomes(empty, game.rules.pieces_by_name[piece])
    assert len(list(outcomes)) == count


@pytest.mark.parametrize("chooser", [QUICK, QUICK_WITH_SETUPS], ids=["plain", "setups"])
@settings(max_examples=30)
@given(ruleset_texts())
def test_it_plays_any_ruleset(chooser, text):
    game = Game(rules_from(text))
    game.receive(3)
    play(game, 5, chooser)
    assert game.over or game.placed == 5


def test_the_command_reports_the_attack_of_a_strength(capsys):
    main(["bot", "modern", "--strength", "3", "--pieces", "40", "--json"])
    assert json.loads(capsys.readouterr().out)["attack"] >= 8
