"""Paints the built-in scenes. `make.py` runs it.

The well covers the middle, and a 4:3 window crops 200 pixels from each side, so the landmarks stand between the two.
"""

import math
from collections.abc import Callable, Sequence

from painting import Painting, mix, ring
from PIL import Image

WIDTH, HEIGHT = 1600, 900
PIXEL = 5


def sky(*colors: str, bottom: float = HEIGHT, seed: int = 1, fine: float = 2) -> Painting:
    art = Painting(WIDTH, HEIGHT, colors[-1], fine, seed)
    art.wash(colors, 0, bottom)
    return art


def mountain(art: Painting, x: float, top: float, foot: float, colors: Sequence[str]) -> None:
    """A peak that is lit from the left. The colours are those of the rock, its foot, and its snow if it has any."""
    rock, haze, *snow = colors
    high = foot - top

    def slope(lean: float) -> list[tuple[float, float]]:
        return [(x + high * (lean * n / 6 + art.roll.uniform(-0.05, 0.05)), top + high * n / 6) for n in range(1, 7)]

    left, crest, right = slope(-1.15), slope(0.15), slope(1.15)
    for side, shade in ((left, 0), (right, 0.35)):
        art.wash((mix(rock, "#05061a", shade), haze), top, foot, [(x, top), *side, *crest[::-1]])
        for color in snow:
            notch = (side[0][0] + crest[1][0]) / 2, top + high * 0.22
            art.shape([(x, top), *side[:2], notch, *crest[1::-1]], mix(color, rock, shade * 1.6))


def pine(art: Painting, x: float, foot: float, high: float, color: str) -> None:
    for tier in range(4):
        top, wide = foot - high * (1 - tier * 0.19), high * (0.12 + tier * 0.055)
        art.shape([(x, top), (x + wide, top + high * 0.45), (x - wide, top + high * 0.45)], color)


def cloud(art: Painting, x: float, y: float, size: float, color: str) -> None:
    art.box(x - size, y - size * 0.16, 2 * size, size * 0.36, color, size * 0.17)
    for across, radius in ((-0.45, 0.3), (0, 0.44), (0.48, 0.27)):
        art.oval(x + across * size, y + (0.18 - radius) * size - size * 0.04, radius * size, color)


def peaks() -> Painting:
    art = sky("#070b1e", "#0d2140", "#1d5468", bottom=700)
    art.stars(320, 600)
    with art.light(7) as lamp:
        for x in range(0, WIDTH, 3):
            hem = 290 + 70 * math.sin(x / 210 + 0.6) + 26 * math.sin(x / 71)
            high = 170 + 60 * math.sin(x / 97) + lamp.roll.uniform(0, 50)
            for step in range(16):
                color = mix(mix("#22a07c", "#5a34a8", step / 15), "#000000", step / 16)
                lamp.box(x, hem - high * (step + 1) / 16, 3, high / 16, color)
    for x, top in ((620, 480), (960, 450), (60, 430), (1560, 440)):
        mountain(art, x, top, 780, ("#24486c", "#1b4a62", "#4c7c9c"))
    for x, top in ((330, 370), (1290, 340)):
        mountain(art, x, top, 800, ("#2b4c78", "#143650", "#8fb8d4"))
    for level, color, high in ((770, "#0f2a42", 60), (850, "#07131f", 130)):
        for x, y in art.hills(level, 22, (color, color))[::5]:
            pine(art, x, y + 8, high * art.roll.uniform(0.5, 1) * (0.5 + abs(x - 800) / 800), color)
    return art


