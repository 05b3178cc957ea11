"""Opening a mod with a 4K background and five minutes of music, and playing on."""

import tempfile
import wave
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageChops

import blockgame
from blockgame.authoring.art_files import MUSIC, read_audio

from .processes import in_window
from .report import row

_SIZE = (3840, 2160)
_GRAIN = 2
_SECONDS = 300
_RUNS = 3


def write_mod(folder: Path) -> Path:
    """The example mod's scene as a 4K PNG, with grain so that it packs as badly as a photograph, and its tune."""
    theme = blockgame.load("lanterns").theme
    assert theme.scene and theme.music
    grain = Image.effect_noise(_SIZE, _GRAIN).convert("RGB")
    ImageChops.add(Image.open(theme.scene.path).resize(_SIZE), grain, offset=-128).save(folder / "scene.png")
    audio = read_audio(theme.music, MUSIC)
    once = b"".join(audio.chunks())
    length = 2 * audio.rate * _SECONDS
    with wave.open(str(folder / "music.wav"), "wb") as file:
        file.setparams((1, 2, audio.rate, 0, "NONE", ""))
        file.writeframes((once * (length // len(once) + 1))[:length])
    path = folder / "large.toml"
    path.write_text('extends = "lanterns"\ntheme = { scene = "scene.png", music = "music.wav" }', encoding="utf-8")
    return path


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = str(write_mod(Path(folder)))
        runs = [(in_window("opening", path), in_window("opening", "modern")) for _ in range(_RUNS)]
    for what, key, most_ms in (
        ("Opening a mod with a 4K scene and five minutes of music", "opening", 1000),
        ("The worst frame of the next ten seconds", "worst", 16),
        ("Their median", "median", 16),
    ):
        ours, plain = (1000 * sorted(run[key] for run in column)[_RUNS // 2] for column in zip(*runs, strict=True))
        yield row(what, f"{ours:.1f} ms", f"`modern`: {plain:.1f} ms", "", f"< {most_ms} ms", ours < most_ms)
