import json
from fractions import Fraction

import pytest

from blockgame import Game
from blockgame.bot.choice import all_choices
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer, PatientPlayer
from blockgame.bot.planner import route_of
from blockgame.bot.player import choose, play_piece, ponder
from blockgame.bot.playout.copies import imagined
from blockgame.bot.playout.need import needs_playout
from blockgame.bot.playout.thinking import Thinking
from blockgame.bot.rehearsal import InputStyle, Rehearsal
from blockgame.bot.strengths import STRENGTHS
from blockgame.cli import main
from blockgame.play.advice import advice_for
from tests.helpers import bundled, rules_from

MODERN = 'extends = "modern"\n'
NO_SINGLES = 'goal.lines = 16\ntriggers.single = { on = "clear", if = "lines == 1", end = "lose" }'
ONLY_QUADS = 'goal.lines = 8\ntriggers.small = { on = "clear", if = "lines < 4", end = "lose" }'
MARKED_O = """
cells.bomb.mark = "o"
randomizer = { kind = "sequence", order = ["O"] }
queue.hold = false
triggers.arm = { on = "deal", paint = { where = "x == 0 and y == 0", kind = "bomb" } }
"""
BOMB_TO_THE_CORNER = MARKED_O + 'triggers.done = { on = "lock", if = "count(bomb and x == 9 and y == 1)", end = "win" }'


def game_of(text, seed=1):
    return Game(rules_from(MODERN + text), seed, handling=BOT_HANDLING)


def play(game, pieces, chooser=choose):
    while game.placed < pieces and not game.over:
        play_piece(game, chooser)
    return game


def play_paced(player, pieces):
    while player.game.placed < pieces and not player.game.over:
        player.tick()
    return player.game


@pytest.mark.parametrize(
    "stack",
    ["modern", "master-2", "master-3", "overdrive", "jewels", "capsules", "quota", "finesse", "drills", "league"],
)
def test_rules_that_the_quick_judges_know_are_left_to_them(stack):
    assert not needs_playout(bundled(stack))


@pytest.mark.parametrize(
    "text", ['tints.low.where = "y < 2"', 'counters.cells_left = { value = "count(filled)", show = "Cells" }']
)
def test_what_is_only_shown_does_not_change_the_judge(text):
    assert not needs_playout(rules_from(MODERN + text))


@pytest.mark.parametrize("seed", [1, 2])
def test_it_wins_where_any_single_loses(seed):
    assert play(game_of(NO_SINGLES, seed), 100).won


@pytest.mark.parametrize("strength", [0, 3])
def test_it_wins_with_only_quads(strength):
    assert play(game_of(ONLY_QUADS), 100, STRENGTHS[strength].chooser).won


@pytest.mark.parametrize("column", [0, 9])
def test_it_goes_for_what_the_rank_counts(column):
    game = game_of(f'goal.rank = ["won", "count(filled and x == {column})"]')
    rows = play(game, 4).board.rows
    assert sum(column in row for row in rows) >= 5
    assert sum(9 - column in row for row in rows) <= 2


def test_each_way_round_of_a_marked_piece_is_a_placement():
    assert len(all_choices(game_of(MARKED_O))) == 4 * 9


@pytest.mark.parametrize("is_paced", [False, True])
def test_it_turns_an_o_to_bring_its_bomb_to_a_place(is_paced):
    game = game_of(BOMB_TO_THE_CORNER)
    assert (play_paced(PacedPlayer(game), 1) if is_paced else play(game, 1)).won


def test_a_rehearsal_with_the_bomb_in_another_corner_is_off_target():
    game = game_of(BOMB_TO_THE_CORNER)
    route = route_of(choose(game))
    without_turns = route._replace(steps=[step for step in route.steps if "right" in step.name])
    assert Rehearsal(game, route, InputStyle()).is_on_target
    assert not Rehearsal(game, without_turns, InputStyle()).is_on_target


@pytest.mark.parametrize("is_paced", [False, True])
@pytest.mark.parametrize(("change", "presses"), [("score + 5000", 1), ("score - 5000", 0), ("score", 0)])
def test_it_presses_a_button_only_if_that_helps(is_paced, change, presses):
    game = game_of(
        "counters.presses = {}\n"
        'triggers.gift = { on = "start", set.score = 9000 }\n'
        f'triggers.use = {{ on = "button_2", set = {{ score = "{change}", presses = "presses + 1" }} }}'
    )
    assert (play_paced(PacedPlayer(game), 2) if is_paced else play(game, 2)).counters["presses"] == presses


@pytest.mark.parametrize("is_paced", [False, True])
def test_it_presses_a_button_that_wins(is_paced):
    game = game_of('triggers.done = { on = "button_1", end = "win" }')
    assert (play_paced(PacedPlayer(game), 1) if is_paced else play(game, 1)).won


@pytest.mark.parametrize(("name", "counter", "least"), [("hoard", "collected", 15), ("sweep", "squares", 30)])
def test_it_does_well_where_no_line_clears(name, counter, least):
    game = Game(bundled(name), 1, handling=BOT_HANDLING)
    assert play_paced(PacedPlayer(game), 60).counters[counter] >= least


def test_it_stops_time_for_a_reward_that_comes_later():
    game = Game(bundled("stillness counters.charge.start=8"), 1, handling=BOT_HANDLING)
    assert play_paced(PacedPlayer(game), 1).counters["is_still"] == 1


def test_a_playout_cannot_see_past_the_previews():
    game = Game(bundled("blast"), 1)
    guess = imagined(game)
    assert guess.previews == game.previews
    assert guess.state.queue.peek(game.rules, 20) != game.state.queue.peek(game.rules, 20)


@pytest.mark.parametrize("name", ["blast", "blight", "fighter", "icefall", "sweep"])
def test_thinking_leaves_the_game_as_it_was(name):
    game = Game(bundled(name), 1)
    before = game.checksum()
    assert choose(game)
    assert game.checksum() == before


def test_a_thought_can_be_taken_a_little_at_a_time():
    game = Game(bundled("squares"), 1)
    thinking = Thinking(ponder(game))
    assert thinking.work(0) is None
    while not thinking.is_done:
        thinking.work(0)
    assert thinking.choice.placement == choose(game).placement


@pytest.mark.parametrize("stack", ["squares", "squares instant"])
def test_the_patient_player_lays_its_pieces_where_the_paced_one_does(stack):
    paced, patient = (Game(bundled(stack), 1) for _ in range(2))
    play_paced(PacedPlayer(paced, Fraction(2)), 3)
    play_paced(PatientPlayer(patient, Fraction(2), seconds=0), 3)
    assert patient.board.masks == paced.board.masks


@pytest.mark.parametrize("attacking", [False, True])
def test_a_hint_comes_over_several_frames(monkeypatch, attacking):
    monkeypatch.setattr("blockgame.play.advice._BOT_SLICE_SECONDS", 0)
    rules = rules_from(MODERN + BOMB_TO_THE_CORNER)
    advice = advice_for(Game(rules, 1, handling=BOT_HANDLING), attacking=attacking)
    advice.think()
    assert not advice.is_ready
    for _ in range(1000):
        advice.think()
    assert advice.choice.marked.keys() == {(8, 0), (9, 0), (8, 1), (9, 1)}


def test_the_command_lets_time_pass_where_that_changes_the_board(capsys):
    assert main(["bot", "sweep", "--pieces", "12", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["frames"] == 12 * 30
