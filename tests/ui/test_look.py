import math

import pytest

from blockgame.engine.board.board import Block
from blockgame.engine.steps.stacking import board_with
from blockgame.loader import catalog
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, problems_in, rules_from, write

SKINS = [name for name, path in catalog.bundled_files().items() if path.parent.name == "skins"]
BAR = '\n[pieces.Bar]\nshape = "##"\n'
APART = 12
ALIKE = 3


def clearing(app, lines, *skin):
    """An upright I is about to clear that many lines under a ragged stack."""
    rows = ["T.SS.JJ.L."] + ["ZZ.OOLLJJ."] * (4 - lines) + ["LLLJJJOOS."] * lines
    keys = [f"board.start={'/'.join(rows)!r}", "randomizer.kind=sequence", 'randomizer.order=["I", "T", "O"]']
    view = app.play("modern", "zen", *skin, settings=keys)
    app.tap("X", *["RIGHT"] * 5)
    return view


def colors(app, boxes):
    picture = app.picture(app.window.metrics.box)
    scale = app.window.metrics.scale
    return [picture.getpixel((int(box.center_x * scale), int(box.center_y * scale))) for box in boxes]


@pytest.mark.parametrize("lines", [1, 2, 4])
@pytest.mark.parametrize("skin", ["glow", "paper"])
def test_just_after_a_clear_every_cell_looks_as_it_does_at_rest(app, lines, skin):
    app.window.change_settings("display", spring=0)
    view = clearing(app, lines, skin)
    app.press("SPACE")
    layout = view.field.layout
    stack = [layout.grid.box(x, y) for y, row in enumerate(view.game.board.rows) for x in row]
    ghost = [layout.grid.box(*cell) for cell in view.game.ghost]
    holes = [layout.grid.box(x, y) for y, row in enumerate(view.game.board.rows) for x in range(10) if x not in row]
    queue = layout.previews[0]._replace(height=layout.previews[-1].bottom - layout.previews[0].y)
    app.frame()
    at_once = colors(app, stack)
    open_cells = colors(app, holes + ghost)
    ghost_edges = colors(app, [box._replace(y=box.bottom - 2, height=0) for box in ghost])
    queue_at_once = app.picture(queue)
    app.wait(2)
    assert view.game.lines == lines
    assert max(map(math.dist, at_once, colors(app, stack))) < ALIKE
    assert min(math.dist(cell, hole) for cell in at_once for hole in open_cells) > APART
    assert max(math.dist(edge, view.theme.well) for edge in ghost_edges) > 4 * APART
    assert queue_at_once.tobytes() == app.picture(queue).tobytes()


def test_the_picture_catches_up_with_a_huge_change(app):
    view = app.play("blobs", settings=["board.width=100", "board.height=40"])
    cells = [(x, y) for x in range(100) for y in range(30)]
    view.game.state.board = board_with(view.game.rules, dict.fromkeys(cells, "R"))
    for _ in range(5):
        app.frame()
    view.game.state.board = board_with(view.game.rules, dict.fromkeys(cells, "B"))
    for _ in range(5):
        app.frame()
    for y in (0, 15, 29):
        red, _, blue = app.color_at(view.field.layout.grid.box(10, y))
        assert blue > 1.5 * red


def test_the_stack_touches_only_the_rows_around_a_change(app, monkeypatch):
    from blockgame.ui.field.stack import StackSprites

    view = app.play("modern", settings=[f"board.start={'/'.join(['#########.'] * 10)!r}"])
    updated = []
    monkeypatch.setattr(StackSprites, "_update_row", lambda _, y, *__: updated.append(y))
    app.frame()
    assert updated == []
    view.game.board.put({(9, 4): Block()})
    app.frame()
    assert updated == [5, 4, 3]


def test_a_restart_takes_the_call_out_away(app):
    clearing(app, 2)
    app.tap("SPACE")
    app.frame()
    assert "Double" in app.texts()
    app.tap("R")
    assert "Double" not in app.texts()


def test_seeking_back_takes_the_call_out_away(app):
    view = clearing(app, 2)
    app.tap("SPACE")
    app.open("replay", view.session.replay())
    app.wait(0.5)
    assert "Double" in app.texts()
    app.tap("LEFT")
    assert "Double" not in app.texts()


def test_a_pause_hides_the_queue(app):
    view = app.play("modern")
    slot = view.field.layout.previews[2].inset(24, 10)
    app.tap("ESCAPE")
    view.draw_all()
    assert app.picture(slot).getcolors() == [(app.picture(slot).width * app.picture(slot).height, view.theme.well)]


def test_fading_has_no_ghost_and_keeps_its_records(app):
    view = app.play("modern", "fading")
    cells = [view.field.layout.grid.box(*cell) for cell in view.game.ghost]
    assert set(colors(app, cells)) == {view.theme.well}
    assert fingerprint(view.game.rules, 1) == fingerprint(bundled("modern fading theme.ghost=true"), 1)


