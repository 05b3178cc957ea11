"""Attacks: what a lock makes, what that cancels, and garbage entering."""

import math

from ..board.board import Block
from ..board.scene import Scene
from ..rules.formula import simplest
from ..state import events
from ..state.garbage_queue import Packet
from ..state.lock import Lock
from ..state.state import State
from . import stacking
from .scope import Scope

_CHANCE_STEPS = 1_000_000


def make_attack(state: State, lock: Lock) -> None:
    """For a lock that cleared something, once it has been scored."""
    rules = state.rules.attack
    battle = state.battle
    table = {None: rules.clear, "full": rules.spin, "mini": rules.mini}[lock.spin]
    scope = Scope(state, lock)
    scope.give("base", table.value(lock.lines, scope))
    total = rules.total.value(scope) + battle.carried
    lock.attack = math.floor(total)
    battle.carried = simplest(total - lock.attack) if rules.carry else 0
    battle.made += lock.attack
    sent = battle.cancel(lock.attack) if rules.cancel else lock.attack
    battle.send(sent)
    if lock.attack and state.events is not None:
        state.events.append(events.Attacked(lock.active.cells, lock.attack, sent))


def receive(state: State, rows: int, fuse: int | None = None) -> None:
    delay = state.rules.attack.delay if fuse is None else fuse
    state.battle.receive(rows, state.frame + delay)


def let_garbage_enter(state: State, lock: Lock) -> None:
    rules = state.rules.attack
    if lock.rounds and rules.enters == "miss":
        return
    packets = state.battle.take_ripe(state.frame, rules.cap)
    rows = sum(packet.rows for packet in packets)
    if not rows:
        return
    if rules.lands == "above":
        _rain(state, rows)
    else:
        for packet in packets:
            _rise(state, packet)
    if state.events is not None:
        state.events.append(events.Hit(rows))


def _rise(state: State, packet: Packet) -> None:
    battle = state.battle
    width = state.board.width
    messiness = state.rules.attack.messiness * _CHANCE_STEPS
    for row in range(packet.rows):
        is_new_attack = row == 0 and not packet.begun
        if is_new_attack or (messiness and battle.dice.below(_CHANCE_STEPS) < messiness):
            battle.next_hole(width)
        stacking.push_row(state, [x for x in range(width) if x != battle.hole % width])


def _rain(state: State, cells: int) -> None:
    """Whole rows, and then the rest in different columns. What finds no room under the ceiling is lost."""
    board = state.board
    layers, rest = divmod(cells, board.width)
    free = list(range(board.width))
    extra = [free.pop(state.battle.dice.below(len(free))) for _ in range(rest)]
    sky = max(len(board.rows), state.rules.board.height)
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
