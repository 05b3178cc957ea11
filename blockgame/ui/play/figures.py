"""The numbers in the side panel."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.referee import counted_goals
from ...engine.rules import Rules
from ...engine.sections import Figure
from ..drawing.style import clock
from .tally import seconds_played


class Reading(NamedTuple):
    caption: str
    value: str
    target: str = ""


def figures_for(rules: Rules) -> tuple[Figure, ...]:
    """What the goal is about comes first."""
    if rules.theme.panel:
        return rules.theme.panel
    if rules.goal.garbage:
        return "garbage", "time", "pace", "pieces"
    if rules.goal.seconds:
        return "time", "score", "lines", "pace"
    if rules.grades:
        return "grade", "level", "score", "lines", "time"
    return "score", "level", "lines", "time"


def read(figure: Figure, game: Game) -> Reading:
    goal, progress, levels = game.rules.goal, game.progress, game.rules.levels
    match figure:
        case "time" if goal.seconds:
            return Reading("Time left", clock(max(0, float(goal.seconds) - seconds_played(game)), 1))
        case "time":
            return Reading("Time", clock(seconds_played(game), 1))
        case "pace":
            # Only by whole half seconds, or the last digit would flicker.
            return Reading("Pieces a second", f"{game.placed / max(1, seconds_played(game) // 0.5 * 0.5):.2f}")
        case "level" if levels.per_piece and levels.stop_every:
            return _counted(
                "Level", game.level, min(levels.max, (game.level // levels.stop_every + 1) * levels.stop_every)
            )
        case "level":
            return _counted("Level", game.level, goal.level if levels.lines or levels.per_piece else None)
        case "score":
            return _counted("Score", game.score, goal.score)
        case "lines":
            return _counted("Lines", game.lines, goal.lines)
        case "garbage":
            return _counted("Garbage", progress.garbage, goal.garbage)
        case "pieces":
            return _counted("Pieces", game.placed)
        case "combo":
            return _counted("Combo", max(0, progress.streak - 1))
        case "grade":
            return Reading("Grade", progress.grade or "–")


def goal_share(game: Game) -> float | None:
    """How much of the nearest goal is done; None without a goal."""
    goal = game.rules.goal
    shares = [count / target for _, count, target in counted_goals(goal, game.progress)]
    if goal.seconds:
        shares.append(seconds_played(game) / float(goal.seconds))
    return min(1, max(shares)) if shares else None


def _counted(caption: str, count: int, target: int | None = None) -> Reading:
    return Reading(caption, f"{count:,}", f"/ {target:,}" if target else "")
