"""Letting the bot try a ruleset, to tell its author whether it is playable."""

from collections import Counter

from ..engine.board.board import Board
from ..engine.game import Game
from ..engine.rules.rules import Rules
from ..engine.state import events
from .evaluate import Evaluator
from .paced import BOT_HANDLING


class Trial:
    def __init__(self, rules: Rules, seed: int, level: int | None = None) -> None:
        self.placed: Counter[str] = Counter()
        self.holes: Counter[str] = Counter()
        """Empty cells that each kind of piece has covered over."""
        self.longest_chain = 0
        self.dealt: list[str] = []
        """The names of the pieces, in the order in which they left the queue."""
        self.never_fired = list(rules.triggers)
        self.skipped: dict[str, events.NotFired] = {}
        """For each trigger that was skipped because a formula had no value, the first time that this happened."""
        self._holes_before = 0
        self.game = Game(rules, seed, level=level, handling=BOT_HANDLING, listener=self._listen)

    def _listen(self, event: events.Event) -> None:
        if isinstance(event, events.Dealt):
            self.dealt.append(event.piece.name)
        elif isinstance(event, events.PieceLocked):
            self._holes_before = _holes(event.approach.board)
        elif isinstance(event, events.LockScored):
            self.placed[event.piece.name] += 1
            self.longest_chain = max(self.longest_chain, len(event.rounds))
            self.holes[event.piece.name] += max(0, _holes(event.board) - self._holes_before)
        elif isinstance(event, events.Fired) and event.trigger in self.never_fired:
            self.never_fired.remove(event.trigger)
        elif isinstance(event, events.NotFired):
            self.skipped.setdefault(event.trigger, event)


def time_changes_board(rules: Rules) -> bool:
    """Whether the board changes as frames pass. The bot must then play at a pace, and not place pieces at once."""
    return any(trigger.edits for _, trigger in rules.triggers_on.get("frame", ()))


def _holes(board: Board) -> int:
    return Evaluator(board, visible_rows=0, tallest_piece=0).holes
