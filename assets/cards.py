"""Paints the pictures of the home screen's cards. `make.py` runs it.

A card crops its picture to a wide strip or to a square, so the subject keeps to the middle.
"""

from painting import Painting, mix, ring
from PIL import Image, ImageFilter, ImageOps

WIDTH, HEIGHT = 720, 480
CYAN, YELLOW, PURPLE, GREEN = "#3fc8e4", "#f2cf46", "#b168e0", "#6acb58"
RED, BLUE, ORANGE = "#ec5560", "#4f7be8", "#f29440"
CELL = 48

Pictures = dict[str, Image.Image]


def piece(rows: str, color: str) -> Image.Image:
    """Glossy blocks, from rows such as ".#./###"."""
    lines = rows.split("/")
    art = Painting(100 * len(lines[0]), 100 * len(lines), "#00000000")
    for y, line in enumerate(lines):
        for x in (100 * index for index, sign in enumerate(line) if sign == "#"):
            art.box(x + 1, 100 * y + 1, 98, 98, mix(color, "#100820", 0.4), 16)
            art.box(x + 1, 100 * y + 1, 98, 86, color, 16)
            art.box(x + 14, 100 * y + 12, 72, 26, mix(color, "#ffffff", 0.35), 11)
    return art.finished()


def blob(color: str, face: Image.Image) -> Image.Image:
    art = Painting(128, 128, "#00000000", fine=4)
    art.oval(64, 64, 62, mix(color, "#100820", 0.3))
    art.oval(64, 59, 58, color, 56)
    body = art.finished()
    body.alpha_composite(face)
    return body


def on_scene(scene: Image.Image, left: int, blur: float = 0) -> Painting:
    art = Painting(WIDTH, HEIGHT)
    part = ImageOps.fit(scene.crop((left, 200, left + 900, 800)), art.image.size)
    art.image.paste(part.filter(ImageFilter.GaussianBlur(blur)))
    return art


def sparkles(art: Painting, count: int) -> None:
    for _ in range(count):
        size = art.roll.uniform(5, 13)
        art.shape(ring(art.roll.uniform(60, 660), art.roll.uniform(60, 420), [size, size / 4] * 4), "#ffffffc0")


def journey(scenes: Pictures) -> Painting:
    """Stairs of blocks that lead up to a flag."""
    art = on_scene(scenes["dawn"], 700)
    for step, color in enumerate((CYAN, GREEN, ORANGE, RED)):
        rows = step + 3
        art.place(piece("/".join(["##"] * rows), color), 216 + 96 * step, 500 - CELL * rows / 2, 2 * CELL)
    art.line([(504, 212), (504, 96)], "#f4f0e8", 7)
    art.shape([(507, 96), (588, 124), (507, 154)], YELLOW)
    for n in range(5):
        art.oval(304 + n * 22, 196 - 34 * (1 - (n / 2 - 1) ** 2) + n * 8, 5, "#ffffffc0")
    art.place(piece(".#./###", PURPLE), 232, 250, 132, 16)
    return art


def play(tiles: Pictures) -> Painting:
    """Pieces, a blob and gems that burst from the middle."""
    art = Painting(WIDTH, HEIGHT)
    art.wash(("#e0582c", "#8c1c58"), 0, HEIGHT)
    rays = ring(360, 240, [600] * 28)
    for one, other in zip(rays[::2], rays[1::2], strict=True):
        art.shape([(360, 240), one, other], "#ffd08024")
    art.glow(360, 240, 170, "#a06820")
    sparkles(art, 14)
    art.place(piece("####", CYAN), 190, 150, 180, 28)
    art.place(piece(".##/##.", GREEN), 540, 330, 140, -18)
    art.place(piece("#../###", BLUE), 90, 330, 110, -24)
    art.place(piece(".#./###", PURPLE), 360, 226, 230, -12)
    art.place(blob(YELLOW, tiles["face-happy"]), 530, 150, 112, -12)
    art.place(tiles["emerald"], 220, 340, 88, 14)
    art.place(tiles["sapphire"], 650, 220, 60)
    return art


