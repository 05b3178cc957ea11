"""The piece in play: where it is, how it moves, and how near it is to locking."""

from dataclasses import dataclass, field

from ..board.board import Block, Board, blocks_of
from ..rules.formula import Number
from ..rules.inputs import Button
from ..rules.kick_conditions import KickContext
from ..rules.piece import Piece
from ..rules.shape import Cell, Shape
from ..rules.tables import LockRules
from .controls import Controls
from .rotation import choose_kicks

NO_KICK = (0, 0)


@dataclass(slots=True)
class ActivePiece:
    """The falling piece: its position and orientation, and its lock delay and move resets."""

    piece: Piece
    x: int
    y: int
    orientation: int = 0
    lowest: int = 0
    """The lowest row that the piece has reached."""
    entry: tuple[int, int, int] = (0, 0, 0)
    """The x, y and orientation in which the piece spawned."""
    presses: int = 0
    """Shifts and turns asked for, whether or not they were possible."""
    last_kick: Cell | None = None
    """The kick of the last move, if that was a rotation. Spins are judged by it."""
    ground_frames: Number = 0
    """How long the lock delay has been running. Inputs in mid-frame make this a fraction."""
    restarts: int = 0
    """How often a move has reset the lock delay since the piece last reached a new lowest row."""
    climbs: int = 0
    """Upward kicks since the piece last reached a new lowest row."""
    all_climbs: int = 0
    gravity_owed: int = 0
    """Progress towards falling the next row, in units of 1 / `Speed.frames` of a row."""
    soft_rows: int = 0
    soft_frames: int = 0
    hard_rows: int = 0
    shape: Shape = field(init=False)

    def __post_init__(self) -> None:
        self.shape = self.piece.states[self.orientation]

    @classmethod
    def at(cls, piece: Piece, x: int, y: int, orientation: int = 0) -> "ActivePiece":
        return cls(piece, x, y, orientation, y + piece.states[orientation].bottom, (x, y, orientation))

    @property
    def cells(self) -> list[Cell]:
        return self.shape.at(self.x, self.y)

    @property
    def colored(self) -> dict[Cell, str]:
        return self.piece.colored(self.shape, self.x, self.y)

    @property
    def blocks(self) -> dict[Cell, Block]:
        return blocks_of(self.piece, self.orientation, self.x, self.y)

    def fits(self, board: Board) -> bool:
        return board.fits(self.shape, self.x, self.y)

    def is_grounded(self, board: Board) -> bool:
        over_stack = self.y + self.shape.bottom > len(board.rows)
        return not over_stack and not board.fits(self.shape, self.x, self.y - 1)

    def landing(self, board: Board) -> int:
        return board.landing(self.shape, self.x, self.y)

    def is_out_of_moves(self, lock: LockRules) -> bool:
        is_spent = self.restarts >= lock.limit if lock.reset == "every_move" else self.restarts > lock.limit
        return is_spent and lock.when_spent == "lock"

    def room_beside(self, board: Board, direction: int, most: int, *, until_gap: bool = False) -> int:
        """How many cells the piece can shift. With `until_gap`, it stops at the first position where it could fall."""
        for steps in range(1, most + 1):
            x = self.x + direction * steps
            if not board.fits(self.shape, x, self.y):
                return steps - 1
            if until_gap and board.fits(self.shape, x, self.y - 1):
                return steps
        return most

    def rows_to_opening(self, board: Board, direction: int, most: int) -> int:
        """How far the piece must fall before it can shift in a direction that is blocked now; at most `most`."""
        if board.fits(self.shape, self.x + direction, self.y):
            return most
        for rows in range(1, min(most, self.y - self.landing(board)) + 1):
            if board.fits(self.shape, self.x + direction, self.y - rows):
                return rows
        return most

    def shift(self, board: Board, lock: LockRules, cells: int) -> bool:
        """Move sideways by `cells`. Returns False if the piece does not fit there."""
        shape = self.shape
        if self.y + shape.bottom > len(board.rows) and not self.ground_frames:  # in open air, only walls matter
            if not 0 <= self.x + cells + shape.left <= board.width - shape.width:
                return False
        elif not board.fits(shape, self.x + cells, self.y):
            return False
        else:
            self._restart_timer(board, lock)
        if lock.reset == "every_move":
            self._count_moves(lock, abs(cells))
        self.x += cells
        self.last_kick = None
        return True

    def kick_context(self, controls: Controls | None) -> KickContext:
        held = controls.down if controls else []
        return KickContext(self.all_climbs, Button.LEFT in held, Button.RIGHT in held, Button.SOFT_DROP in held)

    def turn(self, board: Board, lock: LockRules, turn: str, controls: Controls | None = None) -> bool:
        """Rotate, with the first kick that fits. Returns False if none does."""
        transition = self.piece.transitions[self.orientation][turn]
        if transition.starts_in_place and board.fits(transition.shape, self.x, self.y):  # most rotations need no kick
            kick = NO_KICK
        elif chosen := choose_kicks(board, transition, self.x, self.y, 1, self.kick_context(controls)):
            kick, _ = chosen[0]
        else:
            return False
        dx, dy = kick
        if dy > 0:
            # Without this limit a piece could hover for ever, never resting for a whole frame.
            if self.climbs >= lock.climbs:
                return False
            self.climbs += 1
            self.all_climbs += 1
        if lock.reset == "every_move":
            self._count_moves(lock, 1)
        elif self.ground_frames or self.y + self.shape.bottom <= len(board.rows):  # in open air, no timer runs
            self._restart_timer(board, lock)
        self.orientation = transition.orientation
        self.shape = transition.shape
        self.x += dx
        self.y += dy
        self.last_kick = kick
        if dy < 0:
            self._note_depth(lock)
        return True

    def fall(self, board: Board, lock: LockRules, rows: int) -> int:
        """Fall by up to `rows` rows, and return how many the piece fell."""
        if rows > 1:
            room = self.y - board.landing(self.shape, self.x, self.y)
            if room < rows:
                rows = room
        elif not board.fits(self.shape, self.x, self.y - 1):
            rows = 0
        if not rows:
            return 0
        self.y -= rows
        self.last_kick = None
        if lock.reset == "step":
            self.ground_frames = 0
        elif self.restarts and self.restarts == lock.limit:
            self.restarts += 1  # landing again after the last restart earns no new wait
        self._note_depth(lock)
        return rows

    def land(self, board: Board) -> int:
        """Fall all the way in order to lock, so the timers no longer matter. Returns the rows fallen."""
        rows = self.y - board.landing(self.shape, self.x, self.y)
        if rows:
            self.y -= rows
            self.last_kick = None
        return rows

    def lift(self) -> None:
        """Rise a row with the stack."""
        self.y += 1
        self.lowest += 1

    def _restart_timer(self, board: Board, lock: LockRules) -> None:
        """Reset the lock delay for a move that is about to be made, if the piece has been resting or is now."""
        if lock.reset != "move":
            return
        if self.ground_frames or not board.fits(self.shape, self.x, self.y - 1):
            self.restarts += 1
            if self.restarts <= lock.limit:
                self.ground_frames = 0

    def _count_moves(self, lock: LockRules, moves: int) -> None:
        """Count moves, on the ground or not, and reset the lock delay unless the first of them reaches the limit."""
        if self.restarts + 1 < lock.limit:
            self.ground_frames = 0
        self.restarts += moves

    def _note_depth(self, lock: LockRules) -> None:
        """If the piece has reached a new lowest row, give it back its move resets and upward kicks."""
        bottom = self.y + self.shape.bottom
        if bottom < self.lowest:
            self.lowest = bottom
            self.restarts = 0
            self.climbs = 0
            if lock.reset in ("move", "every_move"):
                self.ground_frames = 0
