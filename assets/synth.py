"""Turns each score in `music/` into a loop of sound. `make.py` runs it.

A score plays its `sections` in the order of its `form`. A section has a chord for each bar, and a melody whose bars end
at `|` or at the end of a line. The steps of a bar share its time equally: `-` holds the last note, and `.` is a rest.
`parts` repeat one bar of chord notes (1, 3, 5 and 8; `135` is three at once). In `drums`, `x` is loud and `o` soft.
What is under `danger` becomes a second file, which the game mixes in as the stack rises.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile

RATE = 32_000
BEATS_IN_A_BAR = 4
LOUDNESS = 0.11
"""The root mean square of every tune."""
DANGER_LOUDNESS = 0.05
HIGHEST_PARTIAL_HERTZ = 9000
RELEASE_SECONDS = 0.06
ECHO_BEATS = 0.75
ECHO_LEVEL = 0.25
DRUM_SECONDS = 0.25
STROKES = {"x": 1.0, "o": 0.5, ".": 0.0}
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}

Table = dict[str, Any]


class Voice(NamedTuple):
    partials: list[float]
    attack_seconds: float
    decay: float
    """How fast it dies away, a second."""
    dulling: float = 0
    """How much faster each higher partial does."""


VOICES = {
    "bell": Voice([1, 0.35, 0.08, 0.18], 0.004, 2.5, 2),
    "flute": Voice([1, 0.22, 0.1], 0.05, 0.6),
    "pad": Voice([1, 0.4, 0.2, 0.1], 0.25, 0.3),
    "pluck": Voice([1 / n for n in range(1, 9)], 0.003, 6, 3),
    "round": Voice([1, 0.5, 0.15], 0.01, 1.2, 1),
    "growl": Voice([1 / n for n in range(1, 13)], 0.004, 3, 2),
    "saw": Voice([n**-1.3 for n in range(1, 11)], 0.008, 1, 0.4),
    "square": Voice([n % 2 / n for n in range(1, 14)], 0.003, 1.5),
    "pulse": Voice([np.sin(np.pi * n / 4) / n for n in range(1, 12)], 0.003, 5),
    "triangle": Voice([np.sin(np.pi * n / 2) / n**2 for n in range(1, 12)], 0.003, 0.3),
}


def semitone(name: str) -> int:
    return SEMITONES[name[0]] + ACCIDENTALS[name[1:]]


def chord_note(chord: str, degree: str, octave: int) -> int:
    third = 3 if chord.endswith("m") else 4
    above_root = {"1": 0, "3": third, "5": 7, "8": 12}[degree]
    return 12 * octave + semitone(chord.removesuffix("m")) + above_root


def notes_of(bar: str) -> Iterator[tuple[float, float, str]]:
    """Each note's start and length, in bars."""
    steps = bar.split()
    for index, step in enumerate(steps):
        if step in ("-", "."):
            continue
        end = index + 1
        while steps[end : end + 1] == ["-"]:
            end += 1
        yield index / len(steps), (end - index) / len(steps), step


@cache
def tone(voice_name: str, note: int, seconds: float) -> np.ndarray:
    voice = VOICES[voice_name]
    hertz = 440 * 2 ** ((note - 57) / 12)  # A4 is 57 semitones above C0
    time = np.arange(round((seconds + RELEASE_SECONDS / 2) * RATE)) / RATE
    wave = np.zeros_like(time)
    for number, strength in enumerate(voice.partials, 1):
        if number * hertz < HIGHEST_PARTIAL_HERTZ:
            fading = np.exp(-time * (voice.decay + voice.dulling * (number - 1)))
            wave += strength * fading * np.sin(2 * np.pi * number * hertz * time)
    rise = np.minimum(1, time / voice.attack_seconds)
    fall = np.minimum(1, time[::-1] / RELEASE_SECONDS)
    return wave * rise * fall


@cache
def drum(name: str) -> np.ndarray:
    time = np.arange(round(DRUM_SECONDS * RATE)) / RATE
    noise = np.random.default_rng(0).uniform(-1, 1, len(time))
    if name == "kick":
        falling_phase = 50 * time + 3 * (1 - np.exp(-35 * time))
        wave = 1.3 * np.sin(2 * np.pi * falling_phase) * np.exp(-16 * time)
    elif name == "snare":
        wave = (0.6 * noise + 0.4 * np.sin(2 * np.pi * 190 * time)) * np.exp(-24 * time)
    else:
        wave = 0.16 * np.diff(noise, prepend=0) * np.exp(-70 * time)
    return wave * np.minimum(1, time / 0.001) * (1 - time / DRUM_SECONDS)


class Loop:
    """What rings past the end is laid over the start, so that there is no seam."""

    def __init__(self, score: Table) -> None:
        self.sections = [score["sections"][name] for name in score["form"].split()]
        self.chords = [chord for section in self.sections for chord in section["chords"].split()]
        self.bar_seconds = BEATS_IN_A_BAR * 60 / score["tempo"]
        self.samples = np.zeros(round(len(self.chords) * self.bar_seconds * RATE))

    def add(self, bar: float, wave: np.ndarray) -> None:
        places = round(bar * self.bar_seconds * RATE) + np.arange(len(wave))
        self.samples[places % len(self.samples)] += wave

    def add_melody(self, voice: str, level: float) -> None:
        bars = [bar for section in self.sections for bar in re.split(r"[|\n]", section["melody"].strip())]
        for number, bar in enumerate(bars):
            for start, length, name in notes_of(bar):
                note = 12 * int(name[-1]) + semitone(name[:-1])
                wave = level * tone(voice, note, length * self.bar_seconds)
                self.add(number + start, wave)
                self.add(number + start + ECHO_BEATS / BEATS_IN_A_BAR, ECHO_LEVEL * wave)

    def add_part(self, voice: str, level: float, octave: int, steps: str) -> None:
        for number, chord in enumerate(self.chords):
            for start, length, degrees in notes_of(steps):
                for degree in degrees:
                    wave = tone(voice, chord_note(chord, degree, octave), length * self.bar_seconds)
                    self.add(number + start, level * wave)

    def add_backing(self, backing: Table) -> None:
        for part in backing["parts"].values():
            self.add_part(**part)
        for name, strokes in backing["drums"].items():
            for number in range(len(self.chords)):
                for index, stroke in enumerate(strokes):
                    self.add(number + index / len(strokes), STROKES[stroke] * drum(name))

    def save(self, path: Path, loudness: float) -> None:
        samples = self.samples * loudness / np.sqrt(np.mean(self.samples**2))
        with soundfile.SoundFile(path, "w", RATE, channels=1) as file:
            for start in range(0, len(samples), RATE):  # the encoder overflows its stack on a long block
                file.write(samples[start : start + RATE])


def render(path: Path, folder: Path) -> None:
    score = tomllib.loads(path.read_text(encoding="utf-8"))
    tune = Loop(score)
    tune.add_melody(**score["melody"])
    tune.add_backing(score)
    tune.save(folder / f"{path.stem}.ogg", LOUDNESS)
    if "danger" in score:
        danger = Loop(score)
        danger.add_backing(score["danger"])
        danger.save(folder / f"{path.stem}.danger.ogg", DANGER_LOUDNESS)
