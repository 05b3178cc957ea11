import pytest

import blockgame
from blockgame.authoring import library
from blockgame.authoring.workshop import keys, pictures
from blockgame.authoring.workshop.document import Document, Refused


def row(document, *path):
    page = path[0] if len(path) > 1 else keys.ABOUT
    return next(row for row in keys.page(document, page).rows if row.path == path)


@pytest.mark.parametrize("name", ["master", "blobs", "drills"])
def test_every_key_can_be_shown(name):
    document = Document.open(name)
    assert all(isinstance(row.text, str) for page in keys.page_names() for row in keys.page(document, page).rows)


def test_a_whole_game_is_made_and_listed():
    document = Document.new_game()
    keys.type_in(document, row(document, "name"), "1984")
    keys.type_in(document, row(document, "randomizer", "order"), "T I")
    keys.step(document, row(document, "goal", "lines"), 1)
    keys.add_entry(document, "counters", "clears")
    keys.add_entry(document, "triggers", "count")
    keys.type_in(document, row(document, "triggers", "count", "set"), '{ clears = "clears + 1" }')
    pictures.paint(document, "start", (0, 0), "T")
    document.save()
    game = blockgame.Game(blockgame.load("my-game"))
    assert library.entries()[0].title == "1984"
    assert game.rules.randomizer.order == ("T", "I")
    assert game.rules.goal.lines == 1
    assert list(game.rules.triggers["count"].set) == ["clears"]
    assert game.board.rows[0][0].piece == "T"


def test_a_bad_value_is_refused_with_its_cause():
    document = Document.new_game()
    with pytest.raises(Refused, match=r"goal\.lines"):
        keys.type_in(document, row(document, "goal", "lines"), "many")


def test_a_file_saved_elsewhere_is_in_the_menu():
    Document.open("five.toml").save()
    assert blockgame.load("five") == blockgame.load("five.toml")
