import random
from functools import partial

import pytest

import blockgame
from blockgame.authoring import fumen
from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.authoring.scenario import board_rows
from blockgame.bot.player import play_piece
from blockgame.config.problems import Invalid
from blockgame.engine.rules import editions
from blockgame.play.lock_index import LockIndex
from blockgame.play.practice import arranging
from blockgame.play.practice.drill import Drill
from blockgame.play.practice.practice import Practice, weightless
from blockgame.play.practice.puzzle_export import keep_puzzle
from blockgame.play.practice.queue_pattern import read_pieces
from tests.helpers import bundled, play_to_the_end, rules_from, tick


def practising(stack="modern", board=(), queue="", hold=""):
    practice = Practice(blockgame.Game(bundled(stack), 1))
    if board:
        practice.edit(partial(arranging.show_page, page=fumen.Page(list(board))))
    if queue:
        practice.edit(partial(arranging.set_queue, pieces=read_pieces(queue, practice.rules)))
    if hold:
        practice.edit(partial(arranging.set_hold, pieces=read_pieces(hold, practice.rules)))
    return practice


def do(player, actions):
    for action in actions:
        player.do(action)


def shown(game):
    """Looking at the previews draws them, which would set two equal games apart."""
    game.state.queue.peek(game.current_rules, 14)
    return game.to_data()


@pytest.mark.parametrize("stack", ["modern", "nes pentomino", "blobs", "modern dig", "master", "puzzle-clean"])
@pytest.mark.parametrize("seed", range(5))
def test_moves_undos_and_redos_end_where_the_surviving_moves_do(stack, seed):
    roll = random.Random(seed)
    practice = practising(stack)
    played = []
    undone = []
    for choice in roll.choices(["move", "undo", "redo"], [3, 2, 1], k=60):
        if choice == "undo":
            practice.undo()
            if played:
                undone.append(played.pop())
        elif choice == "redo":
            practice.redo()
            if undone:
                played.append(undone.pop())
        elif not practice.game.over:
            played.append([*roll.choices(["left", "right", "cw", "ccw", "hold"], k=roll.randrange(8)), "place"])
            undone.clear()
            do(practice, played[-1])
    straight = blockgame.Game(bundled(stack), 1).reloaded(weightless(bundled(stack)))
    for move in played:
        do(straight, move)
    assert shown(practice.game) == shown(straight)


def test_retry_brings_the_typed_queue_back():
    practice = practising(queue="tij O")
    do(practice, ["place"] * 3)
    practice.retry()
    assert [piece.name for piece in (practice.game.active.piece, *practice.game.previews[:3])] == list("TIJO")


def test_a_game_of_the_first_edition_takes_a_typed_queue():
    practice = Practice(blockgame.Game(bundled("modern"), edition=editions.FIRST))
    practice.edit(partial(arranging.set_queue, pieces=read_pieces("OOO", practice.rules)))
    assert [piece.name for piece in practice.game.previews[:2]] == ["O", "O"]


def test_an_unknown_piece_is_named():
    with pytest.raises(Invalid, match='Character 4: there is no piece "W"'):
        practising(queue="I TW")


def test_a_mirror_turns_the_board_and_the_pieces():
    practice = practising(board=["XX........"], queue="J")
    practice.edit(arranging.mirror)
    assert board_rows(practice.game.board) == ["........##"]
    assert practice.game.active.piece.name == "L"


def test_a_kept_puzzle_passes_its_own_test():
    practice = practising(board=["XXXX......", "XXXX..XXXX"], queue="IO", hold="O")
    do(practice, ["hold", "place", "hold", "right", "right", "right", "place"])
    loaded = inspect([str(keep_puzzle(practice.rules, practice.since_last_edit, "Modern"))])
    assert loaded.rules.goal.perfect_clears == 1
    assert loaded.problems == []
    assert list(run_tests(loaded.stack.named[0], loaded.rules)) == []


def test_the_drill_sets_a_fault_again_and_tells_the_way():
    practice = practising()
    drill = Drill(practice, 1)
    target = drill.target
    do(practice, ["left", "right"] * 3 + ["place"])
    drill.follow()
    assert "The shortest way" in drill.words
    assert drill.target is target
    assert practice.game.board.rows == []


def test_the_index_of_a_replay_steps_from_lock_to_lock():
    index = LockIndex(play_to_the_end("modern").replay())
    second = index.next_lock(index.next_lock(0))
    assert index.previous_lock(second) == index.locks[0]


STAGED = """
extends = "modern"
triggers.go = { on = "start", stage = "fast" }
stages.fast = { gravity.rows_per_frame = 1, lock.delay = 5 }
"""


def test_a_piece_waits_in_a_stage_that_sets_gravity():
    practice = Practice(blockgame.Game(rules_from(STAGED), 1))
    cells = practice.game.active.cells
    tick(practice.game, 100)
    assert practice.game.active.cells == cells


def test_a_piece_on_the_ground_waits_in_a_stage_that_sets_a_lock_delay():
    practice = Practice(blockgame.Game(rules_from(STAGED), 1))
    do(practice, ["down"] * 25)
    tick(practice.game, 100)
    assert practice.game.placed == 0


def test_the_stage_has_its_gravity_when_that_is_switched_on():
    practice = Practice(blockgame.Game(rules_from(STAGED), 1))
    practice.switch_gravity()
    tick(practice.game, 40)
    assert practice.game.placed == 1


@pytest.mark.parametrize("name", ["con", "NUL", "com1!"])
def test_a_puzzle_cannot_take_the_name_of_a_windows_device(name):
    practice = practising(board=["XXX....XXX"], queue="I")
    practice.do("place")
    with pytest.raises(Invalid, match="device"):
        keep_puzzle(practice.rules, practice.since_last_edit, name)


@pytest.mark.parametrize("stack", ["blobs", "capsules", "jewels", "modern colour-match"])
def test_a_colour_position_is_kept_with_its_colours(stack):
    practice = practising(stack)
    start = practice.game.copy()
    while not practice.game.lines:
        play_piece(practice.game)
        practice.game.wait_for_piece()
        practice.do("down")
    loaded = inspect([str(keep_puzzle(practice.rules, practice.since_last_edit, "Colours"))])
    puzzle = blockgame.Game(loaded.rules, seed=99)
    assert loaded.problems == []
    assert puzzle.board.marks() == start.board.marks()
    assert puzzle.active.piece.colors == start.active.piece.colors
    assert list(run_tests(loaded.stack.named[0], loaded.rules)) == []
