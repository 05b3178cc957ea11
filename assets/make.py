"""Makes the images, sounds and tunes, and the example mod's: `uv run --group assets python assets/make.py`."""

import math
import struct
import wave
from pathlib import Path

import lanterns
import synth
from cards import cards
from PIL import Image, ImageChops, ImageDraw
from portraits import portraits
from scenes import scenes
from tile_pictures import tile_pictures

HERE = Path(__file__).parent
EXAMPLE_MOD = HERE.parent / "rulesets/mods/lanterns"
SIDE = 128
RATE = 22_050

Note = tuple[float, float, float, float]
"""Start and length in seconds, then pitch at the start and at the end in hertz."""


def run(pitches: list[float], step: float, length: float) -> list[Note]:
    return [(index * step, length, pitch, pitch) for index, pitch in enumerate(pitches)]


def chord(pitches: list[float], start: float, length: float) -> list[Note]:
    return [(start, length, pitch, pitch) for pitch in pitches]


def thump(length: float) -> list[Note]:
    return [(0, length, 130, 45), (0, length, 98, 40), (0, length / 3, 260, 80)]


SOUNDS: dict[str, tuple[float, list[Note]]] = {
    "move": (0.16, [(0, 0.03, 520, 480)]),
    "turn": (0.2, [(0, 0.05, 620, 820)]),
    "hold": (0.22, [(0, 0.08, 500, 330)]),
    "lock": (0.5, [(0, 0.09, 170, 70)]),
    "clear": (0.3, run([523, 659, 784], 0.04, 0.16)),
    # Each size of clear is longer, louder and deeper than the one before.
    "good-clear": (0.36, [(0, 0.12, 220, 130), *run([523, 659, 784, 1047], 0.04, 0.24)]),
    "big-clear": (
        0.5,
        [*thump(0.3), *run([523, 659, 784, 1047, 1319], 0.035, 0.24), *chord([523, 784, 1568], 0.16, 0.5)],
    ),
    "huge-clear": (
        0.62,
        [
            *thump(0.6),
            *run([392, 523, 659, 784, 1047, 1319, 1568], 0.035, 0.24),
            *chord([262, 523, 659, 784, 1047], 0.24, 0.95),
            *((0.36 + n * 0.07, 0.22, pitch, pitch) for n, pitch in enumerate([2093, 2637, 3136] * 2)),
        ],
    ),
    "danger": (0.4, [(start, 0.17, pitch, pitch * 0.94) for start in (0, 0.2, 0.4) for pitch in (880, 932)]),
    "knockout": (
        0.7,
        [*thump(0.7), (0, 0.6, 700, 90), *((n * 0.035, 0.09, 420 - n * 37 % 260, 70) for n in range(24))],
    ),
    "spin": (0.28, [(0, 0.12, 440, 1180), (0.08, 0.16, 1175, 1175)]),
    "attack": (0.3, [(0, 0.16, 300, 1400), (0.04, 0.16, 450, 2100)]),
    "garbage": (0.55, [(0, 0.12, 130, 55), (0.07, 0.2, 98, 41), (0.07, 0.12, 139, 60)]),
    "fuse": (0.3, [(0, 0.1, 330, 660), *((0.08, 0.45, pitch, pitch) for pitch in (1319, 1976, 2637))]),
    # Many falling tones that share no harmonics make a rumble.
    "blast": (0.7, [(0, 0.55, 120, 30), *((n % 5 / 200, 0.5 - n / 100, 70 * 1.093**n, 30 + 7 * n) for n in range(40))]),
    "level": (0.28, run([587, 784, 988, 1175], 0.08, 0.2)),
    "win": (0.45, [*run([523, 659, 784, 1047, 784], 0.1, 0.3), *chord([262, 523, 659, 784, 1047], 0.5, 1)]),
    "medal": (0.32, [*run([784, 988, 1175], 0.07, 0.16), *((0.24, 0.7, pitch, pitch) for pitch in (784, 1175, 1568))]),
    "over": (0.36, run([392, 311, 262, 196], 0.14, 0.34)),
}
EXAMPLE_SOUNDS: dict[str, tuple[float, list[Note]]] = {
    "drum": (0.45, [(0, 0.05, 740, 660), (0, 0.16, 196, 130)]),
    "chime": (0.3, run([880, 1047, 1175, 1319, 1760], 0.05, 0.45)),
    # A bell's partials are no multiples of its lowest, and the higher ones die sooner.
    "bell": (0.45, [(0, 2.2 / part**0.6, 220 * part, 220 * part) for part in (1, 1.01, 2, 2.4, 3, 4.2, 5.4)]),
}


