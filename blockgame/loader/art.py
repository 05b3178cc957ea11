"""The keys that name a mod's own pictures, sounds and font: finding them, and taking them out.

A scene or a tile may also be a built-in picture. Every installation has those, so they are never taken out.
`theme.tile` is not among these keys. That key may hold the image itself, so an export can carry it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .. import paths
from ..config.validate import Table
from ..engine.rules.theme import ART_KEYS, BACKDROP_KEYS, SCENES, SOUNDS, STAND_IN_SOUND, TILES, ArtFile

MAX_ART_FILES = 256
_HIDDEN_BY_ART = {
    "scene": BACKDROP_KEYS,
    "tiles": ("tile", "pictures", "palettes", "style"),
    "font": ("typeface",),
    "music": ("tune",),
}
"""For a key that names art, the keys of a theme whose effect that art would hide."""
_BUILT_IN = {"scene": SCENES, "tiles": TILES}
_PNG_PICTURES = (*TILES, "castle", "castle-green")


class NamedArt(NamedTuple):
    key_path: tuple[str, ...]
    file: ArtFile


def built_in_picture(name: str) -> ArtFile:
    file = paths.ASSETS / "art" / f"{name}.{'png' if name in _PNG_PICTURES else 'jpg'}"
    return ArtFile(name, str(file), stamp=(0,))


def art_named(written: str) -> ArtFile:
    """The art that a key's value names: a built-in picture, or a file that is not located yet."""
    return built_in_picture(written) if written in SCENES or written in TILES else ArtFile(written)


def _is_built_in(key: str, written: str) -> bool:
    return written in _BUILT_IN.get(key, ())


def art_in(values: Table) -> Iterator[NamedArt]:
    """Every art file, other than the built-in ones, that the validated keys of a layer or of a merged stack name."""
    theme = values.get("theme", {})
    for key in ART_KEYS:
        if isinstance(value := theme.get(key), dict):
            own = {name: file for name, file in value.items() if not _is_built_in(key, file.written)}
            yield from (NamedArt(("theme", key, name), file) for name, file in own.items())
        elif value and not _is_built_in(key, value.written):
            yield NamedArt(("theme", key), value)
    for name, trigger in values.get("triggers", {}).items():
        if (sound := trigger.get("sound")) and sound.written not in SOUNDS:
            yield NamedArt(("triggers", name, "sound"), sound)
    if (picture := values.get("cover", {}).get("picture")) and picture.written not in SCENES:
        yield NamedArt(("cover", "picture"), picture)


def remove_art(written: Table) -> None:
    """Take the art files out of keys that are about to be written as TOML. A trigger gets a built-in sound instead."""
    theme = written.get("theme", {})
    for key in theme.keys() & ART_KEYS:
        if isinstance(theme[key], dict):
            theme[key] = {name: file for name, file in theme[key].items() if _is_built_in(key, file)}
        if not (theme[key] if isinstance(theme[key], dict) else _is_built_in(key, theme[key])):
            del theme[key]
    for trigger in written.get("triggers", {}).values():
        if trigger.get("sound", STAND_IN_SOUND) not in SOUNDS:
            trigger["sound"] = STAND_IN_SOUND


def scene_gives_way(values: Table, merged: Table) -> bool:
    """Whether a mode with these `values` only suggests a built-in scene, and the game underneath has its own look."""
    own, below = values.get("theme", {}), merged.get("theme", {})
    if "scene" not in own or own["scene"].written not in SCENES or not own.keys().isdisjoint(BACKDROP_KEYS):
        return False
    return not below.keys().isdisjoint(BACKDROP_KEYS) or ("scene" in below and below["scene"].written not in SCENES)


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
