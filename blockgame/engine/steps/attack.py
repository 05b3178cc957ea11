"""Attacks: the garbage that a clear sends, cancelling it against incoming garbage, and letting that garbage in."""

import math

from ..board.board import Block
from ..board.scene import Scene
from ..rules.formula import Number, simplest
from ..state import events
from ..state.garbage import all_but, next_hole
from ..state.garbage_queue import IncomingAttack
from ..state.lock import Lock
from ..state.state import State
from . import stacking
from .scope import Scope

_CHANCE_STEPS = 1_000_000


def join_match(state: State) -> None:
    """Make a new game keep its attacks for a match to collect."""
    state.garbage_queue.outbox = ()
    if state.edition.first_hole_is_anywhere:
        state.garbage_queue.hole = None


def make_attack(state: State, lock: Lock) -> None:
    """Work out and send the attack of a lock that cleared something, once it has been scored."""
    rules = state.current_rules.attack
    queue = state.garbage_queue
    table = {None: rules.clear, "full": rules.spin, "mini": rules.mini}[lock.spin]
    scope = Scope(state, lock, spends=True)
    scope.give("base", table.value(lock.lines, scope))
    total = rules.total.value(scope) + queue.carried
    lock.attack = math.floor(total)
    queue.carried = simplest(total - lock.attack) if rules.carry else 0
    send(state, lock.attack, lock)


def send(state: State, rows: int, lock: Lock | None = None) -> None:
    """Cancel pending garbage with an attack, and send what is left of it."""
    if not rows:
        return
    queue = state.garbage_queue
    cancelled = queue.cancel(math.floor(rows * _cancel_rate(state))) if queue.attacks else 0
    sent = max(0, rows - cancelled)
    queue.made += rows
    queue.send(sent)
    if state.events is not None:
        state.events.append(events.Attacked(lock.active.cells if lock else [], rows, sent))


def _cancel_rate(state: State) -> Number:
    """How many rows of incoming garbage one row of attack cancels."""
    cancel = state.current_rules.attack.cancel
    return int(cancel) if isinstance(cancel, bool) else cancel.value(Scope(state, spends=True))


def receive(
    state: State, rows: int, *, sender: int | None = None, fuse: int | None = None, hole: int | None = None
) -> None:
    delay = state.current_rules.attack.delay if fuse is None else fuse
    state.garbage_queue.receive(IncomingAttack(rows, state.frame + delay, sender, hole))
    if rows and sender is not None and state.events is not None:
        state.events.append(events.GarbageReceived(rows, sender))


def let_garbage_enter(state: State) -> None:
    rules = state.current_rules.attack
    attacks = state.garbage_queue.take_ready(state.frame, rules.cap)
    rows = sum(attack.rows for attack in attacks)
    if not rows:
        return
    if rules.lands == "above":
        _rain(state, rows)
    else:
        for attack in attacks:
            _rise(state, attack)
    if state.events is not None:
        state.events.append(events.Hit(rows))


def _rise(state: State, attack: IncomingAttack) -> None:
    queue = state.garbage_queue
    width = state.board.width
    messiness = state.current_rules.attack.messiness * _CHANCE_STEPS
    for row in range(attack.rows):
        hole = attack.hole
        if hole is None:
            is_new_attack = row == 0 and not attack.begun
            hole_moves = is_new_attack or (messiness and queue.dice.below(_CHANCE_STEPS) < messiness)
            if hole_moves or queue.hole is None:
                queue.hole = next_hole(queue.dice, queue.hole, width)
            hole = queue.hole
        stacking.push_row(state, all_but(hole % width, width))


def _raindrop(state: State, x: int, layer: int) -> Block:
    """One cell of garbage that falls from above: grey, or of the kind that `garbage.pattern` gives it."""
    rules = state.current_rules
    block = Block(None, state.frame, serial=state.board.new_serial())
    pattern = rules.garbage.pattern
    if pattern is None:
        return block
    marks = pattern.rows[-1 - layer % pattern.height]
    return stacking.as_marked(rules, block, marks[x : x + 1])


def _rain(state: State, cells: int) -> None:
    """Drop single cells of garbage from above: whole rows first, and the rest in different columns.

    Cells that find no room under the ceiling are lost.
    """
    board = state.board
    layers, rest = divmod(cells, board.width)
    free = list(range(board.width))
    extra = [free.pop(state.garbage_queue.dice.below(len(free))) for _ in range(rest)]
    sky = max(len(board.rows), state.current_rules.board.height)
    in_the_air: list[dict[int, Block]] = [{} for _ in range(sky - len(board.rows) + layers + 1)]
    landed = {}
    drops = {}
    for x in range(board.width):
        top = max((y + 1 for y, row in enumerate(board.rows) if x in row), default=0)
        count = layers + 1 if x in extra else layers
        for layer in range(min(count, board.ceiling - top)):
            block = _raindrop(state, x, layer)
            landed[x, top + layer] = block
            in_the_air[sky - len(board.rows) + layer][x] = block
            drops[x, sky + layer] = sky - top
    if state.active is None:  # otherwise there is no wait in which to show the fall
        state.scenes += (Scene((*board.rows, *in_the_air), chain=0, drops=drops),)
    board.put(landed)
    stacking.lift_piece(state, board.ceiling)
    state.garbage.risen += cells
    state.garbage.replaced += cells  # or they would count as garbage rows that are left to dig
