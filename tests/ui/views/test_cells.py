"""Kinds of cell, tints and a ruleset's own buttons, in the window."""

from dataclasses import replace

import pytest

from blockgame import paths
from blockgame.authoring.scenario import board_rows
from blockgame.engine.board.board import Block
from blockgame.engine.state import events
from blockgame.play.practice import arranging
from blockgame.storage.saved_games import load_saved
from blockgame.storage.settings import Keys, RightKeys, Settings
from tests.helpers import bundled, write
from tests.ui.driver import is_shade_of

GAMES = ["sweep", "blast", "squares", "gem-hunt", "stillness", "icefall", "bakery", "hoard", "blight", "fighter"]
RED = (255, 0, 0)
REMOVER = """
kind = "mode"
board.start = "##......../x#########"
cells.stone = { mark = "x", color = "#ff0000", matches = false }
triggers.take = { on = "button_1", remove = "y == 0" }
tints.corner = { where = "x == 9 and y == 5", color = "#ff0000", opacity = 100 }
"""


def practise(app, stack):
    app.open("practice", bundled(stack))
    app.frame()
    return app.view


def palette_of(stack, patterns=False):
    from blockgame.ui.drawing.tiles import Palette

    return Palette(bundled(stack), patterns=patterns)


def pixels_of(palette, block):
    color, tile = palette.of_block(block)
    return tile.tinted(32, color).tobytes()


def type_in(app, text):
    app.frame()
    app.send("on_text", text)
    app.tap("ENTER")


def test_a_kind_and_a_tint_are_drawn_in_their_colours(app, tmp_path):
    app.play("modern", write(tmp_path / "mine.toml", REMOVER))
    grid = app.view.field.layout.grid
    assert is_shade_of(app.color_at(grid.box(0, 0)), RED)
    assert not is_shade_of(app.color_at(grid.box(1, 0)), RED)
    assert is_shade_of(app.color_at(grid.box(9, 5)), RED)
    assert not is_shade_of(app.color_at(grid.box(8, 5)), RED)


def test_a_tint_of_too_many_runs_is_left_out_and_the_next_is_drawn(app, tmp_path):
    mode = """
    kind = "mode"
    board.width = 50
    tints.chequered = { where = "(x + y) % 2 == 0", color = "#ff0000", opacity = 100 }
    tints.one = { where = "x == 0 and y == 5", color = "#ff0000", opacity = 100 }
    """
    app.play("modern", write(tmp_path / "mine.toml", mode))
    grid = app.view.field.layout.grid
    assert not is_shade_of(app.color_at(grid.box(0, 0)), RED)
    assert is_shade_of(app.color_at(grid.box(0, 5)), RED)


def test_the_oldest_of_many_effects_make_way(window, monkeypatch):
    from blockgame.engine.game import Game
    from blockgame.ui.field import effect_art
    from blockgame.ui.field.effects import Effects

    drawn_rows = []
    monkeypatch.setattr(effect_art, "debris", lambda chips, _: drawn_rows.extend(y for (_, y), _ in chips))
    game = Game(bundled("modern"))
    palette = palette_of("modern")
    effects = Effects(has_room=True)
    for y in range(100):
        effects.add(events.Removed({y: {0: Block()}}, {}), game, palette, now=0)
    effects.paint("inside", canvas=None, layout=None, now=0, strength=1)
    assert drawn_rows == list(range(76, 100))


def test_a_removal_is_seen_although_play_goes_on(app, tmp_path):
    app.play("modern", write(tmp_path / "mine.toml", REMOVER))
    assert "Button 1" in app.texts()
    app.tap("W")
    assert board_rows(app.view.game.board) == ["##........"]
    corner = app.view.field.layout.grid.box(0, 0)
    red, green, _ = app.color_at(corner)[:3]
    assert red > 2 * green
    app.wait(1)
    assert not is_shade_of(app.color_at(corner), RED)


