"""Small rulesets that would cost too much. Work is counted, so none of this is timed."""

import pytest

from blockgame import Game
from blockgame.bot.demo import suits_a_demo
from blockgame.bot.player import play_piece
from blockgame.engine.board.clearing import find_round
from blockgame.engine.movement.placements import Search
from blockgame.engine.rules import work
from blockgame.engine.state.endings import Ending
from blockgame.engine.steps.stacking import board_with
from tests.helpers import GAMES, MODES, PIECE_SETS, bundled, problems_in, rules_from, tick

HUGE = "board.width=100 board.height=200 board.hidden=40"
FULL_PICTURE = "\n".join(["." + "#" * 99] * 200)
HUGE_GAME = f'extends = "modern"\n{HUGE.replace(" ", chr(10))}\n'
LAID_STAGE = f'stages.a.board.start = """\n{FULL_PICTURE}\n"""\n'


def powers(variable, count):
    return f"({variable} + 2)" + "**.9" * count


def many(count, line):
    return "\n".join(line.replace("NUMBER", str(number)) for number in range(count))


@pytest.mark.parametrize(
    "text",
    [
        f'counters.x.start = 0\ncounters.c.value = "{powers("frames", 100)}"\n'
        + many(64, 'triggers.tNUMBER = { on = "frame", set.x = "c" }'),
        many(8, f'triggers.tNUMBER = {{ on = "frame", if = "{powers("frames", 100)} < 0", say = "no" }}'),
        f'lock.delay = "{powers("level", 100)}"\nlevels.max = 3\n'
        + many(64, 'triggers.tNUMBER = { on = "frame", set.level = "1 + NUMBER % 2" }'),
        LAID_STAGE + many(64, 'triggers.tNUMBER = { on = "frame", stage = "a" }'),
    ],
    ids=["counters", "conditions", "levels", "stages"],
)
def test_a_step_past_its_budget_ends_the_game_with_the_reason(text):
    rules = rules_from(HUGE_GAME + text)
    game = Game(rules)
    tick(game, 3)
    assert game.ending is Ending.OVER_BUDGET
    assert game.frame == 1
    assert game.state.work < 2 * work.STEP_BUDGET
    assert "more work than one frame allows" in game.why_it_ended


def test_the_budget_starts_afresh_at_each_step():
    trigger = f'triggers.t = {{ on = ["frame", "lock"], if = "0 and {powers("frames", 100)}", say = "no" }}'
    rules = rules_from(f'extends = "modern"\n{trigger}')
    game = Game(rules)
    tick(game, 10)
    for _ in range(5):
        game.do("place")
    assert not game.over


def test_a_stage_may_lay_the_largest_board():
    game = Game(rules_from(HUGE_GAME + LAID_STAGE + 'triggers.t = { on = "start", stage = "a" }'))
    assert len(game.board.rows) == 200
    assert not game.over


def test_looking_at_counters_spends_nothing():
    game = Game(rules_from(f'extends = "modern"\ncounters.c.value = "{powers("frames", 20)}"'))
    assert game.counters["c"]
    assert game.state.work == 0


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (many(3, f'counters.cNUMBER.value = "{powers("frames", 100)}"'), "counters.c0.value"),
        (f'scoring.combo = "{powers("score", 110)}"\nattack.total = "{powers("score", 100)}"', "scoring.combo"),
        (
            many(2, "counters.cNUMBER.start = 0")
            + f'\ntriggers.t = {{ on = "lock", set.c0 = "{powers("score", 110)}", set.c1 = "{powers("score", 100)}" }}',
            "triggers.t.set.c0",
        ),
        (
            'rotation.kicks = "k"\nkicks.k.any = ['
            + ", ".join([f'{{ if = "{powers("climbs", 60)} < 0", at = [0, 1] }}'] * 2)
            + ']\nwithout = ["pieces"]\npieces.Dot.shape = "#"',
            "kicks.k",
        ),
    ],
    ids=["counters", "scoring", "trigger", "kicks"],
)
def test_formulas_that_always_cost_too_much_are_refused_at_the_costliest(text, key):
    (problem,) = [problem for problem in problems_in(f'extends = "modern"\n{text}') if problem.severity == "error"]
    assert problem.key == key
    assert "units of work" in problem.message


def test_a_search_stops_at_its_budget_and_keeps_what_it_found():
    condition = f"{powers('climbs', 40)} < blocked(1, 0) + blocked(-1, 0) + blocked(0, -1)"
    kicks = f'kicks.k.any = [{{ if = "{condition}", at = [0, 1] }}, [0, 0]]'
    rules = rules_from(f'rotation.kicks = "k"\n{kicks}\npieces.L.shape = "#../###/..."')
    game = Game(rules)
    search = Search(rules, game.speed, game.board, game.active)
    assert 0 < len(search.placements) < 34
    assert search.work_left < 0


@pytest.mark.parametrize("pieces", PIECE_SETS)
def test_no_bundled_piece_set_meets_the_search_budget_on_the_largest_board(pieces):
    game = Game(bundled(f"modern {pieces} {HUGE} garbage.start=100 garbage.holes=scatter"))
    for _ in range(7):
        search = Search(game.rules, game.speed, game.board, game.active)
        assert search.placements
        assert search.work_left > 0
        game.do("place")


@pytest.mark.parametrize("stack", [*GAMES, *(f"modern {mode}" for mode in MODES)])
def test_no_bundled_game_comes_near_the_budget_of_a_step(stack):
    game = Game(bundled(stack))
    most = game.state.work
    for _ in range(12):
        game.tick()
        most = max(most, game.state.work)
        play_piece(game)
        most = max(most, game.state.work)
    assert most < work.STEP_BUDGET / 10
    assert suits_a_demo(game.rules)


def test_a_menu_does_not_demonstrate_costly_rules():
    costly = f'triggers.t = {{ on = "frame", if = "{powers("frames", 100)} < 0", say = "no" }}'
    assert not suits_a_demo(rules_from(f'extends = "modern"\n{costly}'))


def test_a_chain_on_a_huge_board_takes_a_frame_for_each_round():
    rules = bundled(f"cascade {HUGE} timing.round_delay=0 timing.settle_delay=0 timing.clear_delay=0")
    game = Game(rules)
    full_row = {(x, 0): "#" for x in range(100)}
    game.state.board = board_with(rules, full_row | {(0, y): "#" for y in range(1, 190)})
    game.do("hard_drop")
    assert game.state.phase == "clearing"
    game.tick()
    assert game.lines == 1


def test_the_most_targets_are_scattered_unmatched():
    game = Game(
        bundled(
            f"capsules {HUGE} match.by=group match.size=240 match.targets=20000 match.target_rows=200 match.dealt=1"
        )
    )
    assert sum(map(len, game.board.rows)) > 10_000
    assert find_round(game.rules, game.board) is None
