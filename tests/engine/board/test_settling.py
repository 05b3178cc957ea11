"""What falls after a round, held against a fall that goes one row at a time."""

import random

import pytest

from blockgame.engine.board.board import Block, Board
from blockgame.engine.board.group_fall import GroupFall
from blockgame.engine.board.settling import settle
from blockgame.engine.rules.shape import neighbours

HOLDS_TOGETHER = {
    "cells": lambda one, other: False,
    "cascade": lambda one, other: one.serial == other.serial,
    "sticky": lambda one, other: True,
}


def random_blocks(roll):
    """Few serials, so that pieces are large and hook into one another."""
    fullness = roll.uniform(0.3, 0.8)
    cells = [(x, y) for x in range(7) for y in range(12) if roll.random() < fullness]
    return {cell: Block(None, serial=roll.randint(1, 3), mark=roll.choice("R" * 30 + "b")) for cell in cells}


def board_of(blocks):
    board = Board(7, 20, [])
    board.put(blocks)
    return board


def group_of(start, blocks, together):
    members = [start]
    for cell in members:
        near = [other for other in neighbours(cell) if other in blocks and other not in members]
        members += [other for other in near if together(blocks[cell], blocks[other])]
    return frozenset(members)


def plain_fall(blocks, together):
    """Where each cell ends. At each step, whatever nothing holds up goes down one row."""
    groups = {group_of(cell, blocks, together) for cell in blocks}
    places = {cell: cell for cell in blocks}
    while True:
        held = {cell for cell, (_, y) in places.items() if y == 0 or blocks[cell].mark.islower()}
        count = None
        while count != len(held):
            count = len(held)
            over_held = {(places[cell][0], places[cell][1] + 1) for cell in held}
            held.update(cell for cell in blocks if places[cell] in over_held)
            held.update(*[group for group in groups if group & held])
        if len(held) == len(blocks):
            return places
        places = {cell: (x, y if cell in held else y - 1) for cell, (x, y) in places.items()}


@pytest.mark.parametrize("collapse", HOLDS_TOGETHER)
def test_cells_end_where_a_plain_fall_leaves_them(collapse):
    roll = random.Random(1)
    for _ in range(100):
        blocks = random_blocks(roll)
        places = plain_fall(blocks, HOLDS_TOGETHER[collapse])
        board = board_of(blocks)
        drops = settle(board, collapse, ())
        assert board == board_of({places[cell]: block for cell, block in blocks.items()})
        assert drops == ({start: start[1] - end[1] for start, end in places.items() if start != end} or None)


@pytest.mark.parametrize("collapse", ["cascade", "sticky"])
def test_a_fall_worked_out_bit_by_bit_is_the_same(collapse):
    board = board_of(random_blocks(random.Random(1)))
    slowly = GroupFall(board, collapse, frames=3)
    slowly.advance()
    assert slowly.finish() == GroupFall(board, collapse).finish()
