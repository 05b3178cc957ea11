"""Keeping a game while it is played, and taking it up again."""

from dataclasses import replace

from .. import paths
from ..authoring.lint import inspect
from ..authoring.live import LiveRules
from ..engine.game import Listener
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from ..storage.replay import Reload, Result
from ..storage.replay_file import MAX_RELOADS
from ..storage.saved_games import Journal, Origin, SavedGame, discard, set_aside
from .session import Session


class Saver:
    def __init__(self, session: Session, origin: Origin) -> None:
        self._session = session
        self._journal = Journal(paths.saved_games(), origin, session.opening())
        self._entries_saved = 0
        self.pieces_saved = 0

    def save(self) -> None:
        """Raises StorageError. A game in which no piece has locked is not worth keeping."""
        session = self._session
        if session.game.over or not session.game.placed or session.reloads > MAX_RELOADS:
            return
        entries = session.recording.entries(self._entries_saved)
        self._entries_saved += len(entries)
        self.pieces_saved = session.game.placed
        self._journal.append(entries, session.marks, Result.of(session.game))

    def discard(self) -> None:
        discard(self._journal.path)


def rules_for(saved: SavedGame) -> LiveRules:
    """What a restart plays: the files as they are now, or the game's own rules if those are gone or broken."""
    origin = saved.origin
    loaded = inspect(origin.names, origin.settings)
    if loaded.errors:
        loaded = build(gather_text("the saved game", write_rules(saved.replay.rules)))
    return LiveRules(origin.names, origin.settings, loaded)


def continued(saved: SavedGame, listener: Listener) -> Session:
    """The game is played again from its inputs, which brings back its statistics and its whole replay too.

    Raises StorageError, and sets the file aside, if that does not lead to where the game stood.
    """
    replay = saved.replay
    session = Session(replay.rules, replay.seed, replay.level, replay.handling, lambda _: None, False, replay.edition)
    for entry in replay.inputs:
        _run_to(session, min(entry.frame, replay.result.frames))
        if isinstance(entry, Reload):
            session.reload(entry.rules)
        else:
            session.repeat(entry)
    _run_to(session, replay.result.frames)
    if Result.of(session.game) != replace(replay.result, ending=""):
        raise set_aside(saved.path, "its inputs do not lead to the position that it gives")
    session.pause()
    session.marks = {*saved.marks, "continued"}
    session.listener = listener
    return session


def _run_to(session: Session, frame: int) -> None:
    while session.game.frame < frame and not session.game.over:
        session.game.tick()
