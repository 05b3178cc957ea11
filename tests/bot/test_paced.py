from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockgame import Game, Handling
from blockgame.bot.choice import Choice, search_in
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.bot.player import play_piece
from blockgame.engine.board.board import Block
from blockgame.engine.state import events
from blockgame.play.bot_session import BotSession
from blockgame.play.verify import rerun
from blockgame.play.versus.lineup import Bot
from tests.helpers import GAMES, WITHOUT_LINES, bundled, rules_from
from tests.strategies import ruleset_texts

HARD_STACKS = ["nes levels.start=19", "modern instant", "modern drop.hard=sonic", "modern drop.hard=none", "modern dig"]


def played(rules, pace, pieces=40, handling=BOT_HANDLING):
    """The session, and every event of its game."""
    heard = []
    game = Game(rules, 1, handling=handling, listener=heard.append)
    session = BotSession(game, pieces, Bot(0, Fraction(pace)).in_this_process)
    while not session.finished:
        session.tick()
    return session, heard


def faults(heard):
    return sum(event.approach.is_fault() for event in heard if isinstance(event, events.PieceLocked))


@pytest.mark.parametrize("stack", [*(name for name in GAMES if not name.startswith(("puzzle", "spite"))), *HARD_STACKS])
def test_it_survives_and_its_game_is_a_replay(stack):
    session, _ = played(bundled(stack), 2)
    replay = session.replay()
    assert session.game.won or session.game.placed == 40
    assert session.game.lines > 2 or stack in WITHOUT_LINES
    assert rerun(replay) == replay.result


@pytest.mark.parametrize(
    ("stack", "pace"), [("modern", "1/3"), ("modern", "2.5"), ("modern", 20), ("nes", 1), ("nes", 2), ("master", 1)]
)
def test_it_keeps_the_pace(stack, pace):
    game = played(bundled(stack), pace)[0].game
    assert float(game.placed * game.rules.timing.fps / game.frame) == pytest.approx(Fraction(pace), rel=0.04)


@pytest.mark.parametrize("handling", [BOT_HANDLING, Handling()])
@pytest.mark.parametrize(("stack", "pace"), [("modern", 2), ("nes", 1), ("gameboy", 0.5), ("death", 1)])
def test_it_makes_no_finesse_faults_where_there_is_time(stack, pace, handling):
    assert faults(played(bundled(stack), pace, handling=handling)[1]) == 0


def test_nor_does_the_unpaced_bot():
    heard = []
    game = Game(bundled("modern"), listener=heard.append)
    for _ in range(40):
        play_piece(game)
    assert faults(heard) == 0


def test_it_survives_garbage_that_it_could_not_foresee():
    game = Game(bundled("modern"), 1)
    player = PacedPlayer(game)
    while game.placed < 100 and not game.over:
        player.tick()
        if game.frame % 217 == 0:
            game.board.push_up({x: Block(garbage=True) for x in range(1, 10)})
            if not game.active.fits(game.board):
                game.active.y += 1
    assert game.over is False


def test_it_plays_what_another_chooser_chooses():
    def leftmost(game):
        search = search_in(game)
        return Choice(search, min(search.placements, key=lambda placement: placement.x), holds=False)

    game = Game(rules_from('pieces.Dot.shape = "#"'))
    player = PacedPlayer(game, Fraction(5), leftmost)
    while game.placed < 3:
        player.tick()
    assert [list(row) for row in game.board.rows] == [[0], [0], [0]]


@given(ruleset_texts(), st.sampled_from([1, 7, 1000]))
def test_any_ruleset_gives_a_replay(text, pace):
    replay = played(rules_from(text), pace, pieces=6)[0].replay()
    assert rerun(replay) == replay.result
