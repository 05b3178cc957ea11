"""Weights and curves that follow the level and counters, and the cruel deal."""

import random

import pytest

from blockgame import Button, Game
from blockgame.bot.player import choose
from blockgame.bot.playout.copies import imagined
from blockgame.loader.write import write_rules
from blockgame.play.playback import Playback
from blockgame.solver.search import in_line
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, new_run, problems_in, rules_from, sim

TWO = """
gravity.rows_per_frame = 0
pieces.Dot = {{ shape = "#", weight = {dot} }}
pieces.Bar = {{ shape = "##", weight = {bar} }}
counters.locks = {{}}
triggers.count = {{ on = "lock", set.locks = "locks + 1" }}
"""
SWAPPING = TWO.format(dot='"locks < 2"', bar='"locks >= 2"')
CRUEL = 'randomizer.kind = "cruel"\nqueue = { previews = 0, hold = false }\n'
KINDS = ["bag", "uniform", "history", "reroll", "bitwise", "sequence", "pool"]


def dealt(text, pieces, **fields):
    return "".join(name[0] for name in sim(rules_from(text), f"place {pieces}", **fields)["dealt"])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("previews", "order"), [(0, "DDBBBBB"), (3, "DDDDDBB")])
def test_a_piece_is_drawn_as_it_comes_into_view(kind, previews, order):
    assert dealt(SWAPPING + f'randomizer.kind = "{kind}"\nqueue.previews = {previews}', 6) == order


def test_a_bag_is_dealt_to_its_end():
    assert dealt(TWO.format(dot='"4 * (locks < 1)"', bar='"locks >= 1"') + "queue.previews = 0", 5) == "DDDDBB"


def test_the_last_good_weights_hold_when_all_are_0():
    assert dealt(TWO.format(dot='"locks == 0"', bar='"locks == 1"') + "queue.previews = 0", 3) == "DBBB"


@pytest.mark.parametrize("kind", KINDS)
def test_a_fixed_weight_of_0_is_never_dealt(kind):
    assert set(dealt(TWO.format(dot=0, bar=1) + f'randomizer = {{ kind = "{kind}", first = ["Dot"] }}', 15)) == {"B"}


def test_the_delays_follow_a_counter():
    rules = rules_from(TWO.format(dot=1, bar=0) + 'timing.entry_delay = "10 * locks"')
    assert [sim(rules, f"place {pieces}")["frame"] for pieces in (1, 2, 3)] == [0, 10, 30]


def test_a_counter_takes_a_curve_down_to_0_and_no_further():
    rules = rules_from(TWO.format(dot=1, bar=0).replace("rows_per_frame = 0", 'rows_per_frame = "1 - locks"'))
    game = Game(rules)
    game.do("place")
    game.do("place")
    assert game.speed.rows == 0


def test_a_counter_that_a_curve_reads_is_part_of_the_game():
    slower = SWAPPING.replace("locks + 1", "locks + 1 / 2")
    assert fingerprint(rules_from(SWAPPING), 1) != fingerprint(rules_from(slower), 1)


@pytest.mark.parametrize("stack", ["growth", "upgrades", "spite"])
def test_an_exported_deal_is_the_same(stack):
    assert rules_from(write_rules(bundled(stack))).weights == bundled(stack).weights


@pytest.mark.parametrize(
    ("board", "order", "piece"), [("#########.", "Dot", "Bar"), ("", "Dot", "Dot"), ("", "Bar", "Bar")]
)
def test_the_cruel_deal_gives_the_piece_that_leaves_the_highest_stack(board, order, piece):
    rules = rules_from(TWO.format(dot=1, bar=1) + CRUEL + f'randomizer.order = ["{order}"]')
    assert sim(rules, board=board or None)["piece"] == piece


def test_the_cruel_deal_counts_against_the_budget():
    pieces = "".join(f'pieces.P{number}.shape = "##./.##"\n' for number in range(400))
    assert Game(rules_from(CRUEL + "board.width = 60\n" + pieces)).ending == "over_budget"


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (TWO.format(dot=-1, bar=1), 2, "whole number from 0"),
        (TWO.format(dot=1, bar="{ 1 = 1, 3 = 0.5 }"), 3, "whole number from 0"),
        (TWO.format(dot=1, bar='"5 - level"'), 3, "at level 6, it is negative (-1); keep it at 0 or more"),
        (TWO.format(dot=0, bar='"locks"'), 2, "give at least one a weight of 1"),
        (TWO.format(dot=1, bar='"lokcs"'), 3, 'did you mean "locks"?'),
        (TWO.format(dot=1, bar='"count(filled)"'), 3, 'cannot use "count()" here'),
        (TWO.format(dot=1, bar=1) + 'counters.twice.value = "2 * locks"\nlock.delay = "twice"', 7, "give it `start`"),
        (TWO.format(dot=1, bar=1) + 'randomizer.kind = "cruel"', 6, "write `previews = 0` and `hold = false`"),
    ],
)
def test_a_bad_deal_says_where_and_what_to_write(text, line, advice):
    [problem] = [problem for problem in problems_in(text) if problem.severity == "error"]
    assert problem.line == line
    assert advice in problem.message


def look_in_every_way(game, roll):
    game.checksum()
    in_line(game, roll.randint(1, 20))
    for copy in (game.copy(), imagined(game), Game.from_data(game.rules, game.to_data())):
        copy.do("place")
    if roll.random() < 0.2:
        choose(game)


@pytest.mark.parametrize("seed", range(12))
def test_looking_copying_thinking_and_seeking_never_change_a_deal(seed):
    roll = random.Random(seed)
    changing = [
        *('pieces.T.weight="locks%3"', 'pieces.I.weight="1+locks%4"', "counters.locks.start=0"),
        *('triggers.count={on="lock",set.locks="locks+1"}', "board.height=60"),
    ]
    randomizer = f"randomizer.kind={KINDS[seed % len(KINDS)]} queue.previews={seed % 4}"
    game_name = ["modern", "modern colour-match", "blast", "spite"][seed % 4]
    rules = bundled(" ".join([game_name, *changing, "" if game_name == "spite" else randomizer]))
    left_alone, watched = new_run(rules, seed), new_run(rules, seed)
    now = 0
    while watched.game.placed < 14:
        if watched.game.active:
            look_in_every_way(watched.game, roll)
        now += 0.4
        button = roll.choice(["left", "right", "hold", "hard_drop", "hard_drop"])
        for run in (left_alone, watched):
            run.controls[0].press(Button(button), now)
    assert watched.game.checksum() == left_alone.game.checksum()
    playback = Playback(watched.replay())
    for frame in (watched.game.frame // 2, 3, watched.game.frame):
        playback.seek(frame)
        in_line(playback.game, 9)
    assert playback.game.checksum() == left_alone.game.checksum()
