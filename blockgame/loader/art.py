"""The keys that name a mod's own pictures, sounds and font: finding them, and taking them out.

`theme.tile` is not among them. That key may hold the image itself, so an export can carry it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..config.validate import Table
from ..engine.rules.theme import ART_KEYS, SOUNDS, STAND_IN_SOUND, ArtFile

MAX_ART_FILES = 256
_HIDDEN_BY_ART = {
    "scene": ("background", "backdrops", "weave"),
    "tiles": ("tile", "pictures", "palettes", "style"),
    "font": ("typeface",),
    "music": ("tune",),
}
"""For a key that names art, the keys of a theme whose effect that art would hide."""


class NamedArt(NamedTuple):
    key_path: tuple[str, ...]
    file: ArtFile


def art_in(values: Table) -> Iterator[NamedArt]:
    """Every art file that the validated keys of one layer, or of all layers merged, name."""
    theme = values.get("theme", {})
    for key in ART_KEYS:
        if isinstance(value := theme.get(key), dict):
            yield from (NamedArt(("theme", key, name), file) for name, file in value.items())
        elif value:
            yield NamedArt(("theme", key), value)
    for name, trigger in values.get("triggers", {}).items():
        if (sound := trigger.get("sound")) and sound.written not in SOUNDS:
            yield NamedArt(("triggers", name, "sound"), sound)
    if picture := values.get("cover", {}).get("picture"):
        yield NamedArt(("cover", "picture"), picture)


def remove_art(written: Table) -> None:
    """Take the art out of keys that are about to be written as TOML. A trigger gets a built-in sound instead."""
    for key in ART_KEYS:
        written.get("theme", {}).pop(key, None)
    for trigger in written.get("triggers", {}).values():
        if trigger.get("sound", STAND_IN_SOUND) not in SOUNDS:
            trigger["sound"] = STAND_IN_SOUND


def uncover_art(values: Table, merged: Table) -> None:
    """Remove the lower layers' art from `merged`, where it would hide what a layer with these `values` asks for."""
    theme = merged.get("theme", {})
    for art, hidden in _HIDDEN_BY_ART.items():
        if art in theme and not values.get("theme", {}).keys().isdisjoint(hidden):
            del theme[art]
    if tiles := theme.get("tiles"):
        entries = [*values.get("pieces", {}).items(), *values.get("cells", {}).items()]
        recolored = {name for name, entry in entries if "color" in entry} | {*values.get("match", {}).get("colors", ())}
        theme["tiles"] = {name: file for name, file in tiles.items() if name not in recolored}
