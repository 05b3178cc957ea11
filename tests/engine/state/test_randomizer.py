from collections import Counter
from itertools import pairwise

import pytest
from pytest import approx

from blockgame.engine.state.randomizer import Queue
from tests.helpers import bundled


def deal(stack, count=70_000, seed=1):
    return [piece.name for piece in Queue.seeded(seed).peek(bundled(stack), count)]


def shares(names):
    return {name: count / len(names) for name, count in Counter(names).items()}


def repeat_rate(names):
    return sum(a == b for a, b in pairwise(names)) / (len(names) - 1)


def longest_drought(names):
    places = {name: [index for index, other in enumerate(names) if other == name] for name in set(names)}
    return max(b - a - 1 for seen in places.values() for a, b in pairwise(seen))


@pytest.mark.parametrize("seed", [1, 2])
class TestStatistics:
    def test_bag(self, seed):
        names = deal("modern", seed=seed)
        assert all(len(set(names[start : start + 7])) == 7 for start in range(0, len(names), 7))
        assert longest_drought(names) == 12
        assert repeat_rate(names) == approx(1 / 49, abs=0.002)

    def test_uniform(self, seed):
        names = deal("textbook", seed=seed)
        assert shares(names) == approx(dict.fromkeys("IJLOSTZ", 1 / 7), abs=0.005)
        assert repeat_rate(names) == approx(1 / 7, abs=0.005)
        assert longest_drought(names) > 50

    def test_nes(self, seed):
        names = deal("nes", seed=seed)
        after_t = shares([b for a, b in pairwise(names) if a == "T"])
        assert after_t == approx(dict.fromkeys("IJLOSZ", 9 / 56) | {"T": 1 / 28}, abs=0.012)
        assert repeat_rate(names) == approx(1 / 28, abs=0.003)
        assert longest_drought(names) > 40

    def test_game_boy(self, seed):
        expected = {"L": 0.107} | dict.fromkeys("JIS", 0.137) | dict.fromkeys("OZT", 0.161)
        assert shares(deal("gameboy", seed=seed)) == approx(expected, abs=0.005)

    @pytest.mark.parametrize(("stack", "rolls"), [("master", 4), ("death", 6)])
    def test_history(self, seed, stack, rolls):
        names = deal(stack, seed=seed)
        # With four different pieces remembered, one of them comes only if every roll gives one.
        fresh = [names[at] in names[at - 4 : at] for at in range(4, len(names)) if len(set(names[at - 4 : at])) == 4]
        assert sum(fresh) / len(fresh) == approx((4 / 7) ** rolls, abs=0.005)
        assert shares(names) == approx(dict.fromkeys("IJLOSTZ", 1 / 7), abs=0.005)
        assert longest_drought(names) < longest_drought(deal("textbook", seed=seed))


@pytest.mark.parametrize("stack", ["master", "master randomizer.kind=bag", "master randomizer.kind=reroll"])
def test_the_first_piece(stack):
    assert {deal(stack, 1, seed)[0] for seed in range(200)} == set("IJLT")


@pytest.mark.parametrize("kind", ["bag", "uniform"])
def test_weight_is_a_share(kind):
    assert shares(deal(f"modern pieces.I.weight=4 randomizer.kind={kind}"))["I"] == approx(0.4, abs=0.006)


def test_a_sequence_that_lost_its_pieces_deals_the_new_ones():
    assert deal("puzzle-tuck tiny") == ["O1", "I2", "I3", "C"]


def test_seeds_differ_by_their_sign():
    assert deal("modern", 14, 5) != deal("modern", 14, -5)
