"""Shares a game's result as a challenge, a picture, a GIF or a replay file."""

import io
from collections.abc import Callable
from functools import partial

from .... import paths
from ....language import tr
from ....play.results.archive import Outcome
from ....play.results.rival import beats, final_gap
from ....play.stretch import Stretch, seconds_of
from ....storage.records import Record
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...posting.card import ResultCard, card_picture
from ...posting.saving import save_gif, save_picture
from ...sharing import show_file
from ...window import GameWindow
from ..dialogs import Question
from .challenge import copy_challenge

_ENDING_SECONDS = 8


def offer_sharing(window: GameWindow, outcome: Outcome, card: Callable[[], ResultCard]) -> None:
    """Ask how to share the results that are showing."""
    record, replay = outcome.record, outcome.replay
    answers: dict[str, Callable[[], None]] = {
        tr("Copy challenge"): partial(copy_challenge, window, replay),
        tr("Save picture"): lambda: _save_card(window, card(), record.title),
        tr("Save the ending as a GIF"): partial(
            save_gif, window, lambda: Stretch.of(replay, max(0, seconds_of(replay) - _ENDING_SECONDS))
        ),
    }
    if record.replay:
        answers[tr("Show the replay file")] = partial(show_file, paths.replays() / record.replay, window.notify)
    window.push(Question(tr("Share this game"), {**answers, tr("Back"): None}))


def _save_card(window: GameWindow, card: ResultCard, title: str) -> None:
    picture = io.BytesIO()
    card_picture(window, card).save(picture, "PNG")
    save_picture(window, title, ".png", picture.getvalue())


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
