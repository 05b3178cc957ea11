import json
import pickle

import pytest

from blockgame import Game
from blockgame.authoring.scenario import begin, board_rows, read_scenario
from blockgame.engine.board.board import blocks_of
from blockgame.engine.rules.display_only import without_display_only
from blockgame.engine.state.endings import Ending
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import rules_from, sim, tick

BOMBS = """
cells.bomb.mark = "o"
triggers.arm = { on = "deal", paint = { most = 1, kind = "bomb", n = "random(1, 9) / 2" } }
"""
GEMS = """
board = { width = 4, height = 8 }
match.size = 99
pieces.Dot.shape = "#"
cells.gem.mark = { R = "1", G = "2" }
cells.rock = { mark = "x", matches = false, falls = false, n = 5 }
"""
FUSING = GEMS + 'boxes.big = { sizes = [[2, 2]], or_larger = true, same = "color", becomes = "gem", n = "w * h" }\n'
SLOW_CHAIN = "timing.round_delay = 10\ncounters.ticks = {}"


def modern(*lines):
    return rules_from("\n".join(['extends = ["modern", "zen"]', *lines]))


def bombs_of(piece, orientation=0):
    return [cell for cell, block in blocks_of(piece, orientation).items() if block.kind == "bomb"]


@pytest.mark.parametrize("pieces", ["srs", "ars", "nintendo-right"])
def test_a_kind_turns_with_its_piece(pieces):
    ell = rules_from(f'extends = ["modern", "{pieces}"]\ncells.bomb = {{}}').pieces_by_name["L"]
    first = ell.states[0].cells
    corner = next(cell for cell in first if all(x == cell[0] or y == cell[1] for x, y in first))
    armed = ell.with_cells(tuple("bomb" if cell == corner else "plain" for cell in first), ())
    for orientation, shape in enumerate(ell.states):
        ((x, y),) = bombs_of(armed, orientation)
        assert all(x == other_x or y == other_y for other_x, other_y in shape.cells)


def test_a_piece_takes_kinds_from_its_picture_and_keeps_them_in_hold():
    rules = rules_from('cells.bomb.mark = "o"\npieces.Pair.shape = "#o"\npieces.Dot.shape = "#"')
    outcome = sim(rules, "hold", "place", "hold", "half", "place", queue=["Pair", "Dot", "Dot"])
    assert outcome["board"] == ["....o#....", "....#....."]


def test_the_previews_do_not_change_what_is_dealt():
    def stack(previews):
        return sim(modern(BOMBS, f"queue.previews = {previews}"), "place 8")["board"]

    assert stack(0) == stack(6)


def test_a_preview_shows_the_piece_that_will_come():
    game = Game(modern(BOMBS))
    coming = game.previews[0]
    game.do("place")
    assert game.active.piece == coming
    assert len(bombs_of(coming)) == 1


@pytest.mark.parametrize(
    "copy",
    [
        Game.copy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: Game.from_data(game.rules, json.loads(json.dumps(game.to_data()))),
        lambda game: game.reloaded(game.rules),
    ],
    ids=["copy", "pickle", "data", "reload"],
)
def test_a_copy_keeps_kinds_and_numbers_and_plays_on_alike(copy):
    game = Game(
        modern(BOMBS, 'counters.hits.per = "column"', 'triggers.hit = { on = "land", set.hits = "hits + fresh" }')
    )
    for action in ("place", "hold", "place"):
        game.do(action)
    other = copy(game)
    for each in (game, other):
        for action in ("hold", *["place"] * 7):
            each.do(action)
    assert other.board.rows == game.board.rows
    assert other.checksum() == game.checksum()


def test_cells_of_a_kind_that_a_reload_removes_become_plain():
    game = Game(modern(BOMBS))
    game.do("place")
    reloaded = game.reloaded(modern())
    reloaded.do("place")
    assert {block.kind for row in reloaded.board.rows for block in row.values()} == {"plain"}


def test_looking_at_the_board_changes_no_work():
    rules = modern(
        'counters = { a = {}, b.value = "count(plain)" }',
        'triggers.t = { on = "lock", set.a = "count(plain and x < y)" }',
    )
    looked, unseen = Game(rules), Game(rules)
    for _ in range(3):
        assert looked.counters["b"] == 4 * looked.placed
        looked.do("place")
        unseen.do("place")
    assert looked.state.work == unseen.state.work


