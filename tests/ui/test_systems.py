"""The game is fed what each system's back end sends."""

import itertools
import sys
import warnings
from types import SimpleNamespace as Fake
from unittest.mock import Mock

import pytest

from blockgame import ui

pytestmark = pytest.mark.usefixtures("window")


@pytest.fixture
def become(window, monkeypatch):
    from blockgame.ui import systems

    def become(system):
        monkeypatch.setattr(systems, "current", system)
        monkeypatch.setattr(window, "_enable_event_queue", False)
        return system

    return become


@pytest.fixture
def dll(monkeypatch):
    from blockgame.ui.systems import windows

    library = Mock()
    monkeypatch.setattr(windows, "_library", lambda _: library)
    return library


@pytest.fixture
def windows(window, become, dll, monkeypatch):
    from blockgame.ui.systems.windows import Windows

    monkeypatch.setattr(window, "_hwnd", 1, raising=False)
    monkeypatch.setattr(window, "_view_hwnd", 2, raising=False)
    return become(Windows())


@pytest.fixture
def mac(window, become, monkeypatch):
    import pyglet
    from arcade import key

    from blockgame.ui.systems.macos import MacOS

    view = Fake(keymap={}, charmap={",": key.COMMA, "<": key.LESS}, cocoapy=Fake(cfstring_to_string=str))
    methods = {}
    delegate = Fake(method=lambda _: lambda function: methods.update({function.__name__: function}))
    timers = []
    loop = Fake(nsapp_start=timers.append)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", view)
        patch.setitem(sys.modules, "pyglet.app.cocoa", Fake(_AppDelegate_Implementation=Fake(_AppDelegate=delegate)))
        patch.setattr(pyglet.app, "platform_event_loop", loop)
        become(MacOS()).open(window)
    return Fake(view=view, methods=methods, loop=loop, timers=timers)


@pytest.fixture
def scaled(app, monkeypatch):
    """As Windows reports a window at 150%."""
    window = app.window
    with monkeypatch.context() as patch:
        patch.setattr(window, "_enable_event_queue", False)
        patch.setattr(window, "get_framebuffer_size", lambda: (2560, 1600))
        patch.setattr(window, "get_size", lambda: (1706, 1066))
        patch.setattr(type(window), "width", 1706)
        patch.setattr(type(window), "height", 1066)
        patch.setattr(window, "get_pixel_ratio", lambda: 1.5)
        app.play("modern")
        yield window
    window.on_resize(*window.get_size())


def test_restoring_a_scaled_window_does_not_magnify_it(app, scaled):
    before = scaled.projection
    app.send("_on_internal_resize", 2560, 1600)
    app.frame()
    assert scaled.projection == before


def test_a_scaled_viewport_has_every_pixel(scaled):
    from pyglet import gl

    viewport = (gl.GLint * 4)()
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport)
    assert list(viewport) == [0, 0, 2560, 1600]


def test_the_input_method_is_only_for_text(app, windows, dll):
    from blockgame.ui.views.dialogs import Prompt

    def is_on():
        return bool(dll.ImmAssociateContextEx.call_args.args[2])

    app.home()
    assert is_on()
    app.play("modern")
    assert not is_on()
    app.window.push(Prompt("Name", "", print))
    assert is_on()
    app.tap("ESCAPE")
    assert not is_on()


def test_the_input_methods_own_key_cannot_be_bound(app, windows):
    from blockgame.ui.input.keyboard import key_name
    from blockgame.ui.views.settings.rebinding import Rebinding

    rebinding = Rebinding(app.window)
    rebinding.waiting = "keys", "left"
    rebinding.take(key_name(229 << 32), True)
    assert app.window.settings.keys.left == ("LEFT",)


@pytest.mark.parametrize(("own", "in_front"), [(0b110, 0b010), (0b111, 0b111)])
def test_the_sticky_keys_shortcut_is_off_in_front_unless_they_are_in_use(app, windows, dll, own, in_front):
    system = Fake(flags=own)

    def parameters(action, _size, setting, _save):
        if action == 0x3A:
            setting.contents.flags = system.flags
        else:
            system.flags = setting.contents.flags

    dll.SystemParametersInfoW = parameters
    app.menu()
    app.send("on_activate")
    assert system.flags == in_front
    app.send("on_deactivate")
    assert system.flags == own


def test_the_window_fits_a_scaled_laptop(windows):
    screen = Fake(x=0, y=0, width=1920, height=1080)
    window = Mock(width=880, height=660, screen=screen, get_framebuffer_size=lambda: (1320, 990))
    windows.open(window)
    _, top = window.set_location.call_args.args
    _, height = window.set_size.call_args.args
    assert top + height * 1.5 < 1008


@pytest.mark.parametrize(
    ("polls", "down"),
    [
        ([(0b0101, [(0, 1), (-1, 1)])], {"dpleft"}),
        ([(0b1000, [(1, 0)]), (0b0100, [(-1, 0), (0, 0)])], {"dpleft"}),
        ([(0b0001, [(0, 1)])], {"dpup"}),
    ],
    ids=["up and left at once", "right to left", "up"],
)
def test_an_xbox_poll_is_taken_whole(windows, polls, down):
    from blockgame.ui.input.gamepad import Gamepad

    buttons = {}
    pad = Gamepad(buttons.__setitem__, "dpup".__eq__, windows.dpad)
    for bits, vectors in polls:
        for vector in vectors:
            pad.on_dpad_motion(Fake(device=Fake(xinput_state=Fake(Gamepad=Fake(wButtons=bits)))), vector)
    assert {name for name, pressed in buttons.items() if pressed} == down