def test_a_body_that_is_cut_is_a_smaller_body(window):
    from blockgame.ui.drawing.joins import Span, spans_in

    one, other = Block(kind="gold", serial=1), Block(kind="gold", serial=2)
    row = {0: one, 1: one, 2: one, 3: other, 4: Block()}
    spans = spans_in(enumerate([row, row, {}, row]), {"gold"})
    assert spans[2, 1] == Span(3, 2, 2, 1)
    assert spans[3, 0] == Span(1, 2, 0, 0)
    assert spans[1, 3] == Span(3, 1, 1, 0)
    assert (4, 0) not in spans


def test_numbers_and_patterns_show_on_kinds(window):
    fighter = palette_of("fighter")
    timed = Block(mark="R", kind="timed", n=5)
    assert pixels_of(fighter, timed) != pixels_of(fighter, timed._replace(n=4))
    snack = Block("J", kind="snack")
    assert pixels_of(palette_of("bakery"), snack) != pixels_of(palette_of("bakery", patterns=True), snack)


def test_only_a_kind_that_explodes_goes_with_a_bang(window):
    from blockgame.ui.audio.sound import effect_for

    rules = bundled("blast")
    assert effect_for(events.Removed({0: {0: Block(kind="bomb")}}, {}), rules) == "blast"
    assert effect_for(events.Removed({0: {0: Block()}}, {}), rules) == "clear"


def test_the_buttons_take_no_key_that_a_player_chose(window):
    from blockgame.ui.input.bindings import Bindings
    from blockgame.ui.input.seats import halves_of

    bindings = Bindings(Settings(keys=Keys(hard_drop=("W",))))
    assert bindings.action("W") == "hard_drop"
    assert bindings.key_label("button_1") == "1"
    left, right = halves_of(Settings(keys=Keys(pause=("E",)), right_keys=RightKeys(hold=("Q",)))).values()
    assert right.action("Q") == "hold"
    assert left.action("Q") is None
    assert left.action("E") is None
    assert right.action("K") == "button_1"


def test_a_button_works_in_practice_and_is_named(app):
    view = practise(app, "modern zigzag")
    assert "Mirror" in app.texts()
    app.tap("E")
    assert view.game.counters["is_mirrored"] == 1


def test_a_button_is_in_the_replay(app):
    from blockgame.play.playback import Playback

    app.play("gem-hunt")
    app.tap("W")
    app.wait(0.5)
    assert app.view.game.counters["number"] == 2
    playback = Playback(app.view.session.replay())
    playback.seek(app.view.game.frame)
    assert playback.game.board.rows == app.view.game.board.rows


@pytest.mark.parametrize("stack", ["blast", "modern"])
def test_a_typed_formula_is_outlined_and_a_wrong_one_explained(app, stack):
    view = practise(app, stack)
    app.tap("F3", "ENTER")
    type_in(app, "fillled")
    assert "filled" in app.texts()
    assert app.showing == "Prompt"
    app.tap("ESCAPE")
    app.frame()
    place = view.field.layout.grid.box(0, 9)
    before = app.color_at(place)
    app.tap("ENTER")
    type_in(app, "y == 9 and not filled")
    app.frame()
    assert sum(app.color_at(place)) > sum(before) + 60


def test_painted_kinds_and_numbers_survive_undo_and_a_mirror(app):
    view = practise(app, "fighter")
    app.tap(*["B"] * arranging.brushes(view.game.rules).index("1"))
    app.click(view.field.layout.grid.box(0, 0))
    app.tap("SPACE")
    app.wait(1)
    assert view.game.board.rows[0][0].n == 4
    app.tap("U", "M")
    block = view.game.board.rows[0][5]
    assert (block.kind, block.n, block.mark) == ("timed", 5, "R")


def test_dealt_kinds_survive_undo_and_a_mirror(app):
    view = practise(app, "blast")
    dealt = [piece.kinds for piece in (view.game.active.piece, *view.game.previews)]
    assert all("bomb" in kinds for kinds in dealt)
    app.tap("SPACE")
    app.wait(1)
    app.tap("U", "M")
    assert [piece.kinds for piece in (view.game.active.piece, *view.game.previews)] == dealt


