"""Edits to the piece set."""

import itertools
import string
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...config.problems import KeyPath, dotted, quoted
from ...config.toml_text import key_text
from ...config.validate import Table
from ...engine.rules.cell_tables import NO_KIND
from ...engine.rules.declare import Color
from ...engine.rules.pattern import PLAIN
from ...engine.rules.piece import Piece
from ...engine.rules.shape import FIRST_MARK, Cell
from ...engine.rules.tables import MAX_WEIGHT
from ...language import tr
from ...loader.build import PIECE_LISTS
from ...loader.colors import distance, fresh_colors, hex_color
from ...loader.forms import as_written
from ...loader.picture import Picture
from ...loader.pieces import drawn_at
from ...loader.spec import FORMS
from ...loader.write import piece_keys
from ..lint import inspect
from ..warnings.drift import drifts, recentered, steadied, swings
from .document import Document, Refused
from .drawing import Drawing, written_letters
from .piece_kinds import as_listed, kinds_at
from .sketches import DOT, Easel, Sketches
from .toml_edit import TomlText

SWATCHES: tuple[Color, ...] = (
    (63, 200, 228),
    (242, 207, 70),
    (177, 104, 224),
    (106, 203, 88),
    (236, 85, 96),
    (79, 123, 232),
    (242, 148, 64),
    (245, 154, 200),
    (53, 179, 154),
    (185, 154, 114),
    (200, 240, 140),
    (233, 238, 246),
)
_CLEARLY_UNLIKE = 0.08


