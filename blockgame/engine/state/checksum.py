"""A digest of a game's state, by which two machines can tell that they are playing the same game."""

import hashlib
import json
from dataclasses import replace

from .board_memory import NOTHING_REMEMBERED
from .serialize import as_data, trimmed
from .state import State

_DIGEST_BYTES = 8
_OF_TIMED_INPUTS = ("safe_lock", "das_cancel", "is_blocked")
"""The fields that the checksums in older replays do not cover."""


def checksum(state: State) -> str:
    """Digest the state, apart from the rules and from caches that merely reading a game can change."""
    queue = state.queue.copy()  # reading the previews advances the randomizer, so only their names count
    previews = [piece.name for piece in queue.peek(state.current_rules, state.current_rules.queue.previews + 1)]
    garbage_queue = replace(state.garbage_queue, outbox=None)  # a match may or may not have emptied it yet
    essence = [
        [{x: trimmed(block) for x, block in row.items()} for row in state.board.rows],
        previews,
        queue.taken,
        queue.colors,
        as_data(
            (
                *(state.seed, state.edition, state.handling, state.frame, state.phase, state.ending, state.stage),
                *(state.active, state.held, state.may_hold, state.controls, state.lock),
                *(state.entered_at, state.locked_at, state.wait, state.entry_frames, state.spawn_locks, state.deals),
                *(state.progress, state.garbage, garbage_queue, state.trigger_state),
            ),
            without=() if state.edition.times_inputs else _OF_TIMED_INPUTS,
        ),
    ]
    if state.edition.times_inputs:
        essence.append([state.tenth, state.safe_until])
    if state.memory != NOTHING_REMEMBERED or queue.painter:
        essence.append(as_data((state.memory, queue.painter)))
    return hashlib.blake2b(json.dumps(essence, default=str).encode(), digest_size=_DIGEST_BYTES).hexdigest()