def test_a_kind_that_does_not_match_stays_in_its_full_row():
    outcome = sim(modern('cells.rock = { mark = "x", matches = false }'), "place", board=["x##....###"], piece="I")
    assert outcome["board"] == ["x........."]
    assert outcome["lines"] == 1


def test_a_kind_that_does_not_fall_or_match_hangs_in_the_air():
    outcome = sim(rules_from(GEMS + 'counters.left.value = "count(n)"'), "place", board=["x..G", "...."], colors="R")
    assert outcome["board"] == ["x...", ".R.G"]
    assert outcome["counters"]["left"] == 5


def test_a_coloured_kind_matches_by_its_colour():
    rules = rules_from(GEMS.replace("size = 99", "size = 3"))
    assert sim(rules, "place", board=["1.R2"], colors="R")["board"] == ["...2"]


def test_a_box_takes_the_largest_rectangle():
    rules = rules_from(FUSING + 'counters = { made.value = "found(big)", worth.value = "count(n)" }')
    assert sim(rules, "place", board=["R.R.", "RRR."], colors="R")["counters"] == {"made": 1, "worth": 36}


def test_a_box_is_not_counted_again():
    rules = rules_from(FUSING + 'randomizer.colors = ["R", "G"]\ncounters.made.value = "found(big)"')
    assert sim(rules, "place 2", board=["R...", "RR.."])["counters"]["made"] == 0


def test_a_box_grows():
    rules = rules_from(FUSING + 'randomizer.colors = ["R", "R", "R"]\ncounters.worth.value = "count(n)"')
    assert sim(rules, "place 2", "left", "place", board=["R...", "RR.."])["counters"]["worth"] == 36


def test_a_fused_box_falls_as_one_body():
    rules = rules_from(FUSING + 'triggers.t = { on = "button_1", remove = "x == 0 and y == 0" }')
    outcome = sim(rules, "place", "button_1", board=["R...", "RR..", "GB.."], colors="R")
    assert outcome["board"] == ["11..", "11..", ".B.."]


def test_a_piece_that_a_clear_has_cut_makes_no_whole_box():
    rules = modern('cells.gold.mark = "g"', 'boxes.b = { sizes = [[2, 1]], whole = true, becomes = "gold" }')
    assert sim(rules, "place", board=["####..####"], piece="O")["board"] == ["....##...."]


def test_gone_is_of_one_round_in_its_scoring_and_of_the_whole_lock_after():
    rules = modern(
        'board.clears = "full and y == 0"',
        'scoring = { round = "100 * full_rows + gone(1)", clear = 0, combo = 0, perfect = 0 }',
        "counters.all = {}",
        'triggers.t = { on = "clear", set.all = "gone(1)" }',
    )
    outcome = sim(rules, "place", board=["####..####"] * 2, piece="O")
    assert outcome["score"] == 210 + 110
    assert outcome["counters"]["all"] == 20


def test_a_button_waits_for_the_end_of_a_chain():
    rules = modern(SLOW_CHAIN, 'triggers.t = { on = "button_1", remove = 1 }')
    game = begin(rules, read_scenario({"board": ["#.........", "###....###"], "piece": "I"}))
    game.do("hard_drop")
    game.do("button_1")
    assert game.board.rows
    tick(game, 10)
    assert board_rows(game.board) == []


def test_a_trigger_that_edits_counts_no_frame_of_a_chain():
    rules = modern(SLOW_CHAIN, 'triggers.t = { on = "frame", set.ticks = "ticks + 1", paint.n = 1 }')
    assert sim(rules, "hard_drop", "wait 12", board=["###....###"], piece="I")["counters"]["ticks"] == 3


def test_paint_lifts_the_piece():
    rules = modern('triggers.t = { on = "button_1", paint.where = "y < 2" }')
    assert sim(rules, "button_1", board=["...@@@@..."], piece="I")["cells"][0] == (3, 2)


def test_garbage_that_is_removed_is_refilled_and_not_dug():
    rules = modern(
        "garbage.rows = 2", 'counters.done.value = "dug"', 'triggers.t = { on = "lock", remove = "not fresh" }'
    )
    outcome = sim(rules, "place")
    assert outcome["risen"] == 4
    assert outcome["counters"]["done"] == 0


