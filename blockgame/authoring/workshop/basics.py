"""The first things that a newcomer changes, each as a short list of choices: the pieces, the speed and the goal."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ...language import later, tr
from .. import library
from .document import Document, Refused

_OTHER_SHAPES = ("pentomino", "mixed", "tiny")
"""The bundled piece sets that have other shapes than the standard ones. The rest differ only in how they rotate."""

Choice = TypeVar("Choice")


class SpeedChoice(NamedTuple):
    label: str
    gravity: dict[str, int]


class Goal(NamedTuple):
    label: str
    key: str
    unit: str
    amounts: tuple[int, ...]
    usual: int


SPEEDS = (
    SpeedChoice(later("As usual"), {}),
    SpeedChoice(later("Nothing falls"), {"rows_per_frame": 0}),
    SpeedChoice(later("Slow"), {"frames_per_row": 60}),
    SpeedChoice(later("Brisk"), {"frames_per_row": 20}),
    SpeedChoice(later("Fast"), {"frames_per_row": 5}),
    SpeedChoice(later("Instant"), {"rows_per_frame": 20}),
)
GOALS = (
    Goal(later("Clear lines"), "lines", later("Lines"), (5, 10, 20, 40, 100, 150, 300), 20),
    Goal(later("Last a while"), "seconds", later("Seconds"), (30, 60, 120, 180, 300, 600), 120),
    Goal(later("Reach a score"), "score", later("Score"), (1000, 5000, 10_000, 50_000, 100_000), 10_000),
)


def set_name(document: Document, name: str) -> None:
    if not name.strip():
        raise Refused(tr("It needs a name."))
    with document.editing() as toml:
        toml.set(("name",), name.strip())


def piece_sets(document: Document) -> dict[str, str]:
    """Return the piece sets that the Basics page offers, as titles by name."""
    entries = [entry for entry in library.entries() if entry.kind == "pieces" and entry.path != document.path]
    return {entry.name: entry.shown_title for entry in entries if entry.is_own or entry.name in _OTHER_SHAPES}


def piece_set(document: Document, sets: Sequence[str]) -> str | None:
    """Return the piece set among `sets` that the file extends, if any."""
    return next((name for name in reversed(document.own.get("extends", ())) if name in sets), None)


def step_piece_set(document: Document, sets: Sequence[str], step: int) -> None:
    chosen = _next([None, *sets], piece_set(document, sets), step)
    extends = [name for name in document.own.get("extends", ()) if name not in sets]
    if chosen:
        extends.append(chosen)
    with document.editing() as toml:
        if extends:
            toml.set(("extends",), extends)
        elif toml.has("extends"):
            toml.remove("extends")


def speed(document: Document) -> SpeedChoice | None:
    """Return the preset speed that the file sets, or None if its gravity matches no preset."""
    written = document.loaded.stack.named[0].source.data.get("gravity", {})
    return next((choice for choice in SPEEDS if choice.gravity == written), None)


def step_speed(document: Document, step: int) -> None:
    chosen = _next(SPEEDS, speed(document) or SPEEDS[0], step)
    with document.editing() as toml:
        if toml.has("gravity"):
            toml.remove("gravity")
        for unit, value in chosen.gravity.items():
            toml.set(("gravity", unit), value)


def goal(document: Document) -> Goal | None:
    """The kind of goal that the file itself sets."""
    return next((choice for choice in GOALS if choice.key in document.own.get("goal", ())), None)


def step_goal(document: Document, step: int) -> None:
    before = goal(document)
    chosen = _next([None, *GOALS], before, step)
    with document.editing() as toml:
        if chosen:
            toml.set(("goal", chosen.key), chosen.usual)
        if before:
            toml.remove("goal", before.key)


def step_amount(document: Document, kind: Goal, step: int) -> None:
    now = document.own["goal"][kind.key]
    beyond = [amount for amount in kind.amounts[::step] if (amount - now) * step > 0]
    if beyond:
        with document.editing() as toml:
            toml.set(("goal", kind.key), beyond[0])


def _next(choices: Sequence[Choice], now: Choice, step: int) -> Choice:
    return choices[(choices.index(now) + step) % len(choices)]
