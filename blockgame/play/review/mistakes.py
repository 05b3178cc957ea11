"""The kinds of mistake, and telling which one a placement is from what it did to the board."""

from enum import StrEnum
from typing import NamedTuple

from ...bot.choice import Choice, kind_of
from ...bot.playout.copies import imagined, played_out
from ...engine.board.board import Block, Board
from ...engine.game import Game
from ...engine.rules.shape import Cell
from ...engine.state import events
from .aims import Aim
from .turns import Turn

_SHALLOWEST_WELL = 2


class Kind(StrEnum):
    TOP_OUT = "top_out"
    MISDROP = "misdrop"
    SPIN = "missed_spin"
    CHAIN = "short_chain"
    WELL = "covered_well"
    HOLE = "hole"
    BACK_TO_BACK = "broke_b2b"
    CLEAR = "missed_clear"
    BURIED = "buried"
    COLORS = "blocked_colors"
    STACK = "rough_stack"
    PUZZLE = "lost_puzzle"

    @property
    def is_vague(self) -> bool:
        """Whether players could disagree about it. Such a mistake is marked only if it is a large one."""
        return self in (Kind.CLEAR, Kind.BURIED, Kind.STACK)


class Mistake(NamedTuple):
    turn: Turn
    kind: Kind
    better: Choice

    @property
    def shut(self) -> set[Cell]:
        """The empty cells that the played piece covered, in a game of rows."""
        game = self.turn.game
        if game.current_rules.match or self.kind is Kind.PUZZLE:
            return set()
        board = game.board.copy()
        board.put(dict.fromkeys(self.turn.played.marked, Block()))
        return (
            set() if board.full_rows() != game.board.full_rows() else covered_cells(board) - covered_cells(game.board)
        )


class Effect(NamedTuple):
    """What a placement does at once, as the engine plays it."""

    lock: events.LockScored | None
    """None if the game ended before the lock was scored."""
    board: Board
    """The board after the clears, and before any garbage rises."""
    is_lost: bool
    keeps_back_to_back: bool
    covered: set[Cell]
    """The empty cells that have a filled one above them."""
    cover: int
    """How many filled cells lie above those."""

    @classmethod
    def of(cls, game: Game, choice: Choice) -> "Effect":
        after = played_out(imagined(game), choice, keeps_events=True)
        lock = next((event for event in after.state.events or () if isinstance(event, events.LockScored)), None)
        board = lock.board if lock else after.board
        covered = covered_cells(board)
        lowest = dict(sorted(covered, reverse=True))
        cover = sum(y > lowest.get(x, y) for y, row in enumerate(board.rows) for x in row)
        return cls(lock, board, after.over and not after.won, after.progress.difficult_streak > 0, covered, cover)

    @property
    def lines(self) -> int:
        return self.lock.lines if self.lock else 0

    @property
    def chain(self) -> int:
        return len(self.lock.rounds) if self.lock else 0

    @property
    def spin_lines(self) -> int:
        return self.lines if self.lock and self.lock.spin == "full" else 0


def kind_of_mistake(turn: Turn, ours: Effect, better: Choice, aim: Aim) -> Kind | None:
    """What was wrong with the played placement, whose effect is `ours`. None if the game was lost either way."""
    game = turn.game
    theirs = Effect.of(game, better)
    if ours.is_lost:
        return None if theirs.is_lost else Kind.TOP_OUT
    if ours.chain and theirs.chain > ours.chain:
        return Kind.CHAIN
    if game.current_rules.match:
        if ours.chain and not theirs.chain:
            return Kind.CHAIN
        return Kind.CLEAR if theirs.chain > 1 else Kind.COLORS
    if aim.rewards_clears and theirs.spin_lines > ours.spin_lines and _are_of_one_piece(turn.played, better):
        return Kind.SPIN
    if len(ours.covered) > max(len(theirs.covered), len(covered_cells(game.board))):
        return Kind.WELL if _covers_the_well(game.board, ours) else Kind.HOLE
    had_back_to_back = aim.rewards_clears and game.progress.difficult_streak > 0
    if had_back_to_back and theirs.keeps_back_to_back and not ours.keeps_back_to_back:
        return Kind.BACK_TO_BACK
    if aim.rewards_clears and theirs.spin_lines > ours.spin_lines:
        return Kind.SPIN
    if theirs.lines > ours.lines:
        return Kind.CLEAR
    return Kind.BURIED if ours.cover > theirs.cover else Kind.STACK


def is_slip(played: Choice, other: Choice) -> bool:
    """Whether one press more or less would have given `other`: the next column, or the next rotation."""
    if other.holds != played.holds or not _are_of_one_piece(played, other):
        return False
    one, two = played.placement, other.placement
    appearances = played.search.piece.appearances
    if appearances[one.orientation] == appearances[two.orientation]:
        return abs(one.x - two.x) == 1
    pivot = one.x - one.shape.left
    states = played.search.piece.states
    turned = ((one.orientation + step) % len(states) for step in (-1, 1))
    return any(appearances[to] == appearances[two.orientation] and pivot + states[to].left == two.x for to in turned)


def covered_cells(board: Board) -> set[Cell]:
    tops = {x: y for y, row in enumerate(board.rows) for x in row}
    return {(x, y) for x, top in tops.items() for y in range(top) if board.is_open(x, y)}


def _are_of_one_piece(one: Choice, other: Choice) -> bool:
    return kind_of(one.search.piece) == kind_of(other.search.piece)


def _covers_the_well(before: Board, effect: Effect) -> bool:
    """Whether several rows that lacked only the well's cell are now shut."""
    newly = effect.covered - covered_cells(before)
    ready = [x for x, y in newly if before.masks[y] | 1 << x == before.full]
    return not effect.lines and any(ready.count(x) >= _SHALLOWEST_WELL for x in ready)
