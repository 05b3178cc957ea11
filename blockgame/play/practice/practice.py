"""Practice: a game with undo and redo, whose position can be edited. It has no window, and sets no records."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...engine.game import Game
from ...engine.movement.finesse import Approach
from ...engine.rules import editions
from ...engine.rules.curve import Curve
from ...engine.rules.declare import Named
from ...engine.rules.inputs import Action, Handling
from ...engine.rules.rules import Rules
from ...engine.rules.tables import MAX_COUNT, GravityRules, LockRules
from ...engine.rules.trigger_tables import LockChanges, Stage
from ...engine.seat import SeatGame, Seats
from ...engine.state import events
from ...engine.state.state import State
from ..session import Session
from . import arranging
from .incoming import WEIGHTLESS_SECONDS, Incoming
from .queue_pattern import QueuePattern


class Snapshot(NamedTuple):
    """A position at which undo and redo stop: as a piece enters, or after an edit."""

    game: Game
    approach: Approach | None = None
    """How the piece that led here was placed. None if an edit led here."""
    incoming: Incoming = Incoming()
    pattern: QueuePattern | None = None
    """The pattern that the queue was drawn from. None once a piece of that queue has been played."""


class Practice(Session):
    """A game, and the snapshots that undo and redo move among."""

    def __init__(self, game: Game, handling: Handling | None = None) -> None:
        """Start from a copy of `game`. `handling` replaces the game's own, for when another player takes over."""
        self.rules = game.rules
        self.has_gravity = False
        self.garbage_rate = 0
        """Incoming garbage, in rows a minute. Like gravity, it is not changed by undo."""
        self._incoming = Incoming()
        self._frames_of_piece = 0
        self._dice = random.Random(game.seed)
        self._weightless = weightless(game.rules)
        self._approach: Approach | None = None
        first = _at_rest(game)
        first.wait_for_piece()
        first.state.handling = handling or game.handling
        first.state.edition = editions.CURRENT  # in engine edition 1, each undo would lose the queue
        super().__init__(Seats([SeatGame(first.copy())]))
        self._snapshots = [Snapshot(first)]
        self._index = 0
        self._go_to(0)

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshots[self._index]

    @property
    def was_edited(self) -> bool:
        return self._last_edit > 0

    @property
    def since_last_edit(self) -> list[Snapshot]:
        """The position that was set up, and then one snapshot for each piece played on it."""
        return self._snapshots[self._last_edit : self._index + 1]

    def tick(self) -> None:
        super().tick()
        self._note_new_piece()
        self._send_garbage()

    def do(self, action: Action | str) -> None:
        self.game.do(action)
        self._note_new_piece()

    def on_event(self, seat: int, event: events.Event) -> None:
        if isinstance(event, events.PieceLocked):
            self._approach = event.approach
            self._note_new_piece()
        super().on_event(seat, event)

    # Going back and forth

    def undo(self) -> None:
        """Take back the last piece or edit."""
        is_unfinished = self._approach is not None or (self.game.over and not self.snapshot.game.over)
        self._go_to(self._index if is_unfinished else max(0, self._index - 1))

    def redo(self) -> None:
        if self._index + 1 < len(self._snapshots):
            self._go_to(self._index + 1)

    def retry(self) -> None:
        """Go back to the last edit. Redo then plays the pieces again.

        If the queue there came from a random pattern, draw it again instead. That is a new edit, and can be undone.
        """
        start = self._snapshots[self._last_edit]
        pattern = start.pattern
        if pattern is None or not pattern.is_random:
            self._go_to(self._last_edit)
            return
        start = self._playable_up_to(self._last_edit)  # the piece that was drawn last may have had no room
        self._edit_from(start, self._drawing(pattern), pattern)

    def switch_gravity(self) -> None:
        self.has_gravity = not self.has_gravity
        self._resume(self.game)

    def edit(self, change: Callable[[State], None], *, same_stroke: bool = False) -> None:
        """Apply `change` to the position as it was when the current piece spawned. If it raises, nothing changes."""
        self._edit_from(self._playable_up_to(self._index), change, same_stroke=same_stroke)

    def set_queue(self, pattern: QueuePattern) -> None:
        """Draw the queue from a pattern. Raises Invalid if the pattern is empty."""
        self._edit_from(self._playable_up_to(self._index), self._drawing(pattern), pattern)

    def mirror(self) -> None:
        """Flip the position left to right, and the queue's pattern with it."""
        start = self._playable_up_to(self._index)
        pattern = start.pattern
        if pattern and arranging.mirrors_queue(self.rules):
            pattern = pattern.renamed(arranging.twins_in(self.rules))
        self._edit_from(start, arranging.mirror, pattern)

    def begin_again(self, seed: int) -> None:
        """Start a new game with this seed. Like an edit, this can be undone."""
        self._add(Snapshot(Game(self.rules, seed, level=self.game.progress.start_level, handling=self.game.handling)))
        self._go_to(self._index)

    @property
    def _last_edit(self) -> int:
        return next(index for index in range(self._index, -1, -1) if self._snapshots[index].approach is None)

    def _playable_up_to(self, index: int) -> Snapshot:
        """The latest snapshot up to `index` in which the game is not over, if there is one."""
        playable = (snapshot for snapshot in reversed(self._snapshots[: index + 1]) if not snapshot.game.over)
        return next(playable, self._snapshots[index])

    def _drawing(self, pattern: QueuePattern) -> Callable[[State], None]:
        return partial(arranging.set_queue, pieces=pattern.draw(self.rules, self._dice))

    def _edit_from(
        self,
        start: Snapshot,
        change: Callable[[State], None],
        pattern: QueuePattern | None = None,
        *,
        same_stroke: bool = False,
    ) -> None:
        """Go on from a changed copy of `start`. A change that leaves the queue alone keeps the queue's pattern."""
        game = start.game.copy()
        change(game.state)
        if pattern is None and _queue_of(game) == _queue_of(start.game):
            pattern = start.pattern
        if same_stroke and self._index and self.snapshot.approach is None:
            self._index -= 1
        self._add(Snapshot(game, None, start.incoming, pattern))
        self._go_to(self._index)

    def _send_garbage(self) -> None:
        if not self.garbage_rate or self.game.over:
            return
        self._frames_of_piece += 1
        if self.has_gravity or self._frames_of_piece <= WEIGHTLESS_SECONDS * self.rules.timing.fps:
            self._incoming = self._incoming.after_frame(self.game, self.garbage_rate)

    def _go_to(self, index: int) -> None:
        self._index = index
        self._approach = None
        self._incoming = self.snapshot.incoming
        self._frames_of_piece = 0
        self._resume(self.snapshot.game)

    def _resume(self, game: Game) -> None:
        resumed = game.reloaded(self.rules if self.has_gravity else self._weightless) or game.copy()
        self.use(Seats([SeatGame(resumed)]))

    def _add(self, snapshot: Snapshot) -> None:
        self._index += 1
        self._snapshots[self._index :] = [snapshot]

    def _note_new_piece(self) -> None:
        if self._approach and (self.game.active or self.game.over):
            self._add(Snapshot(_at_rest(self.game), self._approach, self._incoming))
            self._frames_of_piece = 0
            self._approach = None


