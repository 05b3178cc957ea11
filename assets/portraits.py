"""Paints the sheet of portraits that `ui/drawing/portraits.py` cuts up. `make.py` runs it.

Each robot is put together from the parts listed below. No two have the same head, hat and eyes.
"""

import itertools
import random
from typing import NamedTuple

from painting import Painting, Point, mix, ring
from PIL import Image
from tile_pictures import INK, SIDE, WHITE, curve

from blockgame.play.versus.cast import PORTRAITS, PORTRAITS_ACROSS

PIXELS = 160
GOLD = "#ffd44a"
PAINTS = ("#ffa8d8", "#b496ff", "#5ee0c4", "#f2f0fa", "#ff7088", "#62c8f0", "#ffd066", "#8fdc7a", "#ff9a5c")
GROUNDS = ("#27606e", "#5a3f96", "#2c4c9c", "#96405a", "#3a3066", "#2f6a48", "#8a5426")
LIGHTS = ("#7dfcff", "#fff08a", "#a4ffa0", "#ffffff")
HEADS = {"box": (42, 34, 12), "round": (43, 32, 40), "wide": (50, 42, 24), "tall": (36, 28, 20)}
"""Each head's half width, its top, and the radius of its corners."""
HATS = ("sprout", "aerial", "cat", "horns", "crown", "headphones", "rabbit", "crest", "bear", "propeller", "bow")
EYES = ("dots", "glad", "fierce", "one", "visor", "sleepy", "wink", "stars")
MOUTHS = ("smile", "grille", "open", "flat")


class Robot(NamedTuple):
    head: str
    hat: str
    eyes: str
    mouth: str
    paint: str
    ground: str
    light: str


LEADS = (
    Robot("wide", "bear", "sleepy", "flat", "#c8b8a0", "#2f6a48", "#fff08a"),
    Robot("round", "sprout", "dots", "open", "#8fdc7a", "#27606e", "#ffffff"),
    Robot("wide", "headphones", "glad", "smile", "#ffd066", "#5a3f96", "#7dfcff"),
    Robot("box", "cat", "wink", "smile", "#ff9a5c", "#2c4c9c", "#a4ffa0"),
    Robot("tall", "crest", "visor", "flat", "#62c8f0", "#96405a", "#7dfcff"),
    Robot("box", "horns", "fierce", "grille", "#ff7088", "#3a3066", "#fff08a"),
    Robot("round", "crown", "one", "flat", "#f2f0fa", "#5a3f96", "#ff7088"),
)
"""The first bot of each strength, from the weakest."""
OUTSIDE_BOT = Robot("box", "aerial", "dots", "grille", "#aab2c6", "#39425c", "#ffffff")


def canvas(ground: str) -> Painting:
    art = Painting(SIDE, SIDE, ground, fine=4)
    art.wash((mix(ground, WHITE, 0.16), mix(ground, INK, 0.3)), 0, SIDE)
    art.oval(64, 66, 57, "#ffffff14")
    return art


def inked_box(art: Painting, x: float, y: float, width: float, height: float, color: str, radius: float) -> None:
    art.box(x - 3, y - 3, width + 6, height + 6, INK, radius + 3)
    art.box(x, y, width, height, color, radius)


def inked_oval(art: Painting, x: float, y: float, across: float, color: str, up: float | None = None) -> None:
    art.oval(x, y, across + 3, INK, (up or across) + 3)
    art.oval(x, y, across, color, up)


def inked_shape(art: Painting, points: list[Point], color: str) -> None:
    art.line([*points, points[0]], INK, 6)
    art.shape(points, color)


def paint_hat(art: Painting, robot: Robot) -> None:
    half, top, _ = HEADS[robot.head]
    dark = mix(robot.paint, INK, 0.3)
    if robot.hat in ("sprout", "aerial", "propeller"):
        art.line([(64, top), (64, top - 16)], INK, 5)
    for side in (-1, 1):
        edge = 64 + side * (half - 6)
        match robot.hat:
            case "sprout":
                leaf = [(0, 12), (7, 23), (23, 24), (17, 13)]
                inked_shape(art, [(64 + side * x, top - y) for x, y in leaf], "#4cc05c")
            case "propeller":
                inked_oval(art, 64 + side * 17, top - 17, 15, robot.light, 3.5)
            case "cat":
                inked_shape(art, [(edge, top + 22), (edge + side * 2, top - 19), (64 + side * 8, top + 2)], dark)
            case "horns":
                horn = [(-18, 4), (-2, -8), (4, -24), (13, -4), (0, 20)]
                inked_shape(art, [(edge + side * x, top + y) for x, y in horn], "#fff0d0")
            case "rabbit":
                inked_oval(art, 64 + side * 17, top - 2, 8, dark, 22)
            case "bear":
                inked_oval(art, edge - side * 3, top + 2, 13, dark)
            case "bow":
                inked_shape(art, [(64, top - 6), (64 + side * 25, top - 20), (64 + side * 25, top + 6)], "#ff5c8a")
    match robot.hat:
        case "aerial":
            inked_oval(art, 64, top - 18, 6, robot.light)
        case "crown":
            points = [(-24, 12), (-29, -21), (-13, -10), (0, -25), (13, -10), (29, -21), (24, 12)]
            inked_shape(art, [(64 + x, top + y) for x, y in points], GOLD)
        case "crest":
            points = [(-16, 4), (-14, -16), (-4, -9), (4, -23), (9, -8), (21, -14), (16, 4)]
            inked_shape(art, [(64 + x, top + y) for x, y in points], robot.light)
        case "headphones":
            band = curve(64, top + 20, half + 4, -34)
            art.line(band, INK, 12)
            art.line(band, "#ff5c8a", 6)


