"""When a game ends: the top-outs (block out, lock out and the rest), the goals and the time limit."""

from ..movement.active import ActivePiece
from ..rules.rules import Rules
from ..rules.tables import GoalRules
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.progress import Progress
from ..state.state import State


def counted_goals(goal: GoalRules, progress: Progress) -> list[tuple[int, int]]:
    """For each goal other than time: the count so far, and the count that wins."""
    counts = (
        (progress.garbage, goal.garbage),
        (progress.lines, goal.lines),
        (progress.score, goal.score),
        (progress.perfect_clears, goal.perfect_clears),
        (progress.level, goal.level),
        (progress.placed, goal.pieces),
    )
    return [(count, target) for count, target in counts if target is not None]


def at_spawn(state: State, active: ActivePiece) -> Ending | None:
    if state.current_rules.top_out.block_out and not state.board.fits(active.shape, active.x, active.y):
        return Ending.BLOCK_OUT
    return None


def at_lock(state: State, active: ActivePiece) -> Ending | None:
    """The top-out that locking this piece causes, if any. Call this before the piece is added to the board."""
    rules = state.current_rules
    top_out = rules.top_out
    if top_out.overlap and not top_out.block_out and not active.fits(state.board):
        return Ending.OVERLAP
    if top_out.lock_out and active.y + active.shape.bottom >= rules.board.height:
        return Ending.LOCK_OUT
    if top_out.spawn_locks:
        if _is_where_it_entered(rules, active):
            state.spawn_locks += 1
        if state.spawn_locks >= top_out.spawn_locks:
            return Ending.SPAWN_LOCKS
    return None


def is_saved_by_clear(rules: Rules, lock: Lock) -> bool:
    return lock.top_out is Ending.LOCK_OUT and rules.top_out.clear_saves and bool(lock.rounds)


def on_progress(rules: Rules, progress: Progress, frame: int) -> Ending | None:
    progress.judge_checkpoints(rules, frame)
    if any(progress.checkpoints.get(checkpoint) is False for checkpoint in rules.goal.checkpoints):
        return Ending.CHECKPOINT
    if any(count >= target for count, target in counted_goals(rules.goal, progress)):
        return Ending.GOAL
    return None


def at_last_frame(rules: Rules, frame: int) -> Ending:
    lasted = rules.goal.seconds is not None and frame >= rules.frames_in(rules.goal.seconds)
    return Ending.GOAL if lasted else Ending.TIME_UP


def _is_where_it_entered(rules: Rules, active: ActivePiece) -> bool:
    x, y = rules.spawn_positions[active.piece.name]
    dropped = 1 if rules.spawn.drop else 0
    return active.x == x and y - dropped <= active.y <= y
