"""Makes the sample that a menu card shows: a position from its game, and the player's best result."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....authoring.lint import inspect
from ....authoring.needs import is_puzzle
from ....bot.demo import suits_a_demo
from ....bot.player import choose_by_shape, play_piece
from ....engine.game import Game
from ....engine.rules.pattern import PLAIN
from ....engine.rules.rules import Rules
from ....engine.steps.stacking import board_with
from ....loader.build import Loaded
from ....loader.options import Chosen
from ....loader.own_folder import located_art
from ....loader.picture import Picture
from ....loader.spec import Cover
from ....play.results.medals import best_medal, medals_in
from ....storage import StorageError
from ....storage.record_tables import table_of
from ....storage.records import Record
from ...window import GameWindow
from .memory import choice_for

ROWS_SHOWN = 10
_MOST_PIECES = 22
_MOST_FRAMES_A_PIECE = 300
_THINKING_SECONDS = 0.03
_ROOM_FOR_THE_PIECE = 4
_LARGEST_PLAYED = 1000
"""The largest board, in cells, that the bot plays for a picture. On a larger one, even one piece stalls the menu."""


_NO_COVER = Cover()


class Sample(NamedTuple):
    game: Game | None
    """The position to draw, or None if the ruleset has errors."""
    best: Record | None = None
    medal: int = 0
    cover: Cover = _NO_COVER


class Samples:
    """A cache of the cards' samples. Each takes hundredths of a second, so one visible card's is made per frame."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._made: dict[Chosen | str, Sample] = {}
        self._fresh: set[Chosen | str] = set()
        self._wanted: list[Chosen | str] = []

    def get(self, names: Sequence[str], settings: Sequence[str] = ()) -> Sample | None:
        """Return the sample for a stack of rulesets. If it is not made yet, request it and return None."""
        return self._get(Chosen(tuple(names), tuple(settings)))

    def of_card(self, ruleset: str) -> Sample | None:
        """Like `get`, for one ruleset with the options that the player last chose on its card."""
        return self._get(ruleset)

    def _get(self, stack: Chosen | str) -> Sample | None:
        if stack not in self._fresh and stack not in self._wanted:
            self._wanted.append(stack)
        return self._made.get(stack)

    def forget_results(self) -> None:
        """Mark every sample as out of date, as after a game or a file change. Each is shown until it is remade."""
        self._fresh.clear()

    def make_one(self) -> bool:
        """Make the first requested sample, or return False if there is none. The next paint requests the rest."""
        if not self._wanted:
            return False
        stack = self._wanted[0]
        self._wanted.clear()
        self._fresh.add(stack)
        if isinstance(stack, str):
            choice = choice_for(self._window, stack)
            self._made[stack] = self._sample(choice.loaded, choice.chosen)
        else:
            self._made[stack] = self._sample(inspect(*stack), stack)
        return True

    def _sample(self, loaded: Loaded, chosen: Chosen) -> Sample:
        if loaded.errors:
            return Sample(None)
        until = self._window.now() + _THINKING_SECONDS
        samples = samples_of(loaded)
        sample = next(samples)
        while self._window.now() < until and (better := next(samples, None)):
            sample = better
        best, medal = best_result(self._window, loaded.rules, chosen)
        return sample._replace(best=best, medal=medal)


def samples_of(loaded: Loaded) -> Iterator[Sample]:
    """Yield a ruleset's sample at least once, and again after each piece that the bot places. The last is the best."""
    layer = loaded.stack.named[-1]
    cover = layer.header.cover
    if cover.picture:
        cover = replace(cover, picture=located_art(cover.picture, layer.path))
    games = [_with_stack(loaded.rules, cover.board)] if cover.board else _positions(loaded.rules)
    return (Sample(game, cover=cover) for game in games)


def _positions(rules: Rules) -> Iterator[Game]:
    """Let the bot place a few pieces, and yield the fullest position so far that fits a card's picture.

    The bot judges by shape alone, since playing each placement out would leave time for too few pieces.
    """
    game = Game(rules, seed=sum(map(ord, rules.name)))
    fullest = game.copy()
    yield fullest
    if is_puzzle(rules) or rules.board.width * rules.board.height > _LARGEST_PLAYED or not suits_a_demo(rules):
        return
    while game.placed < _MOST_PIECES:
        play_piece(game, choose_by_shape, last_frame=game.frame + _MOST_FRAMES_A_PIECE)
        if game.over or game.active is None:
            return
        if _cells(game) > _cells(fullest) and len(game.board.rows) <= ROWS_SHOWN - _ROOM_FOR_THE_PIECE:
            fullest = game.copy()
        yield fullest


def best_result(window: GameWindow, rules: Rules, chosen: Chosen) -> tuple[Record | None, int]:
    """The player's best record under some rules, and their highest medal."""
    table = table_of(rules, rules.levels.start, *chosen)
    with contextlib.suppress(StorageError):  # the Records view reports the error
        if best := window.records.best(*table, count=1):
            by_fingerprint = window.records.achievements().results
            results = [some for fingerprint in table for some in by_fingerprint.get(fingerprint, ())]
            return best[0], best_medal(results, medals_in(rules))
    return None, 0


def _with_stack(rules: Rules, picture: Picture) -> Game:
    """Make a game whose board is `picture`.

    A mode's picture is drawn for one game but used with any, so cells that do not suit these rules are left out.
    """
    board = rules.board
    marks = {(x, y): mark for (x, y), mark in picture.marks.items() if x < board.width and y < board.height}
    if rules.match:
        known = {PLAIN, *rules.color_letters, *rules.color_letters.lower(), *rules.kinds.by_mark}
        marks = {cell: mark for cell, mark in marks.items() if mark in known}
    game = Game(rules)
    game.state.board = board_with(rules, marks)  # after Game(), since a start trigger may lay its own board
    return game


def _cells(game: Game) -> int:
    return sum(map(len, game.board.rows))
