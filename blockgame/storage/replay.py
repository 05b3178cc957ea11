"""A recorded game, and playing it again."""

from dataclasses import dataclass

from ..engine.carry import carried_over
from ..engine.game import Game, Listener
from ..engine.inputs import Button, Handling
from ..engine.keys import key
from ..engine.rules import Rules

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


@dataclass(frozen=True, slots=True)
class Input:
    frame: int
    """Frames run before it."""
    button: Button
    pressed: bool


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


class Playback:
    def __init__(self, replay: Replay, listener: Listener | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self._rewind()

    @property
    def finished(self) -> bool:
        return self.game.over or self.game.frame >= self.replay.result.frames

    def step(self) -> None:
        if not self.finished:
            self.game.tick()
            self._apply_inputs()

    def seek(self, frame: int) -> None:
        """Go to a frame without telling the listener. Going back plays from the start."""
        if frame < self.game.frame:
            self._rewind()
        self.game.listener = None
        while self.game.frame < frame and not self.finished:
            self.step()
        self.game.listener = self._listener

    def _rewind(self) -> None:
        replay = self.replay
        self.game = Game(replay.rules, replay.seed, level=replay.level, handling=replay.handling)
        self._next = 0
        self._apply_inputs()
        self.game.listener = self._listener

    def _apply_inputs(self) -> None:
        inputs = self.replay.inputs
        while self._next < len(inputs) and inputs[self._next].frame <= self.game.frame:
            entry = inputs[self._next]
            self._next += 1
            if isinstance(entry, Reload):
                self.game = carried_over(self.game, entry.rules) or self.game
            elif entry.pressed:
                self.game.press(entry.button)
            else:
                self.game.release(entry.button)


def rerun(replay: Replay) -> Result:
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    return Result.of(playback.game)
