"""The workshop's last line: a message, or else the file's worst problem, with a button to allow a warning."""

from collections.abc import Callable
from functools import partial

from ....authoring.workshop.document import Document
from ....config.problems import Problem
from ....engine.rules.declare import Color
from ....language import tr
from ...drawing import style
from ...drawing.buttons import BUTTON_HEIGHT, Button, paint_button
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from .panel import Command

_BUTTON_WIDTH = 100


def allow_commands(document: Document) -> list[Command]:
    """Return the command that allows the warning in the status line, if it shows one."""
    worst = _worst(document)
    if not worst or not worst.warning:
        return []
    return [Command("I", tr("I meant it"), {"I": partial(document.allow, worst.warning)})]


def paint_status(
    canvas: Canvas, box: Box, document: Document, message: tuple[str, Color] | None, show_all: Callable[[], None]
) -> None:
    for command in [] if message else allow_commands(document):
        box, right = box.split_left(box.width - _BUTTON_WIDTH - style.GAP, style.GAP)
        paint_button(canvas, right._replace(height=BUTTON_HEIGHT), Button(command.meaning, command.keys["I"]))
    text, color = message or _summary(document)
    canvas.paragraph(text, box, style.SMALL, color)
    canvas.spot(box, show_all)


def _worst(document: Document) -> Problem | None:
    return min(document.problems, key=lambda problem: problem.severity, default=None)


def _summary(document: Document) -> tuple[str, Color]:
    worst = _worst(document)
    if not worst:
        return tr("No problems."), style.MUTED
    text = worst.summary
    if len(document.problems) > 1:
        text = tr("1 of {count}: {problem}", count=len(document.problems), problem=text)
    if worst.warning == "drift":
        text += "  " + tr("To mend it, select the piece and press F.")
    return text, style.WARNING if worst.warning else style.DANGER
