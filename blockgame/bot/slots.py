"""Spin slots: places in a stack that a piece named by `[spins]` could be turned into."""

from typing import NamedTuple

from ..engine.rules.piece import Piece
from .row_model import Reach, RowModel, bits_of, shifted, where_it_fits


class Slot(NamedTuple):
    lines: int
    cells: int
    """The stack once it has been filled."""


class SlotFinder:
    def __init__(self, model: RowModel, pieces: list[Piece]) -> None:
        self._model = model
        self._pieces = pieces
        self._reachable: dict[tuple[str, int, int, int], bool] = {}

    def best(self, cells: int, holes: int) -> Slot | None:
        """The one whose full spin clears most."""
        model = self._model
        empty = model.area ^ cells
        best = None
        for piece in self._pieces:
            for orientation, pose in enumerate(model.poses[piece.name]):
                full, _ = model.spin_places(piece, pose, empty, where_it_fits(pose, empty))
                for place in bits_of(full):
                    filling = pose.cells << place
                    if not filling & holes:  # without a roof, it is only a notch
                        continue
                    after, lines = model.cleared(cells | filling)
                    if (best is None or lines > best.lines) and self._can_be_entered(piece, orientation, place, cells):
                        best = Slot(lines, after)
        return best

    def _can_be_entered(self, piece: Piece, orientation: int, place: int, cells: int) -> bool:
        """Only the columns nearby matter, and most positions of one search have those in common."""
        model = self._model
        margin = piece.span - 1
        columns = (1 << piece.states[orientation].width + 2 * margin) - 1
        nearby = (shifted(columns, place % model.stride - margin) & model.full_row) * model.column
        key = piece.name, orientation, place, cells & nearby
        if key not in self._reachable:
            self._reachable[key] = bool(Reach(model, piece, cells).turned_into(orientation) >> place & 1)
        return self._reachable[key]
