"""The tables of a ruleset, key by key. A released default never changes: records and replays leave it out."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from . import variables
from .curve import Curve, Points
from .declare import Color, FlagOrFormula, Named, Offset, PieceChoice, PieceNames, key
from .formula import MAX_VALUE, Formula, Signed
from .kicks import Turn
from .pattern import Pattern

MAX_LEVEL = 9999
DAY_SECONDS = 86_400
MAX_COUNT = 1_000_000
MAX_WIDTH = 100
MAX_HEIGHT = 200
MAX_HIDDEN = 40
MAX_ROWS = MAX_HEIGHT + MAX_HIDDEN
MAX_COLORS = 8
MAX_MEDALS = 5
MAX_SEATS = 100
MAX_WEIGHT = 100

_SCORE: dict[str, Any] = {"variables": variables.IN_SCORING, "counters": True}
_ATTACK: dict[str, Any] = {"variables": variables.IN_ATTACK, "counters": True}

Targeting = Literal["random", "attackers", "weakest", "leader", "all"]
InitialAction = Literal["off", "tap", "hold"]


@dataclass(frozen=True)
class BoardRules:
    width: int = key(10, "Visible columns.", 2, MAX_WIDTH)
    height: int = key(20, "Visible rows.", 4, MAX_HEIGHT)
    hidden: int = key(20, "Hidden rows above the visible board, where pieces can still move and lock.", 0, MAX_HIDDEN)
    start: Pattern | None = key(None, "A picture of the cells there at the start, from the bottom-left corner.")
    collapse: Literal["rows", "sticky", "cascade", "cells"] = key(
        "rows",
        "What falls after a clear. `rows`: whole rows. `sticky`: groups of touching cells. `cascade`: the remains of "
        "each piece. `cells`: single cells, also after every lock. The last three can cause chains.",
    )
    clears: Signed | None = key(
        None,
        "A place formula that picks the cells to clear. By default it is `matched`, the usual rule. If it "
        "uses `going`, the cells picked so far, it repeats until no cell is added.",
        variables=variables.IN_CLEARS,
        counters=True,
        place=True,
    )
    fade_after: int | None = key(None, "Frames after which a locked cell can no longer be seen.", 0, MAX_COUNT)
    fade_frames: int = key(60, "For how many of the `fade_after` frames, at their end, a cell is fading.", 0, MAX_COUNT)
    guide: Pattern | None = key(
        None,
        "A picture of where pieces should go, by their letters. It is outlined until a line clears.",
        cosmetic=True,
    )
    trainer: bool = key(
        False,
        "Turns the guide into a drill. Every deal can build the guide or its mirror image, and wrong pieces are taken"
        " back.",
        cosmetic=True,
    )
    follow_up: int = key(
        0, "In a trainer, the pieces that may be played once the guide is built.", 0, 100, cosmetic=True
    )

    @property
    def ceiling(self) -> int:
        return self.height + self.hidden


_USUAL_COLORS = Named({"R": (236, 85, 96), "G": (106, 203, 88), "B": (79, 123, 232), "Y": (242, 207, 70)})


@dataclass(frozen=True)
class ColorMatchRules:
    """`[match]`, which is about matching colours. A match between players reads `VersusRules`."""

    by: Literal["group", "line", "diagonal"] | None = key(
        None, "`group`, or left out: cells that touch. `line`: across or upright. `diagonal`: those and both diagonals."
    )
    size: int = key(4, "How many of one colour clear.", 2, 240)
    colors: dict[str, Color] = key(_USUAL_COLORS, "Up to eight colours, each named by a capital letter.")
    dealt: Curve | None = key(None, "How many of the colours appear in pieces, from the first. By default, all.")
    targets: Curve = key(
        Curve.flat(0), "The number of fixed cells, such as germs, scattered at the start. They never start in a match."
    )
    target_rows: Curve | None = key(None, "How many rows the targets fill. By default, half the board.")
    rows: bool = key(False, "Full rows clear as well.")


@dataclass(frozen=True)
class SpawnRules:
    at: Literal["top", "above"] = key(
        "top", "`top`: the highest cell is in the top visible row. `above`: the lowest is just above it."
    )
    round: Literal["left", "right"] = key("left", "The side that a piece moves to if it cannot be centred exactly.")
    offset: Offset = key((0, 0), "Moves the spawn position.")
    drop: bool = key(False, "The piece falls one row at once if it can.")
    gravity: bool = key(False, "One frame of gravity acts before the piece is first shown.")
    progress: Fraction = key(
        Fraction(0),
        "A head start for gravity: the fraction of a row that a new piece counts as having fallen.",
        0,
        0.99,
    )


@dataclass(frozen=True)
class RotationRules:
    turns: tuple[Turn, ...] = key(("cw", "ccw", "half"), "The rotations that the player can use.")
    kick_progress: Fraction | None = key(
        None,
        "After a kick, the fraction of a row that the piece counts as having fallen. Left out, a kick does "
        "not change it.",
        0,
        0.99,
    )


@dataclass(frozen=True)
class GravityRules:
    frames_per_row: Curve | None = key(None, "Frames for a piece to fall one row; 0 is at once.")
    seconds_per_row: Curve | None = key(None, "Seconds for a piece to fall one row.")
    rows_per_frame: Curve | None = key(None, "G: rows fallen in a frame. 20 is 20G, and 0 is never.")


@dataclass(frozen=True)
class TimingRules:
    fps: Fraction = key(Fraction(60), "Frames a second.", 1, 1000)
    entry_delay: Curve = key(
        Curve.flat(0),
        "ARE: frames from a lock to the next piece. `row` is where the piece's pivot locked, 0 at the floor.",
        variables=("level", "row"),
    )
    entry_delay_after_clear: Curve | None = key(
        None, "Line ARE: used instead of `entry_delay` when lines clear.", variables=("level", "row")
    )
    clear_delay: Curve = key(Curve.flat(0), "The line clear delay: frames added to ARE when lines clear.")
    round_delay: Curve = key(Curve.flat(0), "Frames that each round of a chain is shown before its cells are gone.")
    settle_delay: Curve = key(Curve.flat(0), "Frames that cells take to fall after each round, if any do.")


@dataclass(frozen=True)
class LockRules:
    delay: Curve = key(
        Curve.flat(30), "Lock delay: frames on the ground before a piece locks. With 0 it locks when a fall step fails."
    )
    grace: int = key(
        0, "The lock delay to use if `delay` is 0, so that a fast mode stays playable on any game.", 0, MAX_COUNT
    )
    reset: Literal["move", "every_move", "step", "none"] = key(
        "move",
        "What restarts the lock delay. `move`: shifting or rotating. `step`: falling. `every_move` is like `move`, "
        "but moves in the air also count towards `limit`, and the move that reaches it restarts nothing. Its timer "
        "runs only while the ground blocks a fall, which pauses the fall, and must exceed `delay`.",
    )
    limit: int = key(
        15, "How many moves can restart the lock delay. The count resets at each new lowest row.", 0, MAX_COUNT
    )
    when_spent: Literal["wait", "lock"] = key(
        "wait",
        "What happens after `limit` moves. `wait`: the lock delay runs out as usual. `lock`: the piece locks on "
        "landing.",
    )
    climbs: int = key(
        15, "How many upward kicks a piece may take. The count resets at each new lowest row.", 0, MAX_COUNT
    )


@dataclass(frozen=True)
class DropRules:
    hard: Literal["lock", "sonic", "none"] = key(
        "lock", "The hard drop key lowers the piece and locks it, only lowers it, or does nothing."
    )
    soft_locks: bool = key(False, "Soft drop locks a piece that is on the ground.")
    ghost: bool = key(True, "Show where the piece would land.")
    ghost_below: int | None = key(None, "Show the ghost only below this level.", 0, MAX_LEVEL)


@dataclass(frozen=True)
class HandlingRules:
    das: Curve | None = key(None, "DAS: frames that a direction is held before it repeats.")
    arr: Curve | None = key(None, "ARR: frames between repeats; 0 goes straight to the wall.")
    wall_charge: bool = key(False, "A blocked tap charges DAS at once.")
    charge: Literal["always", "entry", "never"] = key(
        "always", "When DAS charges between pieces: always, not during the clear delay, or never."
    )
    soft_drop: Fraction | None = key(None, "The speed of soft drop, in rows a frame.", 0.001, 240)
    soft_drop_repress: bool = key(False, "Soft drop must be pressed afresh for each piece.")
    soft_drop_alone: bool = key(False, "Soft drop stops while a direction is held.")
    soft_drop_blocks_shift: bool = key(False, "The piece cannot shift while soft drop is held.")
    initial_rotate: InitialAction | None = key(
        None,
        "IRS: a piece enters already rotated. `hold`: if the key is down as it enters. "
        "`tap`: if it was pressed during the entry delay, or is down as that ends.",
    )
    initial_hold: InitialAction | None = key(
        None,
        "IHS: a piece is held as it enters. The values are those of `initial_rotate`, and the hold comes "
        "before the rotation.",
    )


@dataclass(frozen=True)
class LevelRules:
    start: int = key(1, "The first level.", 0, MAX_LEVEL)
    max: int = key(20, "The highest level.", 0, MAX_LEVEL)
    lines: int = key(10, "Lines to clear for each level. With 0, clearing never raises the level.", 0, MAX_COUNT)
    first: Formula | None = key(
        None, "Lines before the first level-up. The formula can use `start` and `lines`.", variables=("start", "lines")
    )
    per_piece: bool = key(False, "Each new piece after the first raises the level by one.")
    stop_every: int = key(
        0,
        "With `per_piece`, the level stops before each multiple of this, and before `max`, until a line clears. 0 "
        "never stops.",
        0,
        MAX_LEVEL,
    )


@dataclass(frozen=True)
class QueueRules:
    previews: int = key(5, "How many upcoming pieces are shown.", 0, 12)
    hold: bool = key(True, "Whether there is a hold slot.")
    hold_again: bool = key(False, "Hold may be used any number of times for one piece.")


@dataclass(frozen=True)
class RandomizerRules:
    kind: Literal["bag", "uniform", "history", "reroll", "bitwise", "sequence", "pool", "cruel"] = key(
        "bag",
        "`bag` shuffles all pieces and deals them out, as a 7-bag does. `uniform` draws each afresh. "
        "`history` draws again while the piece is a recent one. "
        "`reroll` draws again once, on a repeat or on one spare value. "
        "`bitwise` draws again while the piece's number, or-ed with the last two, gives the older of them. "
        "`sequence` follows `order`. `pool` is `history` over a pool of five of each piece, in which each piece "
        "drawn is replaced by the one longest unseen. `cruel` deals the piece whose best placement leaves the highest "
        "stack.",
    )
    order: PieceNames = key(
        (),
        "A list of pieces. For `sequence` it is the deal, for `bitwise` it numbers the pieces, and for "
        "`cruel` it breaks ties. Empty: the order in which the pieces are written.",
    )
    repeat: bool = key(True, "A `sequence` starts over. If not, the game ends when the pieces run out.")
    rolls: int = key(
        4,
        "The most tries that `history`, `pool` and `bitwise` make for one piece. The last try is always kept.",
        1,
        100,
    )
    memory: int = key(4, "Pieces that `history` and `pool` remember.", 1, 100)
    history: PieceNames = key((), "The pieces that count as recent at the start, oldest first.")
    first: PieceNames = key((), "The first piece is one of these. Empty: any. A `sequence` ignores it.")
    colors: tuple[str, ...] = key((), 'In a colour game, the first pieces\' colours, like ["RG", "BB"].', 0, 10_000)


@dataclass(frozen=True)
class SpinRules:
    corners: PieceChoice = key(
        False,
        "Pieces that use the T-spin rule: three cells diagonal to the centre must be filled. It is a mini unless both"
        " front corners are.",
    )
    full_kick: Offset | None = key(
        None, "A kick of this size, in any direction, turns a mini spin under the `corners` rule into a full spin."
    )
    immobile: PieceChoice = key(
        False, "All-spin: pieces that spin when a rotation leaves them unable to go left, right or up."
    )
    immobile_counts_as: Literal["mini", "full"] = key("full", "Whether an `immobile` spin is a mini or a full spin.")


@dataclass(frozen=True)
class ScoringRules:
    clear: Points = key(Points.of(0, 100, 300, 500, 800), "Points for a lock without a spin.", **_SCORE)
    spin: Points | None = key(None, "Instead of `clear`, for a full spin.", **_SCORE)
    mini: Points | None = key(None, "Instead of `clear`, for a mini spin.", **_SCORE)
    back_to_back: Fraction = key(
        Fraction(1), "B2B: multiplies the points for a difficult clear that follows another.", 0, 1000
    )
    difficult_lines: int = key(
        4,
        "A clear of at least this many lines counts as difficult, for back-to-back. So does any clear with a spin.",
        1,
        240,
    )
    perfect: Points = key(Points.of(0), "Added for a perfect clear, which leaves the board empty.", **_SCORE)
    combo: Points = key(Points.of(0), "Added to every clear.", **_SCORE)
    multiplier: Formula = key(
        Formula("max(level, 1)"), "Multiplies the points for clears, spins, combos and perfect clears.", **_SCORE
    )
    group: Formula = key(
        Formula(0),
        "Points for each matched group, from its `size`. `scoring.round` reads their sum as `group_points`.",
        variables=variables.IN_GROUP,
        counters=True,
    )
    round: Formula = key(
        Formula(0), "Added for each round of clearing, and not multiplied.", variables=variables.IN_ROUND, counters=True
    )
    soft_drop: int = key(0, "Points for each row of soft drop.", 0, MAX_COUNT)
    soft_drop_counts: Literal["all", "final"] = key(
        "all", "Which soft-dropped rows score: all, or only the last unbroken drop before the lock."
    )
    hard_drop: int = key(0, "Points for each row of hard drop.", 0, MAX_COUNT)
    max: int = key(MAX_VALUE, "The highest score.", 0, MAX_VALUE)


@dataclass(frozen=True)
class Checkpoint:
    level: int = key(0, "Judged once, on reaching this level.", 0, MAX_LEVEL)
    score: int = key(0, "The score needed by then.", 0, MAX_VALUE)
    seconds: Fraction | None = key(None, "The time allowed.", 0, DAY_SECONDS)


@dataclass(frozen=True)
class Grade:
    name: str = key("", "Shown in the side panel.")
    score: int = key(0, "The score needed.", 0, MAX_VALUE)
    checkpoints: tuple[Checkpoint, ...] = key((), "All of these must have been passed.", 0, 100)


@dataclass(frozen=True)
class GoalRules:
    lines: int | None = key(None, "Lines to clear.", 1, MAX_COUNT)
    seconds: Fraction | None = key(None, "Survive this many seconds to win.", 0.001, DAY_SECONDS)
    level: int | None = key(None, "Level to reach.", 1, MAX_LEVEL)
    score: int | None = key(None, "Score to reach.", 1, MAX_VALUE)
    garbage: int | None = key(None, "Garbage rows to clear.", 1, MAX_COUNT)
    perfect_clears: int | None = key(None, "Perfect clears to make.", 1, MAX_COUNT)
    pieces: int | None = key(None, "Pieces to place.", 1, MAX_COUNT)
    checkpoints: tuple[Checkpoint, ...] = key((), "Missing one of these loses the game.", 0, 100)
    rank: tuple[Signed, ...] = key(
        (),
        "How records are ordered: the most important first, and the highest wins. Empty: by time or by score.",
        0,
        8,
        variables=variables.IN_GAME,
        counters=True,
    )
    medals: tuple[Signed, ...] = key(
        (),
        'What earns bronze, silver, gold, platinum and diamond at the end, like "seconds <= 90". A race or a puzzle '
        "must be won too. A file that changes the goal removes the medals underneath it.",
        0,
        MAX_MEDALS,
        variables=variables.IN_GAME,
        counters=True,
        cosmetic=True,
    )
    text: str = key("", "What to do, in a line that is shown during play.", cosmetic=True)
    teaches: tuple[Literal["move", "rotate", "hard_drop", "soft_drop", "hold"], ...] = key(
        (), "The controls whose keys are shown first during play.", 0, 3, cosmetic=True
    )
    hints: bool = key(
        False,
        "Makes the ruleset a lesson: `goal.text` is shown in the well, a puzzle shows the next key to press "
        "and the gap to fill, and a game with a hint still sets a record.",
    )


@dataclass(frozen=True)
class TopOutRules:
    block_out: bool = key(True, "A new piece overlaps the stack.")
    lock_out: bool = key(True, "A piece locks wholly above the visible rows.")
    clear_saves: bool = key(False, "A piece that clears something does not lose the game by `lock_out`.")
    overlap: bool = key(True, "A piece overlaps the stack as it locks. Only possible without `block_out`.")
    spawn_locks: int = key(0, "This many pieces have locked where they entered; 0 for no limit.", 0, MAX_COUNT)
    seconds: Fraction | None = key(None, "The time limit, in seconds.", 0.001, DAY_SECONDS)


@dataclass(frozen=True)
class GarbageRules:
    rows: Formula = key(
        Formula(0),
        "How many garbage rows are kept on the board, by refilling from below after each lock. The formula "
        "can use `height`, the board's height, which is also the limit.",
        variables=("height",),
    )
    total: int | None = key(
        None, "The whole supply of garbage rows. Once it is used up, no more are refilled.", 1, MAX_COUNT
    )
    start: Formula = key(Formula(0), "Rows there at the start, which are not refilled.", variables=("height",))
    holes: Literal["random", "bottom", "scatter"] = key(
        "random",
        "`random`: one hole, in a new column each row. `bottom`: a copy of the bottom row. `scatter`: about half the "
        "cells are empty.",
    )
    pattern: Pattern | None = key(None, "Instead of `holes`: a picture whose rows rise in turn, top first, and repeat.")


@dataclass(frozen=True)
class AttackRules:
    clear: Points = key(Points.of(0, 0, 1, 2, 4), "Rows for a clear without a spin.", **_ATTACK)
    spin: Points = key(Points.of(0, 2, 4, 6), "Rows for a full spin.", **_ATTACK)
    mini: Points = key(Points.of(0, 0, 1), "Rows for a mini spin.", **_ATTACK)
    total: Formula = key(
        Formula("10 if perfect else base + back_to_back + pick(combo, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)"),
        "A clear's total attack, rounded down. `base` is the value from `clear`, `spin` or `mini`.",
        variables=("base", *variables.IN_ATTACK),
        counters=True,
    )
    carry: bool = key(False, "Adds the rounded-off fraction to the next attack.")
    cancel: FlagOrFormula = key(
        True,
        "An attack first cancels the player's own pending garbage, oldest first, and only the rest is sent. A"
        " formula gives how many pending rows one row of attack cancels.",
        variables=variables.IN_GAME,
        counters=True,
    )
    delay: int = key(20, "Frames before pending garbage is ready to enter.", 0, MAX_COUNT)
    enters: Literal["miss", "lock"] = key(
        "miss", "Ready garbage enters after a lock that clears nothing, or after any."
    )
    cap: int = key(8, "The most garbage that enters after one lock.", 1, 1000)
    messiness: Fraction = key(
        Fraction(0), "The chance that the hole moves between two rows of one attack. Each attack has a new hole.", 0, 1
    )
    lands: Literal["below", "above"] = key(
        "below",
        "`below`: garbage rises as rows. `above`: it falls as single cells, grey or of the kinds in `garbage.pattern`.",
    )

    @property
    def cancel_cost(self) -> int:
        return self.cancel.cost if isinstance(self.cancel, Formula) else 0


@dataclass(frozen=True)
class VersusRules:
    target: Targeting = key(
        "random",
        "Whom a player attacks until they choose otherwise. `random` is drawn again every few seconds. "
        "`attackers`: all who aim at the player. `weakest`: the highest stack, with its pending garbage. "
        "`leader`: the most badges, which knockouts earn.",
    )
    bonus: Formula = key(
        Formula("attack"),
        "A formula that turns an attack into the garbage that each target receives, rounded down.",
        variables=tuple(variables.OF_MATCH),
    )
    teams: int = key(
        0, "The number of teams, or 0 for none. Seats join them in turn, and never attack teammates.", 0, MAX_SEATS
    )
    seats: int = key(2, "How many play, unless the players choose otherwise.", 2, MAX_SEATS)
