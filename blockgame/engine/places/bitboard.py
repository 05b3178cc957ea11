"""Sets of positions as bitboards: integers with one bit for each position, row after row.

A margin of empty positions lies round the board, so that a formula can look past its edges. A shift by 1 looks
sideways, and a shift by `stride` looks up. As in the manual's "place formula", the code here calls a position a place.
"""

from collections.abc import Iterable, Iterator, Mapping

from ..board.board import mask_of
from ..rules.shape import Cell
from ..rules.sized_cache import SizedCache
from ..rules.work import BITS_IN_A_MASK_OPERATION

MARGIN = 8
"""How far outside the board a formula has a value. Further out it is 0."""
_CACHE_BYTES = 8 * 1024 * 1024


class BitLayout:
    """Which bit stands for which position, on a board of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 2 * MARGIN
        self.all_rows = height + 2 * MARGIN
        bits = self.stride * self.all_rows
        self.bytes = bits // 8
        """The size of one bitboard, in bytes."""
        self.everywhere = (1 << bits) - 1
        self.weight = 1 + bits // BITS_IN_A_MASK_OPERATION
        """How many units of work one operation on such a bitboard counts as."""
        self._first_column = self.everywhere // ((1 << self.stride) - 1)
        self.inside = self.rectangle(0, 0, width, height)
        self.columns = {x - MARGIN: self._first_column << x for x in range(self.stride)}
        self.rows = {y - MARGIN: ((1 << self.stride) - 1) << y * self.stride for y in range(self.all_rows)}

    def index(self, x: int, y: int) -> int:
        return (y + MARGIN) * self.stride + x + MARGIN

    def first(self, places: int) -> Cell:
        """The lowest position in a bitboard, and of those the leftmost."""
        y, x = divmod((places & -places).bit_length() - 1, self.stride)
        return x - MARGIN, y - MARGIN

    def rectangle(self, x: int, y: int, width: int, height: int) -> int:
        left_edge = self._first_column & ((1 << height * self.stride) - 1)
        return ((left_edge << width) - left_edge) << self.index(x, y)

    def of_rows(self, masks: Iterable[int]) -> int:
        """The bitboard of a board's row masks, from the floor."""
        places = 0
        for y, mask in enumerate(masks):
            if mask:
                places |= mask << y * self.stride
        return places << self.index(0, 0)

    def of_columns(self, columns: Mapping[int, Iterable[int]]) -> int:
        """The bitboard of some columns in each of some rows, such as the cells of a round."""
        return sum(mask_of(xs) << self.index(0, y) for y, xs in columns.items())

    def by_row(self, places: int) -> Iterator[tuple[int, list[int]]]:
        """Each row that has positions in a bitboard, with their columns."""
        rest = (places & self.inside) >> self.index(0, 0)
        full = (1 << self.width) - 1
        y = 0
        while rest:
            if mask := rest & full:
                yield y, [x for x in range(mask.bit_length()) if mask >> x & 1]
            rest >>= self.stride
            y += 1

    def cells(self, places: int) -> list[Cell]:
        """The positions in a bitboard that are on the board, from the floor up and from left to right."""
        return [(x, y) for y, columns in self.by_row(places) for x in columns]

    def seen_from(self, places: int, dx: int, dy: int) -> int:
        """The positions (x, y) for which (x + dx, y + dy) is in `places`."""
        if abs(dx) >= self.stride or abs(dy) >= self.all_rows:
            return 0
        # Columns that would run over into the next row are dropped first.
        if dx > 0:
            places &= ~((self._first_column << dx) - self._first_column)
        elif dx < 0:
            places &= (self._first_column << self.stride + dx) - self._first_column
        distance = dy * self.stride + dx
        return places >> distance if distance >= 0 else places << -distance & self.everywhere

    def spread(self, places: int, across: int, up: int) -> int:
        """The positions that are within `across` columns and `up` rows of one in `places`."""
        for _ in range(across):
            places |= self.seen_from(places, 1, 0) | self.seen_from(places, -1, 0)
        for _ in range(up):
            places |= places >> self.stride | places << self.stride
        return places & self.everywhere

    def with_neighbours(self, cells: int) -> int:
        """The cells and the positions beside them. They must be on the board, or a shift could wrap to the next row."""
        return cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride


layout_of = SizedCache(BitLayout, _CACHE_BYTES, lambda layout, *_: (layout.stride + layout.all_rows) * layout.bytes)
