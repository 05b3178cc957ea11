import multiprocessing

import pytest

from tests.helpers import write

SMALL = 'extends = "modern"\nboard.height = 5\npieces.Ring.shape = "###/#.#/###"\n'


@pytest.fixture
def workers():
    before = set(multiprocessing.active_children())
    return lambda: set(multiprocessing.active_children()) - before


def open_page(app, text=SMALL):
    view = app.edit(write("mine.toml", text))
    app.click_text("Rate")
    app.frame()
    return view


def test_the_worst_piece_is_dropped_with_the_mouse_and_undo_brings_its_rating_back(app, workers):
    view = open_page(app)
    with_ring = view.rate.live.rating
    app.wait_for(lambda: with_ring.is_complete and not workers())
    app.wait(0.5)
    for text in ("Ring", "Nothing was found.", f"tetrominoes {with_ring.scale['tetrominoes']}"):
        assert text in app.texts()
    app.click_text("Drop it")
    assert "Ring" not in view.document.text
    app.wait_for(lambda: view.rate.live.rating is not with_ring and view.rate.live.rating.quartiles)
    assert view.rate.live.rating.median > with_ring.median
    assert f"Before the edit: {with_ring.median}" in app.texts()
    app.click_text("Undo")
    app.wait_for(lambda: not workers())
    assert view.document.text == SMALL
    assert view.rate.live.rating is with_ring


@pytest.mark.parametrize("key", ["TAB", "ENTER", "ESCAPE"])
def test_turning_the_page_playing_or_leaving_stops_the_work(app, workers, key):
    rating = open_page(app, 'extends = "modern"').rate.live.rating
    app.wait_for(workers)
    app.tap(key)
    app.wait_for(lambda: not workers())
    assert not rating.is_complete


def test_a_file_with_an_error_is_not_rated(app, workers):
    open_page(app, SMALL + "board.wdth = 3")
    app.wait(1)
    assert "It cannot be played yet" in app.texts()
    assert not workers()


def test_a_worker_that_dies_is_reported_on_the_page(app, workers):
    view = open_page(app)
    app.wait_for(workers)
    for worker in workers():
        worker.kill()
    app.wait_for(lambda: view.rate.live.failure)
    app.wait(0.5)
    assert "The bots cannot play" in app.texts()
