"""How far a game has come: its score, lines, level, combo, B2B and grade."""

import math
from dataclasses import dataclass, field, replace

from ..rules.rules import Rules
from ..rules.tables import Checkpoint
from .lock import Lock


@dataclass(slots=True)
class Progress:
    """The stats that decide a game's goals, levels and grades."""

    start_level: int
    level: int
    score: int = 0
    lines: int = 0
    placed: int = 0
    garbage: int = 0
    """Garbage rows cleared."""
    perfect_clears: int = 0
    streak: int = 0
    """Pieces in a row that cleared lines."""
    streak_lines: int = 0
    difficult_streak: int = 0
    """Difficult clears in a row; from the second on they are back-to-back."""
    level_lines: int | None = None
    """The total of lines at which the level next rises; None until the first clear."""
    checkpoints: dict[Checkpoint, bool] = field(default_factory=dict)
    """The checkpoints reached so far, and whether each was passed."""

    @property
    def combo(self) -> int:
        return max(0, self.streak - 1)

    @property
    def is_back_to_back(self) -> bool:
        """Whether the latest piece made a difficult clear after another."""
        return self.streak > 0 and self.difficult_streak > 1

    def copy(self) -> "Progress":
        return replace(self, checkpoints=self.checkpoints.copy())

    def grade(self, rules: Rules) -> str | None:
        for grade in reversed(rules.grades):
            if self.score >= grade.score and all(map(self.checkpoints.get, grade.checkpoints)):
                return grade.name
        return None

    def count_new_piece(self, rules: Rules) -> None:
        """Raise the level by one for a new piece, unless only a clear may reach the next level (`stop_every`)."""
        levels = rules.levels
        level = self.level + 1
        at_stop = levels.stop_every and (level % levels.stop_every == 0 or level == levels.max)
        if level <= levels.max and not at_stop:
            self.level = level

    def count_lock(self, rules: Rules, lock: Lock) -> None:
        if not lock.rounds:
            self.streak = 0
            self.streak_lines = 0
            return
        self.lines += lock.lines
        self.garbage += sum(round_.garbage for round_ in lock.rounds)
        self.streak += 1
        self.streak_lines += lock.lines
        if lock.perfect:
            self.perfect_clears += 1
        if lock.spin or lock.lines >= rules.scoring.difficult_lines:
            self.difficult_streak += 1
        else:
            self.difficult_streak = 0
        if rules.levels.lines:
            self._raise_level(rules)

    def judge_checkpoints(self, rules: Rules, frame: int) -> None:
        for checkpoints in (rules.goal.checkpoints, *(grade.checkpoints for grade in rules.grades)):
            for checkpoint in checkpoints:
                if self.level >= checkpoint.level and checkpoint not in self.checkpoints:
                    in_time = checkpoint.seconds is None or frame <= checkpoint.seconds * rules.timing.fps
                    self.checkpoints[checkpoint] = in_time and self.score >= checkpoint.score

    def _raise_level(self, rules: Rules) -> None:
        if self.level_lines is None:
            self.level_lines = lines_to_first_level_up(rules, self.start_level)
        while self.lines >= self.level_lines:
            self.level_lines += rules.levels.lines
            self.level = min(rules.levels.max, self.level + 1)


def lines_to_first_level_up(rules: Rules, start_level: int) -> int:
    levels = rules.levels
    if levels.first is None:
        return levels.lines
    lines = levels.first.value({"start": start_level, "lines": levels.lines}, fallback=levels.lines)
    return max(1, math.ceil(lines))
