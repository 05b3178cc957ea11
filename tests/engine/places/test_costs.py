"""Place formulas with thousands of different values. Work and memory are counted, so none of this is timed."""

import gc
import tracemalloc

import pytest

from blockgame import Game
from blockgame.engine.places import terms
from blockgame.engine.places.evaluation import _CACHE_BYTES, _pattern_of
from blockgame.engine.rules import editions
from blockgame.engine.rules.formula import Formula
from blockgame.engine.rules.sized_cache import SizedCache
from blockgame.engine.state.endings import Ending
from tests.helpers import rules_from, tick

WIDE = 'extends = "modern"\nboard = { width = 100, height = 24, hidden = 40 }\ncounters.p.value = "x + 200 * y"\n'
SUMS = " + ".join(["count(p)"] * 6)


@pytest.mark.parametrize(("edition", "ending"), [(editions.THIRD, None), (editions.CURRENT, Ending.OVER_BUDGET)])
def test_summing_many_values_counts_as_work_but_not_in_an_old_replay(edition, ending):
    game = Game(rules_from(f'{WIDE}triggers.t = {{ on = "frame", set.score = "{SUMS}" }}'), edition=edition)
    game.tick()
    assert game.ending is ending


def test_the_panel_gives_up_on_a_sum_past_the_budget():
    game = Game(rules_from(f'{WIDE}counters.few.value = "count(p > 0)"\ncounters.many.value = "{SUMS}"'))
    assert (game.counters["few"], game.counters["many"], game.over) == (6399, None, False)


def test_a_chequerboard_still_suits_the_largest_board():
    text = """extends = "modern"
    board = { width = 100, height = 200, hidden = 40 }
    triggers.t = { on = "frame", set.score = "count((x + y) % 2)" }"""
    game = Game(rules_from(text))
    tick(game, 2)
    assert (game.score, game.over) == (12_000, False)


@pytest.mark.parametrize("edition", [editions.THIRD, editions.CURRENT])
def test_finished_games_leave_little_memory_behind(edition):
    gc.disable()  # a quiet server may not collect for hours
    tracemalloc.start()
    for factor in range(200, 206):
        Game(
            rules_from(f'{WIDE}triggers.t = {{ on = "start", set.score = "count(x + {factor} * y)" }}'), edition=edition
        )
    left, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    gc.enable()
    assert _pattern_of.size <= _CACHE_BYTES
    assert left < 1.25 * _CACHE_BYTES


def test_a_variable_that_place_formulas_read_is_charged_once_for_an_event():
    def work(triggers, variable):
        text = 'extends = "modern"\ngarbage.start = 10\ncounters.c = {}\n'
        for number in range(triggers):
            text += f'triggers.t{number} = {{ on = "start", set.c = "count(filled and {variable} >= 0)" }}\n'
        return Game(rules_from(text)).state.work

    once = work(1, "targets_left") - work(1, "level")
    assert work(3, "targets_left") - work(3, "level") == once > 0


def test_a_term_goes_with_its_formulas():
    one, other = Formula("x + 123456"), Formula("x+123456")
    assert terms.term_of(one) is terms.term_of(other)
    del one, other
    gc.collect()
    assert "x+123456" not in terms._TERMS


def test_a_sized_cache_forgets_its_oldest_entries_and_keeps_none_past_its_limit():
    made = []
    cache = SizedCache(lambda text: made.append(text) or text, 5, lambda text, _: len(text))
    for text in ("ab", "cd", "ab", "ef", "cd", "ab", "too long", "too long"):
        assert cache(text) == text
    assert made == ["ab", "cd", "ef", "ab", "too long", "too long"]
