"""The piece in play: where it is, how it moves, and how near it is to locking."""

from .board import Board
from .piece import Piece
from .rotation import find_kick
from .sections import LockRules
from .shape import Cell


class ActivePiece:
    def __init__(self, piece: Piece, board: Board, lock: LockRules, x: int, y: int, state: int = 0) -> None:
        self.piece = piece
        self.state = state
        self.shape = shape = piece.states[state]
        self.x = x
        self.y = y
        self.grounded = not board.fits(shape, x, y - 1)
        self.last_kick: Cell | None = None
        """The offset of the last move, if that was a turn."""
        self.ground_frames = 0
        self.gravity_owed = 0
        """Progress towards the next row, in the parts of a row that the level's speed counts in."""
        self.soft_rows = 0
        self.soft_frames = 0
        self.hard_rows = 0
        self._board = board
        self._lock = lock
        self._lowest = y + shape.bottom
        self._restarts = 0
        self._climbs = 0

    @property
    def cells(self) -> list[Cell]:
        return self.shape.at(self.x, self.y)

    @property
    def landing(self) -> int:
        return self._board.landing(self.shape, self.x, self.y)

    @property
    def out_of_moves(self) -> bool:
        return self._restarts > self._lock.limit and self._lock.when_spent == "lock"

    def shift(self, direction: int, steps: int = 1) -> int:
        """Move sideways as far as `steps` allows, as one move. Returns the cells moved."""
        moved = 0
        while moved < steps and self._board.fits(self.shape, self.x + direction, self.y):
            self.x += direction
            moved += 1
        if moved:
            self.last_kick = None
            self._after_move()
        return moved

    def turn(self, turn: str) -> bool:
        transition = self.piece.transitions[self.state][turn]
        kick = find_kick(self._board, transition, self.x, self.y)
        if kick is None:
            return False
        if kick[1] > 0:
            # Without this limit a piece could hover for ever, never resting for a whole frame.
            if self._climbs >= self._lock.climbs:
                return False
            self._climbs += 1
        self.state, self.shape = transition.state, transition.shape
        self.x += kick[0]
        self.y += kick[1]
        self.last_kick = kick
        self._after_move()
        if kick[1] < 0:
            self._note_depth()
        return True

    def fall(self, rows: int) -> int:
        """Fall as far as `rows` allows. Returns the rows fallen."""
        if self.grounded or not rows:
            return 0
        if rows == 1:
            self.grounded = not self._board.fits(self.shape, self.x, self.y - 2)
        else:
            room = self.y - self._board.landing(self.shape, self.x, self.y)
            self.grounded = room <= rows
            if room < rows:
                rows = room
        self.y -= rows
        self.last_kick = None
        if self._lock.reset == "step":
            self.ground_frames = 0
        elif self._restarts and self._restarts == self._lock.limit:
            self._restarts += 1  # landing again after the last restart earns no new wait
        self._note_depth()
        return rows

    def _after_move(self) -> None:
        if (self.grounded or self.ground_frames) and self._lock.reset == "move":
            self._restarts += 1
            if self._restarts <= self._lock.limit:
                self.ground_frames = 0
        self.grounded = not self._board.fits(self.shape, self.x, self.y - 1)

    def _note_depth(self) -> None:
        bottom = self.y + self.shape.bottom
        if bottom < self._lowest:
            self._lowest = bottom
            self._restarts = self._climbs = 0
            if self._lock.reset == "move":
                self.ground_frames = 0
