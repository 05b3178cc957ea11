"""What lies behind everything: two colours that drift, a faint weave and a vignette; or a theme's own picture."""

from functools import cached_property, lru_cache
from typing import NamedTuple, get_args, get_type_hints

import arcade
from arcade.gl.geometry import quad_2d_fs

from ... import paths
from ...engine.rules.declare import Color
from ...engine.rules.theme import ArtFile, ThemeRules
from . import style
from .geometry import Metrics
from .scene import SceneShader

_WEAVES = get_args(get_type_hints(ThemeRules)["weave"])
_ACCENT_SHARE = 0.24
_SECOND_SHARE = 0.26
_PAGE_VEIL = 0.72
_LOOP_SECONDS = 600
"""The shader's motions all repeat within this, so that its clock stays small and exact."""


class Scenery(NamedTuple):
    base: Color
    colors: tuple[Color, ...]
    weave: str
    is_lit: bool
    text: Color
    scene: ArtFile | None
    tint: Color | None = None
    """The level's colour, which the scene takes on if the theme has several backdrops."""
    least_veil: float = 0

    @classmethod
    def behind_page(cls, page: ThemeRules, game: ThemeRules) -> "Scenery":
        """A page's backdrop, with a game's scene on it that is dim enough for small text."""
        return cls.of(page)._replace(scene=game.scene, least_veil=_PAGE_VEIL)

    @classmethod
    def of(cls, theme: ThemeRules, level: int = 0) -> "Scenery":
        return cls._cached(theme, level, theme.scene)  # themes that differ only in their files count as equal

    @classmethod
    @lru_cache(maxsize=4)
    def _cached(cls, theme: ThemeRules, level: int, scene: ArtFile | None) -> "Scenery":
        if theme.backdrops:
            colors = theme.backdrops[level // theme.levels_each % len(theme.backdrops)]
        else:
            red, green, blue = theme.accent
            second = green, red, blue
            colors = (
                style.blend(theme.background, theme.accent, _ACCENT_SHARE),
                style.blend(theme.background, second, _SECOND_SHARE),
            )
        tint = colors[0] if len(theme.backdrops) > 1 else None
        return cls(theme.background, colors, theme.weave, theme.glow, theme.text, scene, tint)


class BackdropShader:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        shaders = paths.ASSETS / "shaders"
        self._program = context.load_program(
            vertex_shader=shaders / "backdrop.vert", fragment_shader=shaders / "backdrop.frag"
        )
        self._quad = quad_2d_fs()
        self._drawn: tuple[Scenery, Metrics] | None = None
        self._context = context

    @cached_property
    def _scene_shader(self) -> SceneShader:
        return SceneShader(self._context)

    def draw(self, scenery: Scenery, metrics: Metrics, seconds: float) -> None:
        if scenery.scene and self._scene_shader.draw(scenery.scene, scenery, metrics):
            return
        program = self._program
        if (scenery, metrics) != self._drawn:
            self._drawn = scenery, metrics
            for name, color in zip(("base", "first", "second"), (scenery.base, *scenery.colors), strict=True):
                program[name] = [channel / 255 for channel in color]
            program["size"] = metrics.box.width, metrics.box.height
            program["weave"] = _WEAVES.index(scenery.weave)
            program["light"] = float(scenery.is_lit)
        program["turn"] = seconds % _LOOP_SECONDS / _LOOP_SECONDS
        self._quad.render(program)
