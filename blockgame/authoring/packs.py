"""Where a ruleset stands in its pack."""

from ..config.problems import Invalid
from ..loader import catalog
from ..paths import is_bundled
from . import library


def place_in_pack(name: str) -> tuple[str, int, int] | None:
    """The pack's title, the ruleset's number in it, and their count. None if it is in no pack."""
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
