"""The ways in which a game ends."""

from enum import StrEnum


class Ending(StrEnum):
    GOAL = "goal"
    BLOCK_OUT = "block_out"
    LOCK_OUT = "lock_out"
    OVERLAP = "overlap"
    SPAWN_LOCKS = "spawn_locks"
    BURIED = "buried"
    CHECKPOINT = "checkpoint"
    OUT_OF_PIECES = "out_of_pieces"
    TIME_UP = "time_up"
    RULE = "rule"
    OVER_BUDGET = "over_budget"
    FORFEIT = "forfeit"


TOP_OUTS = (Ending.BLOCK_OUT, Ending.LOCK_OUT, Ending.OVERLAP, Ending.SPAWN_LOCKS, Ending.BURIED)

ENDINGS = {
    Ending.GOAL: "Goal reached!",
    Ending.BLOCK_OUT: "Topped out: no room for the next piece.",
    Ending.LOCK_OUT: "Topped out: a piece locked above the board.",
    Ending.OVERLAP: "Topped out: the stack hit the ceiling.",
    Ending.SPAWN_LOCKS: "Topped out: the pieces had no room to move.",
    Ending.BURIED: "Buried by garbage!",
    Ending.CHECKPOINT: "You missed a checkpoint.",
    Ending.OUT_OF_PIECES: "Out of pieces!",
    Ending.TIME_UP: "Time is up!",
    Ending.RULE: "One of the game's own rules ended it.",
    Ending.OVER_BUDGET: "The triggers or scoring of these rules take more work than one frame allows.",
    Ending.FORFEIT: "The player left the match.",
}
