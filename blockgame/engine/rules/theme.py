"""How a game looks and sounds. Nothing here changes play."""

from dataclasses import dataclass
from typing import Literal

from .declare import Color, Named, key

StatName = Literal["score", "level", "lines", "time", "pieces", "pace", "garbage", "grade", "combo", "attack"]
TileStyle = Literal["soft", "bevel", "flat", "round"]
Typeface = Literal["display", "pixel", "plain"]
Tune = Literal["calm", "driving", "8-bit", "menu", "none"]

GAME_OWNED = ("panel", "ghost")
"""The keys that say what a game shows, rather than how it looks. A skin does not replace them."""
MAX_PICTURE_SIDE = 32
PICTURE_SHADES = ".#+-"
SOUNDS = (
    *("move", "turn", "hold", "lock", "clear", "good-clear", "big-clear", "huge-clear", "spin", "attack", "garbage"),
    *("danger", "fuse", "blast", "level", "win", "medal", "over", "knockout"),
)
"""The names of the built-in sounds."""
SCENES = (
    *("peaks", "dawn", "highway", "mine", "crystals", "garden", "city", "arena", "meadow", "lab", "volcano"),
    *("planets", "castle", "castle-green"),
)
"""The names of the built-in scenes."""
TILES = (
    *("face-angry", "face-happy", "face-sleepy", "face-surprised", "face-cool", "heart", "star", "drop"),
    *("ruby", "emerald", "sapphire", "citrine", "amethyst", "amber", "aquamarine"),
)
"""The names of the built-in pictures for `theme.tiles`."""
BACKDROP_KEYS = ("background", "backdrops", "weave")
"""The keys of a theme whose effect a scene would hide."""
STAND_IN_SOUND = "level"
"""What a trigger plays where its own sound file is not at hand, as in a room or a replay."""
ART_KEYS = ("scene", "tiles", "font", "music", "sounds")
"""The keys of a theme that hold an `ArtFile`, or a table of them."""


@dataclass(frozen=True)
class ArtFile:
    """A picture, sound or font that a ruleset names. The engine only carries it, and never opens it."""

    written: str
    """The name as the ruleset has it."""
    path: str = ""
    """Where the file is. Empty if that is outside the ruleset's folder, so that the file is never read."""
    stamp: tuple[int, ...] = ()
    """The file's time and size when the rules were loaded, so that caches notice a save. Empty if it is missing."""


@dataclass(frozen=True)
class ThemeRules:
    background: Color = key((16, 19, 28), "The window's background colour.")
    well: Color = key((9, 11, 17), "The board's background colour.")
    text: Color = key((230, 234, 242), "The colour of stats and labels.")
    accent: Color = key((94, 200, 229), "The colour of progress bars and messages.")
    garbage: Color = key((125, 132, 148), "The colour of garbage and other cells that no piece placed.")
    style: TileStyle = key("soft", "The built-in tile, used if there is no `tile` or `pictures`.")
    join: Literal["piece", "color", "stack", "none"] = key(
        "piece", 'Which neighbouring cells merge into one shape. "stack" draws one outline round all locked cells.'
    )
    tile: str | None = key(
        None,
        "An image beside the file, or a PNG as a `data:` URL, tinted with each cell's colour; 512×512 at most.",
        compare=False,
    )
    tiles: dict[str, ArtFile] = key(
        Named(),
        "A picture file or a built-in picture for the piece, kind of cell or colour letter NAME. It lies on the "
        'built-in tile, or stands alone with `join = "none"`.',
        compare=False,
    )
    pictures: tuple[str, ...] = key(
        (),
        "Square tiles drawn in the file, up to 32×32, which the pieces take in turn. `#` is the piece's colour, `+` "
        "lighter, `-` darker and `.` empty; `1` to `9` are the palette's colours.",
        0,
        64,
    )
    palettes: tuple[tuple[Color, ...], ...] = key(
        (), "Lists of colours that replace the pieces' own, in turn. The level chooses the list.", 0, 100
    )
    backdrops: tuple[tuple[Color, ...], ...] = key(
        (), "Pairs of colours that drift behind the game. The level chooses. Empty: tints of the accent.", 0, 100
    )
    scene: ArtFile | None = key(
        None, "A picture file or a built-in scene, which fills the window behind the game.", compare=False
    )
    levels_each: int = key(1, "How many levels each palette and backdrop lasts.", 1, 10_000)
    weave: Literal["none", "grid", "dots", "bricks", "rays"] = key("none", "A faint pattern in the backdrop.")
    typeface: Typeface = key("display", "The typeface of stats and messages.")
    font: ArtFile | None = key(None, "A TTF or OTF file. `typeface` draws the texts that it cannot.", compare=False)
    frame: Literal["line", "double", "metal"] = key("line", "The border of the board and its panels.")
    grid: bool = key(True, "Lines between the well's cells.")
    glow: bool = key(True, "Soft light: round the frame, on the piece in play, and in beams and sparks.")
    patterns: bool = key(False, "Each piece has a pattern, whatever the player's setting.")
    clear: Literal["shrink", "wipe", "blink"] = key("shrink", "How cells vanish during a line clear delay.")
    clear_colors: tuple[Color, ...] = key(
        ((230, 234, 242), (96, 220, 255), (255, 176, 58), (255, 112, 214)),
        "The colours of the words and light for a small, good, big and huge clear. The last also serves for the rest.",
        1,
        4,
    )
    lock_flash: int = key(40, "How white a piece turns as it locks, in per cent.", 0, 100)
    tune: Tune = key("driving", "The music.")
    music: ArtFile | None = key(None, "A sound file that loops in place of the `tune`.", compare=False)
    sounds: dict[str, ArtFile] = key(Named(), "A sound file that replaces the built-in sound NAME.", compare=False)
    panel: tuple[StatName, ...] = key((), "The stats in the side panel. Empty: chosen to suit the goal.", 0, 6)
    ghost: bool = key(True, "False hides the ghost. Unlike `drop.ghost`, this does not start a new table of records.")


def picture_rows(picture: str) -> list[str]:
    """Split a tile's picture into rows, at line breaks, spaces or slashes."""
    return picture.replace("/", " ").split()
