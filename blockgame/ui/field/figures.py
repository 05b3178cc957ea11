"""The numbers in the side panel."""

from typing import NamedTuple

from ...engine.game import Game
from ...engine.referee import counted_goals
from ...engine.rules import Rules
from ...engine.sections import Figure
from ...play.tally import seconds_played
from ..drawing import style
from ..drawing.canvas import Canvas
from .layout import Layout

_READING_HEIGHT = 54
_VALUE_MIDDLE = 12
_TARGET_DROP = 3
_TARGET_GAP = 5
_TRACK_WIDTH = 4
_TRACK_SHARE = 0.12
_PACE_STEP_SECONDS = 0.5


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
        middle = y - style.CAPTION_HEIGHT
        canvas.text(reading.caption.upper(), layout.figures.right, middle, style.SMALL, muted, align="right", bold=True)


def paint_values(canvas: Canvas, layout: Layout, game: Game) -> None:
    box = layout.figures
    theme = game.rules.theme
    muted = style.muted(theme)
    for index, ((_, value, target), y) in enumerate(_placed_readings(layout, game)):
        taken = 0.0
        if target:
            taken = canvas.text(target, box.right, y + _TARGET_DROP, color=muted, align="right", width=box.width / 2)
            taken += _TARGET_GAP
        size = style.FIGURE if canvas.width_of(value, style.FIGURE, bold=True) <= box.width - taken else style.BODY
        color = theme.text if index else theme.accent
        canvas.text(value, box.right - taken, y, size, color, align="right", bold=True, width=box.width - taken)
    if (share := _goal_share(game)) is not None:
        track = layout.well._replace(x=layout.well.right + style.GAP, width=_TRACK_WIDTH)
        canvas.rect(track, style.blend(theme.background, theme.text, _TRACK_SHARE))
        if share:
            canvas.rect(track.bottom_strip(track.height * share), theme.accent)


def _placed_readings(layout: Layout, game: Game) -> list[tuple[Reading, float]]:
    """Each with the middle of its number. They stand on the bottom of their box."""
    shown = _figures_for(game.rules)
    step = min(_READING_HEIGHT, layout.figures.height / len(shown))
    lowest = layout.figures.bottom - _VALUE_MIDDLE
    return [(_read(figure, game), lowest - step * (len(shown) - at)) for at, figure in enumerate(shown, 1)]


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
    goal = game.rules.goal
    levels = game.rules.levels
    progress = game.progress
    match figure:
        case "time" if goal.seconds:
            return Reading("Time left", style.clock(max(0, float(goal.seconds) - tenths_played(game) / 10), 1))
        case "time":
            return Reading("Time", style.clock(seconds_played(game), 1))
        case "pace":
            # Only by whole half seconds, or the last digit would flicker.
            seconds = seconds_played(game) // _PACE_STEP_SECONDS * _PACE_STEP_SECONDS
            return Reading("Pieces a second", f"{game.placed / max(1, seconds):.2f}")
        case "level" if levels.per_piece and levels.stop_every:
            next_stop = (game.level // levels.stop_every + 1) * levels.stop_every
            return _counted("Level", game.level, min(levels.max, next_stop))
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
            return Reading("Grade", game.grade or "–")


def _goal_share(game: Game) -> float | None:
    """How much of the nearest goal is done; None without a goal."""
    goal = game.rules.goal
    shares = [count / target for count, target in counted_goals(goal, game.progress)]
    if goal.seconds:
        shares.append(seconds_played(game) / float(goal.seconds))
    return min(1, max(shares)) if shares else None


def _counted(caption: str, count: int, target: int | None = None) -> Reading:
    return Reading(caption, f"{count:,}", f"/ {target:,}" if target else "")
