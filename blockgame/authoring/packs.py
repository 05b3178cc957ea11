"""Finds a ruleset's position in its pack, a folder of puzzles."""

from ..config.problems import Invalid
from ..loader import catalog
from ..paths import is_bundled
from . import library


def place_in_pack(name: str) -> tuple[str, int, int] | None:
    """Return the title of a ruleset's pack, its number in the pack, and the pack's size. None if it is in no pack."""
    try:
        path = catalog.find(name)
    except Invalid:
        return None
    if catalog.pack_folder(path) is None:
        return None
    listed = library.bundled_entries() if is_bundled(path) else library.entries()
    pack = [entry for entry in library.on_shelf(listed, "puzzles") if entry.path.parent == path.parent]
    for number, entry in enumerate(pack, 1):
        if entry.path == path and entry.pack:
            return entry.pack, number, len(pack)
    return None
