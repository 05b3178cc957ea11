"""What can be done from the results."""

from collections.abc import Sequence

from ....authoring.needs import is_puzzle
from ....language import tr
from ....play.results.archive import Outcome
from ...destinations import Leave
from ...drawing.widgets import Item
from ...window import GameWindow
from ..play.playing import Playing
from .sharing import offer_sharing


def menu_items(
    window: GameWindow, playing: Playing, outcome: Outcome, back: Leave, first: Sequence[Item]
) -> list[Item]:
    """`back` shows the results again. `first` is what follows from this game, such as the next puzzle or step."""
    items = [*first, Item(tr("Play again"), playing.restart)]
    if replay := outcome.replay:
        items.append(Item(tr("Watch the replay"), lambda: window.go.replay(replay, back)))
    if not is_puzzle(playing.session.game.rules):
        items.append(Item(tr("Splits and finesse"), lambda: window.go.analysis(playing.session, outcome, back)))
    items.append(Item(tr("Share"), lambda: offer_sharing(window, outcome)))
    items.append(Item(tr("Records"), lambda: window.go.records(back, outcome.record.fingerprint)))
    items.append(Item(tr("Menu"), playing.leave))
    return items
