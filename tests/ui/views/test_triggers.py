from tests.helpers import write

MODE = """
    kind = "mode"
    needs.if = "hold"
    goal.text = "Place one piece."
    counters.hits = { show = "Hits", start = 41 }
    triggers.hello = { on = "start", say = "Welcome" }
    triggers.hit = { on = "lock", set.hits = "hits + 1", say = "That will do", end = "lose" }
"""


def words(canvas):
    return [request.text for request in canvas.texts]


def test_the_task_the_counters_and_what_is_said_are_on_the_screen(app):
    view = app.play("modern", write("mine.toml", MODE))
    app.frame()
    assert "Place one piece." in words(view.canvas)
    assert {"HITS", "41", "Welcome"} <= set(words(view.field.front))


def test_a_key_lists_the_triggers_that_fired(app):
    view = app.play("modern", write("mine.toml", MODE))
    app.tap("F3")
    assert "frame 0, start: hello" in " ".join(words(view.canvas))


def test_the_results_give_the_counters_and_the_last_words(app):
    app.play("modern", write("mine.toml", MODE))
    app.tap("SPACE")
    app.wait(2)
    assert {"Hits", "42", "Modern · mine  ·  That will do"} <= set(words(app.view.canvas))


def test_on_the_results_a_counter_takes_the_place_of_the_figure_with_its_caption(app):
    app.play("modern", write("mine.toml", MODE.replace('"Hits"', '"Level"')))
    app.tap("SPACE")
    app.wait(2)
    usual, own = app.view.cards()
    assert [reading.value for reading in usual if reading.caption == "Level"] == ["42"]
    assert own == []


def test_the_menu_offers_a_mode_only_where_it_suits(app, home):
    write(home / "rulesets/mine.toml", MODE)
    app.menu()
    selection = app.view.selection
    selection.choose("mode", "mine")
    assert selection.names == ["modern", "mine"]
    selection.choose("game", "nes")
    assert selection.names == ["nes"]
    assert "mine" not in [option.name for option in selection.options("mode")]
    selection.choose("game", "puzzle-tuck")
    assert [option.name for option in selection.options("mode")] == [""]
