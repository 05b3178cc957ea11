"""The life of a piece, frame by frame.

A piece is *falling* until it locks. Then the game looks for cells to clear. If there are any, it goes through
*clearing* and *settling*, and looks again, since what fell may clear too. When nothing more clears, the lock is scored,
and the next piece is *entering*, which players call ARE.

Each phase but falling waits some frames and then takes one step. A phase without a delay passes at once.
"""

from collections.abc import Collection
from dataclasses import replace

from ..board.clearing import ClearRound
from ..board.group_fall import GroupFall
from ..board.scene import Scene
from ..board.settling import settle
from ..movement.active import ActivePiece
from ..movement.finesse import Approach
from ..movement.spins import judge_spin
from ..rules.inputs import TENTHS_PER_FRAME
from ..rules.trigger_tables import TriggerEvent
from ..rules.work import MOST_EDITED_ROUNDS
from ..state import events
from ..state.board_memory import NOTHING_REMEMBERED
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import Phase, State
from . import attack, game_over, last_chance, rounds, scoring, spawning, stacking, triggers
from .falling import run_slice


def tick(state: State) -> None:
    """Run one frame, or what is left of it after its last input."""
    tenths = TENTHS_PER_FRAME - state.tenth
    state.frame += 1
    state.tenth = 0
    if state.active is None:
        _charge(state, tenths)
        _wait(state)
    elif run_slice(state, state.active, tenths):
        _lock_by_itself(state, state.active)
    if state.current_rules.triggers:
        triggers.react(state, "frame")
        if state.memory.top_out and state.lock is None:
            last_chance.judge_top_out(state)
    if state.frame >= state.last_frame:
        state.end(game_over.at_last_frame(state.current_rules, state.frame))


def run_to_tenth(state: State, tenth: int) -> None:
    """Run the frame up to the moment of an input. Delays and triggers wait for the frame's end."""
    tenths = tenth - state.tenth
    if tenths <= 0 or not state.effective_handling.is_timed:
        return
    state.tenth = tenth
    if state.active is None:
        _charge(state, tenths)
    elif run_slice(state, state.active, tenths):
        _lock_by_itself(state, state.active)


def lock_piece(state: State, active: ActivePiece) -> None:
    """Make the piece part of the stack, and go on through the phases until one has a delay."""
    board = state.board
    spin = judge_spin(state.current_rules.spins, board, active) if active.last_kick else None
    state.lock = Lock(active, spin, game_over.at_lock(state, active))
    if state.current_rules.watches_finesse:
        state.lock.is_fault = Approach(state.current_rules, state.speed, board, active).is_fault()
    if state.controls:
        scoring.score_final_soft_drop(state, state.controls.end_piece(state.effective_handling, state.now))
    if state.events is not None:
        state.events.append(
            events.PieceLocked(active.cells, Approach(state.current_rules, state.speed, board.copy(), active))
        )
    stacking.add_piece(state, active)
    state.active = None
    state.may_hold = state.current_rules.queue.hold
    state.locked_at = state.frame
    if state.current_rules.collapse == "cells":
        _settle(state, state.lock)
    else:
        _after_settling(state)
    _take_due_steps(state)


def press_button(state: State, button: TriggerEvent) -> None:
    """Run the triggers of `button_1` or `button_2`. During a chain, the press is kept until the chain is over."""
    if state.lock is None:
        triggers.react(state, button)
        last_chance.judge_top_out(state)
    elif button in state.current_rules.triggers_on and button not in state.memory.waiting:
        state.remember(waiting=(*state.memory.waiting, button))


def _lock_by_itself(state: State, active: ActivePiece) -> None:
    """Lock a piece whose time is up. A hard drop that was meant for it must not drop the next one."""
    if tenths := state.effective_handling.safe_lock_tenths:
        state.safe_until = state.now + tenths
    lock_piece(state, active)


def _charge(state: State, tenths: int) -> None:
    if state.controls:
        state.controls.charge_between_pieces(state.effective_handling, tenths, entering=state.phase == "entering")


def _wait(state: State) -> None:
    """Count down a frame between two pieces."""
    if state.coming_fall:
        state.coming_fall.advance()
    if state.current_rules.match:
        state.board.marks()  # fill its cache now, so that the frame which looks for matches has less to do
    state.wait -= 1
    if not state.wait:
        state.scenes = ()
        _take_due_steps(state)


def _begin(state: State, phase: Phase, frames: int) -> None:
    state.phase = phase
    state.wait = frames
    state.whole_wait = frames


def _take_due_steps(state: State) -> None:
    """Go on to the next phase, again and again, until there is a delay or a piece in play."""
    while not state.wait and not state.active and not state.ending:
        if state.phase == "entering":
            spawning.next_piece(state)
        elif state.phase == "clearing":
            _after_clearing(state)
        else:
            _after_settling(state)


