"""`Game`, the public face of the engine: inputs go in, and events come out.

A game has no clock and no window. Its caller presses buttons, and calls `tick` once for each frame. All that changes is
in `Game.state`, and the functions in `steps/` change it.
"""

import operator
from collections.abc import Callable, Iterable

from .board.board import Board
from .board.scene import Scene
from .board.settling import resting_positions
from .movement.active import ActivePiece
from .rules import editions
from .rules.button_event import ButtonEvent
from .rules.formula import Formula, Number
from .rules.inputs import RULESET_BUTTONS, TENTHS_PER_FRAME, Action, Button, Handling
from .rules.piece import Piece
from .rules.rules import Rules, Speed
from .rules.shape import Cell
from .state import events
from .state.checksum import checksum
from .state.endings import ENDINGS, Ending
from .state.progress import Progress
from .state.serialize import Plain, from_data, to_data
from .state.state import State
from .steps import actions, attack, last_chance, phases, stacking
from .steps.opening import Setup, open_game
from .steps.reloading import reloaded
from .steps.saying import filled_in
from .steps.scope import counter_values, places_where

Listener = Callable[[events.Event], None]

_NO_SETUP = Setup()
_DEFAULT_HANDLING = Handling()


class Game:
    """A game in progress. The same rules, seed and inputs always give the same game."""

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        level: int | None = None,
        handling: Handling = _DEFAULT_HANDLING,
        listener: Listener | None = None,
        setup: Setup = _NO_SETUP,
        edition: int = editions.CURRENT,
        in_match: bool = False,
        traces: bool = False,
    ) -> None:
        if not isinstance(rules, Rules) or not rules.pieces:
            raise ValueError("rules must have pieces; get them from blockgame.load")
        if not isinstance(handling, Handling):
            raise ValueError(f"handling is a blockgame.Handling, not {handling!r}")
        level = rules.levels.start if level is None else _whole("level", level)
        if not 0 <= level <= rules.levels.max:
            raise ValueError(f"level {level} is not between 0 and this ruleset's highest, {rules.levels.max}")
        self.state = State.new(rules, _whole("seed", seed), level, handling, editions.Edition(edition))
        self.state.traces = traces
        if in_match:
            attack.join_match(self.state)
        self.listener = listener
        """The function that is given each event after a step. With no listener, no events are created."""
        open_game(self.state, setup)
        self._emit_events()

    # Playing

    def do(self, action: Action | str) -> bool:
        """Carry out an action at once. Returns False if it is blocked, or if the ruleset lacks it."""
        try:
            handler = actions.HANDLERS[action]
        except (KeyError, TypeError):
            if action in RULESET_BUTTONS:
                return self._use_button(action)
            raise ValueError(f"{action!r} is not a valid Action") from None
        state = self.state
        if state.active is None or state.ending:
            return False
        done = handler(state, state.active)
        if state.events:
            self._emit_events()
        return done

    def _use_button(self, button: Action | str) -> bool:
        """Run the triggers of `button_1` or `button_2`. Unlike the other actions, these need no piece in play."""
        answered = not self.over and actions.use_button(self.state, button)
        self._emit_events()
        return answered

    def slide(self, direction: Action | str) -> None:
        """Shift the piece at once until it stops. For finesse this counts as one press, like a held key."""
        if direction not in (Action.LEFT, Action.RIGHT):
            raise ValueError(f"a slide goes left or right, not {direction!r}")
        active = self.state.active
        if active is None:
            return
        presses = active.presses
        while self.do(direction):
            pass
        active.presses = presses + 1

    def press(self, button: Button | str, *, charged: bool = False) -> None:
        """Press a button. With `charged`, a direction starts with full DAS, as if it was held before play began."""
        button = Button(button)
        if not self.over:
            actions.press(self.state, button)
            if charged:
                actions.charge(self.state, button)
            self._emit_events()

    def release(self, button: Button | str) -> None:
        button = Button(button)
        if self.state.controls:
            self.state.controls.release(button, self.state.effective_handling)

    def send(self, event: ButtonEvent) -> None:
        """Press or release a button, as a replay or a bot describes it."""
        if event.pressed:
            self.press(event.button, charged=event.charged)
        else:
            self.release(event.button)

    def tick(self) -> None:
        """Run one frame, or the rest of one that `run_to_tenth` has begun."""
        state = self.state
        if state.ending:
            return
        phases.tick(state)
        if state.events:
            self._emit_events()

    def run_to_tenth(self, tenth: int) -> None:
        """Run the next frame up to its tenth, from 0 to 9, so that an input counts at that moment.

        This does nothing in a game that forces its own DAS, where inputs count in whole frames.
        """
        if not 0 <= _whole("tenth", tenth) < TENTHS_PER_FRAME:
            raise ValueError(f"tenth is from 0 to {TENTHS_PER_FRAME - 1}, not {tenth}")
        if not self.over:
            phases.run_to_tenth(self.state, tenth)
            self._emit_events()

    def receive(self, rows: int, sender: int | None = None) -> None:
        """Queue garbage, as an opponent's attack does. In a match, `sender` is that opponent's seat."""
        attack.receive(self.state, _whole("rows", rows), sender=sender)
        self._emit_events()

    def let_garbage_enter(self) -> None:
        """Bring in the pending garbage that is ready, without waiting for a lock."""
        attack.let_garbage_enter(self.state)
        self._emit_events()

    def raise_row(self, hole: int) -> None:
        """Push up one row of garbage at once, with its hole in that column."""
        stacking.rise(self.state, 1, hole)
        if self.state.lock is None:
            last_chance.judge_top_out(self.state)
        self._emit_events()

    def forfeit(self) -> None:
        self.state.end(Ending.FORFEIT)
        self._emit_events()

    def lock_piece(self) -> None:
        """Drop and lock the piece as `place` does, but leave the delays that follow to `tick`."""
        if self.state.active and not self.over:
            actions.land_and_lock(self.state, self.state.active)
            self._emit_events()

    def wait_for_piece(self) -> None:
        """Run frames until a piece is in play or the game is over."""
        actions.wait_for_piece(self.state)
        self._emit_events()

    # Copying. A copy has no listener.

    def copy(self) -> "Game":
        """An independent game that plays on exactly as this one would."""
        return self._of(self.state.copy())

    def reloaded(self, rules: Rules) -> "Game | None":
        """A copy under other rules; None if the game cannot go on under them."""
        state = reloaded(self.state, rules)
        return self._of(state) if state else None

    def to_data(self) -> Plain:
        """The game's state, without its rules, as plain data that JSON can hold."""
        return to_data(self.state)

    def checksum(self) -> str:
        """A short digest of the state, for telling whether two games are the same. It is equal on every platform."""
        return checksum(self.state)

    @classmethod
    def from_data(cls, rules: Rules, data: Plain) -> "Game":
        return cls._of(from_data(rules, data))

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[Rules, Plain], "Game"], tuple[Rules, Plain]]:
        return self.from_data, (self.rules, self.to_data())

    @classmethod
    def _of(cls, state: State) -> "Game":
        game = cls.__new__(cls)
        game.state = state
        game.listener = None
        return game

    # Events

    @property
    def listener(self) -> Listener | None:
        """The function that events reach after each step. With no listener, none are created."""
        return self._listener

    @listener.setter
    def listener(self, listener: Listener | None) -> None:
        self._listener = listener
        self.state.events = [] if listener else None

    def _emit_events(self) -> None:
        while self.state.events and self._listener:
            self._listener(self.state.events.pop(0))

    # Reading the state

    @property
    def rules(self) -> Rules:
        """The rules as they were loaded."""
        return self.state.loaded_rules

    @property
    def current_rules(self) -> Rules:
        """The rules in force, which a stage may have changed."""
        return self.state.current_rules

    @property
    def seed(self) -> int:
        return self.state.seed

    @property
    def handling(self) -> Handling:
        return self.state.handling

    @property
    def frame(self) -> int:
        return self.state.frame

    @property
    def ending(self) -> Ending | None:
        return self.state.ending

    @property
    def over(self) -> bool:
        return self.state.ending is not None

    @property
    def won(self) -> bool:
        return self.state.ending is Ending.GOAL

    @property
    def progress(self) -> Progress:
        return self.state.progress

    @property
    def lines(self) -> int:
        return self.state.progress.lines

    @property
    def score(self) -> int:
        return self.state.progress.score

    @property
    def level(self) -> int:
        return self.state.progress.level

    @property
    def placed(self) -> int:
        return self.state.progress.placed

    @property
    def grade(self) -> str | None:
        return self.state.progress.grade(self.rules)

    @property
    def counters(self) -> dict[str, Number | None]:
        """The value of each of the ruleset's counters, or None where its formula cannot be evaluated."""
        return counter_values(self.state)

    def where(self, formula: Formula) -> list[Cell]:
        """The positions at which a place formula is not 0. The list is empty if the formula is too costly."""
        return self.where_each([formula])[0]

    def where_each(self, formulas: Iterable[Formula]) -> list[list[Cell]]:
        """Like `where`, for several formulas, which share the budget of one frame."""
        return list(places_where(self.state, formulas))

    @property
    def why_it_ended(self) -> str:
        if self.state.ending is None:
            return ""
        return filled_in(self.state.trigger_state.end_message, self.state.end_values) or ENDINGS[self.state.ending]

    @property
    def speed(self) -> Speed:
        return self.state.speed

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def active(self) -> ActivePiece | None:
        return self.state.active

    @property
    def held(self) -> Piece | None:
        return self.state.held

    @property
    def may_hold(self) -> bool:
        return self.state.may_hold

    @property
    def previews(self) -> list[Piece]:
        return self.state.queue.peek(self.state.current_rules, self.state.current_rules.queue.previews)

    @property
    def shows_ghost(self) -> bool:
        drop = self.state.current_rules.drop
        return drop.ghost and (drop.ghost_below is None or self.level < drop.ghost_below)

    @property
    def ghost(self) -> dict[Cell, str]:
        """The positions at which the piece's cells would come to rest, each with its colour's letter."""
        active = self.state.active
        if active is None:
            return {}
        landed = active.piece.colored(active.shape, active.x, active.landing(self.board))
        if self.state.current_rules.collapse != "cells":
            return landed
        return {position: landed[cell] for cell, position in resting_positions(self.board, landed).items()}

    @property
    def scene(self) -> tuple[Scene, float] | None:
        """The animation to show instead of the board during a delay, and how much of it has passed, from 0 to 1."""
        state = self.state
        if not state.scenes or not state.wait or state.ending:
            return None
        passed = state.whole_wait - state.wait
        index, part = divmod(passed * len(state.scenes), state.whole_wait)
        return state.scenes[index], part / state.whole_wait


def _whole(name: str, value: int) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"{name} is a whole number, not {value!r}") from None
