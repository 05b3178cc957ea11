"""Lists a ruleset that is saved elsewhere in the menu, through a small file in the player's folder that extends it."""

import contextlib
from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...config.toml_text import pairs_text
from ...loader import catalog
from ...loader.spec import Header, Needs
from ...loader.write import as_toml

_COMMENT = "# The workshop wrote this, so that the menu lists a file that is kept elsewhere. It is safe to delete.\n"


def has_shortcut(file: Path) -> bool:
    try:
        return _place(file).read_text(encoding="utf-8").startswith(_opening(file))
    except (OSError, ValueError):
        return False


def write_shortcut(file: Path, header: Header) -> None:
    """Write the shortcut to `file`, unless it would overwrite or hide another ruleset. Write errors are ignored."""
    is_taken = catalog.exists(_place(file)) and not has_shortcut(file)
    if is_taken or file.stem.casefold() in catalog.bundled_files():
        return
    needs = as_toml(header.needs) if header.needs != Needs() else None
    about = {"name": header.name, "description": header.description, "kind": header.kind, "needs": needs}
    text = _opening(file) + pairs_text({key: value for key, value in about.items() if value})
    with contextlib.suppress(OSError):
        write_atomically(_place(file), text.encode())


def _place(file: Path) -> Path:
    return paths.user_rulesets() / file.name


def _opening(file: Path) -> str:
    return _COMMENT + pairs_text({"extends": file.absolute().as_posix()})
