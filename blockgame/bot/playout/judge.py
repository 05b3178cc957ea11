"""Scoring a game after a playout: by its ending, the stats that its ruleset rewards, and its board."""

from collections.abc import Iterable
from typing import NamedTuple

from ...engine.board.clearing import ClearRound
from ...engine.game import Game
from ...engine.rules.formula import Formula, FormulaError, Number
from ...engine.rules.rules import Rules
from ...engine.state.lock import Lock
from ...engine.steps import triggers
from ...engine.steps.game_over import counted_goals
from ...engine.steps.scope import Scope
from .health import Health

_ENDING = 100_000
_OF_TIME = frozenset({"seconds", "frames"})
"""The variables that count time. A playout takes no time, so ranking formulas that read these are ignored."""
_AIM = 18
"""The weight, in units of board health, of a typical gain in `goal.rank`, or else in the goal or the score."""
_SIDE_AIM = 4
_FORERUNNER = 30
"""The weight of a formula that feeds the top ranking stat. It outweighs a hole, as the pattern may be made of holes."""
_ATTACK = 12
_SHORTFALL = -30
"""An attacking bot's penalty for each line that it clears without sending one, so that it waits for big clears."""
_MOST_UNITS = 4
"""A gain counts as at most this many typical gains, so that no prize is worth a ruined board."""
_USUAL_PIECES = 8
"""A typical gain is at least what this many pieces have earned on average."""
_BOX = 6
"""The weight of each box (full rectangle) on the board. Rules that look for boxes reward them, often only later."""


class Outcome(NamedTuple):
    game: Game
    stats: list[float]
    """The values of the stats that the bot tries to raise, the most important first."""

    @property
    def is_lost(self) -> bool:
        return self.game.over and not self.game.won

    def finishes_board(self, before: "Outcome") -> bool:
        """Whether the last piece raised the first stat and the rules then laid new cells, as for a next puzzle."""
        if self.stats[0] <= before.stats[0]:
            return False
        if self.game.state.stage != before.game.state.stage:
            return self.game.current_rules.board.start != before.game.current_rules.board.start
        largest = max(len(piece.states[0].cells) for piece in self.game.rules.pieces)
        return _cell_count(self.game) > _cell_count(before.game) + largest


class PlayoutJudge:
    """Scores playouts. Stats differ in scale, so each is measured against a typical gain in this game."""

    def __init__(self, game: Game, *, attacks: bool) -> None:
        rules = game.current_rules
        self._attacks = attacks and rules.has_attacks
        self._ranks = [formula for formula in rules.goal.rank if formula.variables.isdisjoint(_OF_TIME)]
        self._forerunners = _forerunners(rules)
        self.wants_tidiness = not self._forerunners and rules.match is None
        """Whether the best placement is likely to be among those that keep the rows tidy."""
        self.start = self.outcome(game)
        usual_share = _USUAL_PIECES / max(_USUAL_PIECES, game.placed)
        self._units = [max(0, stat) * usual_share for stat in self.start.stats]
        goals_and_score = [_SIDE_AIM] * (len(counted_goals(rules.goal, game.progress)) + 1)
        if not self._ranks:
            goals_and_score[0] = _AIM
        self._other_weights = [_FORERUNNER] * len(self._forerunners) + goals_and_score + [_ATTACK] * self._attacks
        self._health = Health(rules, keeps_well=self._attacks or _loses_by_one_line(game))

    def outcome(self, game: Game) -> Outcome:
        """Read a game's stats: the rank's, the formulas that feed the rank, the goals, the score and the attack."""
        scope = Scope(game.state)
        stats = [float(scope.shown(formula) or 0) for formula in (*self._ranks, *self._forerunners)]
        stats += [count for count, _ in counted_goals(game.rules.goal, game.progress)]
        stats.append(game.score)
        if self._attacks:
            stats.append(game.state.garbage_queue.made)
        return Outcome(game, stats)

    def calibrate(self, outcomes: Iterable[Outcome]) -> None:
        """Raise each stat's typical gain to the largest gain among `outcomes`."""
        for outcome in outcomes:
            gains = (stat - start for stat, start in zip(outcome.stats, self.start.stats, strict=True))
            self._units = list(map(max, self._units, gains))

    def gain(self, outcome: Outcome) -> float:
        """Score an outcome's gains since the start. An earlier win scores higher, and an earlier loss lower."""
        game = outcome.game
        changes = [
            max(-_MOST_UNITS, min((stat - start) / (unit or 1), _MOST_UNITS))
            for stat, start, unit in zip(outcome.stats, self.start.stats, self._units, strict=True)
        ]
        ranks = len(self._ranks)
        gain = _AIM * next(filter(None, changes[:ranks]), 0.0)  # as among records, the first that differs decides
        gain += sum(weight * change for weight, change in zip(self._other_weights, changes[ranks:], strict=True))
        if self._attacks and game.rules.match is None:
            gain += _SHORTFALL * max(0, self._unpaid_lines(game))
        if game.over:
            gain += (_ENDING if game.won else -_ENDING) / max(1, game.placed - self.start.game.placed)
        return gain

    def _unpaid_lines(self, game: Game) -> int:
        start = self.start.game
        return game.lines - start.lines - (game.state.garbage_queue.made - start.state.garbage_queue.made)

    def promise(self, game: Game) -> float:
        return self._health.of(game.board) + _BOX * _boxes(game)


def _forerunners(rules: Rules) -> list[Formula]:
    """The named formulas from which triggers set the first stat of the rank, as `grade` in `set.best = "grade"`."""
    ranked = rules.goal.rank[0].variables if rules.goal.rank else frozenset()
    settings = (item for trigger in rules.triggers.values() for item in trigger.set.items())
    names = {name for target, formula in settings if target.lower() in ranked for name in formula.variables}
    counters = (rules.counters_by_variable.get(name) for name in sorted(names - rules.place_names))
    return [counter.value for counter in counters if counter and counter.value]


def _cell_count(game: Game) -> int:
    return sum(map(len, game.board.rows))


def _boxes(game: Game) -> Number:
    """The number of boxes on the board: those that mark cells, and those that the last lock fused."""
    boxes = game.current_rules.boxes_by_variable
    if not boxes:
        return 0
    scope = Scope(game.state)
    found = scope.reader.function("found()")
    try:
        return sum(map(found, boxes))
    except FormulaError:  # the search would pass the budget of work
        return 0


def _loses_by_one_line(game: Game) -> bool:
    """Whether clearing a single line would lose the game. The triggers are run on a copy to find out."""
    tried = game.copy()
    state = tried.state
    if state.active is None or not any(trigger.end == "lose" for trigger in state.current_rules.triggers.values()):
        return False
    lock = Lock(state.active)
    lock.add(ClearRound({}, lines=1, garbage=0, cells=state.board.width))
    triggers.react(state, "lock", lock)
    triggers.react(state, "clear", lock)
    return tried.over and not tried.won
