"""The declarations of the keys that only the loader sees. The engine gets what is built from them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

from ..config.problems import KeyPath, dotted, quoted
from ..config.schema import KeyPattern, ValueTypes, keys_of, walk_keys
from ..engine.rules.curve import Curve
from ..engine.rules.declare import Color, Named, Offset, key
from ..engine.rules.formula import Signed
from ..engine.rules.piece import Method
from ..engine.rules.rules import Tables
from ..engine.rules.tables import MAX_LEVEL, RotationRules
from ..engine.rules.theme import ArtFile
from ..engine.rules.trigger_tables import Stage
from ..language import tr
from .forms import MAX_STATES
from .kick_lists import MAX_KICKS
from .picture import Picture
from .value_types import RULESET_TYPES, BoardCell, CellsForm, KickItem, Link, Pivot, PlainValue, ShapeForm, StateForms

FORMAT = 1
MAX_PIECES = 500
MAX_OPTIONS = 6
MAX_OPTION_VALUES = 20
EMBEDDED_IMAGE = "data:image/png;base64,"
"""How `theme.tile` begins when it holds the image itself."""

Kind = Literal["game", "pieces", "mode", "skin", "campaign"]
Shelf = Literal["play", "classics", "colours", "puzzles", "practice", "versus", "none"]
WarningName = Literal[
    "drift",
    "cell-counts",
    "disconnected",
    "identical",
    "similar-colors",
    "dim-color",
    "unused-kicks",
    "unreachable-kicks",
    "repeated-kicks",
    "shadowed",
    "nothing-removed",
    "tile",
    "art",
    "idle-win",
    "hidden-variable",
    "unused-stage",
    "unsuited",
    "no-effect",
    "unchecked",
    "unknown-piece",
    "never-true",
    "unknown-name",
    "misleading",
]

FORMS = ("shape", "cells", "states")

_TRANSITION = "^([0-9]{1,2}|[RLrl]) *-?> *([0-9]{1,2}|[RLrl])$"
_LETTERED_STATES = {"r": 1, "l": 3}


def transition_name(written: str) -> str | None:
    """A kick table's key such as "0>R", as "0>1". None if it is not one."""
    match = re.match(_TRANSITION, written.strip())
    if not match:
        return None
    source, target = (_LETTERED_STATES.get(state.lower()) or int(state) for state in match.groups())
    return f"{source}>{target}" if max(source, target) < MAX_STATES else None


@dataclass(frozen=True)
class PieceSpec:
    shape: ShapeForm | None = key(None, "A picture of the piece, which rotates about its centre.")
    cells: CellsForm | None = key(None, "Cells, turned by matrix about [0, 0]; all whole or all halves.")
    states: StateForms | None = key(
        None,
        "1 to 16 states in clockwise order, turned by table. Each is a picture, "
        "`{ shape = …, offset = [x, y] }` or `{ cells = … }`.",
    )
    pivot: Pivot | None = key(None, "The centre of rotation, from the picture's bottom-left cell.")
    method: Method | None = key(
        None, "How this piece rotates. By default `table` if it has `states`, otherwise `matrix`."
    )
    kicks: str | None = key(None, "This piece's kick table, instead of `rotation.kicks`.")
    color: Color | None = key(None, "The piece's colour. By default, a distinct one is chosen.")
    weight: Curve = key(
        Curve.flat(1), "How often the piece comes, from 0 to 100: its copies in a bag, or otherwise its odds."
    )
    spawn_offset: Offset = key((0, 0), "Moves this piece's spawn position.")
    kinds: tuple[str, ...] | None = key(
        None, "The kind of each cell of its first state, in reading order. Left out, its picture's marks say.", 1, 256
    )
    replaces: str | None = key(None, "An inherited piece to remove. This piece takes its place in the order.")


@dataclass(frozen=True)
class KickSpec:
    key_pattern: ClassVar[KeyPattern] = KeyPattern(_TRANSITION, "0>1", transition_name, like="any")

    cw: tuple[KickItem, ...] | None = key(None, "Offsets for a clockwise turn.", 0, MAX_KICKS)
    ccw: tuple[KickItem, ...] | None = key(None, "Offsets for a counter-clockwise turn.", 0, MAX_KICKS)
    half: tuple[KickItem, ...] | None = key(None, "Offsets for a half turn.", 0, MAX_KICKS)
    any: tuple[KickItem, ...] | None = key(None, "Offsets for any turn not listed.", 0, MAX_KICKS)
    mirror: str | None = key(
        None, "A table to use, mirrored left to right, for turns not listed here. It is tried before `base`."
    )
    base: str | None = key(None, "A table to use for turns not listed here.")
    center_column: bool | None = key(
        None,
        "The arcade games' centre-column rule: no kick is tried if the first cell that blocks the turn, in "
        "reading order, is in the pivot's column. Left out, it is as in the `base` or `mirror` table.",
    )


