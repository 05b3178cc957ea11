"""A race in play: each seat's position, and the track on which the seats run to the flag."""

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.rules.declare import Color
from ....engine.versus.round import Round
from ....play.results.stats import goal_share
from ....play.versus.cast import Character
from ....storage.records import is_race
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.portraits import paint_portrait

UPDATES_A_SECOND = 4
_LINE = 2
_DOT = 6
_TRACK_OPACITY = 0.3
_FLAG_ROWS = 4
_MOST_PORTRAITS = 16


class Runner(NamedTuple):
    position: int
    share: float
    """How much of the goal is done, from 0 to 1."""
    is_out: bool


def is_a_race(round_: Round) -> bool:
    return all(is_race(game.rules) for game in round_.games)


def runners_in(round_: Round, places: Sequence[int]) -> list[Runner]:
    """Each seat's standing in a race. The seats that still play share a place, and are ordered by their progress."""
    games = round_.games
    shares = [goal_share(game) or 0 for game in games]
    keys = [(place, 0 if game.over else -share) for place, game, share in zip(places, games, shares, strict=True)]
    in_order = sorted(keys)
    return [
        Runner(in_order.index(key) + 1, share, game.over and not game.won)
        for key, share, game in zip(keys, shares, games, strict=True)
    ]


def paint_track(
    canvas: Canvas, box: Box, runners: Sequence[Runner], cast: Sequence[Character], focus: int, color: Color
) -> None:
    """Paint the rivals above the track, and the seat in focus under it, where no rival can hide it."""
    side = box.height / 2
    way, flag = box.split_left(box.width - side / 2)
    canvas.rect(way.centered(way.width, _LINE), color, _TRACK_OPACITY)
    _paint_flag(canvas, flag.centered(flag.width, side))
    for seat, runner in sorted(enumerate(runners), key=lambda pair: -pair[1].position):
        x = way.x + (way.width - side) * runner.share
        if seat == focus:
            canvas.rect(Box(way.x, way.center_y - _LINE / 2, x - way.x + side / 2, _LINE), color)
            paint_portrait(canvas, Box(x, way.center_y + _LINE, side, side), cast[seat].portrait, is_dim=runner.is_out)
        elif len(runners) <= _MOST_PORTRAITS:
            place = Box(x, way.center_y - _LINE - side, side, side)
            paint_portrait(canvas, place, cast[seat].portrait, is_dim=runner.is_out)
        elif not runner.is_out:
            canvas.disc(Box(x, way.y, side, side).centered(_DOT, _DOT), color)


def paint_progress(canvas: Canvas, well: Box, share: float, color: Color) -> None:
    """Paint a thin line under a small board, with a dot as far along it as the seat has come."""
    track = Box(well.x, well.bottom + _DOT / 2, well.width, _LINE)
    done = track._replace(width=(track.width - _DOT) * share + _DOT / 2)
    canvas.rect(track, color, _TRACK_OPACITY)
    canvas.rect(done, color)
    canvas.disc(Box(done.right, done.center_y, 0, 0).centered(_DOT, _DOT), color)


def _paint_flag(canvas: Canvas, box: Box) -> None:
    for number, square in enumerate(box.table(_FLAG_ROWS, 2)):
        canvas.rect(square, style.WHITE if sum(divmod(number, 2)) % 2 else style.BLACK)
