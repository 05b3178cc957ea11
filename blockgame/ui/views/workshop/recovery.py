"""Offers to restore workshop edits that were still unsaved when the game crashed or was killed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ....authoring.workshop.unsaved import left_behind
from ....config.problems import RulesetError, printable
from ....language import tr
from ...window import GameWindow
from ..dialogs import Answers, Question

if TYPE_CHECKING:
    from ....authoring.workshop.document import Document


def offer_unsaved_edits(window: GameWindow, edit: Callable[["Document"], None], only: Path | None = None) -> None:
    """Offer to restore one file's unsaved edits, if any were left. `edit` opens the workshop on them."""
    found = [(backup, edits) for backup, edits in left_behind() if only is None or Path(edits.path) == only.absolute()]
    if not found:
        return
    backup, edits = found[0]

    def restore() -> None:
        from ....authoring.workshop.document import Document  # slow to import

        try:
            edit(Document.restored(backup, edits))
        except RulesetError as error:
            window.notify(error.problems[0].headline)

    def discard() -> None:
        backup.discard()
        if not backup.path.exists():
            offer_unsaved_edits(window, edit, only)

    answers: Answers = {tr("Go on editing"): restore, tr("Discard the edits"): discard, tr("Decide later"): None}
    name = printable(Path(edits.path).name)
    window.push(Question(tr("Your edits to {name} were not saved.", name=name), answers))
