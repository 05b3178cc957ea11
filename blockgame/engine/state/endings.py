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
    Ending.GOAL: "The goal is reached.",
    Ending.BLOCK_OUT: "There was no room for the next piece.",
    Ending.LOCK_OUT: "A piece locked above the board.",
    Ending.OVERLAP: "A piece locked on top of the stack.",
    Ending.SPAWN_LOCKS: "Pieces kept locking where they entered.",
    Ending.BURIED: "Garbage pushed the stack over the top.",
    Ending.CHECKPOINT: "A checkpoint was missed.",
    Ending.OUT_OF_PIECES: "The pieces ran out.",
    Ending.TIME_UP: "The time ran out.",
    Ending.RULE: "One of the game's own rules ended it.",
    Ending.OVER_BUDGET: "The triggers or scoring of these rules take more work than one frame allows.",
    Ending.FORFEIT: "The player left the match.",
}
