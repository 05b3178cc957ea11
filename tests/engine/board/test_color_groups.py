import random
from collections import Counter

import pytest

from blockgame import Game
from blockgame.authoring.scenario import board_rows
from blockgame.bot.choice import search_in
from blockgame.engine.board.clearing import find_round
from blockgame.engine.rules.shape import neighbours
from blockgame.engine.steps.stacking import board_with
from blockgame.loader.picture import draw
from tests.helpers import bundled, rules_from, sim

DIRECTIONS = {"line": [(1, 0), (0, 1)], "diagonal": [(1, 0), (0, 1), (1, 1), (1, -1)]}


def colors(text=""):
    return rules_from(f'board = {{ width = 4, height = 8 }}\nmatch.size = 3\npieces.Dot.shape = "#"\n{text}')


def plain_matches(marks, by, size):
    """Groups or runs, found cell by cell."""
    color = {cell: mark.upper() for cell, mark in marks.items() if mark != "#"}
    found = set()
    for start in color:
        ways = [neighbours] if by == "group" else [line_through(dx, dy) for dx, dy in DIRECTIONS[by]]
        for number, near in enumerate(ways):
            members = [start]
            for cell in members:
                members += [other for other in near(cell) if color.get(other) == color[start] and other not in members]
            if len(members) >= size:
                found.add((number, frozenset(members)))
    return [members for _, members in found]


def line_through(dx, dy):
    return lambda cell: [(cell[0] + dx, cell[1] + dy), (cell[0] - dx, cell[1] - dy)]


@pytest.mark.parametrize("size", [2, 3, 4, 6])
@pytest.mark.parametrize("by", ["group", "line", "diagonal"])
def test_a_round_is_what_a_plain_search_finds(by, size):
    rules = bundled(f"blobs match.by={by} match.size={size}")
    roll = random.Random(size)
    for _ in range(40):
        marks = {(x, y): roll.choice("RRRRRrGGGB#") for x in range(6) for y in range(14) if roll.random() < 0.85}
        visible = {cell: mark for cell, mark in marks.items() if cell[1] < 12}
        matches = plain_matches(visible, by, size)
        cells = set().union(*matches)
        greys = {cell for cell in visible if visible[cell] == "#" and cells.intersection(neighbours(cell))}
        found = find_round(rules, board_with(rules, marks))
        if not matches:
            assert found is None
            continue
        assert {(x, y) for y, row in found.cleared.items() for x in row} == cells | greys
        assert found.sizes == Counter(map(len, matches))
        assert found.cells == len(cells)
        assert found.targets == sum(marks[cell].islower() for cell in cells)
        assert found.colors == len({marks[cell].upper() for cell in cells})


@pytest.mark.parametrize(("rows", "board"), [("false", ["RGBY"]), ("true", [])])
def test_full_rows_clear_only_if_asked(rows, board):
    assert sim(colors(f"match.rows = {rows}"), "place", piece="Dot", colors="Y", board="RGB@")["board"] == board


@pytest.mark.parametrize(("links", "board"), [([], ["B...", "YB.."]), ([[0, 1, 1, 1]], ["BB..", "Y..."])])
def test_joined_cells_hold_each_other_up(links, board):
    rules = bundled("capsules tiny board.width=4 match.size=3")
    assert sim(rules, "place", piece="O1", colors="R", board=["BB.@", "YRR."], links=links)["board"] == board


def test_a_piece_keeps_its_colours_through_turns_and_hold():
    game = Game(bundled("blobs queue.hold=true queue.hold_again=true"), 3)
    first = game.active.piece.colors
    second = game.previews[0].colors
    assert len(set(first)) == 2
    game.do("cw")
    assert game.active.colored == {(2, 11): first[0], (3, 11): first[1]}
    game.do("hold")
    assert game.held.colors == first
    assert game.active.piece.colors == second


def test_colours_follow_the_level_whoever_looks_at_the_previews():
    rules = bundled("blobs levels.max=5 levels.per_piece=true match.dealt=level board.height=99 match.size=99")
    watched = Game(rules, 1)
    unwatched = Game(rules, 1)
    assert watched.active.piece.colors == "RR"
    for _ in range(40):
        assert watched.previews
        watched.do("place")
        unwatched.do("place")
    assert board_rows(watched.board) == board_rows(unwatched.board)
    assert set("".join(board_rows(watched.board))) == set("RGBYP.")


def test_colours_leave_the_deal_alone():
    assert sim("modern colour-match", seed=4)["next"] == sim("modern", seed=4)["next"]


def test_the_ghost_shows_where_each_cell_will_end():
    game = Game(bundled("blobs board.start=..#/..#"), 3)
    game.do("cw")
    first, second = game.active.piece.colors
    assert game.ghost == {(2, 2): first, (3, 0): second}


def test_the_search_tells_placements_apart_by_their_colours():
    assert len(search_in(Game(bundled("blobs"))).placements) == 22
    assert len(search_in(Game(bundled("jewels"))).placements) == 18


@pytest.mark.parametrize(("level", "count", "rows"), [(0, 4, 10), (14, 60, 10), (15, 64, 11), (20, 84, 13)])
def test_targets_are_as_many_and_as_low_as_asked_and_never_matched(level, count, rows):
    for seed in range(20):
        game = Game(bundled("capsules"), seed, level=level)
        marks = [block.mark for row in game.board.rows for block in row.values()]
        assert len(marks) == count
        assert set(marks) == set("ryb")
        assert len(game.board.rows) <= rows
        assert find_round(game.rules, game.board) is None


def test_a_board_too_crowded_gets_fewer_targets_rather_than_a_match():
    game = Game(colors("match.targets = 999\nmatch.dealt = 1"))
    assert game.board.rows
    assert find_round(game.rules, game.board) is None


def test_a_board_is_read_afresh_after_each_change():
    game = Game(bundled("blobs"), 2)
    for action in ["left", "place", "cw", "place", "right", "place"] * 4:
        game.do(action)
        cells = {(x, y): block.mark for y, row in enumerate(game.board.rows) for x, block in row.items()}
        assert game.board.marks()[::-1] == draw(cells, 0, 0, game.board.width, len(game.board.rows))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("blobs", "jewels"),
        ("modern", "modern colour-match"),
        ("modern colour-match", "modern"),
        ("blobs", "blobs pieces.Pair.shape=a/b/c match.colors.O=orange"),
    ],
)
def test_a_game_goes_on_when_a_reload_changes_its_colours(before, after):
    game = Game(bundled(before), 1)
    game.do("place")
    game.do("hold")
    reloaded = game.reloaded(bundled(after))
    for _ in range(3):
        for piece in (reloaded.active.piece, *reloaded.previews):
            assert len(piece.colors) == (piece.parts if reloaded.rules.match else 0)
        reloaded.do("left")
        reloaded.do("place")
    assert reloaded.placed == 4
