"""The rulesets that can be chosen by name, for `list` and the menu."""

from dataclasses import dataclass
from pathlib import Path

from ..config.problems import printable
from ..loader import catalog
from ..loader.layers import DEFAULT_GAME, read_header
from ..loader.spec import Header, Kind


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    kind: Kind
    title: str
    description: str
    is_own: bool


def entries() -> list[Entry]:
    """The user's own first, then the bundled ones. A file that cannot be read counts as a game."""
    own = catalog.user_files()
    hidden = {name.casefold() for name in own}
    bundled = {name: path for name, path in catalog.bundled_files().items() if name not in hidden}
    found = []
    for name, path in (own | bundled).items():
        header = read_header(path) or Header()
        title, description = printable(header.name or name), printable(header.description)
        found.append(Entry(name, path, header.kind, title, description, name in own))
    return sorted(
        found, key=lambda entry: (not entry.is_own, not entry.name.startswith(DEFAULT_GAME), entry.title.casefold())
    )