def paint_eyes(art: Painting, robot: Robot, y: float, apart: float) -> None:
    light = robot.light
    for side in (-1, 1):
        x = 64 + side * apart
        match robot.eyes, side:
            case ("dots", _) | ("wink", -1):
                art.oval(x, y, 6.5, light, 9)
            case ("glad", _) | ("wink", 1):
                art.line(curve(x, y + 4, 7.5, -8), light, 5)
            case "sleepy", _:
                art.line(curve(x, y, 8, 4), light, 4.5)
            case "fierce", _:
                slant = [(-10, 1), (11, -9), (9, 7), (-7, 7)]
                art.shape([(x + side * across, y + down) for across, down in slant], light)
            case "stars", _:
                art.shape(ring(x, y, [12, 4.5] * 4), light)
    if robot.eyes == "visor":
        art.line([(57 - apart, y - 2), (64, y + 2), (71 + apart, y - 2)], light, 8)
    elif robot.eyes == "one":
        for radius, color in ((13, light), (8, INK), (4.5, WHITE)):
            art.oval(64, y, radius, color)


def paint_mouth(art: Painting, mouth: str, y: float) -> None:
    if mouth == "grille":
        for x in (-12, -4, 4, 12):
            art.line([(64 + x, y - 3), (64 + x, y + 3)], INK, 4)
    elif mouth == "open":
        art.oval(64, y, 5.5, INK, 5)
    else:
        art.line(curve(64, y - 2, 10, 5 * (mouth == "smile")), INK, 4)


def robot_portrait(robot: Robot) -> Image.Image:
    art = canvas(robot.ground)
    half, top, radius = HEADS[robot.head]
    dark = mix(robot.paint, INK, 0.3)
    inked_box(art, 30, 112, 68, 40, dark, 16)
    paint_hat(art, robot)
    middle = (top + 108) / 2
    ears = ("#ff5c8a", 34) if robot.hat == "headphones" else (dark, 20)
    inked_box(art, 55 - half, middle - ears[1] / 2, 2 * half + 18, ears[1], ears[0], 6)
    inked_box(art, 64 - half, top, 2 * half, 108 - top, dark, min(radius, 36))
    art.box(64 - half, top, 2 * half, 103 - top, robot.paint, min(radius, 34))
    art.line([(50, top + 6), (64, top + 5)], mix(robot.paint, WHITE, 0.6), 4)
    art.box(72 - half, middle - 22, 2 * half - 16, 34, INK, min(radius, 16))
    paint_eyes(art, robot, middle - 5, half * 0.4)
    paint_mouth(art, robot.mouth, middle + 22)
    return art.image


def person_portrait() -> Image.Image:
    art = canvas("#2b86a8")
    inked_oval(art, 64, 130, 44, "#eaf6ff", 42)
    inked_oval(art, 64, 54, 27, "#eaf6ff")
    for x in (54, 74):
        art.oval(x, 52, 3.5, INK, 5)
    art.line(curve(64, 64, 8, 4), INK, 3.5)
    return art.image


def extras(count: int) -> list[Robot]:
    """The other robots. Only the strongest bot wears the crown."""
    roll = random.Random(1)
    taken = {robot[:3] for robot in (*LEADS, OUTSIDE_BOT)}
    builds = [build for build in itertools.product(HEADS, HATS, EYES) if build not in taken and "crown" not in build]
    colors = zip(itertools.cycle(PAINTS), itertools.cycle(GROUNDS), itertools.cycle(LIGHTS))
    return [Robot(*build, roll.choice(MOUTHS), *next(colors)) for build in roll.sample(builds, count)]


def portraits() -> Image.Image:
    robots = [OUTSIDE_BOT, *LEADS]
    pictures = [person_portrait(), *map(robot_portrait, robots + extras(PORTRAITS - len(robots) - 1))]
    sheet = Image.new("RGB", (PORTRAITS_ACROSS * PIXELS, -(-PORTRAITS // PORTRAITS_ACROSS) * PIXELS))
    for number, picture in enumerate(pictures):
        row, column = divmod(number, PORTRAITS_ACROSS)
        sheet.paste(picture.resize((PIXELS, PIXELS), Image.Resampling.LANCZOS), (column * PIXELS, row * PIXELS))
    return sheet
