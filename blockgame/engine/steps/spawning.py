"""Bringing a piece into play, from the queue or from the hold slot."""

from ..movement.active import ActivePiece
from ..rules.piece import Piece
from ..state import events
from ..state.endings import Ending
from ..state.state import State
from . import dealing, game_over, last_chance, steering, triggers


def next_piece(state: State) -> None:
    piece = deal(state)
    if piece is None:
        piece = state.held
        state.held = None
    if state.current_rules.levels.per_piece:
        state.progress.count_new_piece(state.current_rules)
        state.update_speed()
        state.end(game_over.on_progress(state.current_rules, state.progress, state.frame))
    turn = None
    if state.controls:
        holds, turn = state.controls.initial_actions(state.effective_handling, waited=state.frame > state.locked_at)
        if holds and piece:
            piece = _swap(state, piece) or piece
    state.entered_at = state.frame
    spawn(state, piece, turn)
    if state.current_rules.triggers:
        triggers.react(state, "spawn")


def hold(state: State, active: ActivePiece) -> bool:
    piece = _swap(state, active.piece)
    if piece is None:
        return False
    turn = None
    if state.controls and state.edition.rotates_from_hold:
        turn = state.controls.initial_turn(state.effective_handling, waited=False)
    spawn(state, piece, turn, active.presses)
    return True


def deal(state: State) -> Piece | None:
    if state.current_rules.prepares_pieces:
        dealing.fill_queue(state)
    piece = state.queue.take(state.current_rules)
    if piece and state.events is not None:
        state.events.append(events.Dealt(piece))
    return piece


def spawn(state: State, piece: Piece | None, turn: str | None = None, presses: int = 0) -> None:
    """Put a piece in play, or end the game if it has no room.

    `turn` is its initial rotation (IRS). After a hold, `presses` carries over the key presses that finesse counts.
    """
    if piece is None:
        state.end(Ending.OUT_OF_PIECES)
        return
    if state.ending:
        return
    active = _at_entry(state, piece, turn)
    ending = game_over.at_spawn(state, active)
    if ending and "top_out" in state.current_rules.triggers_on:
        state.active = None  # or an edit would lift the piece out of the way
        last_chance.offer_triggers(state)
        active = _at_entry(state, piece, turn)
        ending = game_over.at_spawn(state, active)
    active.presses = presses
    active.gravity_owed = state.speed.at_spawn
    put_in_play(state, active)
    if ending or state.ending:
        state.end(ending)
        return
    if state.events is not None:
        state.events.append(events.Spawned(piece))
    if state.controls:
        state.controls.start_piece(state.effective_handling, state.now)
        if asked := state.controls.slide_at_entry(state.effective_handling):
            steering.slide(state, active, asked)


def put_in_play(state: State, active: ActivePiece) -> None:
    state.active = active
    state.scenes = ()
    if not state.ending:
        state.phase = "falling"


def _swap(state: State, piece: Piece) -> Piece | None:
    """Put a piece in the hold slot and return the one to play instead; None if that cannot be done."""
    if not state.may_hold:
        return None
    other = state.held or deal(state)
    if other:
        state.held = piece
        state.may_hold = state.current_rules.queue.hold_again
        if state.events is not None:
            state.events.append(events.Held())
    return other


def _at_entry(state: State, piece: Piece, turn: str | None) -> ActivePiece:
    rules = state.current_rules
    board = state.board
    x, y = rules.spawn_positions[piece.name]
    orientation = 0
    if turn and board.fits(piece.transitions[0][turn].shape, x, y):
        orientation = piece.transitions[0][turn].orientation
    shape = piece.states[orientation]
    if rules.spawn.drop:
        in_open_air = not orientation and y + shape.bottom > len(board.rows)
        if in_open_air or (board.fits(shape, x, y) and board.fits(shape, x, y - 1)):
            y -= 1
    if rules.spawn.gravity and board.fits(shape, x, y):
        y = max(y - state.speed.rows // state.speed.frames, board.landing(shape, x, y))
    return ActivePiece.at(piece, x, y, orientation)
