"""Carrying a game over to other rules, when a ruleset is saved during play."""

from dataclasses import replace

from ..board.board import Board, Row
from ..movement.active import ActivePiece
from ..rules.cell_tables import NO_KIND
from ..rules.pattern import PLAIN
from ..rules.piece import Piece
from ..rules.rules import Rules
from ..state.randomizer import Queue
from ..state.state import State
from . import dealing, first_edition, spawning


def reloaded(old: State, rules: Rules) -> State | None:
    """A copy of a state under new rules, changed only where they require it. None if the game cannot go on."""
    board = Board(rules.board.width, rules.board.ceiling, [], old.board.last_serial)
    if len(old.board.rows) > board.ceiling or max(old.board.masks) > board.full:
        return None
    state = old.copy()
    state.loaded_rules = rules
    if state.stage not in rules.stages:
        state.stage = None
    state.trigger_state.follow(rules)
    state.memory = state.memory.following(rules)
    state.board = replace(board, rows=[_with_known_kinds(row, rules) for row in state.board.rows])
    if (board.width, board.ceiling) != (old.board.width, old.board.ceiling):
        state.memory = replace(state.memory, before_rounds=())
    state.progress.level = min(state.progress.level, rules.levels.max)
    state.held = _same_piece(old.held, rules) if rules.queue.hold else None
    state.update_rules()
    if state.edition.restarts_at_reload:
        state = first_edition.restarted(old, state, old.active and _rebound(old.active, state.current_rules))
    else:
        _adapt(old, state)
    if state.ending and not old.ending:
        return None
    return state


def _adapt(old: State, state: State) -> None:
    rules = state.current_rules
    if (rules.queue.hold, rules.queue.hold_again) != (old.current_rules.queue.hold, old.current_rules.queue.hold_again):
        state.may_hold = rules.queue.hold
    if rules.weights != old.current_rules.weights or rules.randomizer != old.current_rules.randomizer:
        state.queue = Queue.seeded(state.seed, state.deals)
        if rules.has_changing_deal:
            dealing.weigh(state)
        state.queue.skip(rules, old.queue.taken)
    if _color_needs(rules) != _color_needs(old.current_rules):
        state.queue.colors = ()
    if _painting_needs(rules) != _painting_needs(old.current_rules):
        state.queue.painter = None
    elif state.queue.painter:
        painted = (_same_piece(piece, rules) for piece in state.queue.painter.pieces)
        state.queue.painter.pieces = tuple(filter(None, painted))
    if rules.has_changing_deal:
        dealing.fill_previews(state)
    elif rules.paints_pieces and state.queue.painter is None:
        dealing.fill_queue(state)
    elif rules.match and not state.queue.colors:
        state.queue.paint_ahead(rules, dealing.dealt_colors(state), rules.queue.previews + 1)
    if rules.levels != old.current_rules.levels and state.progress.level == state.progress.start_level:
        state.progress.level_lines = None
    if (state.board.width, state.board.ceiling) != (old.board.width, old.board.ceiling):
        state.scenes = ()
    if state.lock:
        state.lock.active = _rebound(state.lock.active, rules) or state.lock.active
    if state.active and old.active:
        active = _rebound(state.active, rules)
        # Some games let a piece overlap the stack, and it may go on doing so.
        overlapped = active and active.cells == old.active.cells and not old.active.fits(old.board)
        if active and (active.fits(state.board) or (overlapped and state.board == old.board)):
            state.active = active
        else:
            spawning.spawn(state, active.piece if active else spawning.deal(state))


def _with_known_kinds(row: Row, rules: Rules) -> Row:
    """The row, with plain cells in place of those whose kind the new rules lack."""
    lost = {x: block for x, block in row.items() if block.kind != NO_KIND and block.kind not in rules.cells}
    return {**row, **{x: block._replace(kind=NO_KIND) for x, block in lost.items()}} if lost else row


def _painting_needs(rules: Rules) -> object:
    """The parts of the rules that decide how queued pieces are painted. If they change, those are painted again."""
    drawn = [(piece.name, piece.states[0].count, piece.kinds) for piece in rules.pieces]
    return rules.triggers_on.get("deal"), drawn, list(rules.cells), rules.queue.previews, _color_needs(rules)


def _color_needs(rules: Rules) -> object:
    """The parts of the rules that decide the colours of queued pieces. If they change, those are dealt again."""
    if rules.match is None:
        return None
    parts = [piece.parts for piece in rules.pieces]
    return list(rules.match.colors), rules.queue.previews, parts, rules.randomizer.colors


def _same_piece(piece: Piece | None, rules: Rules) -> Piece | None:
    same = rules.pieces_by_name.get(piece.name) if piece else None
    if piece is None or same is None:
        return same
    if piece.kinds and len(piece.kinds) == same.states[0].count:
        same = same.with_cells(tuple(kind if kind in rules.cells else NO_KIND for kind in piece.kinds), piece.numbers)
    if rules.match is None:
        return same
    first = next(iter(rules.match.colors))
    kept = "".join(color if color in (PLAIN, *rules.match.colors) else first for color in piece.colors)
    return same.painted(kept.ljust(same.parts, first)[: same.parts])


def _rebound(active: ActivePiece, rules: Rules) -> ActivePiece | None:
    """The active piece in the same position, but as the new rules define it. None if they have no such piece."""
    piece = _same_piece(active.piece, rules)
    if piece is None:
        return None
    x, y, orientation = active.entry
    states = len(piece.states)
    return replace(active, piece=piece, orientation=active.orientation % states, entry=(x, y, orientation % states))
