"""Making textures, and letting go of those that were made for another size of the window."""

import hashlib
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

import arcade
from PIL import Image


class _Cached(Protocol):
    def cache_clear(self) -> None: ...


_CachedFunction = TypeVar("_CachedFunction", bound=_Cached)

_TEXTURES_PER_CAPACITY = 4096
"""arcade counts an atlas's capacity in these units. Its shared atlas has two."""

_alive: WeakValueDictionary[str, arcade.Texture] = WeakValueDictionary()
_sized_caches: list[_Cached] = []


def as_texture(image: Image.Image) -> arcade.Texture:
    """Equal images get the same texture object. With two, dropping one would take both out of arcade's atlas."""
    name = f"{image.size} {hashlib.sha256(image.tobytes()).hexdigest()}"
    texture = _alive.get(name)
    if texture is None:
        texture = arcade.Texture(image, hash=name, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
        _alive[name] = texture
    return texture


def atlas_for(sprites: int) -> arcade.DefaultTextureAtlas | None:
    """An atlas with room for every sprite to have a different texture. None where arcade's shared one will do."""
    if sprites < _TEXTURES_PER_CAPACITY:
        return None
    return arcade.DefaultTextureAtlas((512, 512), capacity=sprites // _TEXTURES_PER_CAPACITY + 2)


def until_resized(cached: _CachedFunction) -> _CachedFunction:
    """Have a cache emptied when the window's size changes. Dragging its edge passes through hundreds of sizes."""
    _sized_caches.append(cached)
    return cached


def forget_sizes() -> None:
    """Empty the caches marked `until_resized`. Their textures leave the atlas once no sprite shows them."""
    for cached in _sized_caches:
        cached.cache_clear()
