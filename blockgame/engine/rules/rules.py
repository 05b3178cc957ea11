"""`Rules`: a loaded ruleset as one immutable value, with what follows from it, such as each level's speed."""

import math
import sys
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import cycle, islice
from typing import Any, cast

from . import tables, variables
from .cell_tables import BoxRule, Buttons, CellKind, Kinds, Tint
from .curve import Counters, Curve
from .declare import KeyedCurve, Named, curves_in, formulas_in, key
from .formula import Formula, Number, simplest
from .piece import Piece
from .shape import Cell
from .theme import BACKDROP_KEYS, ThemeRules
from .trigger_tables import Counter, Stage, Trigger, TriggerEvent
from .work import CELLS_READ_FOR_ONE_WORK

INSTANT = 1000
"""A number of rows or columns that is more than any board has, for a move that takes no time."""
_INSTANT_TO_THE_EYE = 20


@dataclass(frozen=True, slots=True)
class Speed:
    """Gravity and the delays at one level. A piece falls `rows` rows every `frames` frames."""

    rows: int
    frames: int
    lock_frames: int
    clear_frames: int
    round_frames: int
    settle_frames: int
    das_frames: int | None
    arr_frames: int | None
    at_spawn: int
    """A new piece's progress towards its next row. This and `after_kick` are in units of 1 / `frames` of a row."""
    after_kick: int | None
    counts_every_move: bool


@dataclass(frozen=True, slots=True)  # slots, because play reads these many times a frame
class Tables:
    """The parts of a ruleset that the loader only has to read and merge."""

    board: tables.BoardRules = key(tables.BoardRules(), "The well.")
    match: tables.ColorMatchRules | None = key(None, "With this table, cells clear by colour and not by full rows.")
    spawn: tables.SpawnRules = key(tables.SpawnRules(), "Where pieces enter.")
    rotation: tables.RotationRules = key(tables.RotationRules(), "How pieces turn.")
    gravity: tables.GravityRules = key(
        tables.GravityRules(), "How fast pieces fall. Give one of these; with none, a row a second."
    )
    timing: tables.TimingRules = key(tables.TimingRules(), "The frame rate, and the pauses between pieces.")
    lock: tables.LockRules = key(tables.LockRules(), "When a piece becomes part of the stack.")
    drop: tables.DropRules = key(tables.DropRules(), "Hard drop, soft drop and the ghost.")
    handling: tables.HandlingRules = key(
        tables.HandlingRules(), "Handling that the game forces. What is left out is the player's own."
    )
    levels: tables.LevelRules = key(tables.LevelRules(), "How the level rises.")
    queue: tables.QueueRules = key(tables.QueueRules(), "Previews and hold.")
    randomizer: tables.RandomizerRules = key(tables.RandomizerRules(), "The order of the pieces.")
    spins: tables.SpinRules = key(tables.SpinRules(), "What counts as a spin. The last move must be a turn.")
    scoring: tables.ScoringRules = key(tables.ScoringRules(), "Points. A lock's total is rounded down.")
    grades: tuple[tables.Grade, ...] = key((), "Grades, lowest first. The highest one earned is shown.", 0, 100)
    goal: tables.GoalRules = key(tables.GoalRules(), "The game is won at any one of these.")
    top_out: tables.TopOutRules = key(tables.TopOutRules(), "The game is lost at any one of these.")
    garbage: tables.GarbageRules = key(tables.GarbageRules(), "Rows to dig through.")
    attack: tables.AttackRules = key(tables.AttackRules(), "Garbage that clears send, and how it arrives.")
    versus: tables.VersusRules = key(
        tables.VersusRules(), "Targeting and teams in a match. A game alone ignores it.", cosmetic=True
    )
    theme: ThemeRules = key(ThemeRules(), "How the game looks.", cosmetic=True)
    cells: dict[str, CellKind] = key(Named(), "A kind of cell, under a name that place formulas can use.")
    boxes: dict[str, BoxRule] = key(Named(), "Full rectangles to find, under a name that formulas can use.")
    tints: dict[str, Tint] = key(Named(), "Colours parts of the board, without affecting play.", cosmetic=True)
    buttons: Buttons = key(Buttons(), "The two buttons that triggers can answer.", cosmetic=True)
    counters: dict[str, Counter] = key(Named(), "A number that triggers set and formulas read, under any name.")
    triggers: dict[str, Trigger] = key(Named(), "Something that happens at an event, under any name.")
    stages: dict[str, Stage] = key(
        Named(), "Rules that apply from when a trigger enters this stage until another stage begins."
    )
    translations: dict[str, dict[str, str]] = key(
        Named(),
        'Texts in the language NAME, such as `zh`. Each key is a text as it is written elsewhere: `"Coins" = "金币"`.',
        cosmetic=True,
    )


