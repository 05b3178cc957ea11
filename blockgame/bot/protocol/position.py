"""A game as the Tetris Bot Protocol describes it. Bot and front end each keep a copy, and apply each move to it."""

from typing import NamedTuple

from ...engine.board.board import Block
from ...engine.game import Game
from ...engine.rules.rules import Rules
from .messages import Message, MessageError
from .moves import LETTERS, SuggestedMove, letter_of

COLUMNS = 10
ROWS = 40
_GARBAGE = "G"
_DIFFICULT_LINES = 4

Row = tuple[str | None, ...]
_EMPTY_ROW: Row = (None,) * COLUMNS


class Position(NamedTuple):
    board: tuple[Row, ...]
    """The rows, from the bottom up."""
    queue: tuple[str, ...]
    """The piece in play, and then the previews."""
    hold: str | None
    combo: int
    """Clears in a row so far."""
    back_to_back: bool

    @classmethod
    def of(cls, game: Game) -> "Position":
        """What a player sees of a game that has a piece in play."""
        assert game.active
        rules = game.current_rules
        rows = [tuple(_as_cell(row.get(x), rules) for x in range(COLUMNS)) for row in game.board.rows]
        queue = tuple(map(letter_of, (game.active.piece, *game.previews)))
        hold = letter_of(game.held) if game.held else None
        if not game.may_hold:  # the protocol cannot say so, but swapping for a like piece changes nothing
            hold = queue[0]
        return cls(_padded(rows), queue, hold, game.progress.streak, game.progress.difficult_streak > 0)

    @classmethod
    def from_data(cls, data: Message) -> "Position":
        match data:
            case {"board": list(rows), "queue": list(queue), "combo": int(combo), "back_to_back": bool(back_to_back)}:
                hold = None if data.get("hold") is None else read_letter(data["hold"])
                board = _padded(list(map(_read_row, rows)))
                return cls(board, tuple(map(read_letter, queue)), hold, max(0, combo), back_to_back)
        raise MessageError(data)

    def to_data(self) -> Message:
        return self._asdict()

    def with_new_piece(self, letter: str) -> "Position":
        return self._replace(queue=(*self.queue, letter))

    def after(self, move: SuggestedMove) -> "Position":
        """The position after a move. Raises MessageError if the piece is not available, or does not fit there."""
        queue, hold = self._hand_after(move)
        rows = [list(row) for row in self.board]
        for x, y in move.cells:
            if x not in range(COLUMNS) or y not in range(ROWS) or rows[y][x]:
                raise MessageError(move.to_data())
            rows[y][x] = move.letter
        left = [tuple(row) for row in rows if not all(row)]
        lines = ROWS - len(left)
        if not lines:
            return Position(_padded(left), queue, hold, 0, self.back_to_back)
        is_difficult = move.spin is not None or lines >= _DIFFICULT_LINES
        return Position(_padded(left), queue, hold, self.combo + 1, is_difficult)

    def _hand_after(self, move: SuggestedMove) -> tuple[tuple[str, ...], str | None]:
        """The queue and the held piece after a move. The first hold uses up two pieces of the queue."""
        match self.queue:
            case (move.letter, *rest):
                return tuple(rest), self.hold
            case (current, *rest) if self.hold == move.letter:
                return tuple(rest), current
            case (current, move.letter, *rest) if self.hold is None:
                return tuple(rest), current
        raise MessageError(move.to_data())


def read_letter(data: object) -> str:
    if not isinstance(data, str) or data not in LETTERS:
        raise MessageError(data)
    return data


def _read_row(data: object) -> Row:
    if not isinstance(data, list) or len(data) != COLUMNS:
        raise MessageError(data)
    return tuple(None if cell is None else _GARBAGE for cell in data)


def _as_cell(block: Block | None, rules: Rules) -> str | None:
    if block is None:
        return None
    piece = rules.pieces_by_name.get(block.piece or "")
    return letter_of(piece) if piece else _GARBAGE


def _padded(rows: list[Row]) -> tuple[Row, ...]:
    return tuple([*rows, *[_EMPTY_ROW] * ROWS][:ROWS])