@dataclass(frozen=True)
class RotationSpec(RotationRules):
    method: Method | None = key(
        None, "How the pieces of this file, and those that it inherits, rotate: by matrix, or by a table of states."
    )
    kicks: str = key(
        "auto",
        "A kick table's name, `none` or `auto`. It overrides inherited pieces' kicks, and is the default for new "
        "pieces.",
    )


@dataclass(frozen=True)
class Scenario:
    value_types: ClassVar[ValueTypes] = RULESET_TYPES

    board: Picture | None = key(None, "The stack, as wide as the board. `@` marks the active piece's cells.")
    piece: str | None = key(None, "The active piece. Left out, the first one dealt.")
    state: int | None = key(None, "The piece's rotation state.", -1000, 1000)
    cells: tuple[BoardCell, ...] | None = key(None, "The piece's position. By default it spawns as usual.", 1, 256)
    queue: tuple[str, ...] = key((), "Pieces dealt before the randomizer's.", 0, 10_000)
    hold: str | None = key(None, "The held piece.")
    seed: int = key(0, "The seed.", -(2**64), 2**64)
    level: int | None = key(None, "The starting level.", 0, MAX_LEVEL)
    colors: str | None = key(None, "The active piece's colours, as letters, for its characters in alphabetical order.")
    kinds: tuple[str, ...] = key(
        (), "The kind of each of the active piece's cells, in the reading order of its first state.", 0, 256
    )
    links: tuple[Link, ...] = key((), "Cells of the board that are joined, each pair as `[x1, y1, x2, y2]`.", 0, 50_000)
    counters: dict[str, Fraction] | None = key(None, "Values for counters to start from.")
    do: tuple[str, ...] = key((), 'Steps, such as "cw", "left 3", "wait 48" or "press left".', 0, 100_000)


@dataclass(frozen=True)
class Expectation:
    board: Picture | None = key(None, "The locked cells.")
    piece: str | None = key(None, "The active piece; `none` between pieces.")
    state: int | None = key(None, "The piece's rotation state.", 0, 15)
    cells: tuple[BoardCell, ...] | None = key(None, "The active piece's cells, in any order.", 0, 256)
    hold: str | None = key(None, "The held piece, or `none`.")
    next: tuple[str, ...] | None = key(None, "The previews.")
    dealt: tuple[str, ...] | None = key(None, "Every piece that came from the queue.")
    placed: int | None = key(None, "Pieces locked.")
    lines: int | None = key(None, "Lines cleared.")
    score: int | None = key(None, "The score.")
    level: int | None = key(None, "The level.")
    frame: int | None = key(None, "Frames run.")
    spin: Literal["none", "mini", "full"] | None = key(None, "The spin of the last lock.")
    over: bool | None = key(None, "Whether the game has ended.")
    won: bool | None = key(None, "Whether it was won.")
    counters: dict[str, Fraction] | None = key(None, "The values of some counters.")
    chain: int | None = key(None, "How many rounds of clearing the last lock set off.")
    colors: str | None = key(None, "The active piece's colours.")
    attack: int | None = key(None, "All the attack that was made.")
    sent: int | None = key(None, "The attack left after cancelling.")
    pending: int | None = key(None, "Garbage that is waiting to enter.")
    said: tuple[str, ...] | None = key(None, "Every line that triggers said, in order.")
    stage: str | None = key(None, "The stage in force, or `none`.")
    risen: int | None = key(None, "Garbage rows that came onto the board.")


@dataclass(frozen=True)
class TestSpec(Scenario):
    name: str = key("", "Shown if the test fails.")
    expect: Expectation = key(Expectation(), "What must be true afterwards.")
    intro: bool = key(
        False, "The test is shown when the game is first opened from a menu, and again from the pause menu."
    )


@dataclass(frozen=True)
class Needs:
    pieces: tuple[str, ...] = key((), "Pieces that must be in the set.")
    if_: Signed | None = key(
        None,
        "A condition on the game. It can use the board's `width` and `height`; the number of `pieces`, and of "
        "`triggers` that affect play; the cells in the `smallest` and `largest` piece; and `hold`, `spins`, `colors` "
        "and `cruel`, each 1 if the game has that.",
        variables=("width", "height", "pieces", "smallest", "largest", "triggers", "hold", "spins", "colors", "cruel"),
    )


@dataclass(frozen=True)
class OptionSpec:
    show: str | None = key(None, "The option's label. By default, its name.")
    key_: str | None = key(None, 'The key that the option sets, like "goal.lines".')
    values: tuple[PlainValue, ...] = key((), "The values to choose from.", 1, MAX_OPTION_VALUES)
    layers: dict[str, str] = key(Named(), "Instead of a key: rulesets to choose among, each under its label.")


