"""Lines, level, score and grade."""

import math

from .active import ActivePiece
from .clearing import Clear
from .rules import Rules
from .sections import Checkpoint
from .spins import Spin


class Progress:
    def __init__(self, rules: Rules, level: int) -> None:
        self.rules = rules
        self.start_level = self.level = level
        self.score = self.lines = self.placed = self.garbage = self.perfect_clears = 0
        self.streak = 0
        """Pieces in a row that cleared lines."""
        self.difficult_streak = 0
        """Difficult clears in a row; from the second on they are back-to-back."""
        self.checkpoints: dict[Checkpoint, bool] = {}
        """Those reached so far, and whether each was passed."""
        self._streak_lines = 0
        self._level_lines: int | None = None

    @property
    def next_level_lines(self) -> int:
        """The total of lines at which the level next rises."""
        if self._level_lines is None:
            levels = self.rules.levels
            first = (
                levels.first.value({"start": self.start_level, "lines": levels.lines}, levels.lines)
                if levels.first
                else levels.lines
            )
            self._level_lines = max(1, math.ceil(first))
        return self._level_lines

    @property
    def grade(self) -> str | None:
        for grade in reversed(self.rules.grades):
            if self.score >= grade.score and all(map(self.checkpoints.get, grade.checkpoints)):
                return grade.name
        return None

    def add_points(self, points: int) -> None:
        self.score += points
        if self.score > self.rules.scoring.max:
            self.score = self.rules.scoring.max

    def count_new_piece(self) -> None:
        """Raise the level for a new piece, unless it stands at a stop."""
        levels, level = self.rules.levels, self.level + 1
        at_stop = levels.stop_every and (level % levels.stop_every == 0 or level == levels.max)
        if level <= levels.max and not at_stop:
            self.level = level

    def count_lock(self, active: ActivePiece, spin: Spin | None, clear: Clear | None, perfect: bool) -> None:
        scoring, level = self.rules.scoring, self.level
        self.placed += 1
        if clear:
            self._count_clear(clear, difficult=spin is not None or clear.lines >= scoring.difficult_lines)
            self.perfect_clears += perfect
        else:
            self.streak = self._streak_lines = 0
        table = (spin and (scoring.spin if spin == "full" else scoring.mini)) or scoring.clear
        if not clear and table.entries[0].constant == 0:
            return
        back_to_back = clear is not None and self.difficult_streak > 1
        variables = {
            "lines": clear.lines if clear else 0,
            "level": level,
            "new_level": self.level,
            "combo": max(0, self.streak - 1),
            "combo_lines": self._streak_lines,
            "back_to_back": int(back_to_back),
            "perfect": int(perfect),
            "chain": clear.chain if clear else 0,
            "soft_rows": active.soft_rows,
            "soft_frames": active.soft_frames,
            "hard_rows": active.hard_rows,
        }
        points = table.value(variables) * (scoring.back_to_back if back_to_back else 1)
        if clear:
            points += scoring.combo.value(variables) + (scoring.perfect.value(variables) if perfect else 0)
        self.add_points(math.floor(points * scoring.multiplier.value(variables)))

    def judge_checkpoints(self, frame: int) -> None:
        rules = self.rules
        for checkpoints in (rules.goal.checkpoints, *(grade.checkpoints for grade in rules.grades)):
            for checkpoint in checkpoints:
                if self.level >= checkpoint.level and checkpoint not in self.checkpoints:
                    in_time = checkpoint.seconds is None or frame <= checkpoint.seconds * rules.timing.fps
                    self.checkpoints[checkpoint] = in_time and self.score >= checkpoint.score

    def _count_clear(self, clear: Clear, *, difficult: bool) -> None:
        self.lines += clear.lines
        self.garbage += clear.garbage
        self.streak += 1
        self._streak_lines += clear.lines
        self.difficult_streak = self.difficult_streak + 1 if difficult else 0
        levels = self.rules.levels
        while levels.lines and self.lines >= self.next_level_lines:
            self._level_lines = self.next_level_lines + levels.lines
            self.level = min(levels.max, self.level + 1)
