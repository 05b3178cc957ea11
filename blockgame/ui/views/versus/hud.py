"""The text and marks around the boards of a match: the score, who is left, who targets whom, and the ranks."""

from collections.abc import Sequence

from ....engine.rules.clock_text import clock
from ....engine.rules.declare import Color
from ....engine.rules.tables import Targeting
from ....engine.rules.theme import ThemeRules
from ....engine.versus.ranking import Knockout
from ....engine.versus.round import Round
from ....language import later, tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import paint_banner
from ...field.verdict import Mood, paint_band

TARGET_COLOR = style.WARNING
ATTACKER_COLOR = style.DANGER
_TEAM_COLORS = ((94, 200, 229), (244, 140, 190), (118, 212, 140), (177, 140, 240), (240, 160, 90), (220, 220, 220))
_WAYS: dict[Targeting, str] = {
    "random": later("Random"),
    "attackers": later("Attackers"),
    "weakest": later("Weakest"),
    "leader": later("Leader"),
    "all": later("Everyone"),
}
SCORE_WIDTH = 120
_SCORE_MIDDLE = 14
_CLOCK_MIDDLE = 37
_UPPER_LINE = 11
_LOWER_LINE = 29
_MARK = 2
_HEIGHT_FOR_LARGE_PLACE = 90


def has_teams(teams: Sequence[int]) -> bool:
    return len(set(teams)) < len(teams)


def team_color(teams: Sequence[int], seat: int, otherwise: Color) -> Color:
    return color_of_team(teams[seat]) if has_teams(teams) else otherwise


def color_of_team(team: int) -> Color:
    return _TEAM_COLORS[team % len(_TEAM_COLORS)]


def aim_text(aim: Targeting | int, names: Sequence[str]) -> str:
    return tr("Target: {target}", target=names[aim] if isinstance(aim, int) else tr(_WAYS[aim]))


def knockout_text(knockout: Knockout, names: Sequence[str]) -> str:
    if knockout.by is None:
        return tr("Out: {loser}", loser=names[knockout.loser])
    return tr("{winner} knocked out {loser}", winner=names[knockout.by], loser=names[knockout.loser])


def paint_duel_heading(canvas: Canvas, box: Box, round_: Round, wins: Sequence[int], theme: ThemeRules) -> None:
    x = box.right - SCORE_WIDTH / 2 if canvas.metrics.box.is_upright else box.center_x
    score = f"{wins[0]} : {wins[1]}"
    canvas.text(score, x, box.y + _SCORE_MIDDLE, style.STAT, theme.text, align="center", bold=True)
    canvas.text(clock(float(round_.seconds), 0), x, box.y + _CLOCK_MIDDLE, color=style.muted(theme), align="center")


def paint_crowd_heading(
    canvas: Canvas, box: Box, round_: Round, focus: int, names: Sequence[str], theme: ThemeRules
) -> None:
    left, middle, right = box.columns(3, style.GAP)
    upper, lower = box.y + _UPPER_LINE, box.y + _LOWER_LINE
    muted = style.muted(theme)
    still_in = tr("{alive} of {seats} left", alive=round_.alive, seats=len(names))
    canvas.text(still_in, left.x, upper, style.LARGE, theme.text, bold=True, width=left.width)
    if round_.knockouts:
        canvas.text(knockout_text(round_.knockouts[-1], names), left.x, lower, style.SMALL, muted, width=left.width)
    color = team_color(round_.teams, focus, theme.text)
    canvas.text(names[focus], box.center_x, upper, style.LARGE, color, align="center", bold=True, width=middle.width)
    canvas.text(clock(float(round_.seconds), 0), box.center_x, lower, style.SMALL, muted, align="center")
    if not round_.players[focus].game.rules.has_attacks:
        return
    spoils = tr("KO {knockouts}  Badges {badges}", knockouts=round_.knockouts_by(focus), badges=round_.badges[focus])
    size = canvas.size_to_fit(spoils, right.width, style.LARGE, bold=True)
    canvas.text(spoils, right.right, upper, size, theme.text, align="right", bold=True, width=right.width)
    if attackers := round_.targets.attackers[focus]:
        warning = tr("Attackers: {count}", count=len(attackers))
        canvas.text(warning, right.right, lower, style.SMALL, style.legible(ATTACKER_COLOR, theme), align="right")


def paint_aim(canvas: Canvas, wells: dict[int, Box], round_: Round, focus: int) -> None:
    """Frame each board that the seat in focus targets, and frame and underline each board that targets it."""
    if round_.over or not round_.players[focus].game.rules.has_attacks:
        return
    for seat in round_.targets.attackers[focus]:
        canvas.outline(wells[seat], ATTACKER_COLOR, _MARK)
    for seat in round_.targets.of[focus]:
        canvas.outline(wells[seat], TARGET_COLOR, _MARK)
    for seat in round_.targets.attackers[focus]:  # last, so that a board which is both shows both
        well = wells[seat]
        canvas.rect(well.inset(-_MARK, 0)._replace(y=well.bottom, height=2 * _MARK), ATTACKER_COLOR)


def paint_small_place(canvas: Canvas, well: Box, place: int, *, has_won: bool) -> None:
    largest = style.STAT if well.height > _HEIGHT_FOR_LARGE_PLACE else style.BODY
    size = canvas.size_to_fit(str(place), well.width, largest, bold=True)
    color = style.GOOD if has_won else style.MUTED
    canvas.text(str(place), well.center_x, well.center_y, size, color, align="center", bold=True)


def paint_verdict(canvas: Canvas, well: Box, round_: Round, seat: int, place: int, names: Sequence[str]) -> None:
    """Paint a band across a seat's large board with its result: a win, a draw, a knockout, or its rank."""
    is_duel = len(names) == 2
    game = round_.players[seat].game
    is_out = game.over and not game.won
    mood: Mood = "lost" if is_out else "neither"
    if round_.over and place == 1:
        text = tr("Win") if round_.winners else tr("Draw")
        mood = "won" if round_.winners else "neither"
    elif is_duel or (has_teams(round_.teams) and not round_.over):
        text = tr("Finished") if game.won else tr("K.O.") if is_out and game.rules.has_attacks else tr("Out")
    else:
        text = tr("#{place} of {count}", place=place, count=len(set(round_.teams)))
    band = paint_band(canvas, well, text, mood)
    knockout = next((knockout for knockout in round_.knockouts if knockout.loser == seat), None)
    if knockout and knockout.by is not None and not is_duel:
        cause = tr("Knocked out by {name}", name=names[knockout.by])
        paint_banner(canvas, band._replace(y=band.bottom), cause, style.BODY)
