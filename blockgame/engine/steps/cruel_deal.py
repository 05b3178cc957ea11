"""The cruel deal: the next piece is the one that can do least for the player."""

import math
from collections.abc import Collection

from ..board.board import Board
from ..movement.active import ActivePiece
from ..movement.placements import Placement, Search
from ..rules.work import SEARCH_BUDGET
from ..state.state import State


def worst_piece(state: State, deck: Collection[str]) -> str:
    """The piece whose best placement leaves the highest stack. A tie goes to the first in `randomizer.order`."""
    rules = state.current_rules
    dealt = set(deck)
    names = [name for name in dict.fromkeys([*rules.randomizer.order, *rules.pieces_by_name]) if name in dealt]
    return max(names, key=lambda name: _lowest_stack(state, name))


def _lowest_stack(state: State, name: str) -> float:
    """The height that a piece's best placement leaves. It is infinite if the piece has no room to spawn."""
    rules = state.current_rules
    active = ActivePiece.at(rules.pieces_by_name[name], *rules.spawn_positions[name])
    if state.ending or not active.fits(state.board):
        return math.inf
    search = Search(rules, state.speed, state.board, active)
    placements = search.placements
    state.spend(SEARCH_BUDGET - search.work_left + sum(placement.shape.height for placement in placements))
    return min((_height_after(state.board, placement) for placement in placements), default=math.inf)


def _height_after(board: Board, placement: Placement) -> int:
    """The stack's height once the piece has locked, and the rows that it fills have gone."""
    rows = enumerate(placement.shape.masks, placement.y)
    cleared = sum(board.masks[y] | mask << placement.x == board.full for y, mask in rows)
    return max(len(board.rows), placement.y + placement.shape.height) - cleared
