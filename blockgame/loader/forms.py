"""Reading a piece's drawing, which may be a picture, cells, or a list of states."""

from dataclasses import dataclass

from ..config.locate import fold
from ..config.problems import Invalid, read_at, suggestion
from ..config.values import describe, read_number, read_offset, read_pair
from ..engine.rules.shape import Cell, Shape
from ..language import tr
from .picture import Picture, read_picture

MAX_BOX = 16
MAX_STATES = 16
MAX_COORDINATE = 64


@dataclass(frozen=True)
class Form:
    """One drawing of a piece."""

    shape: Shape
    center: Cell
    """The default pivot, in half cells."""
    picture: Picture | None = None


def read_shape(value: object) -> Form:
    picture = read_picture(value, MAX_BOX, MAX_BOX)
    if picture.shape is None:
        raise Invalid(tr("the piece is empty; fill at least one cell with #"))
    return Form(picture.shape, picture.center, picture)


def read_point(value: object) -> Cell:
    """Read a point of a piece, and return it in half cells."""
    x, y = (2 * _coordinate(part) for part in read_pair(value))
    if x % 1 or y % 1 or (x - y) % 2:
        raise Invalid(tr("a piece's coordinates are all whole, like [1, 0], or all halves, like [0.5, -0.5]"))
    return int(x), int(y)


def as_written(point: Cell) -> list[float]:
    """A point in half cells, as a file writes it."""
    return [halves / 2 if halves % 2 else halves // 2 for halves in point]


def read_cells(value: object) -> Form:
    if not isinstance(value, list) or not value:
        what = (
            tr("the piece is empty")
            if value == []
            else tr("expected a list of cells, not {value}", value=describe(value))
        )
        raise Invalid(tr("{what}; write cells like [[0, 0], [1, 0]]", what=what))
    cells: set[Cell] = set()
    half = None
    for index, item in enumerate(value):
        x, y = read_at(index, read_point, item)
        if half is None:
            half = x % 2
        if x % 2 != half:
            raise Invalid(tr("whole and half coordinates are mixed; make them all one or the other"), index)
        cell = (x + half) // 2, (y + half) // 2
        if cell in cells:
            raise Invalid(tr("this cell is repeated; list each once"), index)
        cells.add(cell)
    shape = Shape.from_cells(cells)
    if max(shape.width, shape.height) > MAX_BOX:
        raise Invalid(
            tr(
                "the cells span {width}×{height}, past the limit of {limit}×{limit}",
                width=shape.width,
                height=shape.height,
                limit=MAX_BOX,
            )
        )
    return Form(shape, (half or 0, half or 0))


def read_states(value: object) -> tuple[Form, ...]:
    items = value if isinstance(value, list) else [value]
    if not 1 <= len(items) <= MAX_STATES:
        raise Invalid(
            tr("there are {count} states; list from 1 to the limit of {limit}", count=len(items), limit=MAX_STATES)
        )
    forms = []
    for index, item in enumerate(items):
        forms.append(read_at(index, _read_state, item))
        if len({form.center for form in forms if form.picture is None}) > 1:
            raise Invalid(tr("whole and half coordinates are mixed; make them all one or the other"), index)
    return tuple(forms)


def _read_state(value: object) -> Form:
    if not isinstance(value, dict):
        return read_shape(value)
    for name in value:
        if fold(name) not in ("shape", "cells", "offset"):
            raise Invalid(tr("unknown key; {advice}", advice=suggestion(name, ("shape", "cells", "offset"))), name)
    state = {fold(name): item for name, item in value.items()}
    if ("shape" in state) == ("cells" in state) or len(state) < len(value):
        raise Invalid(tr("a state has one `shape` or one `cells`"))
    form = read_shape(state["shape"]) if "shape" in state else read_cells(state["cells"])
    dx, dy = read_offset(state.get("offset", [0, 0]), MAX_COORDINATE)
    center = (form.center[0] + 2 * dx, form.center[1] + 2 * dy) if form.picture else form.center
    return Form(form.shape.moved(dx, dy), center, form.picture)


def _coordinate(value: object) -> float:
    if type(value) is int and abs(value) <= MAX_COORDINATE:
        return value
    return float(read_number(value, -MAX_COORDINATE, MAX_COORDINATE))
