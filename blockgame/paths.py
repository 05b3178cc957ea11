"""The locations of the bundled files and of the user's own."""

import os
import re
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it alongside.
_DATA = _PACKAGE if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parent
BUNDLED_RULESETS = _DATA / "rulesets"
BUNDLED_CAMPAIGNS = BUNDLED_RULESETS / "campaigns"
ASSETS = _DATA / "assets"
_DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)[1-9]", re.IGNORECASE)


def home() -> Path:
    chosen = os.environ.get("BLOCKGAME_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("blockgame", False)


def user_rulesets() -> Path:
    return home() / "rulesets"


def replays() -> Path:
    return home() / "replays"


def saved_games() -> Path:
    return home() / "saved"


def log() -> Path:
    return home() / "blockgame.log"


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(BUNDLED_RULESETS)


def device_name_error(path: Path) -> str | None:
    """Return an error if Windows reserves the file's name, such as "con". Used on every system, as files are shared."""
    name = path.name.partition(".")[0].rstrip()
    if _DEVICE_NAME.fullmatch(name):
        return f'Windows keeps the name "{name}" for a device; choose another'
    return None
