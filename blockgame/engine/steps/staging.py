"""Entering a stage: its rules come into force, and it lays its board, its garbage and its targets."""

from ..rules.work import WORK_TO_LAY_A_CELL
from ..state.randomizer import Queue
from ..state.state import State
from . import dealing, stacking


def enter_stage(state: State, name: str) -> None:
    before = state.current_rules
    stage = state.loaded_rules.stages[name]
    state.stage = name
    state.update_rules()
    rules = state.current_rules
    state.spend(rules.level_cost)
    deals_afresh = stage.randomizer or rules.randomizer != before.randomizer
    if deals_afresh:
        # The new queue gets a fresh seed. How many numbers the old one has drawn depends on who read the previews.
        state.spend(rules.deal_cost)
        state.deals += 1
        state.queue = Queue.seeded(state.seed, state.deals)
    if deals_afresh or rules.queue != before.queue:
        dealing.fill_previews(state)
    if rules.queue.hold != before.queue.hold:
        state.may_hold = rules.queue.hold
    if stage.board and stage.board.start:
        state.spend(stage.board.start.count * WORK_TO_LAY_A_CELL)
        stacking.lay(state, stage.board.start)
    if stage.garbage and stage.garbage.start:
        state.spend(rules.starting_garbage_rows * state.board.width * WORK_TO_LAY_A_CELL)
        stacking.rise(state, rules.starting_garbage_rows)
    if stage.match and rules.match:
        state.spend(rules.board.height * state.board.width * WORK_TO_LAY_A_CELL)
        stacking.scatter_targets(state, f"{state.seed} at {state.frame}, {state.progress.placed}")
        stacking.lift_piece(state, state.board.ceiling)
