"""Keeping a practice position as a puzzle file, with the moves just played as its solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...authoring.export import embedded_tile
from ...authoring.install import free_path
from ...authoring.lint import inspect
from ...config.problems import Invalid
from ...config.toml_text import pairs_text, value_text
from ...engine.board.board import Block, Board
from ...engine.game import Game
from ...engine.movement.finesse import Approach
from ...engine.movement.spins import judge_spin
from ...engine.rules.curve import Curve
from ...engine.rules.declare import Named
from ...engine.rules.display_only import without_display_only
from ...engine.rules.pattern import EMPTY, PLAIN, Pattern
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ...engine.rules.tables import GoalRules, RandomizerRules
from ...engine.rules.trigger_tables import Counter, Stage, Trigger
from ...engine.rules.variables import RANDOM
from ...engine.steps import spawning
from ...language import tr
from ...loader.picture import draw
from ...loader.write import write_rules
from ...solver.moves import PlayedMove, as_steps, moves, play
from .practice import Snapshot, weightless

_DEFAULTS = Rules()
_STAGE_TRIGGER = "puzzle-stage"


def check_keepable(snapshots: Sequence[Snapshot]) -> None:
    """Check that a solution has been played. Raises Invalid, saying what is missing."""
    start = snapshots[0].game
    if snapshots[-1].game.lines == start.lines:
        raise Invalid(tr("First play your solution, so that it clears a line. Then keep it."))


def keep_puzzle(rules: Rules, snapshots: Sequence[Snapshot], name: str) -> Path:
    """Write the puzzle as one self-contained file in the player's folder, under a name that is free. Raises Invalid."""
    if not name.strip():
        raise Invalid(tr("The puzzle needs a name."))
    path = free_path(name)
    if paths.device_name_error(path):
        raise Invalid(tr('Windows keeps the name "{name}" for a device. Choose another.', name=path.stem))
    text = puzzle_text(rules, snapshots, name.strip(), path)
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise Invalid(tr("{path} was not saved: {reason}.", path=path, reason=error.strerror)) from None
    return path


def puzzle_text(played_by: Rules, snapshots: Sequence[Snapshot], name: str, path: Path) -> str:
    check_keepable(snapshots)
    left_out = _unsuited_triggers(played_by)
    kept = Named({name: trigger for name, trigger in played_by.triggers.items() if name not in left_out})
    rules = _puzzle_rules(replace(played_by, triggers=kept), snapshots[0].game, snapshots[-1].game, name)
    tile, _ = embedded_tile(rules)
    draft = inspect([str(path)], unsaved={path: write_rules(rules, tile=tile)})
    if draft.errors:
        raise Invalid(tr("The puzzle would not play: {problem}", problem=draft.errors[0].summary))
    # The puzzle allows its ruleset's warnings, since whoever solves it can do nothing about them.
    allow = {problem.warning for problem in draft.problems if problem.warning}
    puzzle = Game(draft.rules)
    if loss := next(_losses(snapshots[0].game, puzzle), None):
        raise Invalid(loss)
    steps = _solution(puzzle, [snapshot.approach for snapshot in snapshots if snapshot.approach])
    test = pairs_text({"name": "a solution", "do": steps, "expect": {"won": True}})
    note = f"# Left out, as they use chance or judge finesse: the triggers {value_text(left_out)}\n" if left_out else ""
    return f"{note}{write_rules(rules, allow=allow, tile=tile)}\n[[tests]]\n{test}"


def _puzzle_rules(rules: Rules, start: Game, end: Game, name: str) -> Rules:
    # With the held piece first, a player has the same choices as with it in the slot.
    pieces = _pieces_in_line(start, end.placed - start.placed + bool(end.held))
    order = tuple(piece.name for piece in pieces)
    colors = tuple(piece.colors for piece in pieces if piece.colors)
    goal = _goal(rules, end.lines - start.lines, end.progress.perfect_clears - start.progress.perfect_clears)
    return replace(
        rules,
        name=name,
        description=goal.text,
        author="",
        board=replace(rules.board, start=_pattern(start.board, rules), guide=None),
        match=rules.match and replace(rules.match, targets=Curve.flat(0)),  # the board has the targets
        gravity=weightless(rules).gravity,
        randomizer=RandomizerRules(kind="sequence", order=order, repeat=False, colors=colors),
        goal=goal,
        top_out=replace(rules.top_out, seconds=None),
        garbage=_DEFAULTS.garbage,
        counters=_counters(rules, start),
        triggers=_triggers(rules, start),
        stages=Named({name: _stage(stage) for name, stage in weightless(rules).stages.items()}),
    )


def _counters(rules: Rules, start: Game) -> Named[Counter]:
    """The ruleset's counters, each starting at the value that it has in the position."""
    values = start.state.trigger_state.counters
    return Named(
        {
            name: replace(counter, start=Fraction(values.get(name.lower(), counter.start)))
            for name, counter in rules.counters.items()
        }
    )


def _triggers(rules: Rules, start: Game) -> Named[Trigger]:
    """The triggers without the `start` event, whose effects the position already has. One is added to set the stage."""
    triggers: Named[Trigger] = Named()
    for name, trigger in rules.triggers.items():
        if events := tuple(event for event in trigger.on if event != "start"):
            triggers[name] = replace(trigger, on=events)
    if start.state.stage:
        triggers[_STAGE_TRIGGER] = Trigger(on=("start",), stage=(start.state.stage,))
    return triggers