def versus(tiles: Pictures) -> Painting:
    """Two pieces that square up across a bolt of lightning."""
    art = Painting(WIDTH, HEIGHT)
    bolt = [(410.0, 0.0), (346, 190), (392, 200), (326, 330), (362, 336), (310, HEIGHT)]
    art.wash(("#1c58c0", "#0c1848"), 0, HEIGHT)
    art.wash(("#c82848", "#480c28"), 0, HEIGHT, [*bolt, (WIDTH, HEIGHT), (WIDTH, 0)])
    for _ in range(26):
        y, far = art.roll.uniform(0, HEIGHT), art.roll.uniform(90, 260)
        for edge, tip in ((0, far), (WIDTH, WIDTH - far)):
            art.shape([(edge, y - 4), (tip, y), (edge, y + 4)], "#ffffff20")
    with art.light(22, is_sharp=True) as lamp:
        lamp.line(bolt, "#fff0a0", 13)
    for x, color, turn in ((218, CYAN, -12), (506, ORANGE, 12)):
        fighter = Painting(256, 256, "#00000000")
        fighter.box(4, 4, 248, 248, mix(color, "#100820", 0.4), 40)
        fighter.box(4, 4, 248, 224, color, 40)
        fighter.box(30, 22, 196, 36, mix(color, "#ffffff", 0.35), 17)
        body = fighter.finished()
        body.alpha_composite(tiles["face-angry"].resize((240, 240), Image.Resampling.LANCZOS), (8 - turn, 0))
        art.place(body, x, 240, 176, turn)
    return art


def daily(scenes: Pictures) -> Painting:
    """A calendar whose past days are blocks."""
    art = on_scene(scenes["garden"], 100, 4)
    art.glow(360, 240, 200, "#1c5840")
    page = Painting(300, 280, "#00000000")
    page.box(0, 20, 300, 260, "#f4f0e4", 22)
    page.box(0, 20, 300, 64, RED, 22)
    page.box(0, 60, 300, 26, RED)
    for x in (70, 216):
        page.box(x, 0, 14, 50, "#30344c", 7)
    colors = (CYAN, CYAN, YELLOW, GREEN, PURPLE, ORANGE, BLUE)
    for day in range(15):
        x, y = 20 + day % 5 * 53, 102 + day // 5 * 56
        page.box(x, y, 48, 48, colors[day] if day < len(colors) else "#d8d4c8", 9)
    page.shape(ring(150, 184, [44, 21] * 5), "#b87010")
    page.shape(ring(150, 182, [37, 17] * 5), "#ffd030")
    art.place(page.finished(), 360, 238, 280, 6)
    return art


def create() -> Painting:
    """A pencil that draws a new piece on a blueprint."""
    art = Painting(WIDTH, HEIGHT)
    art.wash(("#5438b0", "#241860"), 0, HEIGHT)
    for n in range(0, WIDTH, 72):
        art.box(n + 35, 0, 2, HEIGHT, "#ffffff24")
        art.box(0, n + 59, WIDTH, 2, "#ffffff24")
    art.place(piece(".##/##./.#.", "#f070b8"), 288, 240, 216)
    for along in range(0, 72, 18):
        for x, y in ((326 + along, 276), (326 + along, 346)):
            art.box(x, y, 11, 4, "#ffffff")
        art.box(394, 278 + along, 4, 11, "#ffffff")
    pencil = Painting(300, 52, "#00000000")
    pencil.shape([(0, 26), (60, 0), (60, 52)], "#f4dcb0")
    pencil.shape([(0, 26), (22, 16), (22, 36)], "#30283c")
    pencil.box(240, 0, 60, 52, RED, 14)
    for stripe, color in enumerate(("#ffe070", "#f8c030", "#d89418")):
        pencil.box(60, stripe * 17.3, 180, 17.3, color)
    pencil.box(236, 0, 26, 52, "#c8ccd8")
    art.place(pencil.finished(), 486, 238, 270, 50)
    sparkles(art, 7)
    return art


def cards(scenes: Pictures, tiles: Pictures) -> Pictures:
    painted = {"journey": journey(scenes), "play": play(tiles), "versus": versus(tiles), "daily": daily(scenes)}
    return {f"card-{name}": art.finished() for name, art in (painted | {"create": create()}).items()}
