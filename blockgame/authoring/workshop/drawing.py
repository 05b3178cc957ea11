"""A piece as the workshop edits it: the cells of each orientation (state) in a box, and a pivot."""

from dataclasses import dataclass, replace

from ...config.validate import Table
from ...engine.rules.pattern import EMPTY, PLAIN
from ...engine.rules.piece import Method, Piece
from ...engine.rules.shape import FIRST_MARK, Cell, Shape, bounds
from ...language import tr
from ...loader.forms import MAX_BOX, MAX_STATES, Form
from ...loader.picture import Picture, draw
from .document import Refused


@dataclass(frozen=True)
class Drawing:
    """A piece's drawn states; one that rotates by matrix has only one. Cell (0, 0) is the box's bottom left."""

    method: Method
    width: int
    height: int
    states: tuple[Shape, ...]
    """The shape of each state. Its marks are the characters that the file draws it with."""
    pivot: Cell
    """The point that the piece rotates about, in half cells."""

    @classmethod
    def of(cls, piece: Piece, spec: Table | None = None, letters: str = PLAIN) -> "Drawing":
        """Make a piece's drawing, in the box that its TOML `spec` draws it in, if any. `letters` mark its parts."""
        shapes = piece.states[:1] if piece.method == "matrix" else piece.states
        left, bottom, width, height = _drawn_box(piece, shapes, spec or {}) or _box_around(piece, shapes)
        states = tuple(_lettered(shape, letters).moved(-left, -bottom) for shape in shapes)
        return cls(piece.method, width, height, states, (piece.half_pivot - 2 * left, piece.half_pivot - 2 * bottom))

    @property
    def letters(self) -> str:
        return _in_order({mark for state in self.states for mark in state.marks})

    @property
    def is_centered(self) -> bool:
        return self.pivot == self._center

    @property
    def _center(self) -> Cell:
        return Picture(("." * self.width,) * self.height).center

    def picture(self, state: int) -> Picture:
        return Picture(tuple(draw(self.states[state].marked, 0, 0, self.width, self.height)))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def painted(self, state: int, cell: Cell, letter: str | None) -> "Drawing":
        """Return the drawing with one cell painted, or erased if `letter` is None. The box grows to fit the cell."""
        marks = self.states[state].marked
        marks.pop(cell, None)
        if letter:
            marks[cell] = letter
        if not marks:
            raise Refused(tr("A piece needs at least one cell. Paint another first."))
        return self._with_state(state, Shape.from_marks(marks))

    def moved(self, state: int, dx: int, dy: int) -> "Drawing":
        return self._with_state(state, self.states[state].moved(dx, dy))

    def resized(self, wider: int, taller: int) -> "Drawing":
        """Add or remove a column or row of the box, on the side that keeps the cells nearest the middle."""
        left, bottom, width, height = bounds(self.states)
        if self.width + wider < width or self.height + taller < height:
            raise Refused(tr("The box cannot be smaller than what is drawn in it."))
        spare_right = self.width - left - width
        spare_above = self.height - bottom - height
        dx = wider if wider * (spare_right - left) > 0 else 0
        dy = taller if taller * (spare_above - bottom) > 0 else 0
        return self._reboxed(dx, dy, self.width + wider, self.height + taller)

    def fitted(self) -> tuple["Drawing", Cell]:
        """Shrink the box to the cells if the piece would rotate off centre. Also return the new box's offset."""
        left, bottom, width, height = bounds(self.states)
        x, y = self.pivot
        is_snug = max(width, height) == max(self.width, self.height)
        # Measured in half cells, with half a cell of slack, since the I piece rotates about a point on its edge.
        is_around_pivot = -1 <= x - 2 * left < 2 * width and -1 <= y - 2 * bottom < 2 * height
        if is_snug and is_around_pivot:
            return self, (0, 0)
        return self._reboxed(-left, -bottom, width, height), (left, bottom)

    def mirrored(self) -> "Drawing":
        flipped = [
            Shape.from_marks({(self.width - 1 - x, y): mark for (x, y), mark in state.marked.items()})
            for state in self.states
        ]
        # A mirror image rotates the other way, so reverse the states to keep them in clockwise order.
        drawing = replace(self, states=(flipped[0], *flipped[:0:-1]))
        if self.is_centered:
            return drawing
        x, y = self.pivot
        return replace(drawing, pivot=(2 * (self.width - 1) - x, y))

    def pivot_moved(self, dx: int, dy: int) -> "Drawing":
        """Move the pivot by half a cell. A pivot must be on a cell's centre or corner, so it moves in a zigzag."""
        x, y = self.pivot
        across = -1 if x % 2 else 1
        return replace(self, pivot=(x + (dx or across), y + (dy or across)))

    def with_state_after(self, state: int) -> "Drawing":
        if len(self.states) == MAX_STATES:
            raise Refused(tr("A piece has at most {most} states.", most=MAX_STATES))
        return replace(self, states=self.states[: state + 1] + self.states[state:])

    def without_state(self, state: int) -> "Drawing":
        if len(self.states) == 1:
            raise Refused(tr("A piece needs at least one state."))
        return replace(self, states=self.states[:state] + self.states[state + 1 :])

    def _with_state(self, state: int, shape: Shape) -> "Drawing":
        drawing = replace(self, states=(*self.states[:state], shape, *self.states[state + 1 :]))
        left, bottom, width, height = bounds(
            [Shape.from_cells([*shape.cells, (0, 0), (self.width - 1, self.height - 1)])]
        )
        return drawing._reboxed(-left, -bottom, width, height)

    def _reboxed(self, dx: int, dy: int, width: int, height: int) -> "Drawing":
        """Return the drawing in a new box. A centred pivot remains centred; any other moves with the cells."""
        if max(width, height) > MAX_BOX:
            raise Refused(tr("A piece's box is at most {most}×{most}.", most=MAX_BOX))
        states = tuple(state.moved(dx, dy) for state in self.states)
        drawing = Drawing(self.method, width, height, states, (self.pivot[0] + 2 * dx, self.pivot[1] + 2 * dy))
        return replace(drawing, pivot=drawing._center) if self.is_centered else drawing


