"""Finding spin slots: gaps in a stack that a piece named by `[spins]` could be rotated into."""

from typing import NamedTuple

from ..engine.rules.piece import Piece
from .row_model import Reach, RowModel, bits_of, shifted, where_it_fits


class Slot(NamedTuple):
    lines: int
    cells: int
    """The stack as a bitboard, after the slot is filled and its lines are cleared."""


class Wedge(NamedTuple):
    """An orientation that points down with one cell between its front corners, as a T does in a T-spin double."""

    cells: int
    tip: int
    """The bit offset of the cell that points down."""


class SlotFinder:
    def __init__(self, model: RowModel, pieces: list[Piece]) -> None:
        self._model = model
        self._pieces = pieces
        self._margins = {piece.name: piece.span - 1 for piece in pieces}
        self._reachable: dict[tuple[str, int, int, int], bool] = {}

    def best(self, cells: int, holes: int) -> Slot | None:
        """The reachable slot whose full spin clears the most lines; None if there is no slot."""
        model = self._model
        empty = model.area ^ cells
        sky = empty ^ holes
        best = None
        for piece in self._pieces:
            for orientation, pose in enumerate(model.poses[piece.name]):
                fits = where_it_fits(pose, empty)
                roofed = fits & ~where_it_fits(pose, sky)  # without a roof, it is only a notch
                if not roofed:
                    continue
                full, _ = model.spin_places(piece, pose, empty, fits)
                for place in bits_of(full & roofed):
                    after, lines = model.cleared(cells | pose.cells << place)
                    if (best is None or lines > best.lines) and self._can_be_entered(piece, orientation, place, cells):
                        best = Slot(lines, after)
        return best

    def wedges(self) -> list[Wedge]:
        wedges = []
        for piece in self._pieces:
            for pose in self._model.poses[piece.name]:
                tip, *others = (offset for offset in pose.offsets if offset < self._model.stride)
                if not others and set(pose.front) == {tip - 1, tip + 1}:
                    wedges.append(Wedge(pose.cells, tip))
        return wedges

    def _can_be_entered(self, piece: Piece, orientation: int, place: int, cells: int) -> bool:
        """Whether a piece can rotate into a slot. Cached by the nearby columns, which most searched boards share."""
        model = self._model
        margin = self._margins[piece.name]
        columns = (1 << piece.states[orientation].width + 2 * margin) - 1
        nearby = (shifted(columns, place % model.stride - margin) & model.full_row) * model.column
        key = piece.name, orientation, place, cells & nearby
        if key not in self._reachable:
            self._reachable[key] = bool(Reach(model, piece, cells).turned_into(orientation) >> place & 1)
        return self._reachable[key]
