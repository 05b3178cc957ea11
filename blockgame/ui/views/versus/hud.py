"""The text and marks around the boards of a match: the score, who is left, who targets whom, and the ranks."""

from collections.abc import Sequence

from ....engine.game import Game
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
from ...field.verdict import Mood, paint_band, paint_stripes
from .nameplates import paint_pips, pips_width
from .teams import color_of_team, has_teams, paint_team_mark, team_name

TARGET_COLOR = style.WARNING
ATTACKER_COLOR = style.DANGER
_WAYS: dict[Targeting, str] = {
    "random": later("Random"),
    "attackers": later("Attackers"),
    "weakest": later("Weakest"),
    "leader": later("Leader"),
    "all": later("Everyone"),
}
CLOCK_WIDTH = 70
PIP = 12
_BANNER_TINT = 0.18
_UPPER_LINE = 11
_LOWER_LINE = 29
_MARK = 2
_HEIGHT_FOR_A_BAND = 90
_SMALL_BAND_HEIGHT = 24


def aim_text(aim: Targeting | int, names: Sequence[str]) -> str:
    return tr("Target: {target}", target=names[aim] if isinstance(aim, int) else tr(_WAYS[aim]))


def knockout_text(knockout: Knockout, names: Sequence[str]) -> str:
    if knockout.by is None:
        return tr("Out: {loser}", loser=names[knockout.loser])
    return tr("{winner} knocked out {loser}", winner=names[knockout.by], loser=names[knockout.loser])


def paint_duel_clock(canvas: Canvas, box: Box, round_: Round, theme: ThemeRules) -> None:
    x = box.right - CLOCK_WIDTH / 2 if canvas.metrics.box.is_upright else box.center_x
    canvas.text(
        clock(float(round_.seconds), 0), x, box.center_y, style.CARD_TITLE, theme.text, align="center", bold=True
    )


def paint_banner_of_team(canvas: Canvas, box: Box, round_: Round, team: int, wins: int, needed: int) -> None:
    """Paint the strip over a team's boards: its mark and name, and its rounds won or else how many of it are left."""
    color = color_of_team(team)
    canvas.plate(box, style.blend(style.PANEL, color, _BANNER_TINT))
    mark, rest = box.inset(style.TILE_GAP).split_left(box.height - style.GAP, style.SMALL_GAP)
    paint_team_mark(canvas, mark, team)
    if needed > 1:
        rest, pips = rest.split_left(rest.width - pips_width(PIP, needed))
        paint_pips(canvas, pips.centered(pips.width, PIP), wins, needed, color)
    else:
        games = [game for game, its in zip(round_.games, round_.teams, strict=True) if its == team]
        left = f"{sum(not game.over for game in games)} / {len(games)}"
        taken = canvas.text(left, rest.right - style.TILE_GAP, rest.center_y, align="right", bold=True)
        rest = rest._replace(width=rest.width - taken - style.GAP)
    size = canvas.size_to_fit(team_name(team), rest.width, style.LARGE, bold=True)
    canvas.text(team_name(team), rest.x, rest.center_y, size, color, bold=True, width=rest.width)


def paint_position(canvas: Canvas, box: Box, position: int, count: int, theme: ThemeRules) -> None:
    """Paint a seat's position in a race: gold while it leads."""
    text = tr("#{place} of {count}", place=position, count=count)
    size = canvas.size_to_fit(text, box.width, style.TITLE, bold=True)
    color = style.legible(style.GOLD, theme) if position == 1 else theme.text
    canvas.text(text, box.center_x, box.center_y, size, color, align="center", bold=True)


def paint_seats_left(canvas: Canvas, box: Box, round_: Round, names: Sequence[str], theme: ThemeRules) -> None:
    still_in = tr("{alive} of {seats} left", alive=round_.alive, seats=len(names))
    canvas.text(still_in, box.x, box.y + _UPPER_LINE, style.LARGE, theme.text, bold=True, width=box.width)
    if round_.knockouts:
        latest = knockout_text(round_.knockouts[-1], names)
        canvas.text(latest, box.x, box.y + _LOWER_LINE, style.SMALL, style.muted(theme), width=box.width)


