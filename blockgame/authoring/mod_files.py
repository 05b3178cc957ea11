"""Lists the files that an untrusted ruleset needs, without opening any file outside its folder."""

import contextlib
import os
from pathlib import Path

from ..config.problems import Invalid, RulesetError, printable, quoted
from ..language import tr
from ..loader import catalog
from ..loader.campaign.reading import find_campaign, read_campaign
from ..loader.layers import may_set_a_file, read_alone
from ..loader.own_folder import can_be_followed
from ..loader.spec import EMBEDDED_IMAGE
from .tile_image import read_tile

_MOST_RULESETS = 500


def needed_files(rulesets: list[Path], folder: Path) -> list[Path]:
    """List the given rulesets, every ruleset that they name by a path, and all their images.

    Raises Invalid if a file is a link or is outside `folder`, and RulesetError if one cannot be read. An image that is
    missing or invalid is left out, and the usual tile is drawn instead.
    """
    found = [_own_file(folder, str(path.relative_to(folder)), folder) for path in rulesets]
    images = []
    for path in found:  # the list grows as the loop goes
        if len(found) > _MOST_RULESETS:
            raise Invalid(tr("it has more rulesets than the limit of {limit}", limit=_MOST_RULESETS))
        names, tile = _names_in(path)
        for name in names:
            named = _own_file(path.parent, name, folder)
            if catalog.is_path(name) and named not in found:  # a bare name means an installed ruleset
                found.append(named)
        if tile and not tile.startswith(EMBEDDED_IMAGE):
            images.append(_own_file(path.parent, tile, folder))
    return found + list(filter(_is_image, dict.fromkeys(images)))


def is_named_by_path(wanted: Path) -> bool:
    """Whether one of the player's rulesets names this file by a path, and so needs it to stay where it is."""
    for other in catalog.user_files().values():
        with contextlib.suppress(Invalid, RulesetError):
            named = [other.parent / name for name in _names_in(other)[0] if catalog.is_path(name)]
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
        raise Invalid(tr("it names {path}, and a path that leads outside its folder is not followed", path=shown))
    if Path(os.path.realpath(beside / name)) != Path(os.path.realpath(folder)) / way:
        raise Invalid(tr("{path} is reached through a link, which is not followed", path=printable(str(beside / name))))
    return folder / way


def _names_in(path: Path) -> tuple[list[str], str | None]:
    """Return the rulesets and tile image that a file names, without opening them. Raises Invalid or RulesetError."""
    if find_campaign(str(path)):
        spec = read_campaign(path).spec
        return [*spec.games, *(name for step in spec.steps.values() for name in step.play)], None
    layer = read_alone(path)
    names = list(layer.header.extends)
    for name, option in layer.header.options.items():
        if may_set_a_file(option):
            raise Invalid(tr("its option {name} could name any file; use `layers` instead", name=quoted(name)))
        names += option.layers.values()
    return names, layer.values.get("theme", {}).get("tile")


def _is_image(path: Path) -> bool:
    try:
        read_tile(str(path))
    except Invalid:
        return False
    return True
