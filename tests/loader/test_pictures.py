"""A picture is read as it is drawn, or refused with the cause."""

import pytest

from blockgame.config.problems import Invalid
from blockgame.loader.picture import read_picture

T = ".#./###"
PAIRS = [
    "□■",
    "○●",
    "◻◼",
    "▫▪",
    "░█",
    "☆★",
    "◇◆",
    "⬜🟪",
    "⬛🟪",
    "⚪🔴",
    "⚫🔴",
    "⬛✅",
    "⬛⭐",
    "⬜⭐",
    "➖🟪",
    "-#",
    "—X",
    "．＃",
    "０１",
    "・■",
    "。口",
]


def read(value, *, is_board=False):
    return read_picture(value, 16, 16, is_board=is_board)


@pytest.mark.parametrize("separator", ["", " ", "  ", "\u3000", "\t", ",", ", ", "，", ";", "|", "、"])
@pytest.mark.parametrize("between_rows", ["/", " / ", "／", "\n"])
@pytest.mark.parametrize(("empty", "filled"), [*PAIRS, "01", ("◻️", "◼️"), ("0️⃣", "1️⃣")])
def test_a_t_in_any_marks(empty, filled, separator, between_rows):
    rows = [separator.join([empty, filled, empty]), separator.join([filled] * 3)]
    picture = read(between_rows.join(rows))
    assert picture.shape == read(T).shape
    assert picture.width == 3


@pytest.mark.parametrize(
    "value", ["|.|#|.|/|#|#|#|", "0,1,0,/1,1,1,", "\u3000■/■■■", ".□./□□□", [["□", "■"], ["■"] * 3]]
)
def test_other_ways_to_draw_it(value):
    assert read(value).shape == read(T).shape


@pytest.mark.parametrize(
    "value",
    [
        "OXO/XXX",
        "oxo/xxx",
        "O X O/X X X",
        "OTO/TTT",
        "XTX/TTT",
        "*#*/###",
        "121/222",
        "❌✅❌/✅✅✅",
        "🔲🔳🔲/🔳🔳🔳",
        "⬜⬛⬜/⬛⬛⬛",
        "▒█▒/███",
        "口田口/田田田",
    ],
)
def test_a_piece_whose_empty_mark_is_in_doubt(value):
    with pytest.raises(Invalid, match="which mark is empty"):
        read(value)


@pytest.mark.parametrize("row", ["XXXXOXXXXX", "####o#####", "GGGGOGGGGG", "1111O11111", "####+#####", "@@OOXXXXXX"])
def test_a_board_whose_empty_mark_is_in_doubt(row):
    with pytest.raises(Invalid, match="which mark is empty"):
        read(row, is_board=True)


@pytest.mark.parametrize(
    "value", ["010;111", "010 111", ".#.|###", ".#.,###", "0,1,0;1,1,1", "[0,1,0]/[1,1,1]", ",#,/###", r".#.\###"]
)
def test_punctuation_is_not_taken_for_cells(value):
    with pytest.raises(Invalid, match="a cell or a separator"):
        read(value)


@pytest.mark.parametrize("value", ["b/a", "a/b/c", "OO/OO", "□□/□□", "----", "|/|/|", "🟥🟦/🟩🟨"])
def test_a_full_piece_keeps_its_marks(value):
    assert read(value).rows == tuple(value.split("/"))


@pytest.mark.parametrize(
    "row", ["RRGBYr", "IIIIOOJJJL", "IIIIOOXXXX", "GGGGOOGGGG", "@@########", "XX##GG", "XXOO..XX"]
)
def test_a_board_of_letters_keeps_them(row):
    assert read(row, is_board=True).rows == (row,)


@pytest.mark.parametrize("value", ["□■□/■■■/...", "-#-/###/000", "0-1-0/1-1-1"])
def test_an_outline_beside_another_empty_mark(value):
    with pytest.raises(Invalid, match="empty or filled"):
        read(value)


def test_a_board_may_be_all_blank():
    assert read("□□□□", is_board=True).shape is None
