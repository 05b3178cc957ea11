"""Attacks: what a lock makes, what that cancels, and garbage entering."""

import math

from ..board.board import Block
from ..board.scene import Scene
from ..rules.formula import simplest
from ..state import events
from ..state.garbage_queue import IncomingAttack
from ..state.lock import Lock
from ..state.state import State
from . import stacking
from .scope import Scope

_CHANCE_STEPS = 1_000_000


def make_attack(state: State, lock: Lock) -> None:
    """For a lock that cleared something, once it has been scored."""
    rules = state.current_rules.attack
    garbage_queue = state.garbage_queue
    table = {None: rules.clear, "full": rules.spin, "mini": rules.mini}[lock.spin]
    scope = Scope(state, lock)
    scope.give("base", table.value(lock.lines, scope))
    total = rules.total.value(scope) + garbage_queue.carried
    lock.attack = math.floor(total)
    garbage_queue.carried = simplest(total - lock.attack) if rules.carry else 0
    garbage_queue.made += lock.attack
    sent = garbage_queue.cancel(lock.attack) if rules.cancel else lock.attack
    garbage_queue.send(sent)
    if lock.attack and state.events is not None:
        state.events.append(events.Attacked(lock.active.cells, lock.attack, sent))


def receive(state: State, rows: int, fuse: int | None = None) -> None:
    delay = state.current_rules.attack.delay if fuse is None else fuse
    state.garbage_queue.receive(rows, state.frame + delay)


def let_garbage_enter(state: State, lock: Lock) -> None:
    rules = state.current_rules.attack
    if lock.rounds and rules.enters == "miss":
        return
    attacks = state.garbage_queue.take_ready(state.frame, rules.cap)
    rows = sum(packet.rows for packet in attacks)
    if not rows:
        return
    if rules.lands == "above":
        _rain(state, rows)
    else:
        for packet in attacks:
            _rise(state, packet)
    if state.events is not None:
        state.events.append(events.Hit(rows))


def _rise(state: State, packet: IncomingAttack) -> None:
    garbage_queue = state.garbage_queue
    width = state.board.width
    messiness = state.current_rules.attack.messiness * _CHANCE_STEPS
    for row in range(packet.rows):
        is_new_attack = row == 0 and not packet.begun
        if is_new_attack or (messiness and garbage_queue.dice.below(_CHANCE_STEPS) < messiness):
            garbage_queue.next_hole(width)
        stacking.push_row(state, [x for x in range(width) if x != garbage_queue.hole % width])


def _rain(state: State, cells: int) -> None:
    """Whole rows, and then the rest in different columns. What finds no room under the ceiling is lost."""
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
            block = Block(None, state.frame, serial=board.new_serial())
            landed[x, top + layer] = block
            in_the_air[sky - len(board.rows) + layer][x] = block
            drops[x, sky + layer] = sky - top
    state.scenes += (Scene((*board.rows, *in_the_air), chain=0, drops=drops),)
    board.put(landed)
    state.garbage.risen += cells
    state.garbage.replaced += cells  # they are no rows to dig