def dawn() -> Painting:
    art = sky("#141c44", "#34407c", "#b0647c", "#f0a070", bottom=660, seed=4)
    art.stars(90, 300)
    art.glow(1260, 560, 210, "#8a5424")
    art.oval(1260, 560, 84, "#ffdca0")
    for x, y, size in ((330, 250, 130), (1180, 200, 90), (1460, 340, 110), (90, 420, 80)):
        cloud(art, x, y, size, mix("#4c4c8c", "#c07c8c", y / 500))
    art.hills(620, 34, ("#7a5484", "#3c3868"))
    for x, y in art.hills(710, 40, ("#3c3c70", "#1c2448"), 260)[::9]:
        pine(art, x, y + 6, art.roll.uniform(20, 56), "#383a6c")
    art.hills(820, 36, ("#182444", "#0c1428"), 300)
    for x, y, size, color in ((300, 430, 52, "#e0606c"), (1370, 220, 30, "#e8b050")):  # balloons
        art.shape([(x - size * 0.8, y + size * 0.6), (x + size * 0.8, y + size * 0.6), (x, y + size * 1.5)], color)
        art.oval(x, y, size, color)
        art.oval(x, y + size * 0.12, size * 0.55, "#f4dcc8", size * 1.12)
        art.oval(x, y + size * 0.12, size * 0.2, color, size * 1.12)
        art.box(x - size * 0.16, y + size * 1.55, size * 0.32, size * 0.26, "#3a2438", 2)
    return art


def highway() -> Painting:
    horizon = 590
    art = sky("#0a0820", "#241048", "#8a2468", bottom=horizon, seed=2)
    art.stars(200, 420)
    art.glow(1250, 440, 230, "#701c48")
    disc = ring(1250, 440, [170] * 120)
    for top, bottom in ((270, 440), (446, 476), (485, 509), (521, 539), (554, 567), (582, 590)):
        art.wash([mix("#ffc850", "#f02c88", (y - 270) / 320) for y in (top, bottom)], top, bottom, disc)
    for x, top in ((110, 450), (520, 490), (320, 400), (1560, 470), (980, 530)):
        mountain(art, x, top, horizon + 2, ("#3c1c70", "#200c40"))
    art.wash(("#2c0c48", "#08061c"), horizon, HEIGHT)
    with art.light(8, is_sharp=True) as lamp:
        for n in range(-24, 25):
            lamp.line([(800 + n * 36, horizon), (800 + n * 210, HEIGHT)], "#5c1c88", 2)
        for n in range(9):
            lamp.box(0, horizon + 310 * (n / 8) ** 2.2, WIDTH, 1.5, "#5c1c88")
        lamp.box(0, horizon - 1, WIDTH, 3, "#e048b0")
        for _ in range(14):
            x, y = lamp.roll.uniform(0, WIDTH), lamp.roll.uniform(90, 380)
            lamp.shape([(x, y), (x + 190, y - 1), (x + 190, y + 2)], "#285c80")
    return art


def cavern(art: Painting, far: str, near: str) -> None:
    """Layers of rock that close in from above and below."""
    for layer in range(4):
        color = mix(far, near, layer / 3)
        for edge, inward in ((0, 1), (HEIGHT, -1)):
            points = []
            for number, x in enumerate(range(-40, WIDTH + 80, 26 + 9 * layer)):
                depth = 220 - 62 * layer + 150 * (abs(x - 800) / 800) ** 3 + art.roll.uniform(0, 26)
                spike = art.roll.random() ** 3 * (170 if inward > 0 else 90) * (number % 2)
                points.append((x, edge + inward * (depth + spike)))
            art.shape([(-40, edge), *points, (WIDTH + 80, edge)], color)


def mine() -> Painting:
    art = sky("#241410", "#5c3018", "#2c1810", seed=3)
    cavern(art, "#402416", "#0e0806")
    for x, side in ((250, 1), (1350, -1)):
        art.box(x - 17, 130, 34, 720, "#5c3820")
        art.box(x - 17, 130, 9, 720, "#7a4c28")
        art.line([(x, 300), (x + side * 130, 160)], "#4c2e1a", 22)
        art.line([(x + side * 90, 200), (x + side * 90, 350)], "#140c08", 3)
        art.glow(x + side * 90, 380, 130, "#8a4c10")
        art.box(x + side * 90 - 15, 356, 30, 44, "#ffd078", 9)
        for y in (348, 396):
            art.box(x + side * 90 - 18, y, 36, 10, "#24140c", 4)
    art.box(0, 122, WIDTH, 36, "#4c2e1a")
    art.box(0, 818, WIDTH, 8, "#54443c")
    for _ in range(16):
        x, y = art.roll.uniform(1135, 1265), art.roll.uniform(696, 722)
        art.shape(ring(x, y, [20] * 5, x), art.roll.choice(("#f0b838", "#c88820", "#ffdc78")))
    art.shape([(1105, 720), (1295, 720), (1272, 796), (1128, 796)], "#3c4048")
    art.box(1097, 714, 206, 14, "#5c626c", 4)
    for x in (1155, 1245):
        art.oval(x, 798, 21, "#14141a")
        art.oval(x, 798, 7, "#5c626c")
    return art


