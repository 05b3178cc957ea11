"""Offering the edits that were in the workshop when the game's process ended."""

from pathlib import Path
from typing import cast

import arcade

from ....authoring.workshop.unsaved import left_behind
from ....config.problems import RulesetError, printable
from ....language import tr
from ...destinations import Answers, Backdrop, Leave
from ...window import GameWindow


def offer_unsaved_edits(under: Backdrop, leave: Leave, only: Path | None = None) -> None:
    """Ask about the edits of one file, if any were left. `leave` shows what comes after the workshop."""
    window = cast(GameWindow, arcade.get_window())
    found = [(backup, edits) for backup, edits in left_behind() if only is None or Path(edits.path) == only.absolute()]
    if not found:
        return
    backup, edits = found[0]

    def restore() -> None:
        from ....authoring.workshop.document import Document  # slow to import

        try:
            window.go.workshop(Document.restored(backup, edits), leave)
        except RulesetError as error:
            window.notify(error.problems[0].headline)

    def discard() -> None:
        backup.discard()
        if not backup.path.exists():
            offer_unsaved_edits(under, leave, only)

    answers: Answers = {tr("Go on editing"): restore, tr("Discard the edits"): discard, tr("Decide later"): under.show}
    name = printable(Path(edits.path).name)
    window.go.question(under, tr("Your edits to {name} were not saved.", name=name), answers)
