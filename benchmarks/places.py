"""Formulas that see the board: their own speed, and the worst frame of the games that use them."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import blockgame
from blockgame.engine.rules.formula import Formula
from blockgame.engine.steps.opening import Setup
from blockgame.engine.steps.scope import Scope
from blockgame.engine.steps.stacking import board_with

from .report import alternate, row

_LEAST_SPEED_UP = 10
_COUNTS = 300
_SIMPLE = "filled and not bomb and y < 10"
_BLAST = """
extends = "modern"
cells.bomb.mark = "o"
board.collapse = "sticky"
board.clears = "(full and bomb) or around(7, 7, going and bomb)"
"""
_BOMB_SPACING = 3
_SIZES = ((10, 20), (100, 200))
_ROOM_FOR_THE_PIECE = 4


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "blast.toml"
        path.write_text(_BLAST, encoding="utf-8")
        small, large = (_mined(path, *size) for size in _SIZES)
    fast, plain = alternate(partial(_timed, _count, small), partial(_timed, _count_by_place, small))
    beside = f"at each of the 400 places: {plain * 1e6:.0f} µs"
    is_fast = plain / fast >= _LEAST_SPEED_UP
    what = f"`count({_SIMPLE})`, after a row has changed"
    yield row(what, f"{fast * 1e6:.0f} µs", beside, f"{plain / fast:.0f}× faster", f"≥ {_LEAST_SPEED_UP}×", is_fast)
    few, many = alternate(partial(_blast, small), partial(_blast, large))
    cells = _cells(large) / _cells(small)
    beside = f"at 10×20: {few * 1000:.2f} ms"
    target = f"≤ {cells:.0f}×, as the cells"
    yield row(
        "A blast's lock at 100×200", f"{many * 1000:.1f} ms", beside, f"{many / few:.0f}×", target, many / few <= cells
    )


def _mined(path: Path, width: int, height: int) -> blockgame.Game:
    """A board that is full but for its right-hand column, with bombs enough for one blast to reach them all."""
    rules = blockgame.load(path, settings=[f"board.width={width}", f"board.height={height}"])
    rows = range(height - _ROOM_FOR_THE_PIECE)
    marks = {(x, y): "#" if x % _BOMB_SPACING or y % _BOMB_SPACING else "o" for y in rows for x in range(width - 1)}
    bar = rules.pieces_by_name["I"]
    upright = bar.states[1]
    place = width - 1 - upright.left, -upright.bottom
    return blockgame.Game(rules, setup=Setup(board_with(rules, marks), piece=bar, orientation=1, position=place))


def _cells(game: blockgame.Game) -> int:
    return sum(map(len, game.board.rows))


def _blast(mined: blockgame.Game) -> float:
    game = mined.copy()
    began = time.process_time()
    game.do("hard_drop")
    seconds = time.process_time() - began
    assert not game.over, game.why_it_ended
    assert _cells(game) < _cells(mined) / 2
    return seconds


def _timed(count: Callable[[blockgame.Game, Formula], int], game: blockgame.Game) -> float:
    formula = Formula(f"count({_SIMPLE})")
    assert _count(game, formula) == _count_by_place(game, formula)
    began = time.process_time()
    for _ in range(_COUNTS):
        game.board.rows[0] = dict(game.board.rows[0])  # so that the last reading does not simply hold
        count(game, formula)
    return (time.process_time() - began) / _COUNTS


def _count(game: blockgame.Game, formula: Formula) -> int:
    return int(formula.evaluate(Scope(game.state)))


def _count_by_place(game: blockgame.Game, formula: Formula) -> int:
    """With the engine's ordinary formulas, and the least that each place needs."""
    ((_, inner),) = formula.inner
    board = game.board
    total = 0
    for y in range(board.ceiling):
        blocks = board.rows[y] if y < len(board.rows) else {}
        for x in range(board.width):
            block = blocks.get(x)
            total += int(inner.evaluate({"y": y, "filled": block is not None, "bomb": block and block.kind == "bomb"}))
    return total