def crystals() -> Painting:
    art = sky("#140c2c", "#34246c", "#181040", seed=5)
    cavern(art, "#281c58", "#08061a")
    clusters = ((300, 830, 1.1, "#38b8e0"), (1300, 840, 1.3, "#d858b8"), (70, 700, 0.6, "#8c64f0"))
    for x, y, size, color in (*clusters, (1530, 690, 0.6, "#48d0a8"), (1200, 60, -0.6, "#8c64f0")):
        art.glow(x, y - 130 * size, 190 * abs(size), mix(color, "#000000", 0.6))
        for lean, length in ((-0.35, 250), (0.4, 230), (0.03, 340), (-0.85, 150), (0.9, 140), (-0.15, 130)):
            facets = (
                (((-22, 0), (-38, 0.8), (0, 1), (-12, 0.76), (-8, 0)), mix(color, "#ffffff", 0.3)),
                (((-8, 0), (-12, 0.76), (0, 1), (18, 0.77), (10, 0)), color),
                (((10, 0), (18, 0.77), (0, 1), (38, 0.8), (22, 0)), mix(color, "#140c40", 0.5)),
            )
            for points, shade in facets:
                turned = [complex(a, -b * length) * size * complex(math.cos(lean), math.sin(lean)) for a, b in points]
                outline = [(x + point.real + lean * 40, y + point.imag) for point in turned]
                ends = sorted(down for _, down in outline)
                art.wash((shade, mix(shade, "#140c40", 0.7))[:: 1 if size > 0 else -1], ends[0], ends[-1], outline)
    art.hills(850, 14, ("#08061a", "#08061a"), 60)
    with art.light(6, is_sharp=True) as lamp:
        for _ in range(36):
            size = lamp.roll.uniform(3, 10)
            lamp.shape(ring(lamp.roll.uniform(0, WIDTH), lamp.roll.uniform(200, 750), [size, size / 4] * 4), "#9890d0")
    return art


def garden() -> Painting:
    art = sky("#08181e", "#12383c", "#3c7468", bottom=720, seed=6)
    art.stars(90, 360)
    art.glow(1230, 270, 170, "#284838")
    art.oval(1230, 270, 92, "#e4ecd0")
    for x, y, radius in ((1200, 245, 20), (1258, 296, 27), (1205, 312, 11)):
        art.oval(x, y, radius, "#ccd8b8")
    art.hills(540, 80, ("#24544e", "#3c7064"), 90)
    art.hills(670, 50, ("#163c3c", "#24504a"), 120)
    for floor in range(4):  # a pagoda
        y, wide = 690 - floor * 58, 92 - floor * 15
        art.box(1250 - wide * 0.55, y - 44, wide * 1.1, 160, "#0c2428")
        art.shape([(1250 - wide, y - 50), (1250 - wide * 0.6, y - 52), (1250, y - 84)], "#0c2428")
        eaves = [(1250 - wide, y - 52), (1250 - wide * 0.7, y - 38), (1250 + wide * 0.7, y - 38), (1250 + wide, y - 52)]
        art.shape([*eaves, (1250 + wide * 0.6, y - 52), (1250, y - 84), (1250 - wide * 0.6, y - 52)], "#0c2428")
    for floor in range(4):
        art.box(1242, 662 - floor * 58, 16, 20, "#f0c068", 3)
    art.hills(780, 24, ("#0c2428", "#06141a"))
    for x, wide, color in ((150, 12, "#123c34"), (370, 11, "#123c34"), (60, 22, "#082018"), (270, 20, "#082018")):
        for joint in range(9):  # bamboo
            y, lean = HEIGHT - joint * 105, x + joint**2 * 0.5
            art.box(lean - wide / 2, y - 102, wide, 100, color, 4)
            for _ in range(4 if joint > 3 else 0):
                far, drop = art.roll.choice((-1, 1)) * art.roll.uniform(60, 120), art.roll.uniform(-30, 60)
                middle = lean + far / 2, y + drop / 2
                art.shape([(lean, y), (middle[0], middle[1] - 14), (lean + far, y + drop), middle], color)
    with art.light(7, is_sharp=True) as lamp:
        for _ in range(40):
            lamp.oval(lamp.roll.uniform(0, WIDTH), lamp.roll.uniform(560, 840), 2.4, "#c8e068")
    return art