def test_xbox_pads_are_found_without_wmi(windows, dll, monkeypatch):
    names = [r"\\?\HID#VID_046D&PID_C077#7", r"\\?\HID#VID_045E&PID_028E&IG_00#8"]
    dll.GetRawInputDeviceList.return_value = len(names)
    dll.GetRawInputDeviceInfoW = lambda _handle, _what, name, _room: setattr(name, "value", names.pop())
    backend = Mock()
    monkeypatch.setitem(sys.modules, "pyglet.input.win32", backend)
    windows.prepare_gamepads(print)
    assert backend.xinput.get_xinput_guids() == ["028e045e"]


def test_an_unknown_pad_is_reported_on_the_screen(app, windows, monkeypatch):
    backend = Fake(_create_controller=lambda _: warnings.warn("no controller mappings", stacklevel=1))
    monkeypatch.setitem(sys.modules, "pyglet.input.win32", backend)
    windows.prepare_gamepads(app.window.notify)
    backend._create_controller(Fake(name="Odd Pad"))
    assert "Odd Pad" in app.window.notice


def test_a_gamepad_does_not_resume_a_game_in_the_background(app):
    controller = Mock()
    app.window.gamepads.on_connect(controller)
    app.play("modern")
    app.send("on_deactivate")
    app.frame()
    app.window.gamepads.connected[controller].on_button_press(controller, "a")
    del app.window.gamepads.connected[controller]
    assert app.showing == "PauseView"


@pytest.fixture
def scrolled(app, monkeypatch):
    app.menu()
    moves = []
    monkeypatch.setattr(app.view, "navigate", lambda nav: moves.append(nav.name))
    return moves


def test_a_touchpads_fractions_add_up(app, scrolled):
    for _ in range(40):
        app.send("on_mouse_scroll", 0, 0, 0, -0.03)
    assert scrolled == ["DOWN"]


def test_a_mac_scrolls_the_right_way(app, mac, scrolled):
    app.window.dispatch_event("on_mouse_scroll", 0, 0, 0, -1)
    assert scrolled == ["UP"]


@pytest.mark.parametrize(("plain", "name"), [(",", "COMMA"), ("ф", "@256"), ("", "@256")])
def test_every_mac_key_has_one_name_whatever_shift_does(mac, plain, name):
    from blockgame.ui.input.keyboard import key_name

    event = Fake(keyCode=lambda: 0, charactersByApplyingModifiers_=lambda flags: "<" if flags else plain)
    assert key_name(mac.view.getSymbol(event)) == name


def test_cmd_q_asks_about_workshop_edits(app, mac):
    app.edit("modern")
    assert "Cmd+S" in app.texts()
    app.view.may_close = Mock(return_value=False)
    assert mac.methods["applicationShouldTerminate_"](None, None) == 0
    app.view.may_close.assert_called_once()


def test_enter_that_ends_a_composition_leaves_the_prompt_open(app, mac):
    from arcade import key

    from blockgame.ui.views.dialogs import Prompt

    answers = []
    app.play("modern")
    app.window.push(Prompt("Name", "", answers.append))
    app.frame()
    for text in ("方", "块", "\r"):
        app.window.dispatch_event("on_text", text)
        app.window.dispatch_event("on_key_press", key.ENTER, 0)
    assert answers == ["方块"]


def test_a_mac_has_its_own_full_screen_keys(mac):
    from arcade import key

    from blockgame.ui import systems

    assert systems.current.correct("on_key_press", (key.F, key.MOD_CTRL | key.MOD_COMMAND)) == (key.F11, 0)


def test_a_mac_gets_bold_by_its_full_name(mac):
    from blockgame.ui.drawing.text.labels import face_for

    assert face_for("Paused", 20, bold=True).family == "Liberation Sans Bold"


def test_an_m1_rests_between_updates(mac):
    mac.loop.nsapp_start(0)
    assert mac.timers[0] >= 0.001


@pytest.mark.parametrize("rate", [60, 144, 165, 240])
def test_frames_keep_their_beat_though_the_clock_wakes_late(rate):
    from blockgame.ui.pacing import Pacer

    pacer = Pacer()
    due = [100.0]
    for late in [0, 0.002, 0.0005] * 20:
        now = due[-1] + late
        due.append(now + pacer.wait(now, rate))
    assert [b - a for a, b in itertools.pairwise(due)] == pytest.approx([1 / rate] * 60)


def test_full_screen_takes_the_monitor_that_the_window_is_on():
    from blockgame.ui.fullscreen import FullScreen

    screens = [Fake(x=x, y=0, width=1920, height=1080) for x in (0, 1920)]
    window = Mock(width=880, height=660, get_location=lambda: (1800, 50), display=Fake(get_screens=lambda: screens))
    FullScreen(window).enter()
    window.set_fullscreen.assert_called_once_with(True, screens[1])


def test_full_screen_gives_back_the_size_and_the_icon(app, monkeypatch):
    import arcade

    if arcade.headless:
        pytest.skip("no screen")
    window = app.window
    original = window.get_size()
    monkeypatch.setattr(window, "set_icon", Mock())
    app.menu()
    window.set_size(700, 500)
    for _ in range(2):
        app.tap("F11")
        window._switch_fullscreen()
    size = window.get_size()
    window.set_size(*original)
    window.dispatch_events()
    window.flip()  # the driver resizes the buffer only now, and later tests read its pixels
    assert size == (700, 500)
    assert window.set_icon.call_count == 2


def test_debians_advice_is_for_linux(monkeypatch):
    monkeypatch.setattr(ui, "sys", Fake(platform="win32"))
    assert "Debian" not in str(ui._lacking_libraries(ImportError("opengl32")))