@dataclass(frozen=True)
class Cover:
    board: Picture | None = key(None, "The stack in the picture. Left out, the bot plays a few pieces.")
    badge: str = key("", "A number or a short word, written large across it.")
    color: Color | None = key(None, "The colour round the well.")
    picture: ArtFile | None = key(None, "A picture file, shown in place of the board.")


@dataclass(frozen=True)
class Header:
    """The top-level keys that are about the file itself. They are not inherited."""

    format: int = key(FORMAT, "The format version.", 1, FORMAT)
    name: str | None = key(None, "Shown in the menu. By default, the file's name.")
    description: str = key("", "Shown in the menu.")
    summary: str = key("", "A few words for the menu card. By default, the start of the description.")
    author: str = key("", "Shown in the menu.")
    version: str = key("", 'Such as "1.2". Installing a higher one replaces a lower one.')
    license: str = key("", 'The terms on which others may use it, such as "CC-BY-4.0". Shown in the menu.')
    url: str = key("", "Its home page. Shown in the menu.")
    keywords: tuple[str, ...] = key((), "Extra words for the menu's search.", 0, 50)
    kind: Kind = key(
        "game",
        "What this file is. A piece set replaces the pieces of the layers underneath, and a skin replaces their look.",
    )
    difficulty: int = key(0, "Sorts the rulesets in one folder, such as a set of puzzles, lowest first.", 0, 1000)
    shelf: Shelf | None = key(
        None, 'The menu shelf that shows the card. By default "puzzles" in a pack, otherwise "play".'
    )
    heading: str = key("", "The heading above the card, on its shelf.")
    unlock: int = key(0, "For a skin: Settings offers it once the player has a medal in this many games.", 0, 1000)
    order: int = key(100, "Sorts the cards on a shelf, lowest first.", 0, 1000)
    extends: tuple[str, ...] = key((), "The rulesets that this file builds on, by name or by a path ending in .toml.")
    without: tuple[str, ...] = key((), 'Inherited keys to remove, like "pieces.S".')
    allow: tuple[WarningName, ...] = key((), "Warnings to silence.")
    needs: Needs = key(Needs(), "What a mode needs of the game under it. The menu offers it only where that is met.")
    options: dict[str, OptionSpec] = key(Named(), "A choice that the player makes before the game starts.")
    cover: Cover = key(Cover(), "The picture on the menu card.")
    tests: tuple[TestSpec, ...] = key((), "Scenarios that `blockgame check` runs.", 0, 1000)


@dataclass(frozen=True)
class Listing(Header):
    """The keys that a menu needs in order to list a file."""

    translations: dict[str, dict[str, str]] = key(Named(), "Its name and description may be among them.")


@dataclass(frozen=True)
class RulesetFile(Tables, Header):
    value_types: ClassVar[ValueTypes] = RULESET_TYPES

    rotation: RotationSpec = key(RotationSpec(), "How pieces turn.")
    pieces: dict[str, PieceSpec] | None = key(None, "A piece, under any name. Give `shape`, `cells` or `states`.")
    kicks: dict[str, KickSpec] | None = key(
        None,
        'A kick table. A key such as `"0>1"` lists the offsets from state 0 to state 1 (`R`, `2` and `L` may '
        "stand for 1, 2 and 3), and goes before the keys below. The first offset that fits wins; an empty list "
        "forbids the turn. A kick is `[x, y]`; or `{ if = formula, at = [[x, y], …] }`, tried only if the formula is "
        'not 0; or `{ use = "NAME" }`, which stands for that table\'s `any` list.',
    )

    @classmethod
    def misplaced(cls, path: KeyPath, meant: str | None) -> str | None:
        """An error message for an unknown key for which the usual advice, a similar name, would mislead."""
        if path[0] == "triggers" and len(path) == 3 and path[2] in ("when", "condition"):
            return tr("unknown key; write `if` for the trigger's condition, and `on` for its event")
        if len(path) == 2 and path[1] in keys_of(Tables) and path[0] in keys_of(Tables) and not meant:
            return tr("unknown key; {name} is a table of its own, so write [{name}] and its keys", name=path[1])
        if path[0] != "stages":
            return None
        stage = path[:2]
        written = dotted(path[2:])
        wanted = written if written in dict(walk_keys(cls)) else meant
        if wanted is None or wanted.partition(".")[0] in keys_of(Header):
            return None
        wanted = wanted.removeprefix("stages.NAME.")
        changeable = dict(walk_keys(Stage))
        if wanted in changeable:
            return tr("unknown key; did you mean {key}?", key=quoted(f"{dotted(stage)}.{wanted}"))
        table = wanted.partition(".")[0]
        choices = [name for name in changeable if name.startswith(f"{table}.")] or list(keys_of(Stage))
        return tr("a stage cannot change {key}; it can change {choices}", key=wanted, choices=", ".join(choices))
