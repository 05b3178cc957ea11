import pytest

from tests.ui.driver import view_named


@pytest.mark.parametrize("moves", [[], ["DOWN"]])
def test_esc_gives_none_of_a_questions_answers(app, moves):
    app.menu()
    under = app.view
    given = []
    app.window.push(
        view_named("question")("Which?", {name: lambda name=name: given.append(name) for name in ("One", "Other")})
    )
    app.tap(*moves, "ESCAPE")
    assert app.view is under
    assert given == []