def _stage(stage: Stage) -> Stage:
    """A copy of a stage for a puzzle, which does not replace the board or the queue, and brings no garbage."""
    board = stage.board and replace(stage.board, start=None)
    return replace(stage, board=board, match=None, randomizer=None, garbage=None)


def _losses(position: Game, puzzle: Game) -> Iterator[str]:
    """What the position has and its puzzle would lack, each as a sentence for the player."""
    ours, theirs = _blocks(position.board), _blocks(puzzle.board)
    for (x, y), block in ours.items():
        other = theirs.get((x, y), Block())
        place = {"column": x + 1, "row": y + 1}
        if block.kind != other.kind:
            yield tr('A puzzle cannot keep a cell of the kind "{kind}", which has no mark.', kind=block.kind)
        if block.n != other.n:
            yield tr("A puzzle cannot keep the number of the cell in column {column}, row {row}.", **place)
    for (x, y), _ in sorted(_joins(position) - _joins(puzzle)):
        yield tr("A puzzle cannot keep the join of the cell in column {column}, row {row}.", column=x + 1, row=y + 1)
    if _counted(position) != _counted(puzzle):
        yield tr("A puzzle cannot start with the counters as they are in this position.")


def _unsuited_triggers(rules: Rules) -> list[str]:
    """The names of the triggers that use chance or finesse. A puzzle must depend only on where its pieces go."""

    def is_unsuited(trigger: Trigger) -> bool:
        picks = (trigger.paint and trigger.paint.most) or (len(trigger.stage) > 1 and not trigger.stage_number)
        return bool(picks) or any(formula.variables & {RANDOM, "faults"} for formula in trigger.formulas.values())

    return [name for name, trigger in without_display_only(rules).triggers.items() if is_unsuited(trigger)]


def _blocks(board: Board) -> dict[Cell, Block]:
    return {(x, y): block for y, row in enumerate(board.rows) for x, block in row.items()}


def _joins(game: Game) -> set[tuple[Cell, Cell]]:
    """The pairs of neighbours that hold together when cells fall."""
    rules = game.current_rules
    blocks = _blocks(game.board)
    return {
        ((x, y), beside)
        for (x, y), block in blocks.items()
        if rules.board.collapse == "cascade" or block.kind in rules.kinds.fused
        for beside in ((x + 1, y), (x, y + 1))
        if beside in blocks and blocks[beside].serial == block.serial
    }


def _counted(game: Game) -> object:
    return game.state.trigger_state.counters, game.state.memory.columns


def _pieces_in_line(start: Game, count: int) -> list[Piece]:
    """The first `count` pieces: held, active, then queued. They are dealt on a copy, so that they have colours."""
    state = start.copy().state
    in_hand = [piece for piece in (start.held, start.active and start.active.piece) if piece]
    dealt = [spawning.deal(state) for _ in range(count - len(in_hand))]
    return [*in_hand, *filter(None, dealt)][:count]


def _goal(rules: Rules, lines: int, perfect_clears: int) -> GoalRules:
    if perfect_clears:
        return GoalRules(perfect_clears=1, text="Empty the board.")
    if rules.match:
        return GoalRules(lines=lines, text="Make a match." if lines == 1 else f"Make {lines} matches.")
    return GoalRules(lines=lines, text="Clear a line." if lines == 1 else f"Clear {lines} lines.")


def _pattern(board: Board, rules: Rules) -> Pattern | None:
    marks = {(x, y): _letter(block, rules) for y, row in enumerate(board.rows) for x, block in row.items()}
    if not marks:
        return None
    return Pattern(tuple(row.rstrip(EMPTY) for row in draw(marks, 0, 0, board.width, len(board.rows))))


def _letter(block: Block, rules: Rules) -> str:
    """A cell's character in a picture. Outside a colour game, only a piece with a one-letter name keeps its colour."""
    mark = rules.kinds.mark_of(block.kind, block.mark)
    if rules.match or mark in rules.kinds.by_mark:
        return mark
    piece = block.piece or ""
    return piece if len(piece) == 1 and piece.isalpha() and piece not in rules.kinds.by_mark else PLAIN


def _solution(game: Game, approaches: Sequence[Approach]) -> list[str]:
    """Test steps that take each piece to where it was played. Raw key presses would depend on timing."""
    steps = []
    for approach in approaches:
        played = _same_move(game, approach)
        if played is None:
            break
        steps += as_steps(played.actions)
        game = played.game
    if not game.won:
        raise Invalid(
            tr(
                "These moves do not win as a puzzle, which starts its clock and stats at 0, has no rising garbage, "
                "and draws its board as one picture."
            )
        )
    return steps


def _same_move(game: Game, approach: Approach) -> PlayedMove | None:
    active = approach.active
    spin = judge_spin(approach.rules.spins, approach.board, active)
    alike = [
        play(game, move)
        for move in moves(game, spins=True)
        if move.search.piece.name == active.piece.name
        and move.placement.as_active(move.search.piece).colored == active.colored
    ]
    return min(alike, key=lambda played: played.spin != spin, default=None)