def city() -> Painting:
    art = sky("#060a1c", "#142858", "#3c6ca0", bottom=760, seed=7)
    art.stars(140, 400)
    with art.light(8) as lamp:
        for x, lean in ((330, -190), (1240, 230), (1330, -120)):
            lamp.shape([(x, 760), (x + lean - 60, 0), (x + lean + 60, 0)], "#141e30")
    for color, tallest, lit in (("#24467c", 470, "#4c78b0"), ("#14284e", 400, "#88b0d8"), ("#080f24", 260, "#f0cc78")):
        x = -20.0
        while x < WIDTH:
            wide = art.roll.randrange(4, 8) * 16 + 8
            top = 840 - tallest * art.roll.uniform(0.55, 1) * (0.55 + abs(x - 760) / 900)
            art.box(x, top, wide, HEIGHT, color)
            art.box(x + wide * 0.25, top - 16, wide * 0.5, 18, color)
            art.box(x + wide / 2, top - art.roll.choice((0, 0, 70)), 3, 70, color)
            for y in range(int(top) + 14, HEIGHT, 22):
                for across in range(9, wide - 12, 16):
                    if art.roll.random() < 0.24:
                        art.box(x + across, y, 7, 10, lit + "b0")
            x += wide + art.roll.uniform(2, 22)
    return art


def arena() -> Painting:
    """A crowd under spotlights. The lamps are out of sight, since pieces enter all along the top in a match."""
    art = sky("#08081a", "#1c1838", "#100c24", seed=8)
    art.glow(220, 480, 380, "#0c3068")
    art.glow(1380, 480, 380, "#601428")
    for tier in range(7):
        shade = mix("#242448", "#06060f", tier / 6)
        edge = [
            (float(x), 520 + tier * 54 - 150 * ((x - 800) / 800) ** 2) for x in range(-8, WIDTH + 24, 14 + 4 * tier)
        ]
        art.ground(edge, (shade, shade))
        for x, y in edge:
            size, color = 5 + tier * 1.5, "#48a8ff" if x < 800 else "#ff5870"
            head = y - size * art.roll.uniform(1.6, 2.4)
            art.oval(x, y, size * 1.4, shade, size * 1.6)
            art.oval(x, head, size * 0.85, shade)
            if art.roll.random() < 0.14:
                art.line(
                    [(x + size, head - size), (x + size * art.roll.uniform(0, 2), head - size * 3)], color, size / 3
                )
    with art.light(9) as lamp:
        for x, color in ((150, "#10284c"), (380, "#10284c"), (1220, "#441424"), (1450, "#441424")):
            aim = 800 + (x - 800) * 0.45
            lamp.shape([(x - 14, 0), (x + 14, 0), (aim + 150, HEIGHT), (aim - 150, HEIGHT)], color)
    return art


