"""Paints the pictures of the example mod, rulesets/mods/lanterns. `make.py` runs it."""

import math
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

SCENE = (1920, 1080)
COVER = (480, 320)
HORIZON = 700
TILE = 128
FINE = 4
"""Tiles are drawn this much larger and then shrunk, which smooths them."""
PAPERS = {
    "i": "#3fc8e4",
    "o": "#f2cf46",
    "t": "#b168e0",
    "s": "#6acb58",
    "z": "#ec5560",
    "j": "#4f7be8",
    "l": "#f29440",
}
WARM_PAPERS = ("#f29440", "#ec5560", "#f2b246")


def lantern(paper: str) -> Image.Image:
    """A paper lantern that is lit from inside. It nearly fills its square, so that a hole in the stack stands out."""
    side = TILE * FINE
    light = Image.radial_gradient("L").resize((side, side))
    edge = Image.blend(Image.new("RGB", (1, 1), paper), Image.new("RGB", (1, 1)), 0.45).getpixel((0, 0))
    image = ImageOps.colorize(light, "#fff8e0", edge, paper, midpoint=85, whitepoint=230).convert("RGBA")
    ribs = Image.new("RGBA", image.size)
    for half_width in (75, 175):
        ImageDraw.Draw(ribs).ellipse((256 - half_width, 20, 256 + half_width, 492), outline=(60, 20, 10, 70), width=12)
    image.alpha_composite(ribs)
    outline = Image.new("L", image.size)
    ImageDraw.Draw(outline).rounded_rectangle((10, 36, 502, 476), 170, 255)
    image.putalpha(outline)
    for top in (6, 458):
        ImageDraw.Draw(image).rounded_rectangle((150, top, 362, top + 48), 16, "#8a5a2b")
    return image.resize((TILE, TILE), Image.Resampling.LANCZOS)


def moon(side: int = TILE) -> Image.Image:
    image = Image.new("RGBA", (512, 512), (255, 246, 216, 0))
    pen = ImageDraw.Draw(image)
    pen.ellipse((10, 10, 502, 502), "#fff6d8")
    for x, y, radius in ((180, 170, 62), (330, 300, 80), (190, 350, 36), (350, 140, 28)):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), "#e6d9b4")
    return image.resize((side, side), Image.Resampling.LANCZOS)


def lit(image: Image.Image, things: Image.Image, reach: int) -> Image.Image:
    """Lay things on an image, each in a halo of its own colour."""
    glow = Image.alpha_composite(Image.new("RGBA", image.size, "black"), things).convert("RGB")
    image = ImageChops.screen(image, glow.filter(ImageFilter.GaussianBlur(reach)))
    image.paste(things, mask=things)
    return image


def river() -> Image.Image:
    """Lanterns that rise over hills at night, and their reflection."""
    roll = random.Random(1)
    width, height = SCENE
    dusk = Image.linear_gradient("L").resize((width, HORIZON))
    sky = ImageOps.colorize(dusk, "#0b0a24", "#b85a5c", "#35245f", midpoint=140)
    pen = ImageDraw.Draw(sky)
    for _ in range(260):
        x, y, size = roll.randrange(width), roll.triangular(0, 520, 0), roll.choice((1, 1, 2, 3))
        pen.ellipse((x, y, x + size, y + size), "#cfc8f0")
    lights = Image.new("RGBA", sky.size)
    lights.alpha_composite(moon(130), (1500, 130))
    sky = lit(sky, lights, 50)
    pen = ImageDraw.Draw(sky)
    for number, (color, rise) in enumerate((("#5a3568", 190), ("#35244f", 125), ("#1a1433", 55))):
        waves = [(roll.uniform(0, math.tau), 260 / part, 0.45 / part) for part in (1, 2.3, 5.1, 11)]
        ridge = [
            (
                x,
                HORIZON
                - rise * (1 + sum(size * math.sin(number + x / length + start) for start, length, size in waves)),
            )
            for x in range(0, width + 1, 4)
        ]
        pen.polygon([(0, HORIZON), *ridge, (width, HORIZON)], color)
    lights = Image.new("RGBA", sky.size)
    for size in sorted(int(8 + 50 * roll.random() ** 3) for _ in range(64)):
        place = roll.randrange(width - size), int(roll.triangular(90, HORIZON - 70, 560))
        lights.alpha_composite(lantern(roll.choice(WARM_PAPERS)).resize((size, size * 5 // 4)), place)
    sky = lit(sky, lights, 16)
    mirrored = ImageOps.flip(sky).resize((width, height - HORIZON)).filter(ImageFilter.GaussianBlur(2))
    water = Image.blend(mirrored, Image.new("RGB", mirrored.size, "#0b0a24"), 0.4)
    scene = Image.new("RGB", SCENE)
    scene.paste(sky)
    for y in range(water.height):
        ripple = round((2 + y / 22) * (math.sin(y / 2.1) + 0.6 * math.sin(y / 5.3)))
        scene.paste(ImageChops.offset(water.crop((0, y, width, y + 1)), ripple, 0), (0, HORIZON + y))
    return scene


def cover(scene: Image.Image) -> Image.Image:
    """The river, with a piece made of lanterns."""
    piece = Image.new("RGBA", COVER)
    for tile, place in ((lantern(PAPERS["z"]), (105, 160)), (lantern(PAPERS["l"]), (195, 160)), (moon(), (195, 70))):
        piece.alpha_composite(tile.resize((90, 90)), place)
    piece.alpha_composite(lantern(PAPERS["o"]).resize((90, 90)), (285, 160))
    return lit(ImageOps.fit(scene.crop((0, 0, 1400, 1000)), COVER), piece, 14)


def paint(folder: Path) -> None:
    (folder / "tiles").mkdir(exist_ok=True)
    for name, image in ({name: lantern(paper) for name, paper in PAPERS.items()} | {"moon": moon()}).items():
        image.save(folder / "tiles" / f"{name}.png", optimize=True)
    scene = river()
    scene.save(folder / "river.jpg", quality=88)
    cover(scene).save(folder / "cover.jpg", quality=88)
