import itertools

import pytest

from blockgame import Game, Handling
from blockgame.engine.state import events
from tests.helpers import PIECE_SETS, bundled, left_edge, mash, sim, tick

OPEN = "modern zen board.width=100"


def start(stack=OPEN, **handling):
    game = Game(bundled(stack), handling=Handling(**handling))
    return game, left_edge(game)


@pytest.mark.parametrize(("frames", "cells"), [(0, 1), (9, 1), (10, 2), (11, 2), (12, 3), (20, 7)])
def test_default_auto_shift(frames, cells):
    game, x = start()
    game.press("left")
    tick(game, frames)
    assert left_edge(game) == x - cells


def test_repeats_may_be_faster_than_a_frame():
    game, x = start(das_ms=100, arr_ms=5)
    game.press("left")
    tick(game, 6 + 3)
    assert left_edge(game) == x - 2 - 10


@pytest.mark.parametrize("width", [10, 37, 100])
def test_repeat_0_is_at_the_wall_on_the_frame_that_the_delay_ends(width):
    game, x = start(f"modern zen board.width={width}", das_ms=100, arr_ms=0)
    game.press("left")
    tick(game, 5)
    assert left_edge(game) == x - 1
    game.tick()
    assert left_edge(game) == 0
    game.do("hard_drop")
    assert left_edge(game) == 0


@pytest.mark.parametrize(("held", "tapped", "step"), [("right", "left", -1), ("left", "right", 1)])
@pytest.mark.parametrize("arr_ms", [0, 33])
def test_an_opposite_tap_moves_one_cell_and_the_held_key_resumes(held, tapped, step, arr_ms):
    game, _ = start("modern zen", arr_ms=arr_ms)
    game.press(held)
    tick(game, 40)
    wall = left_edge(game)
    game.press(tapped)
    tick(game, 3)
    assert left_edge(game) == wall + step
    game.release(tapped)
    tick(game, 2)
    assert left_edge(game) == wall


@pytest.mark.parametrize("order", list(itertools.permutations(["hard_drop", "left", "cw", "hold"])))
def test_presses_in_one_frame_act_in_order(order):
    assert sim("modern", *(f"press {button}" for button in order), "wait") == sim("modern", *order, "wait")


def test_the_cut_delay_pauses_repeats_against_a_wall():
    game, _ = start(cut_ms=100)
    game.press("left")
    tick(game, 200)
    game.press("hold")
    x = left_edge(game)
    tick(game, 5)
    assert left_edge(game) == x
    game.tick()
    assert left_edge(game) == x - 1


@pytest.mark.parametrize(("factor", "frames", "rows"), [(20, 0, 1), (20, 10, 10), (6, 30, 9), (0, 0, 19)])
def test_soft_drop_factor(factor, frames, rows):
    game, _ = start(soft_drop_factor=factor)
    y = game.active.y
    game.press("soft_drop")
    tick(game, frames)
    assert y - game.active.y == rows
    assert game.score == rows
    assert game.placed == 0


@pytest.mark.parametrize(("frames", "placed"), [(0, 1), (1, 1), (2, 1), (3, 2)])
def test_the_guard_ignores_a_bouncing_hard_drop(frames, placed):
    game, _ = start(guard_ms=50)
    game.press("hard_drop")
    game.release("hard_drop")
    tick(game, frames)
    game.press("hard_drop")
    assert game.placed == placed


def test_the_guard_also_follows_a_piece_that_locked_by_itself():
    game, _ = start(guard_ms=50, soft_drop_factor=0)
    game.press("soft_drop")
    tick(game, 30)
    game.press("hard_drop")
    assert game.placed == 1


@pytest.mark.parametrize("pieces", PIECE_SETS)
@pytest.mark.parametrize("game", ["master", "modern timing.entry_delay=30"])
def test_a_turn_held_through_the_entry_delay_gives_the_piece_its_own_state_1(game, pieces):
    rules = bundled(f"{game} {pieces} board.hidden=4")
    for piece in rules.pieces:
        outcome = sim(rules, "press cw", "place", piece=piece.name, queue=[piece.name])
        assert outcome["state"] == 1 % len(piece.states)


@pytest.mark.parametrize(("mode", "tapped", "held"), [("off", 0, 0), ("tap", 1, 1), ("hold", 0, 1)])
def test_initial_rotate_modes(mode, tapped, held):
    for let_go, state in ((True, tapped), (False, held)):
        game, _ = start("modern timing.entry_delay=5", initial_rotate=mode)
        game.do("hard_drop")
        game.press("cw")
        if let_go:
            game.release("cw")
        tick(game, 5)
        assert game.active.orientation == state