def tile() -> Image.Image:
    """Grey, to be tinted: a softly lit face, with light edges above and left and dark ones opposite."""
    image = Image.linear_gradient("L").resize((SIDE, SIDE)).point(lambda shade: 232 - shade * 34 // 255)
    pen, near, far = ImageDraw.Draw(image), SIDE // 11, SIDE - SIDE // 11
    pen.polygon([(0, 0), (near, near), (near, far), (0, SIDE)], 242)
    pen.polygon([(SIDE, 0), (far, near), (far, far), (SIDE, SIDE)], 178)
    pen.polygon([(0, 0), (SIDE, 0), (far, near), (near, near)], 255)
    pen.polygon([(0, SIDE), (SIDE, SIDE), (far, far), (near, far)], 152)
    return image.convert("RGBA")


def patterns() -> Image.Image:
    """Twelve marks side by side, white where the tile is to be darkened."""
    a, m, b = 32, 64, 96
    marks = [Image.new("L", (SIDE, SIDE)) for _ in range(12)]
    pens = [ImageDraw.Draw(mark) for mark in marks]
    pens[0].line([(a - 6, m), (b + 6, m)], 255, 22)
    pens[1].rectangle([a, a, b, b], outline=255, width=14)
    pens[2].polygon([(m, a - 2), (b + 2, b - 2), (a - 2, b - 2)], 255)
    pens[3].line([(a, b), (b, a)], 255, 20)
    pens[4].ellipse([a + 8, a + 8, b - 8, b - 8], 255)
    pens[5].line([(m, a - 6), (m, b + 6)], 255, 22)
    pens[6].line([(a, a), (b, b)], 255, 15)
    pens[6].line([(a, b), (b, a)], 255, 15)
    pens[7].line([(a, m), (b, m)], 255, 16)
    pens[7].line([(m, a), (m, b)], 255, 16)
    pens[8].line([(a, a), (b, b)], 255, 20)
    pens[9].polygon([(m, b + 2), (b + 2, a + 2), (a - 2, a + 2)], 255)
    pens[10].line([(a, a + 12), (b, a + 12)], 255, 16)
    pens[10].line([(a, b - 12), (b, b - 12)], 255, 16)
    pens[11].line([(a + 8, a), (a + 8, b - 8), (b, b - 8)], 255, 18)
    sheet = Image.new("L", (SIDE * len(marks), SIDE))
    for index, mark in enumerate(marks):
        sheet.paste(mark, (index * SIDE, 0))
    return sheet


def icon() -> Image.Image:
    image = Image.new("RGBA", (64, 64))
    for place, color in (((0, 0), "#3fc8e4"), ((0, 33), "#b168e0"), ((33, 33), "#f2cf46")):
        image.paste(ImageChops.multiply(tile(), Image.new("RGBA", (SIDE, SIDE), color)).resize((31, 31)), place)
    return image


def sound(loudness: float, notes: list[Note]) -> bytes:
    samples = [0.0] * math.ceil(RATE * max(start + length for start, length, _, _ in notes) + 1)
    for start, length, first, last in notes:
        phase, count = 0.0, int(length * RATE)
        for index in range(count):
            done = index / count
            phase += math.tau * (first + (last - first) * done) / RATE
            # The short rise and the fall to nothing keep the ends from clicking.
            envelope = min(1, index / 60) * (1 - done) ** 2
            samples[int(start * RATE) + index] += envelope * (math.sin(phase) + 0.2 * math.sin(3 * phase))
    scale = loudness * 32767 / max(map(abs, samples))
    return struct.pack(f"<{len(samples)}h", *(round(sample * scale) for sample in samples))


def write_sounds(folder: Path, sounds: dict[str, tuple[float, list[Note]]]) -> None:
    folder.mkdir(exist_ok=True)
    for name, (loudness, notes) in sounds.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(sound(loudness, notes))


def write_art(folder: Path) -> None:
    """Write the pictures that a theme can name. One with smooth shades and no transparency is smaller as a JPEG."""
    painted, tiles = scenes(), tile_pictures()
    for name, image in (painted | tiles | cards(painted, tiles)).items():
        if image.mode == "RGB":
            image.save(folder / f"{name}.jpg", quality=86, optimize=True)
        else:
            image.save(folder / f"{name}.png", optimize=True)


def main() -> None:
    write_art(HERE / "art")
    for name, image in (("tile", tile()), ("patterns", patterns()), ("icon", icon())):
        image.save(HERE / f"{name}.png", optimize=True)
    portraits().save(HERE / "portraits.jpg", quality=84, optimize=True)
    write_sounds(HERE / "sounds", SOUNDS)
    write_sounds(EXAMPLE_MOD / "sounds", EXAMPLE_SOUNDS)
    lanterns.paint(EXAMPLE_MOD)
    for score in (HERE / "music").glob("*.toml"):
        synth.render(score, EXAMPLE_MOD if score.stem == "river" else score.parent)


if __name__ == "__main__":
    main()