@pytest.mark.parametrize(
    ("cause", "step"),
    [
        ("", "place 11"),
        ("top_out.lock_out = false", "place 11"),
        ('triggers.flood = { on = "frame", if = "frames == 1", garbage = 50 }', "wait 1"),
    ],
    ids=["lock out", "block out", "buried"],
)
@pytest.mark.parametrize(("action", "is_over"), [("remove = 1", False), ("paint.n = 1", True)])
def test_a_top_out_is_tested_again_after_its_triggers(cause, step, action, is_over):
    rules = modern(
        "counters.tries = {}", cause, f'triggers.t = {{ on = "top_out", set.tries = "tries + 1", {action} }}'
    )
    outcome = sim(rules, step, queue=["O"] * 20)
    assert outcome["over"] == is_over
    assert outcome["counters"]["tries"] == 1


def test_a_stage_changes_the_queue_the_scoring_and_the_garbage():
    rules = modern(
        'cells.rock = { mark = "x", matches = false }',
        'triggers.t = { on = "start", stage = "s" }',
        "[stages.s]",
        "queue = { previews = 1, hold = false }",
        "scoring.hard_drop = 0",
        'garbage = { start = 1, pattern = "xxxxxxxxxx" }',
    )
    outcome = sim(rules, "hold", "hard_drop", queue=["O", "I"])
    assert len(outcome["next"]) == 1
    assert outcome["hold"] is None
    assert outcome["score"] == 0
    assert outcome["board"][-1] == "xxxxxxxxxx"


def test_a_stage_scatters_targets():
    staged = 'stages.s.match.targets = 3\ntriggers.t = { on = "lock", stage = "s" }\n'
    rules = rules_from(GEMS + staged + 'counters.left.value = "targets_left"')
    assert sim(rules, "place")["counters"]["left"] == 3


def test_garbage_from_above_takes_its_kinds_from_the_pattern():
    rules = rules_from(GEMS + 'attack = { lands = "above", delay = 0 }\ngarbage.pattern = "2222/11x1"')
    assert sim(rules, "receive 8", "place", colors="B")["board"] == [".2..", "2122", "1Bx1"]


def test_an_ending_gives_its_figures():
    game = Game(modern('triggers.t = { on = "lock", say = "{placed} in {Seconds} s, {nothing}", end = "win" }'))
    tick(game, 30)
    game.do("place")
    assert game.why_it_ended == "1 in 0.5 s, {nothing}"


def test_a_formula_that_takes_too_much_ends_the_game_with_the_reason():
    game = Game(modern('board.clears = "filled and around(41, 41, x * y + n) == 7"'))
    game.do("place")
    assert game.ending is Ending.OVER_BUDGET


def test_a_costly_figure_shows_nothing_and_ends_no_game():
    game = Game(modern('counters.big.value = "count(around(41, 41, x * y + n))"'))
    assert game.counters["big"] is None
    assert not game.over


@pytest.mark.parametrize("action", ["paint.n = 1", "remove = 1"])
def test_an_edit_makes_another_game(action):
    assert without_display_only(modern(f'triggers.t = {{ on = "lock", {action} }}')).triggers


def test_a_counter_that_only_clears_reads_counts_in_play():
    rules = modern(
        "counters.odd = {}", 'board.clears = "full and odd"', 'triggers.t = { on = "lock", set.odd = "not odd" }'
    )
    assert without_display_only(rules).triggers


def test_tints_and_looks_make_no_other_game():
    dressed = modern(
        'cells.gem = { mark = "*", color = "red", show_n = true }', 'tints.t.where = "gem"', 'buttons.labels = ["Go"]'
    )
    assert fingerprint(dressed, 1) == fingerprint(modern('cells.gem.mark = "*"'), 1)


def test_tints_share_one_budget():
    game = Game(modern("board = { width = 100, height = 200 }", 'tints.t.where = "y < 150"'))
    found = game.where_each([game.rules.tints["t"].where] * 3)
    assert [len(places) for places in found] == [15000, 15000, 0]


def test_a_costly_tint_shows_nothing_each_time():
    game = Game(modern("board = { width = 100, height = 200 }", 'tints.t.where = "x * y * (x + y) % 7 == 1"'))
    assert [game.where(game.rules.tints["t"].where) for _ in range(2)] == [[], []]
