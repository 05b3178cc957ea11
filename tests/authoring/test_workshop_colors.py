import pytest

from blockgame.authoring.workshop.document import Document
from blockgame.authoring.workshop.pieces import PieceEditor
from tests.helpers import write


def open_piece(form='shape = "p../pq./..."', match="match.size = 4"):
    return PieceEditor(Document.open(str(write("mine.toml", f"{match}\n[pieces.A]\n{form}\n"))))


def picture(editor):
    return "/".join(editor.drawing.picture(0).rows)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda editor: editor.paint((2, 1), True), "p../pqp/..."),
        (lambda editor: editor.paint((0, 2), False), ".../pq./..."),
        (lambda editor: editor.redraw(editor.drawing.moved(0, 1, -1)), ".../.p./.pq"),
        (lambda editor: editor.redraw(editor.drawing.resized(-1, 0)), "p./pq/.."),
        (lambda editor: editor.redraw(editor.drawing.mirrored()), "..p/.qp/..."),
        (PieceEditor.switch_method, "p../pq./..."),
        (PieceEditor.remove_drift, "p./pq"),
        (lambda editor: editor.rename("B"), "p../pq./..."),
        (PieceEditor.duplicate, "a../ab./..."),
    ],
)
def test_letters_survive_an_edit(edit, expected):
    editor = open_piece()
    edit(editor)
    assert picture(editor) == expected


def test_a_table_made_from_a_matrix_turns_its_colours_alike():
    editor = open_piece()
    states = editor.piece.states
    editor.switch_method()
    assert editor.piece.states == states


def test_the_last_brush_adds_a_part():
    editor = open_piece()
    editor.select_brush(-1)
    editor.paint((0, 2), True)
    assert picture(editor) == "r../pq./..."
    assert editor.piece.parts == 3


def test_a_piece_given_as_cells_can_gain_a_part():
    editor = open_piece("cells = [[0, 0], [1, 0]]")
    editor.select_brush(1)
    editor.paint((1, 1), True)
    assert editor.piece.parts == 2


def test_a_game_of_rows_has_one_brush():
    assert open_piece(match="").brushes == "#"