class PieceEditor:
    """Edits the selected piece. A change to an inherited one is written as an override."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._index = 0
        self._state = 0
        self._brush = ""
        self._kind = NO_KIND
        self._sketches = Sketches()

    @property
    def index(self) -> int:
        return min(self._index, len(self.document.rules.pieces) - 1)

    @property
    def piece(self) -> Piece:
        if not self.document.rules.pieces:
            raise Refused(tr("There is no piece yet. Add one."))
        return self.document.rules.pieces[self.index]

    @property
    def state(self) -> int:
        """The state that is being painted."""
        return self._state % len(self.piece.states) if self.piece.method == "table" else 0

    @property
    def drawing(self) -> Drawing:
        return Drawing.of(self.piece, self._spec, self._letters)

    @property
    def brushes(self) -> str:
        """The letters to paint with: those in the piece, plus a new one in a colour-matching game."""
        letters = self._letters
        if not self.document.rules.match:
            return letters
        later = (letter for letter in string.ascii_lowercase if letter > letters[-1].lower())
        return letters + next(later, "")

    @property
    def brush(self) -> str:
        brushes = self.brushes
        return self._brush if self._brush and self._brush in brushes else brushes[0]

    @property
    def kind(self) -> str:
        """The kind of cell to paint. Kinds are painted on the first state only; the other states follow from it."""
        return self._kind if self._kind in self.document.rules.cells else NO_KIND

    @property
    def easel(self) -> Easel:
        return self._sketches.easel(self.piece.name, self.drawing)

    @property
    def drifts(self) -> bool:
        """Whether the file has a drift warning for this piece, meaning that it shifts as it rotates."""
        _, path = drawn_at(self.document.loaded.stack, self.piece.name)
        return any(problem.warning == "drift" and problem.key == dotted(path) for problem in self.document.problems)

    @property
    def can_be_steadied(self) -> bool:
        """Whether the piece shifts as it rotates. Even one with no warning can, like an I that rotates by matrix."""
        return bool(drifts(self.piece)) or swings(self.piece)

    def select(self, index: int) -> None:
        self._index = index % max(1, len(self.document.rules.pieces))
        self._state = 0
        self._brush = ""

    def select_brush(self, index: int) -> None:
        self._brush = self.brushes[index % len(self.brushes)]

    def change_kind(self, step: int) -> None:
        kinds = [NO_KIND, *self.document.rules.cells]
        self._kind = kinds[(kinds.index(self.kind) + step) % len(kinds)]

    def matches_brush(self, cell: Cell) -> bool:
        """Whether a cell of the painting grid already has the brush's letter and kind."""
        has_letter = self.easel.drawing.states[self.state].marked.get(cell) == self.brush
        return has_letter and (self.state > 0 or self._kinds_on_easel()[cell] == self.kind)

    def select_state(self, state: int) -> None:
        self._needs_table()
        self._state = state % len(self.piece.states)

    def add(self) -> None:
        taken = [piece.color for piece in self.document.rules.pieces]
        dot = DOT.painted(0, (1, 1), FIRST_MARK) if self.document.rules.match else DOT
        self._add(
            self._free_name(string.ascii_uppercase), {"color": hex_color(_unlike(taken)), "shape": dot.picture(0)}
        )

    def add_pictures(self, pictures: Mapping[str, Picture]) -> None:
        """Add pieces, under these names if they are free. They replace the lone cell that a new set starts with."""
        pieces = self.document.rules.pieces
        is_blank = len(pieces) == 1 and self.drawing == DOT
        colors = [] if is_blank else [piece.color for piece in pieces]
        names: list[str] = []
        with self.document.editing() as toml:
            for wish, picture in pictures.items():
                names.append(self._free_name([wish, *(f"{wish}-{number}" for number in range(2, 10))], names))
                colors.append(_unlike(colors))
                self._write_new(toml, names[-1], {"color": hex_color(colors[-1]), "shape": picture})
            if is_blank:
                self._take_out(toml, pieces[0].name)
        self._select_named(names[-1])

    def duplicate(self) -> None:
        taken = [piece.color for piece in self.document.rules.pieces]
        name = self._free_name(f"{self.piece.name}{number}" for number in itertools.count(2))
        self._add(name, piece_keys(self.piece, boxed=True) | {"color": hex_color(_unlike(taken))})

    def delete(self) -> None:
        if len(self.document.rules.pieces) == 1:
            raise Refused(tr("A set needs at least one piece."))
        name = self.piece.name
        with self.document.editing() as toml:
            self._take_out(toml, name)
            for table, key in PIECE_LISTS:
                names = self.document.own.get(table, {}).get(key)
                if isinstance(names, tuple) and name in names:
                    toml.set((table, key), [other for other in names if other != name])

    def rename(self, name: str) -> None:
        old = self.piece.name
        name = name.strip()
        if name == old:
            return
        if not name:
            raise Refused(tr("A piece needs a name."))
        if name in self.document.loaded.merged["pieces"]:
            raise Refused(tr("There is a piece {name} already.", name=quoted(name)))
        with self.document.editing() as toml:
            if self._is_inherited(old) and not self._replaced_by(old):
                keys: dict[str, object] = {"replaces": old, "kicks": self.piece.kicks.name}
                toml.remove("pieces", old)
                self._write_new(toml, name, keys | piece_keys(self.piece, boxed=True))
            else:
                toml.rename(("pieces", old), name)
            self._follow_rename(toml, old, name)
        self._select_named(name)

    def set_color(self, color: str) -> None:
        self._set("color", color)

    def set_weight(self, weight: int) -> None:
        self._set("weight", max(0, min(weight, MAX_WEIGHT)))

    def paint(self, cell: Cell, filled: bool, *, same_stroke: bool = False) -> None:
        """Fill or erase a cell of the selected piece. `cell` is a position on the painting grid (the easel)."""
        before = self.drawing
        kinds = self._kinds_on_easel()
        if self.state == 0 and filled:
            kinds[cell] = self.kind
        elif self.state == 0:
            kinds.pop(cell, None)
        was_whole_easel = self.easel.drawing == before
        after = self._sketches.painted(self.piece.name, before, self.state, cell, self.brush if filled else None)
        keeps_box = was_whole_easel and (after.width, after.height) == (before.width, before.height)
        with self.document.editing(same_stroke=same_stroke) as toml:
            self._write_kinds(toml, as_listed(kinds))
            if after == before:
                return
            is_plain = before.letters == after.letters == PLAIN
            repainted = is_plain and keeps_box and before.contains(cell) and self._repaint(toml, after, cell, filled)
            if not repainted:
                self._write_form(toml, after)

    def redraw(self, drawing: Drawing, kinds: dict[Cell, str] | None = None) -> None:
        """Write a new drawing of the piece. Pass its cells' `kinds` if the first state's shape has changed."""
        with self.document.editing() as toml:
            if kinds or drawing != self.drawing:
                self._write_kinds(toml, as_listed(kinds or self._kinds_on_easel()))
            if drawing != self.drawing:
                self._write_form(toml, drawing)

    def mirror(self) -> None:
        self.redraw(self.drawing.mirrored(), {(-x, y): kind for (x, y), kind in self._kinds_on_easel().items()})

    def switch_method(self) -> None:
        piece = self.piece
        if piece.method == "matrix":
            self.redraw(Drawing.of(replace(piece, method="table"), letters=self._letters))
        else:
            self.redraw(replace(self.drawing, method="matrix", states=self.drawing.states[:1]))

    def add_state(self) -> None:
        self._needs_table()
        state = self.state
        self.redraw(self.drawing.with_state_after(state))
        self._state = state + 1

    def remove_state(self) -> None:
        self._needs_table()
        drawing = self.drawing.without_state(self.state)
        first = 1 if self.state == 0 else 0
        self.redraw(drawing, kinds_at(self.piece, first, drawing.states[0].cells))

    def remove_drift(self) -> None:
        if not self.can_be_steadied:
            raise Refused(tr("This piece is steady already."))
        piece = recentered(self.piece) if swings(self.piece) else self.piece
        self.redraw(Drawing.of(steadied(piece) if drifts(piece) else piece, letters=self._letters))

    @property
    def _spec(self) -> Table:
        spec: Table = self.document.loaded.merged["pieces"][self.piece.name]
        return spec

    @property
    def _letters(self) -> str:
        return written_letters(self.piece, self._spec) if self.document.rules.match else PLAIN

    def _kinds_on_easel(self) -> dict[Cell, str]:
        return kinds_at(self.piece, 0, self.easel.drawing.states[0].cells)

    def _write_kinds(self, toml: TomlText, kinds: list[str]) -> None:
        is_written = toml.has("pieces", self.piece.name, "kinds")
        if is_written or self.piece.kinds or set(kinds) != {NO_KIND}:
            toml.set(("pieces", self.piece.name, "kinds"), kinds)

    def _needs_table(self) -> None:
        if self.piece.method != "table":
            raise Refused(tr("A matrix works out the other states itself. Switch to table to draw each one."))

    def _free_name(self, wishes: Iterable[str], also_taken: Iterable[str] = ()) -> str:
        names = itertools.chain(wishes, (f"P{number}" for number in itertools.count(1)))
        taken = {*self.document.loaded.merged["pieces"], *also_taken}
        return next(name for name in names if name not in taken)

    def _select_named(self, name: str) -> None:
        self.select(list(self.document.rules.pieces_by_name).index(name))

    def _add(self, name: str, keys: dict[str, object]) -> None:
        with self.document.editing() as toml:
            self._write_new(toml, name, keys)
        self._select_named(name)

    def _set(self, key: str, value: object) -> None:
        with self.document.editing() as toml:
            toml.set(("pieces", self.piece.name, key), value)

    def _is_inherited(self, name: str) -> bool:
        document = self.document
        toml = TomlText(document.text)
        toml.remove("pieces", name)
        return name in inspect([str(document.path)], unsaved={document.path: toml.text}).merged.get("pieces", ())

    def _take_out(self, toml: TomlText, name: str) -> None:
        toml.remove("pieces", name)
        uncovered = self._replaced_by(name) or name
        if self._replaced_by(name) or self._is_inherited(name):
            toml.append(("without",), f"pieces.{key_text(uncovered)}")

    def _replaced_by(self, name: str) -> str | None:
        """Return the name of the inherited piece that this file's piece `name` replaces, if any."""
        replaced: str | None = self.document.own.get("pieces", {}).get(name, {}).get("replaces")
        return replaced

    def _follow_rename(self, toml: TomlText, old: str, new: str) -> None:
        """Rename a piece in the lists and tests that name it."""
        places: list[tuple[KeyPath, object]] = [
            ((table, key), self.document.loaded.merged.get(table, {}).get(key)) for table, key in PIECE_LISTS
        ]
        for index, test in enumerate(self.document.own.get("tests", ())):
            places += [(("tests", index, key), test.get(key)) for key in ("piece", "hold", "queue")]
            expect = test.get("expect", {})
            places += [(("tests", index, "expect", key), expect.get(key)) for key in ("piece", "hold", "next", "dealt")]
        for path, value in places:
            if value == old:
                toml.set(path, new)
            elif isinstance(value, tuple) and old in value:
                toml.set(path, [new if name == old else name for name in value])

    def _write_new(self, toml: TomlText, name: str, keys: dict[str, object]) -> None:
        method = "table" if "states" in keys else "matrix"
        if self._file_method not in (None, method):
            keys = {"method": method} | keys
        for key, value in keys.items():
            toml.set(("pieces", name, key), value)

    @property
    def _file_method(self) -> str | None:
        method: str | None = self.document.own.get("rotation", {}).get("method")
        return method

    def _repaint(self, toml: TomlText, drawing: Drawing, cell: Cell, filled: bool) -> bool:
        """Change just one cell in the file's text, keeping its layout. Return False if the form does not allow it."""
        path = ("pieces", self.piece.name)
        own = self.document.own.get("pieces", {}).get(self.piece.name, {})
        if "cells" in own:
            point = 2 * cell[0] - drawing.pivot[0], 2 * cell[1] - drawing.pivot[1]
            return toml.toggle((*path, "cells"), as_written(point), filled)
        forms = own.get("states") or ((own["shape"],) if "shape" in own else ())
        if not forms or any(not form.picture or form.picture.shape != form.shape for form in forms):
            return False
        place = (*path, "states", self.state) if "states" in own else (*path, "shape")
        return toml.redraw((*place, "shape") if toml.has(*place, "shape") else place, drawing.picture(self.state))

    def _write_form(self, toml: TomlText, drawing: Drawing) -> None:
        path = ("pieces", self.piece.name)
        form = "shape" if drawing.method == "matrix" else "states"
        rows = [list(drawing.picture(state).rows) for state in range(len(drawing.states))]
        for other in FORMS:
            if other != form:
                toml.rename((*path, other), form)  # renaming keeps the key's position and comments
        toml.set((*path, form), drawing.picture(0) if form == "shape" else rows)
        if drawing.is_centered:
            toml.remove(*path, "pivot")
        else:
            toml.set((*path, "pivot"), as_written(drawing.pivot))
        if toml.has(*path, "method") or self._file_method not in (None, drawing.method):
            toml.set((*path, "method"), drawing.method)


def _unlike(taken: list[Color]) -> Color:
    for swatch in SWATCHES:
        if all(distance(swatch, other) > _CLEARLY_UNLIKE for other in taken):
            return swatch
    return next(fresh_colors(taken))
