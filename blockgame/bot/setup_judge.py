"""A judge of row games that builds spin setups early, and spends no time on placements that bury a cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.game import Game
from ..engine.rules.piece import Piece
from .row_judge import RowJudge, RowStack, RowWeights
from .row_model import Reach


@dataclass(frozen=True)
class SetupWeights(RowWeights):
    """The weights for `SetupJudge`, tuned by simultaneous perturbation for solo attack and survival under garbage."""

    attack: float = 164
    shortfall: float = -156
    line: float = -36
    wasted_spin: float = -271
    back_to_back: float = 169
    slot: float = 164
    slot_attack: float = 82
    well: float = 55
    height: float = -23
    high: float = -151
    perilous: float = -455
    bump: float = -16
    cliff: float = -19
    transition: float = -28
    cavity: float = -88
    nook: float = -10
    holed_row: float = -99
    cover: float = -35
    well_at_wall: float = -143
    """The weight of a well next to a wall. It is a penalty, because a spin slot needs room on both sides."""
    well_second: float = -66
    well_third: float = 10
    notch: float = 27
    """The weight of a notch: a spin slot over the well that lacks only its overhang."""
    notch_line: float = 109
    """The weight of each line that a spin in the notch would clear."""


class SetupJudge(RowJudge):
    def __init__(self, game: Game, weights: SetupWeights, *, for_points: bool = False) -> None:
        super().__init__(game, weights, seeks_slots=True, for_points=for_points)
        self._notch = weights.notch
        self._notch_line = weights.notch_line
        self._wedges = self._slots.wedges() if self._slots else []
        width = self._model.width
        from_wall = dict(enumerate((weights.well_at_wall, weights.well_second, weights.well_third)))
        self._well_worths = [from_wall.get(min(x, width - 1 - x), 0) for x in range(width)]

    def outcomes(self, position: RowStack, piece: Piece) -> Iterator[tuple[RowStack, float, float]]:
        """The outcomes of the placements that bury no cell. Skipping the others, about half, widens the search."""
        if self._blocks_entry(position):
            return
        cells = position.cells
        placements = Reach(self._model, piece, cells).placements()
        sky = self._model.area & ~self._model.shade(cells)
        clean = [added for added, spin in placements.items() if spin or self._is_clean(cells, sky, added)]
        for added in clean or placements:
            yield self._outcome(position, piece, added, placements[added])

    def _is_clean(self, cells: int, sky: int, added: int) -> bool:
        """Whether a placement clears a line, or overhangs at most one cell, which stays open to the side."""
        model = self._model
        filled = cells | added
        beneath = added >> model.stride & ~filled
        if not beneath or filled + model.column & model.past_rows:
            return True
        if beneath.bit_count() > 1:
            return False
        return bool((beneath << 1 | beneath >> 1) & sky & ~added)

    def _outline(self, cells: int, shade: int) -> float:
        worth = super()._outline(cells, shade)
        if not self._wedges:
            return worth
        model = self._model
        sky = model.area & ~shade
        x = ((sky & -sky).bit_length() - 1) % model.stride
        return worth + self._well_worths[x] + self._notch_worth(cells, sky, well=sky & model.column << x)

    def _notch_worth(self, cells: int, sky: int, well: int) -> float:
        model = self._model
        above_rim = well & (sky << 1 | sky >> 1)
        mouth = (above_rim & -above_rim) >> model.stride
        for wedge in self._wedges:
            filling = wedge.cells * mouth >> wedge.tip
            if filling and filling & sky == filling:
                lines = ((cells | filling) + model.column & model.past_rows).bit_count()
                return self._notch + self._notch_line * lines
        return 0
