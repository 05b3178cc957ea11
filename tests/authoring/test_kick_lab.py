"""The kick lab, on kicks with conditions."""

import pytest

from blockgame.authoring.workshop.document import Document, Refused
from blockgame.authoring.workshop.kick_lab import KickLab
from blockgame.authoring.workshop.pieces import PieceEditor
from tests.helpers import write

JUMPER = """
    pieces.A = { shape = "#", kicks = "k" }
    [kicks.k]
    any = [
        { if = "left and not climbs", at = [[0, 1], [0, 2]] },
        { if = "blocked(0, -1)", at = [0, 1] },
        [0, 0],
    ]
"""


@pytest.fixture
def editor():
    return PieceEditor(Document.open(str(write("mine.toml", JUMPER))))


@pytest.fixture
def lab(editor):
    lab = KickLab(editor)
    lab.put((0, 0))
    lab.try_turn("cw")
    return lab


def test_it_tells_which_offsets_were_passed_over_and_why(lab):
    attempts = lab.attempts()
    assert [attempt.passed_over for attempt in attempts] == [True, True, False, False]
    assert [attempt.won for attempt in attempts] == [False, False, True, False]
    assert lab.answers(attempts[0].condition) == {"climbs": 0, "left": 0}
    assert lab.answers(attempts[2].condition) == {"blocked(0, -1)": 1}
    assert lab.cells_asked_about(attempts[2].condition) == [(0, -1)]


def test_keys_and_climbs_can_be_set(lab):
    lab.hold_next_keys()
    assert lab.attempts()[0].won
    lab.count_climb()
    assert lab.attempts()[0].passed_over


def test_an_offset_keeps_its_condition_through_edits(lab):
    first, _, grounded, _ = lab.transition.conditions
    lab.nudge_offset(1, 1, 0)
    lab.move_offset(1, 2)
    lab.add_offset(1)
    assert lab.transition.kicks == ((0, 1), (-1, 0), (0, 1), (1, 2), (0, 0))
    assert lab.transition.conditions == (first, first, grounded, first, None)


def test_a_saved_test_presses_the_keys(editor, lab):
    lab.hold_next_keys()
    lab.save_test()
    assert 'do = ["press left", "cw"]' in editor.document.text
    assert editor.document.problems == []


def test_a_position_that_a_test_cannot_set_up_is_refused(lab):
    lab.count_climb()
    with pytest.raises(Refused, match="upward kicks"):
        lab.save_test()
