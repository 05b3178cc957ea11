"""A recorded game."""

from dataclasses import dataclass

from ..engine.game import Game
from ..engine.rules import editions
from ..engine.rules.declare import key
from ..engine.rules.inputs import Handling
from ..engine.rules.rules import Rules
from ..engine.stream import Input

MAX_FRAMES = 5_184_000
"""A day at 60 frames a second."""


@dataclass(frozen=True)
class Result:
    frames: int = key(0, "Frames run.", 0, MAX_FRAMES)
    score: int = key(0, "The score.")
    lines: int = key(0, "Lines cleared.")
    level: int = key(0, "The last level.")
    pieces: int = key(0, "Pieces locked.")
    ending: str = key("", "Why the game ended.")

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls(game.frame, game.score, game.lines, game.level, game.placed, str(game.ending or ""))


@dataclass(frozen=True)
class Reload:
    """The ruleset was saved during the game."""

    frame: int
    rules: Rules


@dataclass(frozen=True)
class Replay:
    rules: Rules
    seed: int
    level: int
    handling: Handling
    inputs: tuple[Input | Reload, ...]
    result: Result
    edition: int = editions.CURRENT
