import os
import sys

import pytest

from blockgame import ui
from tests.ui.driver import Driver


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"  # EGL can give a window without a display
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BLOCKGAME_HOME", str(tmp_path_factory.mktemp("home")))
            opened = ui.open_window()
    except Exception as error:
        if os.environ.get("CI") or not (isinstance(error, ui.NoWindowError) or "ARCADE_HEADLESS" in os.environ):
            raise
        pytest.skip(f"no window: {error}")
    yield opened
    opened.close()


@pytest.fixture
def app(window, monkeypatch):
    copied = [""]  # tests that run side by side would share the desktop's clipboard
    monkeypatch.setattr(window, "set_clipboard_text", copied.append)
    monkeypatch.setattr(window, "get_clipboard_text", lambda: copied[-1])
    driver = Driver(window)
    yield driver
    driver.close_views()
