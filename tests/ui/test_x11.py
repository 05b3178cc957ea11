"""The clipboard and dropped files on a real X server, with xclip as the other program.

Each test runs this file as a script, on a server of its own: the other tests' windows would share one clipboard.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from unittest import mock

import pytest

CHINESE = "每日挑战 0:42.10 🟩 end"
URI_LIST = b"# files\r\nfile:///mods/my%20%E6%96%B9.toml\r\nhttps://example.org/a.toml\r\nfile://host/caf%E9.toml\r\n"
_XDND_VERSION = 5 << 24


def pump_until(window, is_done):
    while not is_done():
        window._allow_dispatch_event = True
        window.display.select()
        time.sleep(0.005)


def pasted_elsewhere(window):
    xclip = subprocess.Popen(["xclip", "-selection", "clipboard", "-out"], stdout=subprocess.PIPE)
    pump_until(window, lambda: xclip.poll() is not None)
    return xclip.communicate()[0].decode()


def copied_elsewhere(window, content, *flags):
    """Returns xclip's process, which ends with the X server."""
    from pyglet.libs.x11 import xlib

    def owner():
        return xlib.XGetSelectionOwner(window._x_display, window._clipboard_atom)

    before = owner()
    command = ["xclip", "-quiet", "-selection", "clipboard", *flags]
    xclip = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    xclip.stdin.write(content)
    xclip.stdin.close()
    while owner() == before:
        time.sleep(0.005)
    return xclip


def drag(window, types):
    """Send the messages of a drop. Returns a list, to which the files that the window reports are added."""
    from pyglet.libs.x11 import xlib

    atoms = window._xdnd_atoms
    dropped = []
    window.push_handlers(on_file_drop=lambda x, y, files: dropped.extend(files))
    window._allow_dispatch_event = True
    for name, data in (("XdndEnter", [_XDND_VERSION, *types]), ("XdndDrop", [0, 0, 0, 0])):
        event = xlib.XEvent()
        event.xclient.type = xlib.ClientMessage
        event.xclient.display = window._x_display
        event.xclient.message_type = atoms[name]
        event.xclient.data.l[:] = [window._view, *data]
        window.dispatch_platform_event(event)
    return dropped


def chinese_is_copied_whole(window):
    window.set_clipboard_text(CHINESE)
    assert pasted_elsewhere(window) == CHINESE


def a_copy_outlives_full_screen_and_gives_way_to_a_newer_one(window):
    window.set_clipboard_text("old")
    window.set_fullscreen(True)
    assert pasted_elsewhere(window) == "old"
    copied_elsewhere(window, CHINESE.encode())
    assert window.get_clipboard_text() == CHINESE


def a_paste_gives_up_on_an_owner_that_hangs(window):
    xclip = copied_elsewhere(window, b"never")
    xclip.send_signal(signal.SIGSTOP)
    try:
        assert window.get_clipboard_text() == ""
    finally:
        xclip.kill()


def an_empty_clipboard_and_one_that_is_not_utf8_can_be_pasted(window):
    assert window.get_clipboard_text() == ""
    copied_elsewhere(window, b"caf\xe9")
    assert window.get_clipboard_text() == "caf\ufffd"


def files_are_dropped_from_a_source_with_few_types(window):
    # xclip serves only the usual selections, so the clipboard stands in for the drag's own.
    window._xdnd_atoms["XdndSelection"] = window._clipboard_atom
    copied_elsewhere(window, URI_LIST, "-target", "text/uri-list")
    dropped = drag(window, [window._utf8_atom, window._xdnd_atoms["text/uri-list"], 0])
    pump_until(window, lambda: dropped)
    assert dropped == ["/mods/my 方.toml", "/caf\udce9.toml"]


def dropped_text_is_turned_away(window):
    assert drag(window, [window._utf8_atom, 0, 0]) == []


def a_key_that_waited_keeps_its_own_time(window):
    from pyglet.libs.x11 import xlib

    ages = []
    window.push_handlers(on_key_press=lambda *_: ages.append(window.input_age))
    window._allow_dispatch_event = True
    with mock.patch("time.monotonic", lambda: 2**32 / 1000 + 0.01):
        for keycode, stamp in ((38, 2**32 - 30), (39, 12345)):
            event = xlib.XEvent()
            event.type = xlib.KeyPress
            event.xkey.display, event.xkey.keycode, event.xkey.time = window._x_display, keycode, stamp
            window.dispatch_platform_event(event)
    assert [*ages, window.input_age] == [pytest.approx(0.04, abs=1e-6), 0, 0]


CASES = [
    a_key_that_waited_keeps_its_own_time,
    chinese_is_copied_whole,
    a_copy_outlives_full_screen_and_gives_way_to_a_newer_one,
    a_paste_gives_up_on_an_owner_that_hangs,
    an_empty_clipboard_and_one_that_is_not_utf8_can_be_pasted,
    files_are_dropped_from_a_source_with_few_types,
    dropped_text_is_turned_away,
]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs X11")
@pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, ["Xvfb", "xclip"])), reason="no Xvfb or xclip"
)
@pytest.mark.parametrize("case", [case.__name__ for case in CASES])
def test_x11(case):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "ARCADE_HEADLESS": ""}
            done = subprocess.run([sys.executable, __file__, case], env=environment, capture_output=True, timeout=120)
        finally:
            server.terminate()
    assert done.returncode == 0, done.stderr.decode()


if __name__ == "__main__":
    from blockgame.ui.systems.window import SystemWindow

    globals()[sys.argv[1]](SystemWindow(200, 200, antialiasing=False))
