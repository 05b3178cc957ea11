import pytest

from blockgame import Game
from blockgame.bot.player import play_piece
from blockgame.engine.state.endings import Ending
from tests.helpers import bundled, sim, snapshot

HANGING = [".@........", "@@@#######", "#.########"]


@pytest.mark.parametrize(("collapse", "lines"), [("rows", 1), ("sticky", 2), ("cascade", 2)])
def test_what_falls_after_a_clear(collapse, lines):
    assert sim(f"modern board.collapse={collapse}", "place", piece="T", board=HANGING)["lines"] == lines


@pytest.mark.parametrize(("collapse", "lines"), [("sticky", 1), ("cascade", 2)])
def test_touching_cells_hold_each_other_up_only_when_sticky(collapse, lines):
    board = ["#@........", *HANGING[1:]]
    assert sim(f"modern board.collapse={collapse}", "place", piece="T", board=board)["lines"] == lines


@pytest.mark.parametrize("width", [4, 10, 100])
def test_garbage_has_one_hole_a_row_and_never_two_in_line(width):
    board = Game(bundled(f"modern dig board.width={width}"), 3).board
    holes = [mask ^ board.full for mask in board.masks[: len(board.rows)]]
    assert [hole.bit_count() for hole in holes] == [1] * 10
    assert all(map(int.__ne__, holes, holes[1:]))


def test_garbage_is_refilled_until_the_goal():
    game = Game(bundled("modern dig"), 1)
    while not game.over:
        rows = sum(any(block.garbage for block in row.values()) for row in game.board.rows)
        assert rows == min(10, 40 - game.progress.garbage)
        play_piece(game)
    assert game.won is True
    assert game.progress.garbage == 40


def test_garbage_does_not_change_the_pieces():
    assert sim("modern dig", seed=9)["next"] == sim("modern", seed=9)["next"]


@pytest.mark.parametrize(
    ("stack", "ending"),
    [
        ("master", Ending.BLOCK_OUT),
        ("modern top_out.block_out=false top_out.overlap=false", Ending.LOCK_OUT),
        ("nes", Ending.OVERLAP),
        ("gameboy", Ending.SPAWN_LOCKS),
        ("puzzle-twist", Ending.OUT_OF_PIECES),
    ],
)
def test_how_a_game_tops_out(stack, ending):
    game = Game(bundled(stack))
    for _ in range(40):
        game.do("place")
    ended = snapshot(game)
    game.press("left")
    game.tick()
    assert game.ending == ending
    assert game.won is False
    assert snapshot(game) == ended


def test_a_game_is_carried_over_to_rules_that_its_board_fits():
    game = Game(bundled("modern"), 4)
    for action in ["right"] * 9 + ["hard_drop", "hold", "cw"]:
        game.do(action)
    wider = game.reloaded(bundled("modern board.width=12"))
    assert snapshot(wider) == snapshot(game)
    assert wider.previews == game.previews
    assert wider.held == game.held
    assert game.reloaded(bundled("modern board.width=8")) is None
    assert game.reloaded(bundled("modern tiny")).active.piece.name in ("O1", "I2", "I3", "C")


@pytest.mark.parametrize(("stack", "rows"), [("big dig", 5), ("modern dig garbage.rows=18", 18)])
def test_how_deep_the_garbage_is(stack, rows):
    assert len(sim(stack)["board"]) == rows
