"""Lists the files that an untrusted ruleset needs, without opening any file outside its folder."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..config.problems import Invalid, RulesetError, printable, quoted
from ..language import tr
from ..loader import catalog
from ..loader.art import MAX_ART_FILES, NamedArt, art_in
from ..loader.campaign.reading import find_campaign, read_campaign
from ..loader.layers import may_set_a_file, read_alone
from ..loader.own_folder import can_be_followed, located_art, portable_name
from ..loader.spec import EMBEDDED_IMAGE
from .art_files import art_error
from .tile_image import read_tile

_MOST_RULESETS = 500
_LICENCE = re.compile(r"(.*[-_. ])?(licen[cs]e|copying|ofl)([-_ ][^.]*)?(\.txt|\.md)?", re.IGNORECASE)


class NotInFolder(Invalid):
    """A ruleset needs a file from outside its folder."""


@dataclass
class _Names:
    """What one file names."""

    rulesets: list[str]
    tile: str | None = None
    art: list[NamedArt] = field(default_factory=list)


def needed_files(rulesets: list[Path], folder: Path, unsaved: Mapping[Path, str] = {}) -> list[Path]:
    """List the given rulesets, every ruleset that they name by a path, and their art with its licences.

    Raises Invalid if a file is a link or is outside `folder`, and RulesetError if one cannot be read. Art that is
    missing or invalid is left out, and the built-in art stands in. `unsaved` gives texts to use instead of files.
    """
    found = [_own_file(folder, str(path.relative_to(folder)), folder) for path in rulesets]
    art: dict[Path, None] = {}
    for path in found:  # the list grows as the loop goes
        if len(found) > _MOST_RULESETS:
            raise Invalid(tr("it has more rulesets than the limit of {limit}", limit=_MOST_RULESETS))
        names = _names_in(path, unsaved.get(path))
        for name in names.rulesets:
            named = _own_file(path.parent, name, folder)
            if catalog.is_path(name) and named not in found:  # a bare name means an installed ruleset
                found.append(named)
        art |= dict.fromkeys(_usable_art(path, names, folder))
    return [*found, *art, *(_licences_beside([*found, *art]) if art else ())]


def rulesets_named_in(path: Path, unsaved: str | None = None) -> list[str]:
    """The rulesets that a file names, by a name or by a path. Raises Invalid or RulesetError."""
    return _names_in(path, unsaved).rulesets


def is_named_by_path(wanted: Path) -> bool:
    """Whether one of the player's rulesets names this file by a path, and so needs it to stay where it is."""
    for other in catalog.user_files().values():
        with contextlib.suppress(Invalid, RulesetError):
            named = [other.parent / name for name in rulesets_named_in(other) if catalog.is_path(name)]
            if other != wanted and catalog.identity(wanted) in map(catalog.identity, filter(can_be_followed, named)):
                return True
    return False


def _own_file(beside: Path, name: str, folder: Path) -> Path:
    """Resolve `name` relative to the folder `beside`. Raises Invalid if it leaves `folder` or goes through a link.

    The path is checked as it is written, so the check still holds once the files are copied.
    """
    if not can_be_followed(beside / name):
        raise Invalid(tr("{name} cannot be the name of a file", name=quoted(name)))
    way = Path(os.path.normpath(beside.relative_to(folder) / name))
    if way.anchor or way.parts[:1] == ("..",):
        shown = printable(os.path.normpath(beside / name))
        raise NotInFolder(tr("it names {path}, and a path that leads outside its folder is not followed", path=shown))
    if Path(os.path.realpath(beside / name)) != Path(os.path.realpath(folder)) / way:
        raise Invalid(tr("{path} is reached through a link, which is not followed", path=printable(str(beside / name))))
    return folder / way


def _names_in(path: Path, unsaved: str | None) -> _Names:
    """Find what a file names, without opening any of it. Raises Invalid or RulesetError."""
    if unsaved is None and find_campaign(str(path)):
        spec = read_campaign(path).spec
        return _Names([*spec.games, *(name for step in spec.steps.values() for name in step.play)])
    layer = read_alone(path, unsaved)
    names = list(layer.header.extends)
    for name, option in layer.header.options.items():
        if may_set_a_file(option):
            raise Invalid(tr("its option {name} could name any file; use `layers` instead", name=quoted(name)))
        names += option.layers.values()
    return _Names(names, layer.values.get("theme", {}).get("tile"), list(art_in(layer.values))[:MAX_ART_FILES])


def _usable_art(ruleset: Path, names: _Names, folder: Path) -> Iterator[Path]:
    if names.tile and not names.tile.startswith(EMBEDDED_IMAGE):
        path = _own_file(ruleset.parent, names.tile, folder)
        if _is_image(path):
            yield path
    for key_path, file in names.art:
        path = _own_file(ruleset.parent, portable_name(file), folder)
        if not art_error(NamedArt(key_path, located_art(file, ruleset))):
            yield path


def _licences_beside(files: list[Path]) -> list[Path]:
    """Files such as LICENSE or OFL.txt in the same folders. The terms of most fonts and art ask to be passed on."""
    nearby = (path for parent in sorted({file.parent for file in files}) for path in sorted(parent.iterdir()))
    return [path for path in nearby if _LICENCE.fullmatch(path.name) and path.is_file() and not path.is_symlink()]


def _is_image(path: Path) -> bool:
    try:
        read_tile(str(path))
    except Invalid:
        return False
    return True