def test_initial_hold_goes_before_initial_rotate():
    steps = ["hard_drop", "press cw", "press hold", "wait 5"]
    outcome = sim("modern timing.entry_delay=5", *steps, piece="O", queue=["T", "L"])
    assert outcome["hold"] == "T"
    assert outcome["piece"] == "L"
    assert outcome["state"] == 1


@pytest.mark.parametrize(
    ("hold", "previews", "initial", "entry", "clear"),
    list(itertools.product(["true", "false"], [0, 1, 5], ["off", "tap", "hold"], [0, 4], [0, 4])),
)
def test_no_mix_of_options_loses_or_doubles_a_piece(hold, previews, initial, entry, clear):
    settings = f"queue.hold={hold} queue.previews={previews} timing.entry_delay={entry} timing.clear_delay={clear}"
    rules = bundled(f"modern tiny board.width=3 board.height=200 {settings}")
    seen = []
    game = Game(rules, handling=Handling(initial_hold=initial, initial_rotate=initial), listener=seen.append)
    mash(game, 1, 400)
    dealt, locked = ([e.piece.name for e in seen if isinstance(e, kind)] for kind in (events.Dealt, events.LockScored))
    in_hand = [piece.name for piece in (game.held, game.active and game.active.piece) if piece]
    assert sorted(dealt) == sorted(locked + in_hand)
    assert dealt == _order(rules, len(dealt))
    assert len(game.previews) == previews
    assert (game.held is not None) == (hold == "true")


def _order(rules, count):
    game = Game(rules)
    return [game.active.piece.name, *(piece.name for piece in game.state.queue.peek(rules, count - 1))]


@pytest.mark.parametrize(
    ("name", "das", "arr"), [("nes", 16, 6), ("gameboy", 23, 9), ("master", 14, 1), ("death", 10, 1)]
)
def test_a_game_that_forces_its_handling_gets_it(name, das, arr):
    game, x = start(f"{name} zen board.width=40", das_ms=0, arr_ms=0, cut_ms=500)
    game.press("left")
    moved = []
    for frame in range(1, das + arr + 1):
        before = left_edge(game)
        game.tick()
        moved += [frame for _ in range(before - left_edge(game))]
    assert moved == [das, das + arr]
    assert left_edge(game) == x - 3


def test_a_blocked_tap_charges_the_nes_and_the_charge_waits_for_the_next_piece():
    at_wall = {"piece": "O", "board": ["@@........", "@@........"], "queue": ["O"]}
    assert sim("nes", "press left", "place", "wait", **at_wall)["cells"][0][0] == 3
    assert sim("nes", "place", "press left", "wait", **at_wall)["cells"][0][0] == 3
    assert sim("nes handling.wall_charge=false", "press left", "place", "wait", **at_wall)["cells"][0][0] == 4


def test_nes_soft_drop():
    start_at = {"piece": "O", "cells": [[4, 10], [4, 11], [5, 10], [5, 11]], "queue": ["O"]}
    whole = sim("nes", "press soft_drop", "wait 40", **start_at)
    assert whole["score"] == 10
    assert whole["cells"][0] == (4, 18)
    broken = sim("nes", "press soft_drop", "wait 8", "release soft_drop", "press soft_drop", "wait 30", **start_at)
    assert broken["score"] == 6
    assert sim("nes", "press soft_drop", "press left", "wait 30", **start_at)["cells"][0] == (4, 9)


def test_a_misspelt_action_is_an_error():
    game, _ = start()
    for call in (game.do, game.press, game.release):
        with pytest.raises(ValueError, match="lfet"):
            call("lfet")


@pytest.mark.parametrize("button", ["cw", "hold"])
def test_a_key_that_overlaps_the_hard_drop_does_not_act_again(button):
    steps = [f"press {button}", "wait", "press hard_drop", f"release {button}", "wait 10"]
    outcome = sim("modern timing.entry_delay=10", *steps, piece="O", queue=["T", "T"])
    assert outcome["piece"] == "T"
    assert outcome["state"] == 0


def test_a_tap_of_soft_drop_locks_where_soft_drop_does():
    assert sim("master", "down 30", "press soft_drop", "release soft_drop", "wait")["placed"] == 1


@pytest.mark.parametrize("fps", [30, 60, 120])
def test_scenarios_count_auto_shift_in_frames(fps):
    assert sim(f"modern timing.fps={fps}", "press left", "wait 12", piece="O")["cells"][0][0] == 1


@pytest.mark.parametrize("wrong", [{"das_ms": -1}, {"arr_ms": "2"}, {"initial_hold": "on"}])
def test_handling_is_checked(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Handling(**wrong)
