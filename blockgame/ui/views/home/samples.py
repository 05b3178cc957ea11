"""A position from a game, and the player's best result in it, for a card."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from ....authoring.lint import inspect
from ....authoring.needs import is_puzzle
from ....bot.demo import suits_a_demo
from ....bot.player import play_piece
from ....engine.game import Game
from ....engine.rules.rules import Rules
from ....storage import StorageError
from ....storage.record_tables import table_of
from ....storage.records import Record
from ...window import GameWindow

ROWS_SHOWN = 10
_MOST_PIECES = 22
_MOST_FRAMES_A_PIECE = 300
_THINKING_SECONDS = 0.03
_ROOM_FOR_THE_PIECE = 4
_LARGEST_PLAYED = 1000
"""In cells. On a larger board even one piece would keep the menu waiting."""


class Sample(NamedTuple):
    game: Game | None
    """None if the ruleset has problems."""
    best: Record | None = None
    medal: int = 0


class Samples:
    """Each takes some hundredths of a second, so they are made one a frame, as they come into sight."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._made: dict[tuple[str, ...], Sample] = {}
        self._fresh: set[tuple[str, ...]] = set()
        self._wanted: list[tuple[str, ...]] = []

    def get(self, names: Sequence[str]) -> Sample | None:
        """None until it has been made."""
        stack = tuple(names)
        if stack not in self._fresh and stack not in self._wanted:
            self._wanted.append(stack)
        return self._made.get(stack)

    def forget_results(self) -> None:
        """A game may have been played, or a file saved. The old samples are shown until the new ones are made."""
        self._fresh.clear()

    def make_one(self) -> bool:
        """False if none was wanted. The rest are asked for again by the next painting, if still in sight."""
        if not self._wanted:
            return False
        stack = self._wanted[0]
        self._wanted.clear()
        self._fresh.add(stack)
        loaded = inspect(stack)
        self._made[stack] = Sample(None) if loaded.errors else self._sample(loaded.rules, stack)
        return True

    def _sample(self, rules: Rules, names: Sequence[str]) -> Sample:
        game = self._position(rules)
        table = table_of(rules, rules.levels.start, names)
        with contextlib.suppress(StorageError):  # the records screen says what is wrong
            if best := self._window.records.best(*table, count=1):
                return Sample(game, best[0], max(record.medal for record in self._window.records.history(*table)))
        return Sample(game)

    def _position(self, rules: Rules) -> Game:
        """The fullest that the bot comes to in a few pieces."""
        game = Game(rules, seed=sum(map(ord, rules.name)))
        fullest = game.copy()
        if is_puzzle(rules) or rules.board.width * rules.board.height > _LARGEST_PLAYED or not suits_a_demo(rules):
            return fullest
        until = self._window.now() + _THINKING_SECONDS
        while game.placed < _MOST_PIECES and self._window.now() < until:
            play_piece(game, last_frame=game.frame + _MOST_FRAMES_A_PIECE)
            if game.over or game.active is None:
                break
            if _cells(game) > _cells(fullest) and len(game.board.rows) <= ROWS_SHOWN - _ROOM_FOR_THE_PIECE:
                fullest = game.copy()
        return fullest


def _cells(game: Game) -> int:
    return sum(map(len, game.board.rows))
