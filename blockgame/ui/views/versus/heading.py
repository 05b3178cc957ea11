"""The heading of a match, and the names around its boards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....engine.rules.clock_text import clock
from ....engine.rules.theme import ThemeRules
from ....engine.versus.round import Round
from ....play.versus.cast import Character
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from . import hud
from .layout import NAME_HEIGHT, ArenaLayout
from .nameplates import paint_nameplate, paint_pips, pips_width
from .race import Runner, paint_track
from .teams import has_teams, paint_team_mark, team_color

_PLATE_HEIGHT = 22
_DUEL_PLATE_HEIGHT = 30
_SMALL_PLATE_HEIGHT = 18
_LEAST_PLATE = 104
_GROUND_OPACITY = 0.85
_LARGE_PIP = 15


class Scoreboard(NamedTuple):
    """What the heading and the names show."""

    round: Round
    cast: Sequence[Character]
    wins: Sequence[int]
    wins_needed: int
    runners: Sequence[Runner]
    """Each seat's standing in a race. Empty in any other match."""
    theme: ThemeRules

    @property
    def has_positions(self) -> bool:
        """A race has no positions while all its seats are level."""
        return any(runner.position > 1 for runner in self.runners)

    def position_of(self, seat: int) -> str:
        return f"#{self.runners[seat].position}" if self.has_positions else ""

    def team_of(self, seat: int) -> int | None:
        return self.round.teams[seat] if has_teams(self.round.teams) else None


def paint_duel_heading(canvas: Canvas, layout: ArenaLayout, board: Scoreboard) -> None:
    hud.paint_duel_clock(canvas, layout.heading, board.round, board.theme)
    width = pips_width(_LARGE_PIP, board.wins_needed)
    for_clock = hud.CLOCK_WIDTH * (2 if canvas.metrics.box.is_upright else 1)
    for seat, box in layout.names.items():
        room = box.centered(box.width - for_clock, _DUEL_PLATE_HEIGHT)
        room = room._replace(width=room.width - width)
        character = board.cast[seat]
        rest = paint_nameplate(canvas, room, character, style.LARGE, board.theme.text, before=board.position_of(seat))
        pips = Box(rest.x + style.GAP, rest.center_y - _LARGE_PIP / 2, width, _LARGE_PIP)
        paint_pips(canvas, pips, board.wins[seat], board.wins_needed, style.muted(board.theme))


def paint_crowd_heading(canvas: Canvas, layout: ArenaLayout, board: Scoreboard, focus: int) -> None:
    round_, theme = board.round, board.theme
    left, middle, right = layout.heading.columns(3, style.GAP)
    if board.has_positions:
        hud.paint_position(canvas, middle, board.runners[focus].position, len(board.cast), theme)
    if board.runners:
        paint_track(canvas, right, board.runners, board.cast, focus, theme.text)
    else:
        hud.paint_seats_left(canvas, left, round_, [character.name for character in board.cast], theme)
        hud.paint_spoils(canvas, right, round_, focus, theme)
    plate, line = (left if board.runners else middle).split_top(_PLATE_HEIGHT)
    color = team_color(round_.teams, focus, theme.text)
    paint_nameplate(canvas, plate, board.cast[focus], style.LARGE, color, board.team_of(focus))
    if board.wins_needed > 1 and not layout.banners:
        width = pips_width(hud.PIP, board.wins_needed)
        line, pips = line.centered(hud.CLOCK_WIDTH + width, hud.PIP).split_left(hud.CLOCK_WIDTH)
        paint_pips(canvas, pips, board.wins[focus], board.wins_needed, style.muted(theme))
    time = clock(float(round_.seconds), 0)
    canvas.text(time, line.center_x, line.center_y, style.SMALL, style.muted(theme), align="center")
    for team, banner in layout.banners.items():
        wins = max(wins for wins, its in zip(board.wins, round_.teams, strict=True) if its == team)
        hud.paint_banner_of_team(canvas, banner, round_, team, wins, board.wins_needed)


def paint_small_names(canvas: Canvas, layout: ArenaLayout, wells: Mapping[int, Box], board: Scoreboard) -> None:
    """Paint the name under each smaller board. Where there is no room for names, only the teams are marked."""
    for seat, box in layout.names.items():
        if box.height < NAME_HEIGHT:
            paint_team_mark(canvas, box.inset(1), board.round.teams[seat])
            continue
        color = team_color(board.round.teams, seat, board.theme.text)
        well = wells[seat]
        # The scene behind may be bright. The gap above the name leaves room for a race's track.
        width = min(box.width, max(well.width + 2 * style.FRAME, _LEAST_PLATE))
        ground = Box(well.center_x - width / 2, well.bottom + style.FRAME, width, box.height)
        canvas.rect(ground, board.theme.background, _GROUND_OPACITY)
        plate = ground.above(style.FRAME if board.runners else style.TILE_GAP).bottom_strip(_SMALL_PLATE_HEIGHT)
        position = board.position_of(seat)
        paint_nameplate(canvas, plate, board.cast[seat], style.SMALL, color, board.team_of(seat), before=position)
