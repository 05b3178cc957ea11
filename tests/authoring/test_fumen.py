"""The fumen codec. The codes with pieces in them were written by other programs."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockgame.authoring import fumen
from blockgame.authoring.fumen import Page
from blockgame.authoring.fumen.quiz import next_comment
from blockgame.config.problems import Invalid

rows = st.text(".IJLOSTZX", min_size=10, max_size=10).filter(lambda row: row.strip("."))
comments = st.text(st.characters(codec="utf-8")) | st.sampled_from(["", "#Q=x", "#Q=[]()", "#Q=[T]()", "#Q=[](I)O;a"])


def test_a_last_page_shows_its_piece():
    assert fumen.decode("v115@vhARQJ") == [Page(["...IIII..."], piece="I")]


def test_a_piece_may_lie_over_filled_cells():
    assert fumen.decode("v115@bhI8KeVQJ") == [Page(["....T.....", "XXXTTTXXX."], piece="T")]


def test_a_quiz_ends_with_its_held_piece():
    pages = fumen.decode("v115@vhGSSYXAFLDmClcJSAVDEHBEooRBMoAVBUtfBAXsBAAANrBmnBAAAAAA")
    assert pages[4].comment == "#Q=[](J)"


def test_a_comment_that_only_begins_like_a_quiz_is_kept():
    assert [page.comment for page in fumen.decode("v115@vhAAgWMAFLDmClcR0DFzUNEvhAAgH")] == ["#Q=hello"] * 2


def test_a_quiz_may_have_no_queue():
    assert len(fumen.decode("v115@vhAVQYUAFLDmClcJSAVDEHBEooRBJoAVBvhAAgH")) == 2


@pytest.mark.parametrize(
    ("comment", "placed", "following"),
    [
        ("#Q=[](I)OT;Set It", "I", "#Q=[](O)T;Set It"),
        ("#Q=[](I)OT", "O", "#Q=[I](T)"),
        ("#Q=[S](I)OT", "S", "#Q=[I](O)T"),
        ("#Q=[](I)OT", "Z", "#Q=[](I)OT"),
        ("#Q=[](I);#Q=[](T)O", "I", "#Q=[](T)O"),
    ],
)
def test_a_quiz_moves_on(comment, placed, following):
    assert next_comment(comment, placed) == following


def test_a_piece_that_is_drawn_in_is_not_dealt_again():
    assert Page(["...IIII..."], "#Q=[](I)OT", "I").quiz == ("", "OT")


def test_a_quizs_note_is_not_part_of_its_queue():
    pages = fumen.decode(fumen.encode([Page([], "#Q=[](I)OT;Set It")] * 2))
    assert pages[1].quiz == ("", "IOT")


@given(st.lists(st.builds(Page, st.lists(rows, max_size=3), comments, st.none()), min_size=1, max_size=4))
def test_pages_come_back_as_they_went_in(pages):
    assert fumen.decode(fumen.encode(pages)) == pages


def test_more_equal_pages_than_one_count_holds_come_back():
    pages = [Page([])] * 130
    assert fumen.decode(fumen.encode(pages)) == pages


@given(st.sampled_from(["v115@", "v115@vh/", "v110@7eA"]), st.text("ABQRgvh8e/+", max_size=30))
def test_any_digits_give_pages_or_a_refusal(start, digits):
    with contextlib.suppress(Invalid):
        assert all(len(row) == 10 for page in fumen.decode(start + digits) for row in page.board)
