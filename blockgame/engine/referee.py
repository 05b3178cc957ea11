"""The one place that decides when a game ends."""

import sys
from enum import StrEnum

from .active import ActivePiece
from .board import Board
from .progress import Progress
from .rules import Rules
from .sections import GoalRules

_NO_GOAL = GoalRules()


class Ending(StrEnum):
    GOAL = "goal"
    BLOCK_OUT = "block_out"
    LOCK_OUT = "lock_out"
    OVERLAP = "overlap"
    SPAWN_LOCKS = "spawn_locks"
    BURIED = "buried"
    CHECKPOINT = "checkpoint"
    OUT_OF_PIECES = "out_of_pieces"


ENDINGS = {
    Ending.GOAL: "The goal is reached.",
    Ending.BLOCK_OUT: "There was no room for the next piece.",
    Ending.LOCK_OUT: "A piece locked above the board.",
    Ending.OVERLAP: "A piece locked on top of the stack.",
    Ending.SPAWN_LOCKS: "Pieces kept locking where they entered.",
    Ending.BURIED: "Garbage pushed the stack over the top.",
    Ending.CHECKPOINT: "A checkpoint was missed.",
    Ending.OUT_OF_PIECES: "The pieces ran out.",
}


def counted_goals(goal: GoalRules, progress: Progress) -> list[tuple[str, int, int]]:
    """The name, count so far and target of each goal other than time."""
    counts = (
        ("garbage", progress.garbage, goal.garbage),
        ("lines", progress.lines, goal.lines),
        ("score", progress.score, goal.score),
        ("perfect_clears", progress.perfect_clears, goal.perfect_clears),
        ("level", progress.level, goal.level),
    )
    return [(name, count, target) for name, count, target in counts if target is not None]


class Referee:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._spawn_locks = 0
        self.last_frame = rules.frames_in(rules.goal.seconds) if rules.goal.seconds else sys.maxsize
        """The game is won on living to see it."""
        self.watches_progress = rules.goal != _NO_GOAL or bool(rules.grades)

    def at_spawn(self, board: Board, active: ActivePiece) -> Ending | None:
        if self._rules.top_out.block_out and not board.fits(active.shape, active.x, active.y):
            return Ending.BLOCK_OUT
        return None

    def at_lock(self, board: Board, active: ActivePiece) -> Ending | None:
        """Asked before the piece is written to the board."""
        top_out = self._rules.top_out
        if top_out.overlap and not top_out.block_out and not board.fits(active.shape, active.x, active.y):
            return Ending.OVERLAP
        if top_out.lock_out and active.y + active.shape.bottom >= self._rules.board.height:
            return Ending.LOCK_OUT
        if top_out.spawn_locks:
            x, y = self._rules.spawn_places[active.piece.name]
            self._spawn_locks += active.x == x and y - self._rules.spawn.drop <= active.y <= y
            if self._spawn_locks >= top_out.spawn_locks:
                return Ending.SPAWN_LOCKS
        return None

    def on_progress(self, progress: Progress, frame: int) -> Ending | None:
        goal = self._rules.goal
        progress.judge_checkpoints(frame)
        if any(progress.checkpoints.get(checkpoint) is False for checkpoint in goal.checkpoints):
            return Ending.CHECKPOINT
        if any(count >= target for _, count, target in counted_goals(goal, progress)):
            return Ending.GOAL
        return None
