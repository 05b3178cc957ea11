"""The panels of a room's lobby: the rules' card, the members, and a knock."""

from collections.abc import Callable
from functools import partial

from ....config.problems import printable
from ....engine.rules.rules import Rules
from ....language import tr
from ....net.messages import Answer, Knock, Lobby, LobbyEntry
from ....play.versus.cast import Character, cast_by_names
from ....play.wording import description_of, name_of
from ...drawing import style, tiles
from ...drawing.buttons import Button, paint_button
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.pieces import paint_piece_in
from ...drawing.portraits import paint_portrait
from ..versus.teams import color_of_team, paint_team_mark, team_name

_TITLE_HEIGHT = 24
_MOST_WORDS_HEIGHT = 72
_PIECES_HEIGHT = 30
_MOST_PIECES = 12
_FEWEST_CELLS_ACROSS = 4
_MEMBER_HEIGHT = 26
_NAME_SHARE = 0.36
_ROLE_SHARE = 0.22
_TEAM_WIDTH = 76
_ANSWERS_WIDTH = 250


def paint_rules(canvas: Canvas, room: Box, rules: Rules) -> Box:
    """Paint the rules' name, description and pieces at the top of `room`, and return what is left of it."""
    words_height = canvas.height_of(description_of(rules), room.width - 2 * style.WIDE_GAP, style.SMALL)
    words_height = min(words_height, _MOST_WORDS_HEIGHT)
    box, left = room.split_top(_TITLE_HEIGHT + words_height + _PIECES_HEIGHT + 2 * style.GAP, style.GAP)
    canvas.plate(box, style.PANEL)
    title, rest = box.inset(style.WIDE_GAP, style.GAP).split_top(_TITLE_HEIGHT)
    size = f"{rules.board.width} × {rules.board.height}"
    taken = canvas.text(size, title.right, title.center_y, style.SMALL, style.MUTED, align="right")
    canvas.text(name_of(rules), title.x, title.center_y, style.LARGE, bold=True, width=title.width - taken - style.GAP)
    words, strip = rest.split_bottom(_PIECES_HEIGHT)
    canvas.paragraph(description_of(rules), words, style.SMALL, style.MUTED)
    palette = tiles.Palette(rules, patterns=False)
    shown = rules.pieces[:_MOST_PIECES]
    slots = strip.columns(_MOST_PIECES, style.TILE_GAP)
    longest = max(max(piece.states[0].width, piece.states[0].height) for piece in shown)
    cell = min(slots[0].width, strip.height) / max(_FEWEST_CELLS_ACROSS, longest)
    for piece, slot in zip(shown, slots, strict=False):
        paint_piece_in(canvas, slot, rules.sample(piece), palette, cell)
    return left


def cast_in(lobby: Lobby) -> dict[int, Character]:
    """Each member's character, by the member's number."""
    bots = {index for index, entry in enumerate(lobby.entries) if entry.strength is not None}
    cast = cast_by_names([printable(entry.name) for entry in lobby.entries], bots)
    return {entry.member: character for entry, character in zip(lobby.entries, cast, strict=True)}


def paint_members(canvas: Canvas, box: Box, lobby: Lobby, own: int, change_team: Callable[[LobbyEntry], None]) -> None:
    """Paint the list of a room's members, as many as fit: people before bots, and team by team."""
    entries = sorted(lobby.entries, key=lambda entry: (entry.strength is not None, entry.watches))
    cast = cast_in(lobby)
    room = max(1, int(box.height // _MEMBER_HEIGHT))
    shown = entries if len(entries) <= room else entries[: room - 1]
    for entry in sorted(shown, key=lambda entry: (entry.watches, entry.team or 0)):
        row, box = box.split_top(_MEMBER_HEIGHT)
        canvas.plate(row.inset(0, 1), style.RAISED if entry.member == own else style.PANEL)
        if any(other.team is not None for other in entries):
            tag, row = row.split_left(_TEAM_WIDTH)
            _paint_team(canvas, tag.inset(style.TILE_GAP), entry)
            canvas.spot(tag, partial(change_team, entry))
        _paint_member(
            canvas, row.inset(style.WIDE_GAP, 0), entry, cast[entry.member], is_host=entry.member == lobby.host
        )
    if len(shown) < len(entries):
        more = tr("and {count} more", count=len(entries) - len(shown))
        canvas.text(more, box.x + style.WIDE_GAP, box.y + _MEMBER_HEIGHT / 2, style.SMALL, style.MUTED)


def paint_knock(canvas: Canvas, box: Box, knock: Knock, send: Callable[[Answer], None]) -> None:
    canvas.plate(box.inset(-canvas.metrics.hairline), style.WARNING)
    canvas.plate(box, style.RAISED)
    inner = box.inset(style.WIDE_GAP, style.SMALL_GAP)
    words, answers = inner.split_left(inner.width - min(_ANSWERS_WIDTH, inner.width * 0.6), style.GAP)
    text = tr("{name} is knocking.", name=printable(knock.name))
    canvas.text(text, words.x, box.center_y, canvas.size_to_fit(text, words.width, style.LARGE), width=words.width)
    let_in = Button(tr("Let in") + "  (Y)", partial(send, Answer(knock.number, True)), is_lit=True)
    turn_away = Button(tr("Turn away") + "  (N)", partial(send, Answer(knock.number, False)))
    for place, button in zip(answers.columns(2, style.SMALL_GAP), (let_in, turn_away), strict=True):
        paint_button(canvas, place, button)


def _paint_team(canvas: Canvas, tag: Box, entry: LobbyEntry) -> None:
    if entry.team is not None:
        mark, name = tag.split_left(tag.height, style.TILE_GAP)
        paint_team_mark(canvas, mark.inset(style.FRAME), entry.team)
        canvas.text(team_name(entry.team), name.x, tag.center_y, style.SMALL, color_of_team(entry.team), bold=True)


def _paint_member(canvas: Canvas, row: Box, entry: LobbyEntry, character: Character, *, is_host: bool) -> None:
    portrait, row = row.split_left(row.height, style.TILE_GAP)
    paint_portrait(canvas, portrait.inset(style.FRAME), character.portrait)
    name, rest = row.split_left(row.width * _NAME_SHARE)
    role, stats = rest.split_left(row.width * _ROLE_SHARE)
    wins, ping = stats.columns(2)
    color = style.MUTED if entry.watches or entry.away else style.TEXT
    canvas.text(character.name, name.x, row.center_y, color=color, width=name.width - style.GAP)
    role_color = style.GOOD if entry.ready and not entry.away else style.MUTED
    words = character.strength or _role(entry, is_host)
    canvas.text(words, role.x, row.center_y, style.SMALL, role_color, width=role.width)
    if entry.wins:
        text = tr("Wins: {count}", count=entry.wins)
        canvas.text(text, wins.right, row.center_y, style.SMALL, style.ACCENT, align="right", width=wins.width)
    if entry.ping:
        canvas.text(f"{entry.ping} ms", ping.right, row.center_y, style.SMALL, style.MUTED, align="right")


def _role(entry: LobbyEntry, is_host: bool) -> str:
    if entry.away:
        return tr("Away")
    if is_host:
        return tr("The host")
    if entry.strength is not None:
        return tr("Bot")
    if entry.watches:
        return tr("Watching")
    return tr("Ready") if entry.ready else tr("Not ready")