def meadow() -> Painting:
    art = sky("#201850", "#54308c", "#c8609c", bottom=680, seed=9)
    art.stars(110, 360)
    for number, color in enumerate(("#f0566a", "#f5d046", "#5ed16a", "#4f8cf5")):  # a rainbow
        outer, inner = (ring(1330, 720, [400 - 24 * edge] * 180, 180) for edge in (number, number + 1))
        art.shape([*outer, *inner[::-1]], color + "58")
    for x, y, size in ((300, 230, 130), (1130, 380, 100), (1450, 200, 110), (110, 430, 90)):
        cloud(art, x, y, size, mix("#7c54b0", "#e090c0", y / 600))
    for level, color, size in ((630, "#6c4ca0", 26), (720, "#34608c", 42), (820, "#1c5460", 66)):
        ridge = art.hills(level, 40, (color, mix(color, "#100c30", 0.6)), 130)
        for x, y in art.roll.sample(ridge[:110], 2) + art.roll.sample(ridge[290:], 2):  # toadstools
            cap = mix(art.roll.choice(("#f0568a", "#f5a046", "#b671ec")), color, 1 - size / 85)
            art.box(x - size * 0.22, y - size * 1.2, size * 0.44, size * 1.4, mix("#f4e4dc", color, 0.5), size * 0.18)
            art.shape([(a, min(b, y - size * 1.05)) for a, b in ring(x, y - size * 1.15, [size * 0.9] * 60)], cap)
            for across, up, radius in ((-0.45, 1.35, 0.15), (0.05, 1.72, 0.18), (0.48, 1.38, 0.12)):
                art.oval(x + across * size, y - up * size, radius * size, "#ffffff80")
    return art


def lab() -> Painting:
    art = sky("#0a1c22", "#143c40", "#0c2428", seed=10)
    for n in range(0, WIDTH, 64):
        art.box(n, 0, 1.5, HEIGHT, "#7be0c314")
        art.box(0, n, WIDTH, 1.5, "#7be0c314")
    inks = ("#f0566a", "#f5d046", "#58b4f5", "#58e0a8")
    shelves = {350: ((90, 34), (230, 46), (350, 32), (1250, 36), (1370, 44), (1510, 36)), 780: ((290, 96), (1310, 104))}
    for foot, flasks in {**shelves, 781: ((90, 56), (1510, 60))}.items():
        art.box(0, foot, WIDTH, 14 if foot < 700 else 120, "#06161a")
        art.box(0, foot, WIDTH, 3, "#2c5c5c")
        for number, (x, size) in enumerate(flasks):
            ink = inks[(number + foot) % len(inks)]
            art.glow(x, foot - size, size * 1.3, mix(ink, "#000000", 0.72))
            cone = [(x - size, foot), (x - size * 0.22, foot - size * 1.8), (x + size * 0.22, foot - size * 1.8)]
            body = ring(x, foot - size, [size] * 60) if number % 2 else [*cone, (x + size, foot)]
            art.box(x - size * 0.22, foot - size * 2.6, size * 0.44, size * 0.8, "#3c686c")
            art.box(x - size * 0.32, foot - size * 2.7, size * 0.64, size * 0.16, "#6c9c9c", 3)
            art.shape(body, "#3c686c")
            art.wash((mix(ink, "#143c40", 0.15), mix(ink, "#0a1c22", 0.6)), foot - size * 1.1, foot, body)
            for up in (0.3, 0.55, 0.85, 1.4, 3, 3.4):
                x_of_bubble = x + art.roll.uniform(-0.3, 0.3) * size
                art.oval(x_of_bubble, foot - up * size, size * art.roll.uniform(0.05, 0.11), "#ffffff50")
    return art


def volcano() -> Painting:
    art = sky("#10060c", "#38101c", "#8a2c18", bottom=720, seed=11)
    for puff in range(26):
        x, y = 1270 - puff**1.7 * 1.6 + art.roll.uniform(-30, 30), 370 - puff * 13
        art.oval(x, y, 30 + puff * 4, mix("#6c2820", "#1c0a12", min(1, puff / 20)) + "c0")
    art.glow(1270, 390, 130, "#b04410")
    for x, top in ((90, 500), (640, 560), (330, 430)):
        mountain(art, x, top, 800, ("#48182c", "#5c1c18"))
    slope = [(1270 + side * (50 + n**1.6 * 11), 400.0 + n * 40) for side in (-1, 1) for n in range(11)]
    art.ground(sorted(slope), ("#2c0e18", "#14060c"))
    with art.light(10, is_sharp=True) as lamp:
        lamp.oval(1270, 400, 50, "#ffa030", 7)
        for lean in (-17, -4, 12):
            flow = [(1270 + lean * (2 + n**1.3 / 4) + 9 * math.sin(n / 1.7 + lean), 402 + n * 16.0) for n in range(22)]
            lamp.line(flow, "#e04c10", 6)
        for _ in range(90):
            lamp.oval(lamp.roll.uniform(0, WIDTH), lamp.roll.uniform(100, 800), lamp.roll.uniform(0.8, 2.4), "#e07020")
    art.hills(810, 26, ("#10060a", "#080406"), 90)
    return art


