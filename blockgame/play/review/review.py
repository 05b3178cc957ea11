"""The review of one seat in one round: a verdict on each piece, the accuracy, and the mistakes."""

import math
import time
from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...engine.state.endings import Ending
from ...language import tr
from ...storage import StorageError
from ...storage.replay import Replay
from .aims import Aim, aim_of
from .judging import SOUND, Judging, judge
from .mistakes import Mistake
from .puzzles import judge_puzzle
from .turns import Turn, TurnReader, sequel

_MOST_LATER_TURNS = 6
_HALVING_LOSS = 0.8
"""A placement's accuracy halves with each loss of this size."""


class Grade(Enum):
    BEST = auto()
    GOOD = auto()
    INACCURATE = auto()
    MISTAKE = auto()


_GRADES = ((100, Grade.BEST), (60, Grade.GOOD), (0, Grade.INACCURATE))
"""Each grade with the least accuracy that earns it."""


class Rating(NamedTuple):
    """How accurate one placement was."""

    number: int
    frame: int
    accuracy: float
    """From 0 to 100."""
    is_mistake: bool

    @property
    def grade(self) -> Grade:
        if self.is_mistake:
            return Grade.MISTAKE
        return next(grade for least, grade in _GRADES if self.accuracy >= least)


class Review:
    """Reviews a replay. It runs only during calls to `work`, so a window can spread it over frames."""

    def __init__(self, replay: Replay, round_index: int = 0, seat: int = 0) -> None:
        self.round_index = round_index
        self.seat = seat
        self.aim = aim_of(replay.seats[seat].rules, in_match=replay.is_match)
        self._result = replay.rounds[round_index].seats[seat].result
        self.pieces = self._result.pieces
        self.pieces_seen = 0
        self.ratings: list[Rating] = []
        """One for each piece that could be judged."""
        self.mistakes: list[Mistake] = []
        self.problem = ""
        """Why there is no review, as a sentence for the player."""
        self.is_done = False
        self._accuracy_sum = 0.0
        self._work = self._review(replay)

    @property
    def accuracy(self) -> float | None:
        """The mean accuracy of the pieces judged so far, from 0 to 100."""
        return self._accuracy_sum / len(self.ratings) if self.ratings else None

    def work(self, seconds: float = math.inf) -> None:
        """Go on for about `seconds` at most. How the work is sliced does not change its result."""
        deadline = time.perf_counter() + seconds
        for _ in self._work:
            if time.perf_counter() >= deadline:
                return
        self.is_done = True

    def _review(self, replay: Replay) -> Iterator[None]:
        if replay.seats[self.seat].rules.board.trainer:
            self.problem = tr("The bot cannot judge these rules: they ask for a given shape, which it does not build.")
            return
        try:
            yield from self._judge_all(TurnReader(replay, self.round_index, self.seat))
        except StorageError as error:
            self.problem = str(error)
            self.ratings = []
            self.mistakes = []
        if not self.ratings and not self.problem:
            self.problem = self._why_nothing_is_judged()

    def _judge_all(self, reader: TurnReader) -> Iterator[None]:
        waiting: deque[Turn] = deque()
        for turn in reader:
            yield
            if turn:
                waiting.append(turn)
            if len(waiting) > _MOST_LATER_TURNS:
                yield from self._judge_first(waiting)
        while waiting:
            yield from self._judge_first(waiting)

    def _judge_first(self, waiting: deque[Turn]) -> Iterator[None]:
        later = sequel(waiting)
        turn = waiting.popleft()
        if verdict := (yield from self._judging(turn, later)):
            accuracy = 100 * 0.5 ** (verdict.loss / _HALVING_LOSS)
            self._accuracy_sum += accuracy
            self.ratings.append(Rating(turn.number, turn.frame, accuracy, verdict.mistake is not None))
            self.mistakes += filter(None, [verdict.mistake])
        self.pieces_seen = turn.number

    def _judging(self, turn: Turn, later: list[Turn]) -> Judging:
        is_won = self._result.ending == Ending.GOAL
        if self.aim is Aim.PUZZLE:
            return SOUND if is_won else (yield from judge_puzzle(turn))
        if is_won and turn.number + len(later) >= self.pieces:  # with the goal in sight, the stack no longer matters
            return SOUND
        return (yield from judge(turn, later, self.aim))

    def _why_nothing_is_judged(self) -> str:
        if not self.pieces:
            return tr("There is nothing to review: no piece was placed.")
        if self.aim is Aim.PUZZLE:
            return tr("The bot cannot judge this puzzle: it found no way to win with the pieces in sight.")
        return tr("The bot cannot judge these rules: they leave no choice of placement, or are too costly to search.")
