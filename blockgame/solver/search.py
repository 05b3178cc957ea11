"""The solver's search: depth first, with one more piece allowed in each pass, so the first solution is a shortest."""

import time
from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace

from ..engine.game import Game
from ..engine.rules.declare import Named, formulas_in
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.tables import GoalRules
from ..engine.rules.trigger_tables import Trigger
from ..engine.state.progress import Progress
from ..engine.steps.game_over import counted_goals
from .bounds import NoBound, bound_for, has_winning_trigger, rows_with
from .moves import Move, PlayedMove, as_steps, moves, play

MOST_PIECES = 200
"""The most pieces in a solution that the solver looks for."""
_MOST_REMEMBERED = 500_000
_OF_TIME_AND_KEYS = frozenset({"frames", "seconds", "piece_frames", "soft_rows", "soft_frames", "hard_rows", "faults"})
_UNTRIED_EVENTS = frozenset({"frame", "button_1", "button_2"})

_Looking = Generator[None, None, list[PlayedMove] | None]


class Solver:
    """Searches for a win. It runs only during calls to `work`, so a window can spread the search over frames."""

    def __init__(self, game: Game, pieces: int | None = None) -> None:
        """With `pieces`, only that many may be played, counting the held piece, the active one and the queue."""
        self.start = game.copy()
        self.start.state.controls = None  # keys that are down would steer each new piece
        self.start.wait_for_piece()
        self.solution: list[PlayedMove] = []
        self.solvable: bool | None = None
        """Whether the game can be won; None while that is not known."""
        self.is_done = False
        rules = self.start.state.current_rules
        self._known = len(in_line(self.start, MOST_PIECES + 1 if pieces is None else pieces))
        self._bound = bound_for(self.start)
        # In plain rules, a position is just its cells and pieces, however it came about.
        self._is_plain = not rules.triggers and not isinstance(self._bound, NoBound)
        self._lost: set[Hashable] = set()
        self._work = self._deepen()

    @property
    def steps(self) -> list[str]:
        return [step for played in self.solution for step in as_steps(played.actions)]

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for _ in self._work:
            if time.perf_counter() >= deadline:
                return
        self.is_done = True

    def _deepen(self) -> Iterator[None]:
        rules = self.start.state.current_rules
        if self.start.over or not can_be_won(self.start.current_rules):
            self.solvable = self.start.won
            return
        for count in range(1, min(self._known, MOST_PIECES) + 1):
            self._lost.clear()
            if solution := (yield from self._look(self.start, count)):
                self.solution = solution
                self.solvable = True
                return
        if self._known <= MOST_PIECES and not _depends_on_time_or_keys(rules):
            self.solvable = False

    def _look(self, game: Game, count: int) -> _Looking:
        """Search for a win with at most `count` more pieces. Returns its moves, or None."""
        left = self._known - (game.placed - self.start.placed)
        has_spare = game.current_rules.queue.hold or game.held
        pieces = in_line(game, min(left, count + 1 if has_spare else count))
        yield
        if not self._bound.allows(game.board.masks[: len(game.board.rows)], game.lines, pieces, count):
            return None
        for move in moves(game, spins=not self._is_plain):
            yield
            if not self._is_hopeful(game, move, pieces, count):
                continue
            played = play(game, move)
            if played.game.won:
                return [played]
            if count == 1 or played.game.over or self._was_lost(played.game):
                continue
            if rest := (yield from self._look(played.game, count - 1)):
                return [played, *rest]
        return None

    def _is_hopeful(self, game: Game, move: Move, pieces: list[Piece], count: int) -> bool:
        # In `pieces`, the held piece comes before the active one.
        index = int(move.holds != bool(game.held))
        if index >= len(pieces):
            return False
        others = pieces[:index] + pieces[index + 1 :]
        return self._bound.allows(rows_with(game.board, move.placement), game.lines, others, count - 1)

    def _was_lost(self, game: Game) -> bool:
        """Whether this position was already searched in vain. Marks it as searched, since a win ends the search."""
        if not self._is_plain:
            return False
        rows = tuple(game.board.masks[: len(game.board.rows)])
        in_hand = tuple(piece.name for piece in in_line(game, 2))
        key = rows, in_hand, game.held is None, game.placed, game.progress.perfect_clears
        if key in self._lost:
            return True
        if len(self._lost) < _MOST_REMEMBERED:
            self._lost.add(key)
        return False


def solve(game: Game, seconds: float, pieces: int | None = None) -> Solver:
    solver = Solver(game, pieces)
    solver.work(seconds)
    return solver


def perfect_clear_solver(game: Game) -> Solver:
    """A solver for a perfect clear, whatever the game's goal, with only pieces that the player can see or has typed."""
    goal = GoalRules(perfect_clears=game.progress.perfect_clears + 1)
    rules = replace(game.rules, goal=goal, triggers=_triggers_for_perfect_clear(game.rules))
    coming = max(len(game.previews), len(game.state.queue.coming))
    return Solver(game.reloaded(rules) or game, bool(game.held) + 1 + coming)


def _triggers_for_perfect_clear(rules: Rules) -> dict[str, Trigger]:
    """The triggers to keep in a perfect clear search: none, unless the rules read the board and so may decide clears.

    Triggers that win are always dropped, because their win would be mistaken for a perfect clear.
    """
    kept = rules.triggers.items() if rules.sees_board else ()
    return Named({name: trigger for name, trigger in kept if trigger.end != "win"})


def in_line(game: Game, most: int) -> list[Piece]:
    """The first `most` pieces in order: the held piece, the active one, and then the queue."""
    in_hand = [piece for piece in (game.held, game.active and game.active.piece) if piece]
    return [*in_hand, *game.state.queue.peek(game.current_rules, max(0, most - len(in_hand)))][:most]


def can_be_won(rules: Rules) -> bool:
    return bool(counted_goals(rules.goal, Progress(0, 0)) or rules.goal.seconds) or has_winning_trigger(rules)


def _depends_on_time_or_keys(rules: Rules) -> bool:
    """Whether time, keys or stages can affect a win. The search ignores those, so finding nothing proves nothing."""
    triggers = rules.triggers.values()
    if rules.goal.seconds or any(_UNTRIED_EVENTS.intersection(trigger.on) or trigger.stage for trigger in triggers):
        return True
    formulas = [formula for trigger in triggers for formula in trigger.formulas.values()]
    formulas += [counter.value for counter in rules.counters.values() if counter.value]
    if rules.sees_board:
        formulas += [found.formula for found in formulas_in(rules) if found.key.place and not found.is_cosmetic]
    variables = {name for formula in formulas for name in formula.variables}
    reads_score = rules.goal.score is not None or "score" in variables
    scores_drops = bool(rules.scoring.soft_drop or rules.scoring.hard_drop)
    return bool(variables & _OF_TIME_AND_KEYS) or (reads_score and scores_drops)
