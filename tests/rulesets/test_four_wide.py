"""Every deal of `four-wide-strict` can be played to its end. The search is over the engine's own placements."""

from functools import cache
from itertools import cycle, islice

import pytest

from blockgame import Game
from blockgame.engine.movement.active import ActivePiece
from blockgame.engine.movement.placements import Search
from blockgame.engine.steps.stacking import board_with
from tests.helpers import bundled

DEALS = bundled("four-wide-strict").stages


@cache
def after_clearing(stack, cells, name):
    """The cells that can be left once the piece has cleared a line."""
    rules = bundled(stack)
    entering = ActivePiece.at(rules.pieces_by_name[name], *rules.spawn_positions[name])
    search = Search(rules, rules.speed(1), board_with(rules, dict.fromkeys(cells, "#"), 0), entering)
    found = set()
    for placement in search.placements:
        board = board_with(rules, dict.fromkeys([*cells, *placement.cells], "#"), 0)
        if full := board.full_rows():
            board.erase({y: board.rows[y] for y in full})
            board.close(full)
            found.add(frozenset((x, y) for y, row in enumerate(board.rows) for x in row))
    return found


def after_piece(stack, positions, name):
    """A position is the filled cells and the held piece."""
    for cells, held in positions:
        yield from ((left, held) for left in after_clearing(stack, cells, name))
        if held is None:
            yield cells, name
        else:
            yield from ((left, name) for left in after_clearing(stack, cells, held))


@pytest.mark.parametrize("stack", ["modern four-wide-strict", "modern nintendo-right four-wide-strict"])
def test_every_deal_can_be_kept_going_to_the_goal(stack):
    lost = []
    for name, deal in DEALS.items():
        positions = {(frozenset(deal.board.start.marks), None)}
        for piece in islice(cycle(deal.randomizer.order), bundled(stack).goal.lines + 1):
            positions = set(after_piece(stack, positions, piece))
        if not positions:
            lost.append(name)
    assert lost == []


def test_a_game_is_one_of_those_deals():
    game = Game(bundled("four-wide-strict"), seed=3)
    dealt = tuple(piece.name for piece in (game.active.piece, *game.previews))
    assert dealt == game.current_rules.randomizer.order[: len(dealt)]
    assert game.current_rules.randomizer.order in [deal.randomizer.order for deal in DEALS.values()]
