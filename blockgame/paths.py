"""Where the bundled files and the user's own are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout has it alongside.
_DATA = _PACKAGE if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parent
BUNDLED_RULESETS = _DATA / "rulesets"
ASSETS = _DATA / "assets"


def home() -> Path:
    chosen = os.environ.get("BLOCKGAME_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("blockgame", False)


def user_rulesets() -> Path:
    return home() / "rulesets"


def replays() -> Path:
    return home() / "replays"


def saved_games() -> Path:
    return home() / "saved"


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(BUNDLED_RULESETS)
