"""The numbers in the side panel."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.referee import counted_goals
from ...engine.rules import Rules
from ...engine.sections import Figure
from ...play.tally import seconds_played
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import Layout


class Reading(NamedTuple):
    caption: str
    value: str
    target: str = ""


def tenths_played(game: Game) -> int:
    """Between locks and points, the panel changes no oftener than this."""
    fps = game.rules.timing.fps
    return game.frame * 10 * fps.denominator // fps.numerator


def paint_captions(canvas: Canvas, layout: Layout, game: Game) -> None:
    muted = style.muted(game.rules.theme)
    for reading, y in _placed_readings(layout, game):
        canvas.text(reading.caption.upper(), layout.figures.right, y - 22, style.SMALL, muted, align="right", bold=True)


def paint_values(canvas: Canvas, layout: Layout, game: Game) -> None:
    box, well, theme = layout.figures, layout.well, game.rules.theme
    for index, ((_, value, target), y) in enumerate(_placed_readings(layout, game)):
        taken = (
            canvas.text(target, box.right, y + 3, color=style.muted(theme), align="right", width=box.width / 2) + 5
            if target
            else 0
        )
        size = style.FIGURE if canvas.width_of(value, style.FIGURE, bold=True) <= box.width - taken else style.BODY
        color = theme.text if index else theme.accent
        canvas.text(value, box.right - taken, y, size, color, align="right", bold=True, width=box.width - taken)
    if (share := _goal_share(game)) is not None:
        track = Box(well.right + 8, well.y, 4, well.height)
        canvas.rect(track, style.blend(theme.background, theme.text, 0.12))
        if share:
            canvas.rect(track.split_bottom(track.height * share)[1], theme.accent)


def _placed_readings(layout: Layout, game: Game) -> list[tuple[Reading, float]]:
    """Each with the middle of its number. They stand on the bottom of their box."""
    shown, box = _figures_for(game.rules), layout.figures
    step = min(54, box.height / len(shown))
    return [(_read(figure, game), box.bottom - 12 - step * (len(shown) - at)) for at, figure in enumerate(shown, 1)]


def _figures_for(rules: Rules) -> tuple[Figure, ...]:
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


def _read(figure: Figure, game: Game) -> Reading:
    goal, progress, levels = game.rules.goal, game.progress, game.rules.levels
    match figure:
        case "time" if goal.seconds:
            return Reading("Time left", style.clock(max(0, float(goal.seconds) - tenths_played(game) / 10), 1))
        case "time":
            return Reading("Time", style.clock(seconds_played(game), 1))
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


def _goal_share(game: Game) -> float | None:
    """How much of the nearest goal is done; None without a goal."""
    goal = game.rules.goal
    shares = [count / target for _, count, target in counted_goals(goal, game.progress)]
    if goal.seconds:
        shares.append(seconds_played(game) / float(goal.seconds))
    return min(1, max(shares)) if shares else None


def _counted(caption: str, count: int, target: int | None = None) -> Reading:
    return Reading(caption, f"{count:,}", f"/ {target:,}" if target else "")
