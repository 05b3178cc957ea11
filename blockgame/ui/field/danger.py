"""Warnings in the well: a high stack, garbage that would end the game, and where the next piece must fit."""

import math
from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ...engine.rules.theme import ThemeRules
from ...engine.versus.routing import garbage_per_row
from ...language import tr
from ..drawing import shapes, style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import EDGE, FieldLayout

_HIGH_SHARE = 0.8
_MOST_MARKS = 40
_MARK_SIZE = 0.62
_PULSE_SECONDS = 0.9
_WASH = 0.16
_PULSE = 0.12
_GLOW = 70
_SIGN_SHARE = 0.36
_LARGEST_SIGN = 96
_SIGN_DOWN_THE_WELL = 0.22
_SIGN_OPACITY = 0.7
"""The sign is translucent, so that a ghost on it can still be read."""


class Danger(NamedTuple):
    entry: list[Cell]
    """The cells that the next piece needs free. Empty if the rules let it enter regardless."""
    is_lethal: bool
    """Whether the pending garbage ends the game if all of it enters."""

    @classmethod
    def of(cls, game: Game) -> "Danger | None":
        """The danger that a game is in. None while its stack, with the pending garbage, is low."""
        rules, board = game.current_rules, game.board
        rise = game.state.garbage_queue.pending // garbage_per_row(rules)
        height = len(board.rows) + rise
        if game.over or height < rules.board.height * _HIGH_SHARE:
            return None
        entry = _entry_of_next(game)
        is_blocked = any(y < rise or any(x in row for row in board.rows[y - rise :]) for x, y in entry)
        return cls(entry[:_MOST_MARKS], rise > 0 and (is_blocked or height > board.ceiling))


def _entry_of_next(game: Game) -> list[Cell]:
    """Where the next piece enters. In a game without previews the piece in play stands in, to give nothing away."""
    rules = game.current_rules
    piece = next(iter(game.previews), game.active.piece if game.active else None)
    if piece is None or not (rules.top_out.block_out or rules.top_out.overlap):
        return []
    return list(piece.colored(piece.states[0], *rules.spawn_positions[piece.name]))


def paint_entry(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, entry: list[Cell]) -> None:
    size = layout.grid.size * _MARK_SIZE
    cross = shapes.cross(round(size * canvas.metrics.scale))
    for cell in entry:
        canvas.sprite(cross, layout.grid.box(*cell).centered(size, size), style.legible(style.DANGER, theme))


def paint_alarm(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, pulse_time: float, *, panels: bool) -> None:
    """Paint the warning of lethal garbage. It pulses slowly as `pulse_time` passes."""
    well = layout.well
    strength = _WASH + _PULSE * math.sin(math.pi * pulse_time / _PULSE_SECONDS) ** 2
    if theme.glow:
        canvas.rect(well, style.ALARM, strength / 2)
        canvas.sprite(shapes.fade("down"), well, style.ALARM, strength)
    if theme.glow and panels:
        top = layout.casing.inset(-EDGE, 0)
        canvas.sprite(shapes.fade("up"), top._replace(y=top.y - _GLOW, height=_GLOW), style.ALARM, strength)
    canvas.reuse(_paint_sign, well, style.DANGER if theme.glow else style.on_the_well(theme), panels)


def _paint_sign(canvas: Canvas, well: Box, color: Color, has_word: bool) -> None:
    side = min(_LARGEST_SIGN, _SIGN_SHARE * min(well.width, well.height))
    sign = Box(well.center_x, well.y + well.height * _SIGN_DOWN_THE_WELL, 0, 0).centered(side, side)
    canvas.sprite(shapes.warning(round(side * canvas.metrics.scale)), sign, color, _SIGN_OPACITY)
    if has_word:
        word = tr("Danger").upper()
        size = canvas.size_to_fit(word, well.width, style.TITLE, bold=True)
        y = sign.bottom + size / 2
        canvas.text(word, sign.center_x, y, size, color, align="center", bold=True, opacity=_SIGN_OPACITY)
