import subprocess
import sys

from tests.helpers import write

AS_A_MAC = """
import importlib, pathlib, sys
from blockgame.storage import settings
sys.platform = "darwin"
importlib.reload(settings)
print(*settings.SettingsFile(pathlib.Path("settings.toml"), ["Z", "LCTRL"]).current.keys.ccw)
"""


def anticlockwise_keys():
    return subprocess.check_output([sys.executable, "-c", AS_A_MAC], text=True).split()


def test_no_default_key_switches_desktop():
    assert anticlockwise_keys() == ["Z", "LOPTION"]


def test_stored_keys_stay():
    write("settings.toml", 'keys.ccw = ["Z", "LCTRL"]')
    assert anticlockwise_keys() == ["Z", "LCTRL"]