def paint_spoils(canvas: Canvas, box: Box, round_: Round, focus: int, theme: ThemeRules) -> None:
    """Paint a seat's knockouts and badges, and how many seats target it."""
    upper, lower = box.y + _UPPER_LINE, box.y + _LOWER_LINE
    if not round_.players[focus].game.rules.has_attacks:
        return
    spoils = tr("KO {knockouts}  Badges {badges}", knockouts=round_.knockouts_by(focus), badges=round_.badges[focus])
    size = canvas.size_to_fit(spoils, box.width, style.LARGE, bold=True)
    canvas.text(spoils, box.right, upper, size, theme.text, align="right", bold=True, width=box.width)
    if attackers := round_.targets.attackers[focus]:
        warning = tr("Attackers: {count}", count=len(attackers))
        canvas.text(warning, box.right, lower, style.SMALL, style.legible(ATTACKER_COLOR, theme), align="right")


def paint_frame(canvas: Canvas, well: Box, color: Color, thickness: float) -> None:
    """Paint a line round a well's walls and floor. The top stays open, since pieces enter there."""
    edge = max(1, round(thickness * canvas.metrics.scale)) / canvas.metrics.scale
    for x in (well.x - edge, well.right):
        canvas.rect(well._replace(x=x, width=edge), color)
    canvas.rect(well.inset(-edge, 0)._replace(y=well.bottom, height=edge), color)


def paint_aim(canvas: Canvas, wells: dict[int, Box], round_: Round, focus: int) -> None:
    """Frame each board that the seat in focus targets, and frame and underline each board that targets it."""
    if round_.over or not round_.players[focus].game.rules.has_attacks:
        return
    for seat in round_.targets.attackers[focus]:
        paint_frame(canvas, wells[seat], ATTACKER_COLOR, _MARK)
    for seat in round_.targets.of[focus]:
        paint_frame(canvas, wells[seat], TARGET_COLOR, _MARK)
    for seat in round_.targets.attackers[focus]:  # last, so that a board which is both shows both
        well = wells[seat]
        canvas.rect(well.inset(-_MARK, 0)._replace(y=well.bottom, height=2 * _MARK), ATTACKER_COLOR)


def paint_small_verdict(canvas: Canvas, well: Box, round_: Round, seat: int, place: int) -> None:
    """Paint a seat's place across its smaller board. In teams, a place would be taken for a team's number."""
    game = round_.players[seat].game
    mood = _mood_of(round_, seat, place)
    is_roomy = well.height > _HEIGHT_FOR_A_BAND
    text = f"#{place}" if is_roomy else str(place)
    if has_teams(round_.teams):
        if mood == "neither":
            return
        text = (tr("Win") if mood == "won" else _out_text(game)) if is_roomy else "" if mood == "won" else "×"
    if is_roomy:
        color = paint_stripes(canvas, well.centered(well.width, _SMALL_BAND_HEIGHT), mood)
    else:
        color = style.GOLD if mood == "won" else style.GOOD if game.won else style.MUTED
    size = canvas.size_to_fit(text, well.width, style.LARGE if is_roomy else style.BODY, bold=True)
    canvas.text(text, well.center_x, well.center_y, size, color, align="center", bold=True)


def paint_verdict(canvas: Canvas, well: Box, round_: Round, seat: int, place: int, names: Sequence[str]) -> None:
    """Paint a band across a seat's large board with its result: a win, a draw, a knockout, or its rank."""
    is_duel = len(names) == 2
    game = round_.players[seat].game
    if round_.over and place == 1:
        text = tr("Win") if round_.winners else tr("Draw")
    elif is_duel or (has_teams(round_.teams) and not round_.over):
        text = tr("Finished") if game.won else _out_text(game)
    else:
        text = tr("#{place} of {count}", place=place, count=len(set(round_.teams)))
    band = paint_band(canvas, well, text, _mood_of(round_, seat, place))
    knockout = next((knockout for knockout in round_.knockouts if knockout.loser == seat), None)
    if knockout and knockout.by is not None and not is_duel:
        cause = tr("Knocked out by {name}", name=names[knockout.by])
        paint_banner(canvas, band._replace(y=band.bottom), cause, style.BODY)


def _mood_of(round_: Round, seat: int, place: int) -> Mood:
    game = round_.players[seat].game
    if place == 1 and round_.over:
        return "won" if round_.winners else "neither"
    if game.won:  # the first to finish a race has won, though the others race on
        return "won" if place == 1 else "neither"
    return "lost" if game.over else "neither"


def _out_text(game: Game) -> str:
    return tr("K.O.") if game.over and game.rules.has_attacks else tr("Out")
