"""The tables of a ruleset that script a game: counters, triggers and stages."""

import dataclasses
import math
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, cast

from . import tables, variables
from .cell_tables import Paint
from .declare import Key, Named, declaration, formulas_in, key
from .formula import Formula, Number, Signed
from .theme import ART_KEYS, ArtFile, ThemeRules

TriggerEvent = Literal[
    "start", "frame", "deal", "spawn", "land", "round", "lock", "clear", "top_out", "button_1", "button_2"
]
MAX_COUNTERS = 64
MAX_TRIGGERS = 64
MAX_STAGES = 256
BUILT_IN_TARGETS = ("level", "score")
_NOT_AMOUNTS = ("if", "every", "remove")
_IN_COUNTER: dict[str, Any] = {"variables": variables.IN_GAME, "counters": True}
_IN_TRIGGER: dict[str, Any] = {"variables": variables.IN_LOCK_TRIGGERS, "counters": True}


@dataclass(frozen=True)
class Counter:
    """One entry of `[counters]`: a number that triggers set, or a named formula."""

    start: Fraction = key(Fraction(0), "The counter's starting value, which may be negative or a fraction.")
    value: Signed | None = key(
        None,
        "Instead of `start`: a formula or place formula that gives the value. Triggers cannot set such a counter.",
        **_IN_COUNTER,
    )
    per: Literal["column"] | None = key(
        None, "Keeps a separate number for each column. Read it in a place formula; `set` runs once for each `x`."
    )
    show: str = key("", "The counter's label in the panel and results. Without one, it is hidden.", cosmetic=True)
    names: tuple[str, ...] = key(
        (), "Words to show instead of 0, 1, 2… Higher values use the last word.", 0, 100, cosmetic=True
    )
    format: Literal["number", "clock", "meter"] = key(
        "number", "A `clock` shows seconds as 1:05.0. A `meter` is a bar that is full at `of`.", cosmetic=True
    )
    aside: bool = key(False, "Shows the counter after the usual stats, and not before them.", cosmetic=True)
    of: Signed | None = key(None, "A target, shown as in 7 / 20.", cosmetic=True, **_IN_COUNTER)

    def word_for(self, value: Number) -> str:
        """The one of `names` that stands for a value."""
        return self.names[max(0, min(math.floor(value), len(self.names) - 1))]


@dataclass(frozen=True)
class Trigger:
    """One entry of `[triggers]`: an event, a condition, and what then happens."""

    on: tuple[TriggerEvent, ...] = key((), "The events that run this trigger.")
    if_: Signed | None = key(None, "The trigger fires only if this formula is true.", **_IN_TRIGGER)
    every: Formula | None = key(
        None,
        "Fires only on every Nth event that passes `if`. A `random` here is drawn once for each firing.",
        **_IN_TRIGGER,
    )
    set: dict[str, Signed] = key(
        Named(),
        "New values for counters, `level` or `score`. The last two are rounded down and kept in their range.",
        **_IN_TRIGGER,
    )
    paint: Paint | None = key(None, "Changes cells. On `deal`, those of the piece.", acts=True, edits=True)
    remove: Signed | None = key(
        None, "A place formula for cells to clear, without scoring.", acts=True, edits=True, place=True, **_IN_TRIGGER
    )
    garbage: Formula | None = key(None, "Rows that rise at once.", acts=True, **_IN_TRIGGER)
    receive: Formula | None = key(
        None, "Garbage that is queued, as if an opponent had sent it.", acts=True, **_IN_TRIGGER
    )
    fuse: Formula | None = key(
        None, "Frames before the garbage from `receive` can enter. By default, `attack.delay`.", **_IN_TRIGGER
    )
    hole: Formula | None = key(
        None, "The column of the hole in its `garbage` or `receive`, from 0 at the left.", **_IN_TRIGGER
    )
    send: Formula | None = key(
        None,
        "Sends this much attack. Like any attack, it first cancels pending garbage, and counts in the stats.",
        acts=True,
        keeps_board=True,
        **_IN_TRIGGER,
    )
    stage: tuple[str, ...] = key((), "A stage to enter, or a list to pick from at random.", 0, MAX_STAGES, acts=True)
    stage_number: Formula | None = key(
        None, "Picks from the `stage` list by number, from 0, instead of at random.", **_IN_TRIGGER
    )
    say: str = key(
        "",
        "Shown over the board, and on the results if this trigger ends the game. `{NAME}` is that counter or variable.",
        cosmetic=True,
    )
    sound: ArtFile | None = key(
        None, 'A sound to play: a built-in one, such as "medal", or a file.', cosmetic=True, compare=False
    )
    end: Literal["win", "lose"] | None = key(None, "Ends the game.", acts=True, keeps_board=True)

    @classmethod
    def actions(cls) -> dict[str, Key]:
        """The keys that change the game itself, with their declarations."""
        declared = ((field.name, declaration(field)) for field in dataclasses.fields(cls))
        return {name: about for name, about in declared if about and about.acts}

    @cached_property
    def own_actions(self) -> dict[str, Key]:
        """The actions that this trigger has."""
        return {name: about for name, about in self.actions().items() if getattr(self, name)}

    @cached_property
    def formulas(self) -> dict[tuple[str | int, ...], Formula]:
        """Every formula in the trigger, by the path of its key."""
        return {found.path: found.formula for found in formulas_in(self)}

    @cached_property
    def amounts(self) -> dict[str, Formula]:
        """The formulas of keys such as `garbage` and `send`, by key, in the order in which they are evaluated."""
        given = self._given.items()
        return {name: value for name, value in given if isinstance(value, Formula) and name not in _NOT_AMOUNTS}

    @cached_property
    def needs_amounts(self) -> bool:
        """Whether an action reads `amounts`. A `fuse` or a `hole` alone has nothing to act on."""
        return bool(self.stage_number) or not self.amounts.keys().isdisjoint(self.own_actions)

    @cached_property
    def edits(self) -> bool:
        """Whether the trigger paints or removes cells."""
        return any(about.edits for about in self.own_actions.values())

    @cached_property
    def board_actions(self) -> frozenset[str]:
        """The trigger's actions that may add cells to the board, or remove some."""
        return frozenset(name for name, about in self.own_actions.items() if not about.keeps_board)

    @cached_property
    def changes_game(self) -> bool:
        """Whether the trigger has an action besides `set`, `say` and `sound`."""
        return bool(self.own_actions)

    @cached_property
    def test_cost(self) -> int:
        """The units of work that it takes to find out whether the trigger fires."""
        return 1 + sum(formula.cost for formula in (self.if_, self.every) if formula)

    @cached_property
    def firing_cost(self) -> int:
        """The units of work that the trigger's formulas take when it fires."""
        return sum(formula.cost for formula in (*self.set.values(), *self.amounts.values()))

    @property
    def _given(self) -> dict[str, object]:
        return {field.name.removesuffix("_"): getattr(self, field.name) for field in dataclasses.fields(self)}


