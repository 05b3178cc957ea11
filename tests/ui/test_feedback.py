"""Clears, attacks, danger, knockouts and wins are shown and heard at their size."""

import itertools

import pytest

from blockgame import Game
from blockgame.engine.state import events
from blockgame.engine.steps.stacking import board_with
from blockgame.play.results.stats import counter_stats
from blockgame.play.versus.lineup import Lineup, Person
from blockgame.ui.clear_size import Size, is_celebrated, size_of
from tests.helpers import bundled

BARS = 'randomizer.kind=sequence randomizer.order=["I"]'
ROW = "#########."
LEFT_OVER = "##........"
STAIRS = [".....Y", ".....G", ".GBYR.", ".RGBYR", ".RGBYR", "RRGBYR"]


def lay(game, rows):
    marks = {(x, y): mark for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark != "."}
    game.state.board = board_with(game.rules, marks)


def drop_bar(game):
    """Put an upright bar into the last column."""
    game.wait_for_piece()
    for step in ("down", "down", "cw"):
        game.do(step)
    game.slide("right")
    game.do("place")


def locks_of(stack, rows, bars=1):
    heard = []
    game = Game(bundled(f"{stack} {BARS}"), listener=heard.append)
    for _ in range(bars):
        lay(game, rows)
        drop_bar(game)
    return game.rules, [event for event in heard if isinstance(event, events.LockScored)]


def duel(app, **display):
    app.window.change_settings("display", **display)
    rules = bundled(f"modern {BARS}")
    app.open("match", Lineup((Person(), Person()), rules, rules, 2), seed=1)
    app.wait(3.4)
    return app.view.round.games


def written(canvas):
    return [label.text for label in canvas.texts]


@pytest.fixture
def played(app, monkeypatch):
    names = []
    monkeypatch.setattr(app.window.sounds, "play", lambda name, *_, **__: names.append(name))
    return names


@pytest.mark.parametrize("stack", ["modern", "nes", "modern race", "modern levels.start=15"])
def test_more_lines_make_a_larger_clear_in_any_rules(stack):
    boards = [[LEFT_OVER, ROW], [LEFT_OVER, *[ROW] * 3], [LEFT_OVER, *[ROW] * 4], [ROW] * 4]
    sizes = [size_of(lock, rules) for rules, (lock,) in (locks_of(stack, rows) for rows in boards)]
    assert sizes == list(Size)


@pytest.mark.parametrize("key", ["attack.clear=[0,8]", "scoring.perfect=0 scoring.round=5000"])
def test_a_single_that_the_rules_reward_is_huge(key):
    rules, (lock,) = locks_of(f"modern {key}", [LEFT_OVER, ROW])
    assert size_of(lock, rules) is Size.HUGE


def test_a_combo_rises_in_pitch(window):
    from blockgame.ui.audio.sound import pitch_for

    _, locks = locks_of("modern", [LEFT_OVER, ROW], bars=5)
    assert all(low < high for low, high in itertools.pairwise(map(pitch_for, locks)))


def test_a_chain_grows_round_by_round_and_its_counter_keeps_up():
    seen = []

    def listen(event):
        if isinstance(event, events.Cleared | events.LockScored) and is_celebrated(event):
            seen.append((size_of(event, game.rules), counter_stats(game, aside=False)[0].value))

    game = Game(bundled("blobs"), 1, listener=listen)
    lay(game, STAIRS)
    game.wait_for_piece()
    game.slide("left")
    while not game.placed or game.state.lock:
        game.tick()
    assert seen == [(Size.SMALL, "1"), (Size.GOOD, "2"), (Size.BIG, "3"), (Size.BIG, "4"), (Size.HUGE, "5")]


@pytest.mark.parametrize(("stack", "per_row"), [("modern", 1), ("blobs", 6)])
@pytest.mark.parametrize("spare", [1, 0])
def test_garbage_is_called_lethal_just_if_it_ends_the_game(window, stack, per_row, spare):
    from blockgame.ui.field.danger import Danger

    game = Game(bundled(f"{stack} attack.cap=1000 attack.delay=0"), 1)
    width, height = game.board.width, game.rules.board.height
    lay(game, ["." + "#" * (width - 1)] * 4)
    game.wait_for_piece()
    room = min(y for _, y in Danger.of(filled(game, height * per_row)).entry) - 4
    game.receive((room + 1 - spare) * per_row)
    is_lethal = Danger.of(game).is_lethal
    game.do("cw" if stack == "modern" else "down")
    game.slide("right")
    game.do("place")
    game.wait_for_piece()
    assert is_lethal == game.over == (not spare)