def _after_settling(state: State) -> None:
    """The stack is at rest: clear the next round of cells, or finish the lock if nothing clears."""
    lock = state.lock
    assert lock
    if state.memory.is_landing:
        state.remember(is_landing=False)
        triggers.react(state, "land", lock)
    found = None if state.ending else rounds.next_round(state)
    if found is None:
        _finish_lock(state, lock)
        return
    lock.add(found)
    full_rows = state.board.masks.count(state.board.full)
    state.board.erase(found.cleared)
    scoring.score_round(state, lock, full_rows)
    if state.events is not None:
        state.events.append(events.Cleared(found, len(lock.rounds), state.speed.round_frames))
    if "round" in state.current_rules.triggers_on:
        _react_to_round(state, lock)
        if state.ending:
            return
    state.scenes += (Scene(tuple(state.board.rows), len(lock.rounds), cleared=found.cleared),)
    rules = state.current_rules
    if state.speed.round_frames and rules.collapse in ("sticky", "cascade"):
        state.coming_fall = GroupFall(state.board, rules.collapse, state.speed.round_frames, rules.kinds)
    _begin(state, "clearing", state.speed.round_frames or rounds.budget_pause(state, lock))


def _react_to_round(state: State, lock: Lock) -> None:
    """Run the triggers on `round`. They see a lock that has the right `chain`, but only this round's cells."""
    last = lock.rounds[-1]
    only_last = (*[ClearRound({}, 0, 0)] * (len(lock.rounds) - 1), last)
    triggers.react(state, "round", replace(lock, rounds=only_last, lines=last.lines))
    if len(lock.rounds) >= MOST_EDITED_ROUNDS:
        state.end(Ending.OVER_BUDGET)


def _after_clearing(state: State) -> None:
    if state.lock:
        _settle(state, state.lock)
    else:  # the lock is finished, so this delay was `clear_delay`
        _begin(state, "entering", state.entry_frames)


def _settle(state: State, lock: Lock) -> None:
    """Let the stack fall into the gaps that a clear has left."""
    before = tuple(state.board.rows)
    collapse = state.current_rules.collapse
    gaps: Collection[int] = lock.rounds[-1].cleared if lock.rounds else ()
    if gaps and "round" in state.current_rules.triggers_on:  # those may have emptied other rows
        gaps = range(len(before))
    drops = settle(state.board, collapse, gaps, state.coming_fall, state.current_rules.kinds)
    state.coming_fall = None
    frames = 0 if drops is None else state.speed.settle_frames
    # Without a `settle_delay`, cleared rows are shown empty for the whole pause, and then close at once.
    if drops is not None and (frames or collapse != "rows"):
        state.scenes += (Scene(before, len(lock.rounds), drops=drops),)
    _begin(state, "settling", frames)


def _finish_lock(state: State, lock: Lock) -> None:
    """The chain is over: score the lock, run its triggers, let garbage in, and see whether the game has ended."""
    rules = state.current_rules
    progress = state.progress
    level = progress.level
    cleared = bool(lock.rounds)
    clear_frames = state.speed.clear_frames if cleared else 0
    state.lock = None
    state.entry_frames = rules.entry_frames(
        level, lock.active.y + lock.active.piece.pivot_row, cleared, state.trigger_state.counters
    )
    lock.perfect = not state.board.rows or (cleared and rounds.has_only_floor(state))

    progress.count_lock(rules, lock)
    scoring.score_lock(state, lock, level)
    if cleared:
        attack.make_attack(state, lock)
    if state.events is not None:
        state.events.append(_locked_event(state, lock))
    if progress.level != level:
        state.update_speed()
        if state.events is not None:
            state.events.append(events.LevelRose(progress.level))

    if clear_frames:
        _begin(state, "clearing", clear_frames)
    else:
        _begin(state, "entering", state.entry_frames)
    if rules.triggers:
        _react_to_lock(state, lock)

    # The goal is checked before the top-out, so a lock that does both wins the game.
    if rules.watches_progress:
        state.end(game_over.on_progress(rules, progress, state.frame))
    is_blocked = cleared and state.current_rules.attack.enters == "miss"
    if state.garbage_queue.attacks and not is_blocked and not state.ending:
        attack.let_garbage_enter(state)
    if lock.top_out and not game_over.is_saved_by_clear(rules, lock):
        state.top_out(lock.top_out)
    if state.current_rules.garbage_rows and not state.ending:
        stacking.refill(state)
    if state.memory is not NOTHING_REMEMBERED:
        _catch_up(state)


def _catch_up(state: State) -> None:
    """Handle the top-out and the button presses that had to wait until the chain was over."""
    last_chance.judge_top_out(state)
    waiting = state.memory.waiting
    state.remember(waiting=(), before_rounds=())
    for button in waiting:
        press_button(state, button)


def _react_to_lock(state: State, lock: Lock) -> None:
    triggers.react(state, "lock", lock)
    if lock.rounds:
        triggers.react(state, "clear", lock)
    stacking.rise_owed(state)


def _locked_event(state: State, lock: Lock) -> events.LockScored:
    return events.LockScored(
        piece=lock.active.piece,
        cells=lock.active.cells,
        spin=lock.spin,
        rounds=lock.rounds,
        lines=lock.lines,
        is_big=lock.lines >= state.current_rules.scoring.difficult_lines,
        perfect=lock.perfect,
        combo=state.progress.combo,
        back_to_back=state.progress.is_back_to_back,
        board=state.board.copy(),
        base_points=lock.base_points,
        attack=lock.attack,
        round_frames=state.speed.round_frames,
    )
