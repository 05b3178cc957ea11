"""A footer shows three hints, and one key lists them all."""

import pytest

import blockgame


@pytest.fixture
def practising(app):
    app.open("practice", blockgame.load("modern"))
    app.frame()
    return app


def test_a_long_footer_is_cut_to_three(practising):
    assert "Undo" in practising.texts()
    assert "All keys" in practising.texts()
    assert "Mirror" not in practising.texts()


def test_escape_closes_the_sheet_and_nothing_else(practising):
    practising.tap("F2")
    assert "Mirror" in practising.texts()
    practising.tap("ESCAPE")
    assert "Mirror" not in practising.texts()
    assert practising.showing == "PracticeView"


def test_a_key_on_the_sheet_can_be_clicked(practising):
    practising.click_text("All keys")
    practising.click_text("Finesse drill")
    assert practising.view.drill