def filled(game, garbage):
    other = game.copy()
    other.receive(garbage)
    return other


@pytest.mark.parametrize("display", [{}, {"motion": False}, {"plain": True}])
def test_lethal_garbage_is_shown_and_heard_once(app, played, display):
    game, _ = duel(app, **display)
    back = app.view.fields[0]._back
    game.receive(10, 1)
    app.frame()
    assert "DANGER" not in written(back)
    game.receive(12, 1)
    game.receive(1, 1)
    app.frame()
    assert "DANGER" in written(back)
    assert played.count("danger") == 1


@pytest.mark.parametrize("display", [{"motion": False}, {"plain": True}])
def test_without_effects_the_words_tell_the_clear_and_its_attack(app, display):
    game, _ = duel(app, **display)
    lay(game, [ROW] * 4)
    drop_bar(game)
    app.frame()
    assert {"Attack +10", "Perfect", "clear", "Quad"} <= set(written(app.view.fields[0].front))
    assert written(app.view.fields[0].headline.canvas) == []


@pytest.mark.parametrize("rows_left", [1, 8, 11])
def test_an_attacks_amount_keeps_clear_of_the_headline(app, rows_left):
    game, _ = duel(app, spring=0)
    lay(game, [*[".########."] * rows_left, *[ROW] * 4])
    drop_bar(game)
    app.frame()
    field = app.view.fields[0]
    assert written(field.headline.canvas) == ["QUAD"]
    well = field.layout.well
    height = (well.bottom - field.attack_from.center_y) / well.height
    assert not 0.45 < height < 0.72, "the amount rises by a fifth of the well, and the word is at two thirds"


def test_a_big_attack_changes_no_cell_of_either_stack(app):
    games = duel(app, spring=0)
    lay(games[0], [*["########.."] * 12, *[ROW] * 4])
    lay(games[1], [ROW] * 10)
    drop_bar(games[0])

    def cells():
        picture = app.picture(app.window.metrics.box)
        scale = app.window.metrics.scale
        boxes = [app.view.fields[seat].layout.grid.box(x, y) for seat in (0, 1) for x in range(8) for y in range(10)]
        return [picture.getpixel((int(box.center_x * scale), int(box.center_y * scale))) for box in boxes]

    during = []
    for _ in range(6):
        app.frame(0.1)
        during.append(cells())
    assert written(app.view.fields[0].headline.canvas) == ["QUAD"]
    app.wait(2)
    assert during == [cells()] * 6


def test_a_well_lights_up_at_most_three_times_a_second(app):
    from blockgame.ui.field import effect_art

    view = app.play("modern", "zen", settings=BARS.split())
    lights = set()
    for _ in range(40):
        lay(view.game, [LEFT_OVER, *[ROW] * 4])
        drop_bar(view.game)
        app.frame(0.05, draw=False)
        lights |= {effect.start for effect in view.field._effects._running if effect.paint.func is effect_art.uplight}
    assert len(lights) > 3
    assert min(later - sooner for sooner, later in itertools.pairwise(sorted(lights))) > 0.333


@pytest.mark.parametrize("motion", [True, False])
def test_a_knockout_collapses_the_stack_and_the_next_round_starts_afresh(app, played, motion):
    _, loser = duel(app, motion=motion)
    lay(loser, [ROW] * 18)
    while not loser.over:
        app.tap("UP")
    field = app.view.fields[1]
    app.wait(1.5)
    is_empty = max(app.color_at(field.layout.grid.box(1, 9))) < 40
    assert is_empty == motion
    assert {"Win", "K.O."} <= set(written(app.view.canvas))
    assert (played.count("knockout"), played.count("win")) == (1, 1)
    app.wait(3)
    lay(app.view.round.games[1], [ROW] * 12)
    app.frame()
    assert max(app.color_at(field.layout.grid.box(1, 9))) > 80