def _changes_to(table: Any, *, only: Collection[str] = (), but: Collection[str] = ()) -> type:
    """Make the class for a stage's version of a table: it has the same keys, but each defaults to None."""
    fields = [
        (field.name, cast(Any, field.type) | None, dataclasses.field(default=None, metadata=field.metadata))
        for field in dataclasses.fields(table)
        if field.name not in but and (field.name in only or not only)
    ]
    changes = dataclasses.make_dataclass(table.__name__.replace("Rules", "Changes"), fields, frozen=True)
    changes.__module__ = __name__  # where pickle looks for it
    return changes


BoardChanges: Any = _changes_to(tables.BoardRules, only=("start", "collapse", "clears", "fade_after", "fade_frames"))
ColorMatchChanges: Any = _changes_to(tables.ColorMatchRules, only=("targets",))
GravityChanges: Any = _changes_to(tables.GravityRules)
TimingChanges: Any = _changes_to(tables.TimingRules, but=("fps",))
LockChanges: Any = _changes_to(tables.LockRules)
DropChanges: Any = _changes_to(tables.DropRules)
RandomizerChanges: Any = _changes_to(tables.RandomizerRules)
HandlingChanges: Any = _changes_to(tables.HandlingRules)
QueueChanges: Any = _changes_to(tables.QueueRules)
ScoringChanges: Any = _changes_to(tables.ScoringRules)
GarbageChanges: Any = _changes_to(tables.GarbageRules)
AttackChanges: Any = _changes_to(tables.AttackRules)
ThemeChanges: Any = _changes_to(ThemeRules, but=("tile", *ART_KEYS))


@dataclass(frozen=True)
class Stage:
    """One entry of `[stages]`: changes to the rules, in force from when a trigger enters it."""

    board: BoardChanges | None = key(
        None, "`start`, which is laid in place of the stack, `collapse`, `clears`, `fade_after` and `fade_frames`."
    )
    match: ColorMatchChanges | None = key(None, "`targets`, which are scattered as the stage begins.")
    gravity: GravityChanges | None = key(None, "As `[gravity]`.")
    timing: TimingChanges | None = key(None, "As `[timing]`, without `fps`.")
    lock: LockChanges | None = key(None, "As `[lock]`.")
    drop: DropChanges | None = key(None, "As `[drop]`.")
    randomizer: RandomizerChanges | None = key(None, "As `[randomizer]`. The deal starts afresh.")
    handling: HandlingChanges | None = key(None, "As `[handling]`.")
    queue: QueueChanges | None = key(None, "As `[queue]`.")
    scoring: ScoringChanges | None = key(None, "As `[scoring]`.")
    garbage: GarbageChanges | None = key(None, "As `[garbage]`. Its `start` rows rise as the stage begins.")
    attack: AttackChanges | None = key(None, "As `[attack]`.")
    theme: ThemeChanges | None = key(None, "As `[theme]`, without the keys that name files.", cosmetic=True)
