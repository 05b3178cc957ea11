"""How healthy a board is, whatever its cells mean: low, even, without holes, and with like colours together."""

from dataclasses import dataclass

from ...engine.board.board import Board, Row, mask_of
from ...engine.rules.rules import Rules

_HIGH = 0.6
"""The share of the board's height from which a stack is in danger."""


@dataclass(frozen=True)
class HealthWeights:
    """The weight of each feature of a board. Those for row games follow Thiery and Scherrer's controller."""

    height: float = -0.3
    """The weight of each filled cell, multiplied by its row."""
    danger: float = -3
    """The weight of a stack that is too high, multiplied by the square of the excess rows."""
    row_transition: float = -0.9
    column_transition: float = -2
    hole: float = -1.3
    holed_row: float = -2.4
    cover: float = -0.2
    well: float = -1
    foreign: float = -1.5
    """The weight of a cell that the player did not place. Rules that add such cells mostly want them cleared."""
    over_foreign: float = -0.3
    link: float = 2
    """The weight of each pair of touching cells of one colour."""
    cell: float = -1
    bump: float = -0.5
    entry: float = -30
    """The weight of a filled cell where pieces spawn, or just below."""


_WEIGHTS = HealthWeights()
_ENTRY_ROWS = 2
_HOLES_BESIDE_A_WELL = 3
"""Holes cost this many times more while the bot keeps a well open, because mending them takes small clears."""


class Health:
    """Scores boards. Each is packed into one integer, with a wall bit before each row."""

    def __init__(self, rules: Rules, *, keeps_well: bool = False, weights: HealthWeights = _WEIGHTS) -> None:
        """With `keeps_well`, the lowest column may stay open, for a big clear."""
        self._rules = rules
        self._weights = weights
        self._keeps_well = keeps_well
        self._stride = stride = rules.board.width + 1
        rows = rules.board.ceiling + 1
        self._area = (1 << rows * stride) - 1
        self._walls = self._area // ((1 << stride) - 1)
        self._inside = self._area ^ self._walls
        self._floor = (1 << stride) - 2
        self._drops = [stride << power for power in range(rows.bit_length())]
        self._letters = rules.color_letters
        self._rows_read: dict[int, tuple[Row, int, list[int]]] = {}
        self._entry = 0
        for piece in rules.pieces:
            for x, y in piece.states[0].at(*rules.spawn_positions[piece.name]):
                top = min(y, rules.board.height)
                for row in range(max(0, top - _ENTRY_ROWS), top + 1):
                    self._entry |= 1 << row * stride + x + 1

    def of(self, board: Board) -> float:
        weights = self._weights
        by_color = self._rules.match is not None
        cells = 0
        foreign = 0
        colors = [0] * len(self._letters)
        heights = 0
        y = 0
        for row, mask in zip(board.rows, board.masks, strict=False):
            if mask == board.full and not by_color:  # a full row that stays is as good as floor
                continue
            start = y * self._stride + 1
            _, row_foreign, row_colors = self._rows_read.get(id(row)) or self._read(row)
            cells |= mask << start
            foreign |= row_foreign << start
            for index, of_one_color in enumerate(row_colors):
                colors[index] |= of_one_color << start
            heights += y * len(row)
            y += 1
        if self._keeps_well and not by_color:  # only an uneven stack costs, so that no small clear is worth its while
            heights -= cells.bit_count() ** 2 // (2 * board.width)
        shade = self._under(cells)
        excess = max(0, len(board.rows) - _HIGH * self._rules.board.height)
        health = weights.height * heights + weights.danger * excess**2
        if foreign:
            health += weights.foreign * foreign.bit_count()
            health += weights.over_foreign * (self._over(foreign) & cells & ~foreign).bit_count()
        if by_color:
            return health + self._of_colors(cells, shade, colors)
        return health + self._of_rows(cells, shade, has_room=not excess)

    def _read(self, row: Row) -> tuple[Row, int, list[int]]:
        """Cache a row's masks by its `id`, as board copies share rows. The row is kept so its `id` is not reused."""
        foreign = mask_of(x for x, block in row.items() if block.piece is None)
        colors = [mask_of(x for x, block in row.items() if block.mark.upper() == letter) for letter in self._letters]
        read = self._rows_read[id(row)] = row, foreign, colors
        return read

    def _under(self, cells: int) -> int:
        for drop in self._drops:
            cells |= cells >> drop
        return cells

    def _over(self, cells: int) -> int:
        for drop in self._drops:
            cells |= cells << drop & self._area
        return cells

    def _of_rows(self, cells: int, shade: int, *, has_room: bool) -> float:
        weights = self._weights
        stride = self._stride
        holes = shade ^ cells
        health = 0.0
        if holes:
            holed_rows = holes + self._inside & self._walls  # a row with a hole carries into the next wall
            health += weights.hole * holes.bit_count() + weights.holed_row * holed_rows.bit_count()
            health += weights.cover * (self._over(holes) & cells).bit_count()
            if self._keeps_well:
                health *= _HOLES_BESIDE_A_WELL
        if self._keeps_well and has_room:
            cells |= self._well(shade)
        solid = cells | self._walls
        health += weights.row_transition * ((solid ^ solid >> 1) & self._area).bit_count()
        health += weights.column_transition * (cells ^ (cells << stride | self._floor)).bit_count()
        wells = ~solid & solid << 1 & solid >> 1
        while wells:
            health += weights.well * wells.bit_count()
            wells &= wells >> stride
        return health

    def _well(self, shade: int) -> int:
        """The cells of the well: the lowest column, as far up as both its sides are filled."""
        sky = self._inside & ~shade
        lowest = (sky & -sky).bit_length() - 1
        column = self._walls << lowest % self._stride
        return sky & column & ~(sky << 1 | sky >> 1)

    def _of_colors(self, cells: int, shade: int, colors: list[int]) -> float:
        weights = self._weights
        links = sum((some & some >> 1).bit_count() + (some & some >> self._stride).bit_count() for some in colors)
        bumps = (shade ^ shade >> 1) & self._inside & self._inside >> 1
        return (
            weights.link * links
            + weights.cell * cells.bit_count()
            + weights.bump * bumps.bit_count()
            + weights.hole * (shade ^ cells).bit_count()
            + weights.entry * (cells & self._entry).bit_count()
        )
