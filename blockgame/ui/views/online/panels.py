"""The panels of a room's lobby: the rules' card, the members and the chat."""

from collections.abc import Sequence

from ....config.problems import printable
from ....engine.rules.rules import Rules
from ....engine.seat import Seat
from ....language import tr
from ....net.messages import Lobby, LobbyEntry, Said
from ....play.versus.lineup import shown_names
from ....play.wording import description_of, name_of
from ...drawing import style, tiles
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.pieces import paint_piece_in

_TITLE_HEIGHT = 24
_PIECES_HEIGHT = 30
_MOST_PIECES = 12
_FEWEST_CELLS_ACROSS = 4
_MEMBER_HEIGHT = 26
_CHAT_LINE = 19
_NAME_SHARE = 0.42
_ROLE_SHARE = 0.26


def paint_rules(canvas: Canvas, box: Box, rules: Rules) -> None:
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


def member_name(entry: LobbyEntry) -> str:
    name = printable(entry.name)
    return name if entry.strength is None else shown_names([Seat(Rules(), name=name)])[0]


def paint_members(canvas: Canvas, box: Box, lobby: Lobby, own: int) -> None:
    """Paint the list of a room's members, people before bots, as many as fit."""
    entries = sorted(lobby.entries, key=lambda entry: (entry.strength is not None, entry.watches))
    room = max(1, int(box.height // _MEMBER_HEIGHT))
    shown = entries if len(entries) <= room else entries[: room - 1]
    for entry in shown:
        row, box = box.split_top(_MEMBER_HEIGHT)
        canvas.plate(row.inset(0, 1), style.RAISED if entry.member == own else style.PANEL)
        _paint_member(canvas, row.inset(style.WIDE_GAP, 0), entry, is_host=entry.member == lobby.host)
    if len(shown) < len(entries):
        more = tr("and {count} more", count=len(entries) - len(shown))
        canvas.text(more, box.x + style.WIDE_GAP, box.y + _MEMBER_HEIGHT / 2, style.SMALL, style.MUTED)


def paint_chat(canvas: Canvas, box: Box, lines: Sequence[Said]) -> None:
    canvas.plate(box, style.WELL)
    inner = box.inset(style.WIDE_GAP, style.SMALL_GAP)
    if not lines:
        canvas.text(tr("Nobody has said anything yet."), inner.x, inner.y + _CHAT_LINE / 2, style.SMALL, style.MUTED)
    shown: list[str] = []
    room = inner.height
    for said in reversed(lines):
        text = f"{said.name}: {said.text}"
        rows = 1 + int(canvas.width_of(text, style.SMALL) // (inner.width - style.WIDE_GUTTER))
        if rows * _CHAT_LINE > room and shown:
            break
        room -= rows * _CHAT_LINE
        shown.append(text)
    for text in reversed(shown):
        inner = canvas.paragraph(text, inner, style.SMALL)


def _paint_member(canvas: Canvas, row: Box, entry: LobbyEntry, *, is_host: bool) -> None:
    name, rest = row.split_left(row.width * _NAME_SHARE)
    role, stats = rest.split_left(row.width * _ROLE_SHARE)
    wins, ping = stats.columns(2)
    color = style.MUTED if entry.watches or entry.away else style.TEXT
    canvas.text(member_name(entry), name.x, row.center_y, color=color, width=name.width - style.GAP)
    role_color = style.GOOD if entry.ready and not entry.away else style.MUTED
    canvas.text(_role(entry, is_host), role.x, row.center_y, style.SMALL, role_color, width=role.width)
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