def written_letters(piece: Piece, spec: Table) -> str:
    """Return the characters with which `spec` draws the parts of a piece in a colour-matching game, in order."""
    forms = _forms(spec)[:1] if piece.method == "matrix" else _forms(spec)
    written = "".join("".join(form.picture.rows) if form.picture else PLAIN for form in forms)
    return _in_order(set(written) - {EMPTY}) or PLAIN


def _in_order(letters: set[str]) -> str:
    """Sort characters into the order in which the loader numbers a piece's parts."""
    return "".join(sorted(letters, key=lambda letter: (letter.lower(), letter)))


def _lettered(shape: Shape, letters: str) -> Shape:
    return replace(shape, marks="".join(letters[ord(mark) - ord(FIRST_MARK)] for mark in shape.marked.values()))


def _forms(spec: Table) -> tuple[Form, ...]:
    return spec.get("states") or ((spec["shape"],) if "shape" in spec else ())


def _drawn_box(piece: Piece, shapes: tuple[Shape, ...], spec: Table) -> tuple[int, int, int, int] | None:
    forms = _forms(spec)
    pictures = [form.picture for form in forms[: len(shapes)] if form.picture and form.picture.shape == form.shape]
    if len(pictures) < len(shapes):
        return None
    left = piece.states[0].left - forms[0].shape.left
    bottom = piece.states[0].bottom - forms[0].shape.bottom
    return left, bottom, max(picture.width for picture in pictures), max(picture.height for picture in pictures)


def _box_around(piece: Piece, shapes: tuple[Shape, ...]) -> tuple[int, int, int, int]:
    return piece.square if piece.span <= MAX_BOX else bounds(shapes)
