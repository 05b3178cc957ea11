"""A board of rows as one integer, and where a piece can go on it.

Bit `y * stride + x` is a cell, and a set of positions is laid out likewise, as in `reach.py`. That search is
exact and finds the inputs. This one runs hundreds of times for one choice, so it only drops, nudges and turns once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.movement.rotation import NOTHING_HELD, choose_kicks
from ..engine.movement.spins import Spin, can_spin, corners_of, is_chosen
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Shape


class Pose(NamedTuple):
    """One orientation of a piece as a bitboard, at position 0."""

    cells: int
    offsets: tuple[int, ...]
    front: tuple[int, ...]
    back: tuple[int, ...]
    """The offsets of the corners that judge a spin."""


def bits_of(positions: int) -> Iterator[int]:
    while positions:
        place = positions.bit_length() - 1
        positions ^= 1 << place
        yield place


def shifted(bits: int, offset: int) -> int:
    return bits << offset if offset >= 0 else bits >> -offset


class RowModel:
    def __init__(self, rules: Rules, pieces: list[Piece], rows: int) -> None:
        """Build a model for these pieces only, and for a stack of at most `rows` rows."""
        self.rules = rules
        self.width = rules.board.width
        self.stride = self.width + max(piece.reach for piece in pieces)
        self.full_row = (1 << self.width) - 1
        self.column = sum(1 << y * self.stride for y in range(rows))
        self.area = self.column * self.full_row
        self.past_rows = self.column << self.width
        """The bit just past the end of each row. Adding `column` to a board carries into it where a row is full."""
        self.falls = [self.stride << power for power in range((rows - 1).bit_length())]
        self.poses = {piece.name: [self._pose(shape) for shape in piece.states] for piece in pieces}

    def shade(self, cells: int) -> int:
        """The given cells, and every cell beneath them."""
        for fall in self.falls:
            cells |= cells >> fall
        return cells

    def cleared(self, cells: int) -> tuple[int, int]:
        """Remove the full rows. Returns the remaining cells and the number of rows removed."""
        full = cells + self.column & self.past_rows
        if not full:
            return cells, 0
        for end in bits_of(full):
            start = end - self.width
            cells = cells >> start + self.stride << start | cells & (1 << start) - 1
        return cells, full.bit_count()

    def spins(self, piece: Piece) -> bool:
        return can_spin(self.rules.spins, piece.name)

    def spin_places(self, piece: Piece, pose: Pose, empty: int, fits: int) -> tuple[int, int]:
        """Two masks of resting positions: where a rotation would be a full spin, and where it would be a mini."""
        rules = self.rules.spins
        resting = fits & ~(fits << self.stride)
        full = 0
        mini = 0
        if resting and is_chosen(rules.corners, piece.name):
            one_open = 0
            two_open = 0
            front_open = 0
            for offset in pose.front + pose.back:
                is_open = empty >> offset if offset >= 0 else empty << -offset
                two_open |= one_open & is_open
                one_open |= is_open
                if offset in pose.front:
                    front_open |= is_open
            full = resting & ~(two_open | front_open)
            mini = resting & ~two_open & front_open
        if is_chosen(rules.immobile, piece.name):
            stuck = resting & ~(fits << 1 | fits >> 1 | fits >> self.stride | full | mini)
            if rules.immobile_counts_as == "full":
                full |= stuck
            else:
                mini |= stuck
        return full, mini

    def _pose(self, shape: Shape) -> Pose:
        def offsets(cells: list[tuple[int, int]]) -> tuple[int, ...]:
            return tuple((y - shape.bottom) * self.stride + x - shape.left for x, y in cells)

        own = offsets(list(shape.cells))
        front, back = corners_of(shape)
        return Pose(sum(1 << offset for offset in own), own, offsets(front), offsets(back))


def where_it_fits(pose: Pose, empty: int) -> int:
    fits = -1
    for offset in pose.offsets:
        fits &= empty >> offset
    return fits


class Reach:
    """Finds where one piece can go on one stack. It also serves as the `Room` that the engine's kick code queries."""

    def __init__(self, model: RowModel, piece: Piece, cells: int) -> None:
        self._model = model
        self._piece = piece
        self._poses = model.poses[piece.name]
        self._empty = model.area & ~cells
        sky = model.area & ~model.shade(cells)
        self._has_roof = sky != self._empty
        self._fits = [where_it_fits(pose, self._empty) for pose in self._poses]
        self._fits_by_masks = {shape.masks: fits for shape, fits in zip(piece.states, self._fits, strict=True)}
        self._landed = [self._landings(pose, fits, sky) for pose, fits in zip(self._poses, self._fits, strict=True)]

    def placements(self) -> dict[int, Spin | None]:
        """Each placement's cells as a bitboard, mapped to the spin that it can score, or None."""
        found: dict[int, Spin | None] = {}
        for pose, landed in zip(self._poses, self._landed, strict=True):
            for place in bits_of(landed):
                found[pose.cells << place] = None
        if not self._has_roof or not self._model.spins(self._piece):
            return found
        for orientation, pose in enumerate(self._poses):
            full, mini = self._model.spin_places(self._piece, pose, self._empty, self._fits[orientation])
            if full | mini:
                for place in bits_of(self.turned_into(orientation) & (full | mini)):
                    found[pose.cells << place] = "full" if full >> place & 1 else "mini"
        return found

    def turned_into(self, orientation: int) -> int:
        """The positions in `orientation` that one rotation reaches from the piece's landing positions."""
        stride = self._model.stride
        turned = 0
        for landed, transitions in zip(self._landed, self._piece.transitions, strict=True):
            for turn in self._model.rules.rotation.turns:
                transition = transitions[turn]
                if transition.orientation != orientation:
                    continue
                before = transition.before
                in_place = (transition.shape.bottom - before.bottom) * stride + transition.shape.left - before.left
                for (x, y), kicked in choose_kicks(
                    self, transition, -before.left, -before.bottom, landed, NOTHING_HELD
                ):
                    turned |= shifted(kicked, in_place + y * stride + x)
        return turned

    def fits(self, shape: Shape, x: int, y: int) -> int:
        return shifted(self._fits_by_masks[shape.masks], -((y + shape.bottom) * self._model.stride + x + shape.left))

    def is_open(self, x: int, y: int) -> int:
        return shifted(self._empty, -(y * self._model.stride + x))

    def _landings(self, pose: Pose, fits: int, sky: int) -> int:
        """The resting positions reached by a straight drop, or by a drop and one step sideways under an overhang."""
        resting = fits & ~(fits << self._model.stride)
        if not self._has_roof:
            return resting
        dropped = where_it_fits(pose, sky) & resting
        return dropped | (dropped << 1 | dropped >> 1) & resting
