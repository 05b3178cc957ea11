"""The keys that the footer lists during a game."""

from ...engine.game import Game
from ...engine.rules.inputs import Button
from ...language import tr
from ..drawing.widgets import Hint
from ..input.bindings import Bindings

_PIECES_WITH_KEYS = 10


def teaches_keys(game: Game) -> bool:
    """Whether few enough pieces have been placed that the footer still lists the movement keys."""
    return game.placed < _PIECES_WITH_KEYS


def play_keys(game: Game, bindings: Bindings) -> list[Hint]:
    rules = game.rules
    key = bindings.key_label
    hints: list[Hint] = []
    if teaches_keys(game):
        controls = {
            "move": (f"{key(Button.LEFT)} {key(Button.RIGHT)}", tr("Move")),
            "rotate": (" ".join(map(key, rules.rotation.turns)), tr("Rotate")),
            "hard_drop": (key(Button.HARD_DROP) if rules.drop.hard != "none" else "", tr("Hard drop")),
            "soft_drop": (key(Button.SOFT_DROP), tr("Soft drop")),
            "hold": (key(Button.HOLD) if rules.queue.hold else "", tr("Hold")),
        }
        hints += [controls[name] for name in dict.fromkeys([*rules.goal.teaches, *controls])]
        hints += [(key("hint"), tr("Hint")), (key("restart"), tr("Restart"))]
    hints.append((key("pause"), tr("Pause")))
    return [hint for hint in hints if hint[0].strip()]