def weightless(rules: Rules) -> Rules:
    """The rules with no gravity in any stage, so that a piece waits until it is dropped."""
    stages = {name: _weightless_stage(stage, rules.in_stage(name)) for name, stage in rules.stages.items()}
    gravity = GravityRules(rows_per_frame=Curve.flat(0))
    return replace(rules, gravity=gravity, lock=_patient_lock(rules), stages=Named(stages))


def _weightless_stage(stage: Stage, rules_in_stage: Rules) -> Stage:
    return replace(stage, gravity=None, lock=LockChanges(**vars(_patient_lock(rules_in_stage))))


def _patient_lock(rules: Rules) -> LockRules:
    """Lock rules under which a grounded piece waits for a key. They are unchanged if no key can lock a piece."""
    if rules.drop.hard == "lock" or rules.drop.soft_locks:
        return replace(rules.lock, delay=Curve.flat(MAX_COUNT), when_spent="wait")
    return rules.lock


def _queue_of(game: Game) -> list[str]:
    """The names of the piece in play, and of those that have been drawn after it."""
    return [game.active.piece.name if game.active else "", *game.state.queue.coming]


def _at_rest(game: Game) -> Game:
    """A copy of the game with no key held down."""
    copy = game.copy()
    copy.state.controls = None
    return copy
