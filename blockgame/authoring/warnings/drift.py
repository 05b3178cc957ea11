"""Finds and removes drift: a piece shifting its position as it rotates."""

from dataclasses import replace

from ...engine.rules.piece import Piece, matrix_states
from ...engine.rules.shape import Cell, Shape
from ...loader.build import Loaded
from ...loader.picture import Picture


def looks(piece: Piece) -> int:
    """Count a piece's distinct orientations. Two that differ only in position count as one."""
    return len({shape.appearance for shape in piece.states})


def drifts(piece: Piece) -> dict[int, tuple[int, Cell]]:
    """Map each state that is a shifted copy of an earlier one to that earlier state and the (x, y) shift."""
    found = {}
    for index, shape in enumerate(piece.states):
        first = _first_alike(piece, shape)
        if (twin := piece.states[first]) != shape:
            found[index] = first, (shape.left - twin.left, shape.bottom - twin.bottom)
    return found


def drift_text(piece: Piece) -> str:
    sentences = []
    for index, (first, (x, y)) in drifts(piece).items():
        ways = {"left": -x, "right": x, "down": -y, "up": y}
        way = " and ".join(f"{cells} {name}" for name, cells in ways.items() if cells > 0)
        sentences.append(f"state {index} lies {way} from state {first}")
    return "; ".join(sentences)


def swings(piece: Piece) -> bool:
    """Whether a piece rotates about a pivot so far off centre that it sweeps a larger square than its shape needs."""
    first = piece.states[0]
    return piece.span > max(first.width, first.height) and piece.states == matrix_states(first, piece.half_pivot)


def in_oversized_box(loaded: Loaded, piece: Piece) -> bool:
    """Whether a piece rotates off centre only because its picture is too large. An explicit `pivot` is deliberate."""
    spec = loaded.merged["pieces"][piece.name]
    return "shape" in spec and "pivot" not in spec and swings(piece)


def recentered(piece: Piece) -> Piece:
    """Return the piece as if drawn in the smallest square that holds it, rotating about that square's centre."""
    shape = piece.states[0]
    x, y = Picture(("#" * shape.width,) * shape.height).center
    first = Shape(-(x // 2), -(y // 2), shape.masks, shape.marks)
    return replace(piece, states=matrix_states(first, bool(x % 2)), half_pivot=bool(x % 2))


def steadied(piece: Piece) -> Piece:
    """Return the piece as a table of states, in which states of the same shape also have the same position."""
    states = tuple(piece.states[_first_alike(piece, shape)] for shape in piece.states)
    period = next(n for n in range(1, len(states) + 1) if states == states[n:] + states[:n])
    return replace(piece, states=states[:period], method="table")


def _first_alike(piece: Piece, shape: Shape) -> int:
    return next(index for index, other in enumerate(piece.states) if other.appearance == shape.appearance)
