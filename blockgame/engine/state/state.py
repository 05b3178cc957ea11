"""Everything that changes in a game, as one value."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from ..board.board import Board
from ..board.group_fall import GroupFall
from ..board.scene import Scene
from ..movement.active import ActivePiece
from ..movement.controls import Controls
from ..movement.handling import EffectiveHandling
from ..rules.editions import CURRENT, Edition
from ..rules.inputs import TENTHS_PER_FRAME, Handling
from ..rules.piece import Piece
from ..rules.rules import Rules, Speed
from ..rules.work import STEP_BUDGET, OverBudget
from .board_memory import NOTHING_REMEMBERED, BoardMemory
from .endings import Ending
from .events import Ended, Event
from .garbage import Garbage
from .garbage_queue import GarbageQueue
from .lock import Lock
from .progress import Progress
from .randomizer import Queue
from .trigger_state import TriggerState

Phase = Literal["falling", "clearing", "settling", "entering", "over"]
_FINE_GRAVITY = 100
"""Gravity is counted this much more finely, so that a tenth of a frame and a hundredth of a row are whole numbers."""


@dataclass(slots=True)
class State:
    """The whole state of a game. The fields that `__init__` takes are saved, and the others are derived from them."""

    loaded_rules: Rules
    """The rules as they were loaded, whatever the stage."""
    seed: int
    handling: Handling
    edition: Edition
    board: Board
    queue: Queue
    garbage: Garbage
    progress: Progress
    trigger_state: TriggerState
    garbage_queue: GarbageQueue
    may_hold: bool
    frame: int = 0
    tenth: int = 0
    """How much of the next frame has been run already, up to its latest input."""
    phase: Phase = "entering"
    ending: Ending | None = None
    active: ActivePiece | None = None
    held: Piece | None = None
    controls: Controls | None = None
    """The held buttons. This is None until the first press, since a script that calls `Game.do` never needs it."""
    lock: Lock | None = None
    """The lock in progress, from the moment a piece locks to the end of its chain."""
    entered_at: int = 0
    locked_at: int = 0
    safe_until: int = 0
    """The `now` until which hard drop is ignored, because a piece has just locked by itself."""
    wait: int = 0
    """Frames until this phase is over."""
    whole_wait: int = 0
    entry_frames: int = 0
    """The entry delay that follows the clear delay."""
    scenes: tuple[Scene, ...] = ()
    """The animations of clearing and falling. They are collected until there is a delay, and then share its frames."""
    spawn_locks: int = 0
    stage: str | None = None
    deals: int = 0
    """How many times a stage has restarted the randomizer."""
    work: int = 0
    """The work that has been spent in step number `work_step`."""
    work_step: int = 0
    memory: BoardMemory = NOTHING_REMEMBERED
    end_values: dict[str, str] | None = None
    """The value of each `{NAME}` in `trigger_state.end_message`."""

    current_rules: Rules = field(init=False)
    """The loaded rules, with the changes of the present stage."""
    speed: Speed = field(init=False)
    last_frame: int = field(init=False)
    """A copy of `Rules.last_frame`, which is read in every frame and is quicker to reach here."""
    tracks_locks: bool = field(init=False)
    """Whether each cell records which lock laid it. That takes time, so it is done only if a rule can ask."""
    events: list[Event] | None = field(default=None, init=False, compare=False)
    """Events that the listener has not been given yet. None if there is no listener, so that none are created."""
    traces: bool = field(default=False, init=False, compare=False)
    """Whether the events also report the triggers that do not fire."""
    coming_fall: GroupFall | None = field(default=None, init=False, compare=False)
    """The next fall of groups, which is computed during the delay before it. This only saves time."""
    _effective_handling: EffectiveHandling | None = field(default=None, init=False, compare=False)

    def __post_init__(self) -> None:
        self._choose_rules()
        self._choose_speed()

    @classmethod
    def new(cls, rules: Rules, seed: int, level: int, handling: Handling, edition: Edition = CURRENT) -> "State":
        """The state before the board is laid and the first piece dealt."""
        board = Board(rules.board.width, rules.board.ceiling)
        queue = Queue.seeded(seed)
        garbage = Garbage.seeded(seed)
        progress = Progress(level, level)
        garbage_queue = GarbageQueue.seeded(seed)
        trigger_state = TriggerState.seeded(seed)
        memory = NOTHING_REMEMBERED
        if rules.counters:
            trigger_state.follow(rules)
            memory = memory.following(rules)
        return cls(
            rules,
            seed,
            handling,
            edition,
            board,
            queue,
            garbage,
            progress,
            trigger_state,
            garbage_queue,
            rules.queue.hold,
            memory=memory,
        )

    def copy(self) -> "State":
        """A copy that shares only what never changes."""
        return replace(
            self,
            board=self.board.copy(),
            queue=self.queue.copy(),
            garbage=self.garbage.copy(),
            progress=self.progress.copy(),
            trigger_state=self.trigger_state.copy(),
            garbage_queue=self.garbage_queue.copy(),
            active=self.active and replace(self.active),
            controls=self.controls and self.controls.copy(),
            lock=self.lock and replace(self.lock, active=replace(self.lock.active)),
        )

    @property
    def now(self) -> int:
        """The time that has been run, in tenths of a frame."""
        return self.frame * TENTHS_PER_FRAME + self.tenth

    @property
    def seconds(self) -> Fraction:
        return self.now / (self.loaded_rules.timing.fps * TENTHS_PER_FRAME)

    @property
    def effective_handling(self) -> EffectiveHandling:
        if self._effective_handling is None:
            self._effective_handling = EffectiveHandling.of(self.current_rules, self.speed, self.handling, self.edition)
        return self._effective_handling

    def update_rules(self) -> None:
        """Call when the ruleset or the stage has changed."""
        self._choose_rules()
        self.update_speed()

    def _choose_rules(self) -> None:
        rules = self.loaded_rules
        self.current_rules = rules if self.stage is None else rules.in_stage(self.stage)
        self.last_frame = rules.last_frame
        self.tracks_locks = rules.sees_board or ("top_out" in rules.triggers_on and self.edition.top_out_follows_piece)

    def _choose_speed(self) -> None:
        scale = _FINE_GRAVITY if self.edition.times_inputs else 1
        self.speed = self.current_rules.speed(self.progress.level, scale, self.trigger_state.counters)

    def update_speed(self) -> None:
        """Call when the level has changed, or a counter that a curve reads."""
        before = self.speed
        self._choose_speed()
        self._effective_handling = None
        if self.active:
            self.active.gravity_owed = self.active.gravity_owed * self.speed.frames // before.frames

    def spend(self, work: int) -> None:
        """Count work against the budget of this step, and end the game if that is passed."""
        step = self.frame + self.progress.placed  # each frame and each lock is a step
        if step != self.work_step:
            self.work_step = step
            self.work = 0
        self.work += work
        if self.work > STEP_BUDGET:
            self.end(Ending.OVER_BUDGET)

    def spend_or_stop(self, work: int) -> None:
        """As `spend`, for work that must not go on past the budget. Raises OverBudget."""
        self.spend(work)
        if self.work > STEP_BUDGET:
            raise OverBudget

    def remember(self, **changes: Any) -> None:
        self.memory = replace(self.memory, **changes)

    def top_out(self, ending: Ending) -> None:
        """End the game by a top-out. If the rules have `top_out` triggers, it is kept pending until they have run."""
        if "top_out" not in self.current_rules.triggers_on:
            self.end(ending)
        elif self.memory.top_out is None:
            self.remember(top_out=ending)

    def end(self, ending: Ending | None) -> None:
        """End the game, unless it has ended already."""
        if ending and not self.ending:
            self.ending = ending
            self.phase = "over"
            if self.events is not None:
                self.events.append(Ended(ending))
