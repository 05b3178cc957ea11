"""The finesse drill: one piece at a time, to a target on an empty board, with the fewest inputs."""

import random
from collections.abc import Sequence

from ...bot.choice import Choice, search_in
from ...engine.movement.finesse import Approach
from ...engine.state.state import State
from ...language import tr
from ..advice import inputs_text
from ..results.finesse import Fault
from . import arranging
from .practice import Practice


class Drill:
    def __init__(self, practice: Practice, seed: int, faults: Sequence[Fault] = ()) -> None:
        """Start a drill. If finesse `faults` are given, only their placements are drilled."""
        self._faults = faults
        self.streak = 0
        self.words = tr("Put the piece in the outline with as few keys as you can.")
        self.target: Choice | None = None
        self._practice = practice
        practice.garbage_rate = 0
        self._dice = random.Random(seed)
        self._set_task()

    def follow(self) -> bool:
        """If the piece has locked, judge it, then repeat the task or set the next. Returns whether it had locked."""
        approach = self._practice.snapshot.approach
        if approach is None or self.target is None:
            return False
        if fault := self._fault(approach, self.target):
            self.streak = 0
            self.words = fault
            self._practice.undo()
        else:
            self.streak += 1
            self.words = tr("Right. In a row: {streak}", streak=self.streak)
            self._set_task()
        return True

    def _fault(self, approach: Approach, target: Choice) -> str | None:
        shortest = inputs_text(target.steps)
        if set(approach.active.cells) != set(target.placement.cells):
            return tr("That missed the outline. The shortest way: {shortest}.", shortest=shortest)
        if approach.is_fault():
            return tr("That took too many keys. The shortest way: {shortest}.", shortest=shortest)
        return None

    def _set_task(self) -> None:
        practice = self._practice
        fault = self._dice.choice(self._faults) if self._faults else None
        piece = practice.rules.pieces_by_name[fault.piece] if fault else self._dice.choice(practice.rules.pieces)

        def arrange(state: State) -> None:
            arranging.empty_board(state)
            state.garbage_queue.cancel(state.garbage_queue.pending)
            arranging.set_queue(state, [piece])

        practice.edit(arrange)
        if practice.game.active:
            search = search_in(practice.game)
            wanted = search.placement_of(fault.shape.at(0, 0)) if fault else None
            self.target = Choice(search, wanted or self._dice.choice(search.placements), holds=False)