def planets() -> Painting:
    art = sky("#060818", "#101438", "#0a0c24", seed=12)
    with art.light(60) as lamp:
        for n in range(40):
            x, color = n * 40, mix("#401c68", "#0c4864", n / 40)
            lamp.oval(x, 640 - x * 0.3 + lamp.roll.uniform(-110, 110), lamp.roll.uniform(40, 110), color)
    art.stars(520, 1800)
    hoop = [(1280 + (x - 1280) * 2, 330 + (y - 330) * 0.4 - (x - 1280) * 0.55) for x, y in ring(1280, 330, [108] * 120)]
    art.line([*hoop, hoop[0]], "#a08878", 14)
    art.wash(("#f0c088", "#c87860", "#e0a070", "#884860", "#34204c"), 215, 445, ring(1280, 330, [115] * 120))
    art.line(hoop[30:91], "#c8ac94", 14)
    art.wash(("#a0a8d0", "#30345c"), 200, 270, ring(340, 235, [35] * 60))
    art.glow(220, 1040, 450, "#14508c")
    art.wash(("#3c8cc0", "#14346c", "#080c28"), 630, HEIGHT, ring(220, 1060, [430] * 240))
    return art


def castle_in(*colors: str) -> Painting:
    """A castle in large pixels. The colours are the sky, its glow, the clouds, two hills, the walls and the lamps."""
    night, glow, clouds, far, near, walls, lamps = colors
    art = sky(night, night, seed=13, fine=1 / PIXEL)
    art.box(0, 520, WIDTH, 400, glow)
    for band in range(5):
        art.box(0, 500 - band * (20 + band * 5), WIDTH, 10 if band < 2 else 1, glow)
    for _ in range(60):
        art.box(art.roll.randrange(0, WIDTH, 5), art.roll.randrange(0, 320, 5), 1, 1, lamps)
    art.oval(320, 220, 60, lamps)
    art.oval(350, 200, 52, night)
    for x, y, size in ((190, 360, 110), (1420, 210, 100), (1090, 150, 70)):
        cloud(art, x, y, size, clouds)
    art.hills(620, 60, (far, far), 110)
    art.box(1160, 560, 260, 260, walls)
    for x in range(1160, 1420, 30):
        art.box(x, 545, 12, 20, walls)
    for x, top in ((1160, 480), (1290, 390), (1420, 480)):
        art.box(x - 35, top, 70, 400, walls)
        art.shape([(x - 50, top), (x, top - 95), (x + 50, top)], near)
        art.shape([(x, top - 130), (x + 35, top - 115), (x, top - 100)], lamps)
        for y in (top + 30, top + 110):
            art.box(x - 8, y, 15, 25, lamps)
    for x, y in art.hills(760, 24, (near, near))[:110:13]:
        pine(art, x, y + 10, art.roll.uniform(80, 170), near)
    art.box(0, 810, WIDTH, 90, walls)
    for row in range(3):
        for x in range(row % 2 * -30, WIDTH, 60):
            art.box(x, 815 + row * 30, 50, 20, far)
    return art


def castle() -> Painting:
    return castle_in("#101038", "#302468", "#48489c", "#24305c", "#145040", "#080818", "#fcd878")


def castle_green() -> Painting:
    return castle_in("#a8c470", "#bcd488", "#cfe0a0", "#8fae5a", "#74944c", "#5c8040", "#cfe0a0")


PAINTERS: tuple[Callable[[], Painting], ...] = (
    *(peaks, dawn, highway, mine, crystals, garden, city, arena, meadow, lab, volcano, planets, castle, castle_green),
)


def scenes() -> dict[str, Image.Image]:
    """Each scene by its name. One in large pixels has a palette, so that it is saved without loss."""
    painted = {painter.__name__.replace("_", "-"): painter() for painter in PAINTERS}
    return {
        name: art.finished() if art.fine > 1 else art.image.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST).quantize()
        for name, art in painted.items()
    }
