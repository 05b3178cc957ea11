"""Shares a game's result as a challenge, a picture or a replay file."""

import io
from functools import partial

import arcade

from .... import paths
from ....atomic import write_atomically
from ....language import tr
from ....play.results.archive import Outcome
from ....play.results.rival import beats, final_gap
from ....storage.records import Record
from ....storage.replay_file import new_replay_path
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...sharing import show_file
from ...window import GameWindow
from ..base import BaseView
from ..dialogs import Question
from .challenge import copy_challenge


def offer_sharing(window: GameWindow, outcome: Outcome) -> None:
    """Ask how to share the results that are showing."""
    record = outcome.record
    answers = {tr("Copy challenge"): partial(copy_challenge, window, outcome.replay)}
    answers[tr("Save picture")] = partial(_save_picture, window, window.top, record.title)
    if record.replay:
        answers[tr("Show file")] = partial(show_file, paths.replays() / record.replay, window.notify)
    window.push(Question(tr("Share this game"), {**answers, tr("Back"): None}))


def _save_picture(window: GameWindow, results: BaseView, title: str) -> None:
    window.begin_frame(results.scenery)
    results.draw_in_place()
    picture = io.BytesIO()
    arcade.get_image().convert("RGB").save(picture, "PNG")
    path = new_replay_path(paths.home() / "pictures", title).with_suffix(".png")
    try:
        write_atomically(path, picture.getvalue())
    except OSError as error:
        window.report_loss(tr("{path} was not saved: {reason}", path=path, reason=error.strerror))
    else:
        window.notify(tr("The picture is saved as {path}", path=path))


def paint_race_verdict(canvas: Canvas, box: Box, record: Record, ghost: Record | None) -> Box:
    """If the game was a challenge, paint whether the player beat the ghost. Return the rest of the box."""
    if ghost is None:
        return box
    gap = final_gap(record, ghost)
    verdict = tr("A tie with the ghost")
    color = style.TEXT
    if beats(record, ghost):
        verdict = tr("You beat the ghost")
        color = style.GOOD
    elif beats(ghost, record):
        verdict = tr("The ghost wins")
    return canvas.paragraph(f"{verdict}  ({gap.text})" if gap else verdict, box, color=color)
