"""No text is cut short, off the screen or on top of other text, on any screen, in any window."""

import itertools
from typing import NamedTuple

import pytest

from tests.helpers import ROOT
from tests.ui.tours import TOURS

WINDOWS = [(640, 480), (620, 960), (1920, 1080)]
LOOKS = list(itertools.product(WINDOWS, (100, 130)))
CAPITAL_HEIGHT = 0.72
DESCENT = 0.14
SHADOW = 6
PANEL_WIDTH, PANEL_HEIGHT = 80, 14


class Words(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    top: float


@pytest.fixture
def seen(app, monkeypatch):
    """The text of a frame, less what a later veil or panel covers. Nothing is drawn, which is much quicker."""
    from blockgame.ui.drawing import tiles
    from blockgame.ui.drawing.canvas import Canvas
    from blockgame.ui.drawing.text import labels

    words = []

    def record(canvas):
        whole = canvas.metrics.pixel_width, canvas.metrics.pixel_height
        for texture, (x, y), (width, height), color, _ in canvas._wanted:
            is_panel = texture is tiles.solid() and color[3] == 255 and width > PANEL_WIDTH and height > PANEL_HEIGHT
            if is_panel or (width, height) == whole:
                panel = Words("", x - width / 2, x + width / 2, y - height / 2, y + height / 2)
                words[:] = [each for each in words if overlap(each, panel) <= 0]
        for face, text, (x, y, _), color in canvas.texts:
            if color[3]:
                right = x + labels.width_of(face, text)
                words.append(Words(text, x, right, y - DESCENT * face.pixels, y + CAPITAL_HEIGHT * face.pixels))

    monkeypatch.setattr(Canvas, "draw", record)
    monkeypatch.setattr(Canvas, "_show_sprites", lambda canvas: None)
    monkeypatch.setattr(labels.LabelPool, "show", lambda pool, requests: None)
    monkeypatch.setattr(app.window, "begin_frame", lambda scenery: app.window.metrics)
    monkeypatch.setattr(app.window, "_notice_canvas", Canvas())  # the window outlives this test
    return words


def overlap(one, other):
    return min(one.right - other.left, other.right - one.left, one.top - other.bottom, other.top - one.bottom)


def faults_in(words, window):
    for each in words:
        if each.text.endswith("…") and not is_meant_to_trail_off(each.text):
            yield f"cut: {each.text}"
        if min(each.left, each.bottom, window[0] - each.right, window[1] - each.top) < 0:
            yield f"off the screen: {each.text}"
    for one, other in itertools.combinations(words, 2):
        is_shadow = one.text == other.text and abs(one.left - other.left) + abs(one.top - other.top) < 2 * SHADOW
        if overlap(one, other) > 1 and not is_shadow:
            yield f"overlap: {one.text} / {other.text}"


def is_meant_to_trail_off(text):
    return f'"{text}"' in (ROOT / "assets/languages/zh_CN.po").read_text(encoding="utf-8")


def test_the_check_finds_each_kind_of_fault():
    words = [Words("Long na…", 0, 50, 0, 10), Words("Score", 40, 90, 5, 15), Words("Far", 620, 660, 0, 10)]
    assert list(faults_in(words, (640, 480))) == ["cut: Long na…", "off the screen: Far", "overlap: Long na… / Score"]


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("tour", TOURS)
def test_all_text_is_whole_and_apart(app, seen, monkeypatch, tour, language):
    app.window.change_settings("display", language=language, motion=False)
    faults = []
    for stop, _ in enumerate(tour(app)):
        app.frame()
        for window, text_size in LOOKS:
            app.window.change_settings("display", text_size=text_size)
            with monkeypatch.context() as patch:
                patch.setattr(app.window, "get_framebuffer_size", lambda window=window: window)
                seen.clear()
                app.send("on_draw")
            faults += [f"{stop} {app.showing} {window} {text_size}% {fault}" for fault in faults_in(seen, window)]
        app.window.change_settings("display", text_size=100)
        app.frame(0)
    assert not faults, "\n".join(faults)