def test_a_hand_that_is_still_dropping_does_not_skip_the_results(app):
    app.play("big")
    for _ in range(40):
        app.tap("SPACE")
        app.frame(0.18, draw=False)
    assert app.showing == "ResultsView"
    app.wait(1)
    app.tap("SPACE")
    assert app.showing == "PlayView"


def test_soft_drop_stops_at_instant_and_a_slider_takes_a_typed_value(app):
    app.open("settings")
    app.tap("DOWN")
    for digit in "83":
        app.send("on_text", digit)
    app.tap("DOWN", "DOWN", *["RIGHT"] * 6)
    assert app.window.settings.handling.das_ms == 83
    assert app.window.settings.handling.soft_drop_factor == 0


def test_a_race_that_is_lost_is_only_history(app):
    view = app.play("big", "sprint")
    while not view.game.over:
        app.tap("SPACE")
    app.wait(2)
    assert "record" not in app.texts()
    app.click_text("Records")
    assert "Not finished" in app.texts()


def test_a_medal_is_earned_and_the_next_is_named(app):
    goal = 'goal = { lines = 1, medals = ["won", "seconds <= 60", "score >= 1_000_000"] }'
    app.play(write("race.toml", f"{goal}\nboard.width = 2{BAR}"))
    app.tap("SPACE")
    app.wait(3)
    assert app.view.outcome.record.medal == 2
    assert "Gold: Score 1,000,000 or more" in app.texts()


def test_the_players_skin_lies_over_a_game_and_follows_its_file(app, home):
    path = write(home / "rulesets/mine.toml", 'kind = "skin"\ntheme.well = "navy"')
    app.window.change_settings("display", skin="mine")
    view = app.play("gameboy")
    assert colors(app, [view.field.layout.grid.box(0, 3)]) == [(0, 0, 128)]
    write(path, 'kind = "skin"\ntheme.well = "maroon"')
    app.wait(1)
    assert colors(app, [view.field.layout.grid.box(0, 3)]) == [(128, 0, 0)]


@pytest.mark.parametrize("skin", SKINS)
def test_a_skin_changes_neither_the_records_nor_the_name(skin):
    plain, skinned = bundled("nes"), bundled(f"nes {skin}")
    assert fingerprint(skinned, 0) == fingerprint(plain, 0)
    assert skinned.name == plain.name
    assert skinned.theme == bundled(skin).theme


def test_a_colour_that_a_file_gives_is_not_hidden_by_the_skin_underneath():
    theme = rules_from('extends = "nes"\npieces.T.color = "red"\ntheme.background = "navy"').theme
    assert theme.palettes == ()
    assert theme.backdrops == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("board.width = 4", "only a [theme]"),
        ('theme.pictures = ["##/#"]', "row 2 is 1 long"),
        ('theme.pictures = ["#x/##"]', 'row 1 has "x"'),
        ('theme.pictures = ["12/21"]\ntheme.palettes = [["red"]]', "uses colour 2"),
        ('theme.pictures = [""]', "1 to 32 rows"),
        ('theme.backdrops = [["red"]]', "two colours"),
        ("theme.palettes = [[]]", "1 to 32 colours"),
    ],
)
def test_a_faulty_skin_is_told_the_cause(text, cause):
    (problem,) = problems_in(f'kind = "skin"\n{text}')
    assert cause in problem.message
    assert problem.line >= 2


def test_a_dark_background_on_a_light_skin_gets_light_text():
    theme = rules_from('extends = "gameboy"\ntheme.background = "#101820"').theme
    assert theme.text == bundled("modern").theme.text
    assert theme.pictures == bundled("gameboy").theme.pictures


@pytest.mark.parametrize("stack", ["modern dig", "nes", "wide", "big"])
def test_the_countdown_covers_neither_the_well_nor_the_pieces_that_wait(app, stack):
    view = app.play(*stack.split())
    app.window.change_settings("display", motion=False)
    app.frame(0)
    layout = view.field.layout
    boxes = [layout.well, *layout.previews, *([layout.hold] if view.game.rules.queue.hold else [])]
    before = [app.picture(box) for box in boxes]
    view.session.countdown.restart()
    app.frame(0)
    assert "3" in [label.text for label in view.canvas.texts]
    assert [app.picture(box) for box in boxes] == before


def test_the_pixel_typeface_is_drawn_in_whole_dots(app):
    view = app.play("nes")
    faces = [label.face for label in (*view.canvas.texts, *view.field.front.texts)]
    assert {face.pixels % 8 for face in faces if face.family == "Blockgame Pixel"} == {0}


def test_the_flash_of_a_round_cell_leaves_its_corners_dark(app):
    view = app.play("capsules", settings=["theme.lock_flash=100", "theme.join=none", "match.targets=0"])
    view.game.wait_for_piece()
    x, _ = min(view.game.active.cells)
    box = view.field.layout.grid.box(x, 0)
    corner = app.picture(box).getpixel((2, 2))
    view.game.do("place")
    app.frame(0)
    assert app.color_at(box) == (255, 255, 255)
    assert app.picture(box).getpixel((2, 2)) == corner
