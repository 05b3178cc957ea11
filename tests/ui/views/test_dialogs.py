import pytest


@pytest.mark.parametrize("moves", [[], ["DOWN"]])
def test_esc_gives_none_of_a_questions_answers(app, moves):
    app.menu()
    under = app.view
    given = []
    app.window.go.question(under, "Which?", {name: lambda name=name: given.append(name) for name in ("One", "Other")})
    app.tap(*moves, "ESCAPE")
    assert app.view is under
    assert given == []
