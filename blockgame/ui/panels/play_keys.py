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


def control_keys(game: Game, bindings: Bindings) -> list[Hint]:
    """The keys that move the piece, for as long as the footer teaches them."""
    if not teaches_keys(game):
        return []
    rules = game.rules
    key = bindings.key_label
    controls = {
        "move": (f"{key(Button.LEFT)} {key(Button.RIGHT)}", tr("Move")),
        "rotate": (" ".join(map(key, rules.rotation.turns)), tr("Rotate")),
        "hard_drop": (key(Button.HARD_DROP) if rules.drop.hard != "none" else "", tr("Hard drop")),
        "soft_drop": (key(Button.SOFT_DROP), tr("Soft drop")),
        "hold": (key(Button.HOLD) if rules.queue.hold else "", tr("Hold")),
    }
    return _bound([controls[name] for name in dict.fromkeys([*rules.goal.teaches, *controls])])


def play_keys(game: Game, bindings: Bindings) -> list[Hint]:
    key = bindings.key_label
    early: list[Hint] = [(key("hint"), tr("Hint")), (key("restart"), tr("Restart"))] if teaches_keys(game) else []
    return [*control_keys(game, bindings), *_bound([*early, (key("pause"), tr("Pause"))])]


def _bound(hints: list[Hint]) -> list[Hint]:
    return [hint for hint in hints if hint[0].strip()]
