"""What each input does to the piece in play: shifting, rotating, dropping and holding.

An action, such as "left", happens at once, through its function in `HANDLERS`. A button goes through `press` first,
where `Controls` decides whether it acts now, repeats later, or waits for the next piece.
"""

from collections.abc import Callable

from ..movement.active import NO_KICK, ActivePiece
from ..movement.controls import DIRECTIONS, Controls
from ..rules.inputs import RULESET_BUTTONS, Action, Button
from ..rules.kicks import TURN_STEPS
from ..rules.rules import INSTANT
from ..rules.trigger_tables import TriggerEvent
from ..state import events
from ..state.state import State
from . import phases, scoring, spawning, steering

ActionHandler = Callable[[State, ActivePiece], bool]
"""Carries out one action, and returns whether anything happened."""


def press(state: State, button: Button) -> None:
    """Press a button. What it goes on doing while it is held is in `steering.py`."""
    if state.controls is None:
        state.controls = Controls()
    controls = state.controls
    active = state.active
    if button in controls.down:
        return
    if button in RULESET_BUTTONS:
        controls.down.append(button)
        use_button(state, button)
        return
    acts_now = controls.press(button, state.effective_handling, state.now, in_play=active is not None)
    if active is None or not acts_now or (button is Button.HARD_DROP and state.now < state.safe_until):
        return
    if button is Button.SOFT_DROP:
        _soft_drop(state, active, controls)
        return
    done = HANDLERS[button](state, active)
    if done and button.value in TURN_STEPS:
        controls.cut_repeats(state.effective_handling, state.now)
    elif not done and button in DIRECTIONS and state.current_rules.handling.wall_charge:
        controls.keep_charged(state.effective_handling)


def use_button(state: State, button: Button | Action | str) -> bool:
    """Press `button_1` or `button_2`, which only triggers respond to. Returns whether the ruleset has any that do."""
    event: TriggerEvent = "button_1" if button == Button.BUTTON_1 else "button_2"
    phases.press_button(state, event)
    return event in state.current_rules.triggers_on


def charge(state: State, button: Button) -> None:
    """Give a held direction a full DAS charge, so that it repeats without the usual delay."""
    controls = state.controls
    if controls is None or button not in DIRECTIONS or state.effective_handling.forced.charge == "never":
        return
    controls.keep_charged(state.effective_handling)
    if state.active and (asked := controls.slide_at_entry(state.effective_handling)):
        steering.slide(state, state.active, asked)


def wait_for_piece(state: State) -> None:
    while state.active is None and not state.ending:
        phases.tick(state)


def _shift(direction: int) -> ActionHandler:
    """Make the handler for a shift: -1 is left, and 1 is right."""

    def handler(state: State, active: ActivePiece) -> bool:
        active.presses += 1
        moved = active.shift(state.board, state.current_rules.lock, direction)
        if moved and state.events is not None:
            state.events.append(events.Shifted())
        return moved

    return handler


def _turn(name: str) -> ActionHandler:
    """Make the handler for a rotation: "cw", "ccw" or "half"."""

    def handler(state: State, active: ActivePiece) -> bool:
        active.presses += 1
        rules = state.current_rules
        turned = name in rules.rotation.turns and active.turn(state.board, rules.lock, name, state.controls)
        if state.speed.after_kick is not None and turned and active.last_kick != NO_KICK:
            active.gravity_owed = state.speed.after_kick
        if turned and state.events is not None:
            state.events.append(events.Turned())
        return turned

    return handler


def _down(state: State, active: ActivePiece) -> bool:
    return active.fall(state.board, state.current_rules.lock, 1) > 0


def _soft_drop(state: State, active: ActivePiece, controls: Controls) -> None:
    steering.begin_soft_drop(state, active, controls)
    if state.current_rules.drop.soft_locks and active.is_grounded(state.board):
        active.soft_frames += 1
        phases.lock_piece(state, active)


def _hard_drop(state: State, active: ActivePiece) -> bool:
    """Drop the piece to the floor and lock it. A sonic drop leaves it unlocked."""
    kind = state.current_rules.drop.hard
    if kind == "none":
        return False
    rows = active.land(state.board) if kind == "lock" else active.fall(state.board, state.current_rules.lock, INSTANT)
    active.hard_rows += rows
    scoring.score_hard_drop(state, rows)
    if state.events is not None:
        state.events.append(events.HardDropped(active.piece, active.cells, rows))
    if kind == "sonic":
        return rows > 0
    phases.lock_piece(state, active)
    return True


def land_and_lock(state: State, active: ActivePiece) -> None:
    active.land(state.board)
    phases.lock_piece(state, active)


def _place(state: State, active: ActivePiece) -> bool:
    """Drop and lock the piece without drop points, and skip the delays before the next one. Scripts use this."""
    land_and_lock(state, active)
    wait_for_piece(state)
    return True


HANDLERS: dict[str, ActionHandler] = {
    Action.LEFT.value: _shift(-1),
    Action.RIGHT.value: _shift(1),
    Action.DOWN.value: _down,
    Action.CW.value: _turn("cw"),
    Action.CCW.value: _turn("ccw"),
    Action.HALF.value: _turn("half"),
    Action.HARD_DROP.value: _hard_drop,
    Action.HOLD.value: spawning.hold,
    Action.PLACE.value: _place,
}
