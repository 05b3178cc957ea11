"""Describes the state of the connection to a room, as a few words and a colour."""

from ....engine.rules.declare import Color
from ....language import tr
from ....net.client.line import Line
from ...drawing import style


def line_status(line: Line) -> tuple[str, Color]:
    match line.status:
        case "connecting":
            return tr("Connecting…"), style.MUTED
        case "knocking":
            return tr("Waiting for the host to let you in…"), style.WARNING
        case "good":
            return tr("Ping {ping} ms", ping=line.ping) if line.ping else tr("Connected"), style.MUTED
        case "poor":
            return tr("Poor connection: {ping} ms", ping=line.ping), style.WARNING
        case _:
            return tr("Connection lost"), style.DANGER