def test_a_puzzle_keeps_its_kinds(app, tmp_path):
    from blockgame import load
    from blockgame.engine.game import Game
    from blockgame.play.practice.practice import Practice
    from blockgame.play.practice.puzzle_export import keep_puzzle

    mode = write(tmp_path / "mine.toml", 'kind = "mode"\ncells.gem.mark = "*"\nboard.start = "*##....##*"')
    rules = load("modern", str(mode))
    practice = Practice(Game(rules, 1))
    practice.edit(lambda state: arranging.set_queue(state, [rules.pieces_by_name["I"]]))
    practice.do("hard_drop")
    practice.game.wait_for_piece()
    practice.advance(0)
    puzzle = load(str(keep_puzzle(rules, practice.since_last_edit, "gems")))
    assert board_rows(Game(puzzle, 1).board, puzzle.kinds) == ["*##....##*"]


def test_reloading_and_seeking_keep_kinds_and_numbers(app):
    from blockgame.play.playback import Playback

    app.play("fighter", settings=['board.start="12..34"'])
    app.wait(0.5)
    for _ in range(3):
        app.tap("SPACE")
        app.wait(1)
    game = app.view.game
    assert game.board.rows[0][0].n == 2
    assert game.reloaded(replace(game.rules, name="Again")).board.rows == game.board.rows
    playback = Playback(app.view.session.replay())
    playback.seek(game.frame)
    playback.seek(0)
    assert playback.game.board.rows[0][0].n == 5
    playback.seek(game.frame)
    assert playback.game.board.rows == game.board.rows


def test_a_saved_game_goes_on_with_its_kinds_and_numbers(app):
    from blockgame.ui.views.play.starting import continue_game
    from blockgame.ui.views.results.onward import nowhere

    view = app.play("fighter", settings=['board.start="12..34"'])
    app.tap("SPACE")
    app.wait(1)
    app.menu()
    [path] = paths.saved_games().iterdir()
    continue_game(app.window, load_saved(path), nowhere)
    assert app.view.game.board.rows[0][0].n == 4
    assert app.view.game.board.rows == view.game.board.rows


@pytest.mark.parametrize("game", [*GAMES, "zigzag"])
def test_every_page_of_the_workshop_shows_the_game(app, game):
    app.edit(game)
    pages = set()
    for _ in range(9):
        app.tap("TAB")
        app.frame()
        pages.add(app.texts())
    assert len(pages) >= 5


def test_the_workshop_paints_kinds_on_a_piece_and_keeps_them(tmp_path):
    from blockgame.authoring.workshop.document import Document
    from blockgame.authoring.workshop.pieces import PieceEditor

    editor = PieceEditor(
        Document.open(str(write(tmp_path / "mine.toml", 'cells.bomb.mark = "o"\npieces.A.shape = ".../o#./..."')))
    )
    editor.paint((2, 1), filled=True)
    assert editor.piece.kinds == ("bomb", "plain", "plain")
    editor.mirror()
    assert editor.piece.kinds == ("plain", "plain", "bomb")
    editor.change_kind(1)
    editor.paint((1, 2), filled=True)
    assert editor.piece.kinds == ("bomb", "plain", "plain", "bomb")
    editor.paint((0, 1), filled=False)
    editor.switch_method()
    editor.duplicate()
    assert editor.piece.kinds == ("bomb", "plain", "bomb")


def test_the_workshop_paints_kinds_on_the_board(tmp_path):
    from blockgame.authoring.workshop import pictures
    from blockgame.authoring.workshop.document import Document

    document = Document.open(str(write(tmp_path / "mine.toml", 'extends = "modern"\ncells.bomb.mark = "o"')))
    assert "o" in pictures.letters(document.rules)
    for x in range(3):
        pictures.paint(document, "start", (x, 0), "o" if x else "#")
    assert pictures.marks_of(document.rules, "start") == {(0, 0): "#", (1, 0): "o", (2, 0): "o"}
