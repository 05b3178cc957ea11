"""Finding and removing drift, in which a piece moves as it turns."""

from dataclasses import replace

from ...engine.rules.piece import Piece, matrix_states
from ...engine.rules.shape import Cell, Shape
from ...loader.build import Loaded
from ...loader.picture import Picture


def looks(piece: Piece) -> int:
    """How many of a piece's states differ in more than position."""
    return len({shape.appearance for shape in piece.states})


def drifts(piece: Piece) -> dict[int, tuple[int, Cell]]:
    """For each state that looks like an earlier one but lies elsewhere: that one, and the way from it."""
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
    """Whether its states are turns about a pivot so far off its middle that it needs a larger square."""
    first = piece.states[0]
    return piece.span > max(first.width, first.height) and piece.states == matrix_states(first, piece.half_pivot)


def in_oversized_box(loaded: Loaded, piece: Piece) -> bool:
    """Whether it swings only because of the picture that it is drawn in. A pivot that is written out is meant."""
    spec = loaded.merged["pieces"][piece.name]
    return "shape" in spec and "pivot" not in spec and swings(piece)


def recentered(piece: Piece) -> Piece:
    """The piece as if drawn in the smallest square."""
    shape = piece.states[0]
    x, y = Picture(("#" * shape.width,) * shape.height).center
    first = Shape(-(x // 2), -(y // 2), shape.masks, shape.marks)
    return replace(piece, states=matrix_states(first, bool(x % 2)), half_pivot=bool(x % 2))


def steadied(piece: Piece) -> Piece:
    """A table piece in which states with the same look are one."""
    states = tuple(piece.states[_first_alike(piece, shape)] for shape in piece.states)
    period = next(n for n in range(1, len(states) + 1) if states == states[n:] + states[:n])
    return replace(piece, states=states[:period], method="table")


def _first_alike(piece: Piece, shape: Shape) -> int:
    return next(index for index, other in enumerate(piece.states) if other.appearance == shape.appearance)
