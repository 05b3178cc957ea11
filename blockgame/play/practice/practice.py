"""Practice: a game with undo and redo, whose position can be edited. It has no window, and sets no records."""

from collections.abc import Callable
from dataclasses import replace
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


class Snapshot(NamedTuple):
    """A position at which undo and redo stop: as a piece enters, or after an edit."""

    game: Game
    approach: Approach | None = None
    """How the piece that led here was placed. None if an edit led here."""


class Practice(Session):
    """A game, and the snapshots that undo and redo move among."""

    def __init__(self, game: Game, handling: Handling | None = None) -> None:
        """Start from a copy of `game`. `handling` replaces the game's own, for when another player takes over."""
        self.rules = game.rules
        self.has_gravity = False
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
        """Go back to the last edit, with the same queue. Redo plays the pieces again."""
        self._go_to(self._last_edit)

    def switch_gravity(self) -> None:
        self.has_gravity = not self.has_gravity
        self._resume(self.game)

    def edit(self, change: Callable[[State], None], *, same_stroke: bool = False) -> None:
        """Apply `change` to the position as it was when the current piece spawned. If it raises, nothing changes."""
        playable = (
            snapshot.game for snapshot in reversed(self._snapshots[: self._index + 1]) if not snapshot.game.over
        )
        game = next(playable, self.snapshot.game).copy()
        change(game.state)
        if same_stroke and self._index and self.snapshot.approach is None:
            self._index -= 1
        self._add(Snapshot(game))
        self._go_to(self._index)

    def begin_again(self, seed: int) -> None:
        """Start a new game with this seed. Like an edit, this can be undone."""
        self._add(Snapshot(Game(self.rules, seed, level=self.game.progress.start_level, handling=self.game.handling)))
        self._go_to(self._index)

    @property
    def _last_edit(self) -> int:
        return next(index for index in range(self._index, -1, -1) if self._snapshots[index].approach is None)

    def _go_to(self, index: int) -> None:
        self._index = index
        self._approach = None
        self._resume(self.snapshot.game)

    def _resume(self, game: Game) -> None:
        resumed = game.reloaded(self.rules if self.has_gravity else self._weightless) or game.copy()
        self.use(Seats([SeatGame(resumed)]))

    def _add(self, snapshot: Snapshot) -> None:
        self._index += 1
        self._snapshots[self._index :] = [snapshot]

    def _note_new_piece(self) -> None:
        if self._approach and (self.game.active or self.game.over):
            self._add(Snapshot(_at_rest(self.game), self._approach))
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


def _at_rest(game: Game) -> Game:
    """A copy of the game with no key held down."""
    copy = game.copy()
    copy.state.controls = None
    return copy