@dataclass(frozen=True)
class Rules(Tables):
    """A loaded stack of rulesets. Get one from `blockgame.load`."""

    pieces: tuple[Piece, ...] = ()
    name: str = field(default="", compare=False)
    description: str = field(default="", compare=False)
    author: str = field(default="", compare=False)

    @cached_property
    def pieces_by_name(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """Each piece's name, as many times as its weight at the start of a game."""
        return self.deck_at(self.levels.start)

    def deck_at(self, level: int, counters: Counters | None = None) -> tuple[str, ...]:
        deck: list[str] = []
        for name, weight in self.weights:
            copies = weight if isinstance(weight, int) else self.count_at(weight, level, counters)
            deck += [name] * min(copies, tables.MAX_WEIGHT)
        return tuple(deck)

    @cached_property
    def weights(self) -> list[tuple[str, int | Curve]]:
        return [(piece.name, piece.weight) for piece in self.pieces]

    @cached_property
    def has_changing_deal(self) -> bool:
        """Whether the deal depends on how the game goes. A piece is then drawn only as it comes into view."""
        return self.randomizer.kind == "cruel" or any(isinstance(piece.weight, Curve) for piece in self.pieces)

    @cached_property
    def curves(self) -> list[KeyedCurve]:
        """All the curves, with those of the stages and the pieces' weights."""
        found = [*curves_in(self)]
        for name, stage in self.stages.items():
            found += curves_in(stage, ("stages", name))
        weights = ((name, weight) for name, weight in self.weights if isinstance(weight, Curve))
        return found + [KeyedCurve(("pieces", name, "weight"), ("level",), weight) for name, weight in weights]

    @cached_property
    def curve_counters(self) -> frozenset[str]:
        """The names that curves read, apart from the built-in ones."""
        formulas = ((found, formula) for found in self.curves for _, formula in found.curve.entries)
        return frozenset(
            name for found, formula in formulas for name in formula.variables if name not in found.built_in
        )

    @cached_property
    def starting_counters(self) -> dict[str, Number]:
        """The counters that triggers can set to one number, with their first values."""
        counters = self.counters_by_variable.items()
        return {name: simplest(one.start) for name, one in counters if not one.value and not one.per}

    @cached_property
    def collapse(self) -> str:
        """What falls after a clear. In a colour game without full rows, "rows" makes no sense, and becomes "cells"."""
        if self.match and not self.match.rows and self.board.collapse == "rows":
            return "cells"
        return self.board.collapse

    @cached_property
    def color_letters(self) -> str:
        return "".join(self.match.colors) if self.match else ""

    def dealt_colors(self, level: int, counters: Counters | None = None) -> str:
        """The letters of the colours that pieces can have at this level."""
        if self.match is None:
            return ""
        letters = self.color_letters
        return letters[: max(1, self.count_at(self.match.dealt, level, counters))] if self.match.dealt else letters

    def sample(self, piece: Piece) -> Piece:
        """The piece with example colours, for a picture of the piece set."""
        if self.match is None:
            return piece
        letters = islice(cycle(self.match.colors), self.pieces.index(piece), None)
        return piece.painted("".join(islice(letters, piece.parts)))

    def count_at(self, curve: Curve, level: int, counters: Counters | None = None) -> int:
        return math.floor(self.curve_at(curve, level, counters))

    @cached_property
    def garbage_rows(self) -> int:
        return self._rows(self.garbage.rows)

    @cached_property
    def starting_garbage_rows(self) -> int:
        return self._rows(self.garbage.start)

    def _rows(self, formula: Formula) -> int:
        return min(self.board.height, math.floor(formula.value({"height": self.board.height})))

    @cached_property
    def last_frame(self) -> int:
        """The frame at which the time limit or the time goal ends the game."""
        limits = (self.goal.seconds, self.top_out.seconds)
        return min((self.frames_in(seconds) for seconds in limits if seconds), default=sys.maxsize)

    @cached_property
    def has_attacks(self) -> bool:
        """Whether the rules can send garbage. Those of a race cannot."""
        in_a_stage = any(stage.attack and stage.attack.total for stage in self.stages.values())
        return self.attack.total.constant != 0 or in_a_stage or any(trigger.send for trigger in self.triggers.values())

    @cached_property
    def watches_progress(self) -> bool:
        return self.goal != tables.GoalRules() or bool(self.grades)

    @cached_property
    def watches_finesse(self) -> bool:
        formulas = (formula for trigger in self.triggers.values() for formula in trigger.formulas.values())
        attack = (self.attack.total, *self.attack.clear.entries, *self.attack.spin.entries, *self.attack.mini.entries)
        return any("faults" in formula.variables for formula in (*formulas, *attack))

    @cached_property
    def counters_by_variable(self) -> dict[str, Counter]:
        """The counters by their names in lower case, as formulas refer to them."""
        return {name.lower(): counter for name, counter in self.counters.items()}

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(self.cells, self.boxes)

    @cached_property
    def boxes_by_variable(self) -> dict[str, BoxRule]:
        return {name.lower(): box for name, box in self.boxes.items()}

    def has_name(self, name: str) -> bool:
        """Whether a counter, a kind or a box has this name, and so hides any built-in one."""
        return name in self.counters_by_variable or name in self.kinds.by_variable or name in self.boxes_by_variable

    @cached_property
    def place_names(self) -> frozenset[str]:
        """The names whose value differs from position to position, including counters that use such a name."""
        counters = self.counters_by_variable
        built_in = {*variables.OF_PLACE, *variables.IN_PASSING, *variables.LOOKING_AROUND} - counters.keys()
        names = {*built_in, *self.kinds.by_variable, *self.boxes_by_variable}
        names.update(name for name, counter in counters.items() if counter.per)
        uses = {name: counter.value.own_variables for name, counter in counters.items() if counter.value}
        while more := [name for name, used in uses.items() if name not in names and not used.isdisjoint(names)]:
            names.update(more)
        return frozenset(names)

    @cached_property
    def sees_board(self) -> bool:
        """Whether any rule reads or edits single cells: by a kind of cell, a box or a place formula."""
        if self.cells or self.boxes or any(counter.per for counter in self.counters.values()):
            return True
        if any(trigger.edits or "land" in trigger.on or "round" in trigger.on for trigger in self.triggers.values()):
            return True
        reading = {*variables.READING_THE_BOARD, variables.GONE}
        return any(found.key.place or found.formula.variables & reading for found in formulas_in(self))

    @cached_property
    def triggers_on(self) -> dict[TriggerEvent, list[tuple[str, Trigger]]]:
        """The triggers for each event, with their names, in the order in which they run."""
        found: dict[TriggerEvent, list[tuple[str, Trigger]]] = {}
        for name, trigger in self.triggers.items():
            for moment in dict.fromkeys(trigger.on):
                found.setdefault(moment, []).append((name, trigger))
        return found

    @cached_property
    def paints_pieces(self) -> bool:
        return "deal" in self.triggers_on or any(piece.kinds for piece in self.pieces)

    @cached_property
    def prepares_pieces(self) -> bool:
        """Whether pieces are drawn, coloured or painted at a fixed point in play, and not when they are looked at."""
        return self.match is not None or self.paints_pieces or self.has_changing_deal

    @cached_property
    def _staged(self) -> dict[str, "Rules"]:
        return {}

    def in_stage(self, name: str) -> "Rules":
        """These rules with the changes that a stage makes."""
        if name not in self._staged:
            changed = {}
            for table, changes in vars(self.stages[name]).items():
                given = {key: value for key, value in vars(changes).items() if value is not None} if changes else {}
                # One gravity key replaces another, and `holes` replaces a `pattern`.
                underneath = tables.GravityRules() if table == "gravity" else getattr(self, table)
                if table == "garbage" and "holes" in given:
                    underneath = replace(underneath, pattern=None)
                if table == "theme" and not given.keys().isdisjoint(BACKDROP_KEYS):
                    underneath = replace(underneath, scene=None)
                if given and underneath:
                    changed[table] = replace(underneath, **given)
            self._staged[name] = replace(self, **cast(Any, changed))
        return self._staged[name]

    @cached_property
    def instant_rows(self) -> int:
        """From this many rows a frame on, a fall counts as taking no time."""
        return min(self.board.height, _INSTANT_TO_THE_EYE)

    @cached_property
    def spawn_positions(self) -> dict[str, Cell]:
        """The position at which each piece's pivot spawns, by the piece's name."""
        return {piece.name: self._spawn_position(piece) for piece in self.pieces}

    def _spawn_position(self, piece: Piece) -> Cell:
        shape = piece.states[0]
        spare = self.board.width - shape.width
        if self.spawn.round == "right":
            spare += 1
        x = spare // 2 - shape.left
        y = self.board.height - (shape.top + 1 if self.spawn.at == "top" else shape.bottom)
        for dx, dy in (self.spawn.offset, piece.spawn_offset):
            x += dx
            y += dy
        return x, y

    @cached_property
    def _speeds(self) -> dict[tuple[int, int], Speed]:
        return {}

    def speed(self, level: int, scale: int = 1, counters: Counters | None = None) -> Speed:
        """`scale` multiplies both `rows` and `frames`, so that part of a frame's fall is a whole number too."""
        if self.curve_counters:
            return self._speed(level, scale, counters)
        if (level, scale) not in self._speeds:
            self._speeds[level, scale] = self._speed(level, scale, None)
        return self._speeds[level, scale]

    def _speed(self, level: int, scale: int, counters: Counters | None) -> Speed:
        frames = partial(self._frames, level=level, counters=counters)
        gravity = self.rows_per_frame(level, counters)
        row = gravity.denominator * scale
        after_kick = self.rotation.kick_progress
        return Speed(
            rows=gravity.numerator * scale,
            frames=row,
            lock_frames=frames(self.lock.delay) or self.lock.grace,
            clear_frames=frames(self.timing.clear_delay),
            round_frames=frames(self.timing.round_delay),
            settle_frames=frames(self.timing.settle_delay),
            das_frames=frames(self.handling.das) if self.handling.das else None,
            arr_frames=frames(self.handling.arr) if self.handling.arr else None,
            at_spawn=int(self.spawn.progress * row),
            after_kick=None if after_kick is None else int(after_kick * row),
            counts_every_move=self.lock.reset == "every_move",
        )

    @cached_property
    def level_cost(self) -> int:
        """The most work that the curves take when a level begins."""
        timed = (self.gravity, self.timing, self.lock, self.handling)
        return sum(value.cost for table in timed for value in vars(table).values() if isinstance(value, Curve))

    @cached_property
    def weights_cost(self) -> int:
        return sum(weight.cost for _, weight in self.weights if isinstance(weight, Curve))

    @cached_property
    def deal_cost(self) -> int:
        """The work of starting the deal afresh, and filling the previews."""
        colors = self.match.dealt.cost if self.match and self.match.dealt else 0
        return (self.queue.previews + 1) * (colors + len(self.deck) // CELLS_READ_FOR_ONE_WORK + 1)

    @cached_property
    def gravity_curve(self) -> tuple[str, Curve]:
        """The gravity key in use, and its curve."""
        given = ((unit, curve) for unit, curve in vars(self.gravity).items() if curve)
        return next(given, ("seconds_per_row", Curve.flat(1)))

    def rows_per_frame(self, level: int, counters: Counters | None = None) -> Fraction:
        unit, curve = self.gravity_curve
        value = Fraction(self.curve_at(curve, level, counters))
        if unit == "rows_per_frame":
            return min(value, Fraction(INSTANT))
        frames_per_row = value * self.timing.fps if unit == "seconds_per_row" else value
        return 1 / max(frames_per_row, Fraction(1, INSTANT))

    @cached_property
    def _entry_delays(self) -> dict[tuple[int, int, bool], int]:
        return {}

    def entry_frames(self, level: int, row: int, cleared: bool, counters: Counters | None = None) -> int:
        frames = self._entry_delays.get((level, row, cleared))
        if frames is None:
            curve = self.timing.entry_delay
            if cleared and self.timing.entry_delay_after_clear:
                curve = self.timing.entry_delay_after_clear
            frames = self._frames(curve, level, counters, row=row)
            if not self.curve_counters:
                self._entry_delays[level, row, cleared] = frames
        return frames

    def frames_in(self, seconds: Number) -> int:
        return math.ceil(seconds * self.timing.fps)

    def curve_at(self, curve: Curve, level: int, counters: Counters | None = None, **row: int) -> Number:
        """A curve's value. Where it has none, that at the start of a game is used, which the loader has checked."""
        value = curve.at(level, {**(counters or self.starting_counters), **row})
        if value is None:
            return curve.at(self.levels.start, {**self.starting_counters, **row}) or 0
        return value

    def _frames(self, curve: Curve, level: int, counters: Counters | None, **row: int) -> int:
        return min(tables.MAX_COUNT, math.ceil(self.curve_at(curve, level, counters, **row)))
