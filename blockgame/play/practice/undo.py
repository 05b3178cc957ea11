"""Taking a piece back in a game that is recorded."""

from dataclasses import replace

from ...storage.replay import Result
from ..saving import played_again
from ..session import Session


def without_last_piece(session: Session) -> Session | None:
    """The game as it was after the lock before the last, with a replay that ends there. None if there is no such."""
    replay = session.replay()
    if replay is None or not session.locks:
        return None
    frame, inputs = [(0, 0), *session.locks][-2]
    earlier = played_again(replace(replay, inputs=replay.inputs[:inputs], result=Result(frames=frame)))
    earlier.pause()
    if session.reloads and not earlier.reload(session.game.rules):
        return None
    earlier.flags = {*session.flags, "undo"}
    earlier.listener = session.listener
    return earlier
