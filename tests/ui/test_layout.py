import itertools

import pytest

from blockgame.ui.drawing.geometry import Metrics
from blockgame.ui.field.layout import lay_out
from tests.helpers import rules_from

BOARDS = [(10, 20), (4, 40), (40, 10), (2, 4), (100, 4), (2, 200), (100, 200)]
WINDOWS = [(400, 300), (800, 600), (1920, 1080), (600, 1200), (3840, 2160)]


@pytest.mark.parametrize(("board", "window"), list(itertools.product(BOARDS, WINDOWS)))
@pytest.mark.parametrize(("length", "previews"), [(7, 5), (16, 12)])
def test_board_hold_and_previews_are_visible_and_apart(board, window, length, previews):
    rules = rules_from(f"""
        board = {{ width = {board[0]}, height = {board[1]} }}
        spawn.at = "above"
        queue.previews = {previews}
        pieces.Long.shape = "{"/".join("#" * length)}"
    """)
    metrics = Metrics.of(*window)
    layout = lay_out(rules, metrics, metrics.box.inset(10))
    boxes = [layout.grid.box(0, 0, board[0], layout.rows), layout.hold, layout.callouts, layout.stats, *layout.previews]
    assert layout.rows == board[1] + length
    for box in boxes:
        assert box.x > 0
        assert box.y > 0
        assert box.width > 0
        assert box.height > 0
        assert box.right < metrics.box.right
        assert box.bottom < metrics.box.bottom
    for a, b in itertools.combinations(boxes, 2):
        overlap = min(a.right - b.x, b.right - a.x, a.bottom - b.y, b.bottom - a.y)
        assert overlap < 1e-6
    pixels = layout.grid.size * metrics.scale
    assert pixels == pytest.approx(round(pixels))
