"""The names that formulas may use, with their meanings. `steps/scope.py` gives their values."""

OF_GAME = {
    "level": "The level.",
    "score": "The score.",
    "frames": "Frames run.",
    "seconds": "Seconds played.",
    "placed": "Pieces locked.",
    "total_lines": "Lines cleared.",
    "risen": "Garbage rows that have come onto the board.",
    "dug": "Garbage rows cleared.",
    "stack": "The height of the stack.",
    "total_attack": "All the attack that has been made, before cancelling.",
    "sent": "The total attack left after cancelling.",
    "pending": "Garbage that has been received, and is waiting to enter.",
    "full_rows": "Rows that are full. In `scoring.round`, those that were full as the round began.",
    "targets_left": "Targets on the board.",
    "active": "1 while a piece is in play, else 0.",
    "won": "1 once the game is won, else 0.",
    "width": "The board's width.",
    "height": "Its visible height.",
}

OF_LOCK = {
    "lines": "Lines that this piece cleared; in a colour game, groups or runs.",
    "level": "In scoring, the level before the clear. Triggers see the current one.",
    "new_level": "The level after the clear.",
    "combo": "Clearing pieces in a row before this one.",
    "combo_lines": "Lines cleared in the whole combo, these included.",
    "back_to_back": "1 if this clear and the last were both difficult, else 0.",
    "perfect": "1 if the board is left empty, else 0.",
    "chain": "Rounds of clearing that this piece set off; above 1 only when cells fall after a clear.",
    "cells": "Cells that this piece cleared, except grey neighbours of a match.",
    "targets": "Targets among them.",
    "garbage_lines": "Garbage rows that this piece cleared.",
    "soft_rows": "Rows that this piece was soft-dropped.",
    "soft_frames": "Frames that soft drop was held for this piece.",
    "hard_rows": "Rows that this piece was hard-dropped.",
    "spin": "0 for none, 1 for a mini spin, 2 for a full one.",
    "span": "The longer side of this piece, in cells.",
    "piece_frames": "Frames from this piece's entry to its lock.",
}

OF_SCORED_LOCK = {
    "points": "What this lock scored, without its drop points.",
    "base_points": "This lock's points before the combo and multiplier.",
    "attack": "This lock's attack, before cancelling. `[attack]` can use the other variables here.",
    "faults": "1 if this piece was placed with more shifts and turns than it needed, else 0.",
}

OF_ROUND = {
    "chain": "This round's number, from 1.",
    "lines": "How many lines, groups or runs cleared in this round.",
    "cells": "How many cells cleared in this round. A cell where two runs cross counts once.",
    "targets": "Targets among them.",
    "colors": "How many colours they have.",
    "group_points": "The sum of `scoring.group` over its groups or runs.",
}

OF_PLACE = {
    "x": "Its column, from 0 at the left.",
    "y": "Its row, from 0 at the floor.",
    "filled": "1 if a cell is there, else 0.",
    "plain": "1 for a cell of no kind. The name of a kind is 1 for a cell of that kind.",
    "color": "The number of the cell's colour in `match.colors`, from 1; else 0.",
    "n": "The cell's own number.",
    "full": "1 if its row is full.",
    "fresh": "1 if the last lock laid the cell.",
}

OF_CLEARING = {
    "matched": "1 if the usual rule, of full rows or of colours, would clear the cell.",
    "going": "1 if the cell is already chosen to clear in this round.",
}

AFTER_A_ROUND = {"went": "1 if a cell here cleared in this round."}
IN_PASSING = (*OF_CLEARING, *AFTER_A_ROUND)
"""The names of a place that only some keys may read."""

RANDOM = "random()"
GONE = "gone()"
PIECE = "piece()"
READING_THE_BOARD = ("count()", "lowest()", "cell()", "found()", PIECE)
"""The functions that any formula may call if it can read the state of a game."""
LOOKING_AROUND = ("at()", "near()", "around()", "in_group()", "run()")

OF_MATCH = {
    "attack": "The attack, after cancelling.",
    "attackers": "How many players aim at the attacker.",
    "badges": "The attacker's badges: one for each knockout, plus all that the losers had.",
    "knockouts": "How many players the attacker has knocked out.",
    "alive": "Seats that are still playing.",
    "seats": "Seats in the match.",
    "seconds": "The time since the round began.",
}

IN_GAME = tuple(OF_GAME)
IN_CLEARS = (*OF_CLEARING, *OF_GAME)
IN_SCORING = (*(OF_LOCK | OF_GAME), GONE)
IN_ROUND = (*OF_ROUND, *OF_GAME, GONE)
IN_GROUP = ("size", *OF_GAME)
IN_TRIGGERS = (*OF_GAME, RANDOM)
IN_LAND_TRIGGERS = (*IN_TRIGGERS, "soft_rows", "soft_frames", "hard_rows", "spin", "span", "piece_frames")
IN_ROUND_TRIGGERS = (*IN_LAND_TRIGGERS, "chain", "lines", "cells", "targets", GONE)
IN_ATTACK = tuple(name for name in (*IN_SCORING, *OF_SCORED_LOCK) if name != "attack")
IN_LOCK_TRIGGERS = (*IN_SCORING, *OF_SCORED_LOCK, RANDOM)
