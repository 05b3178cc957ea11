import pytest

import blockgame
from blockgame import Game
from blockgame.play.practice.trainer import Trainer
from blockgame.solver.guide import Builder, cells_of, mirrored
from blockgame.solver.moves import moves, play

OPENERS = ["opener-box", "opener-clear", "opener-dt", "opener-tki"]


def placed(game, cells):
    """By the engine's own moves, with hold if it is needed."""
    move = next(move for move in moves(game, spins=False) if set(move.placement.cells) == cells)
    return play(game, move).game


def built(trainer, seed):
    game = Game(trainer.rules, seed)
    for drop in trainer.builder.plan(game):
        game = placed(game, drop.cells)
    return game


@pytest.mark.parametrize("name", OPENERS)
def test_the_first_200_deals_can_be_built(name):
    trainer = Trainer(blockgame.load(name))
    seed = -1
    for _ in range(200):
        seed = trainer.deal(seed + 1)
        game = built(trainer, seed)
        letters = {(x, y): block.piece for y, row in enumerate(game.board.rows) for x, block in row.items()}
        assert letters == trainer.guide.marks
        assert trainer.judge(game) == "built"
    assert seed > 200, "some bags cannot build it, and are passed over"


def test_the_cannon_fires_a_double_and_then_a_triple():
    rules = blockgame.load("opener-dt")
    picture = "/".join(rules.board.guide.rows)
    order = 'randomizer={kind="sequence", order=["T"]}'
    game = Game(blockgame.load("modern", settings=[f'board.start="{picture}"', order]))
    for lines in (2, 5):
        tries = (play(game, move) for move in moves(game, spins=True))
        game = next(one.game for one in tries if one.spin == "full" and one.game.lines == lines)
    assert game.lines == 5


def test_a_mirror_image_swaps_the_pieces_that_are_mirror_images():
    rules = blockgame.load("opener-tki")
    assert mirrored(rules.board.guide, rules).rows == ("....LLL", "...ZLSS..J", "OOZZSS...J", "OOZIIII.JJ")


def in_order(order, guide):
    settings = [f'randomizer={{kind="sequence", order={list(order)}}}', f'board.guide="{guide}"', "queue.hold=false"]
    return blockgame.load("modern", settings=settings)


def test_a_piece_that_has_nothing_to_stand_on_cannot_come_first():
    guide = "OO......../OO......../IIII......"
    for order, is_possible in (("IO", True), ("OI", False)):
        rules = in_order(order, guide)
        assert bool(Builder(rules, rules.board.guide).plan(Game(rules))) == is_possible


def test_a_wrong_place_is_told_from_a_dead_end():
    trainer = Trainer(in_order("OOI", "IIII....../OO......OO/OO......OO"))
    game = Game(trainer.rules, trainer.deal(0))
    assert trainer.judge(placed(game, {(4, 0), (5, 0), (4, 1), (5, 1)})) == "misplaced"
    trainer = Trainer(in_order("OIO", "IIII....../OO....OO../OO....OO.."))
    game = Game(trainer.rules, trainer.deal(0))
    assert trainer.judge(placed(game, {(6, 0), (7, 0), (6, 1), (7, 1)})) == "dead end"
    game = placed(game, {(0, 0), (1, 0), (0, 1), (1, 1)})
    assert trainer.judge(game) == "right"
    assert len(cells_of(game.board)) == 4


def test_a_guide_that_nothing_builds_gives_no_deal():
    assert Trainer(in_order("O", "###.......")).deal(0) is None
