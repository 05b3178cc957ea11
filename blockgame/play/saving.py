"""Saving a game while it is played, and continuing it later."""

from collections.abc import Callable
from dataclasses import replace

from .. import paths
from ..authoring.lint import inspect
from ..authoring.live import LiveRules
from ..engine.game import Listener
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from ..storage import StorageError
from ..storage.replay import Reload, Replay, Result
from ..storage.replay_file import MAX_RELOADS
from ..storage.saved_games import GameJournal, Origin, SavedGame, discard, set_aside
from .session import Session


class Saver:
    """Decides what becomes of one game's file. `report` hears of a failure once, and the next piece tries again."""

    def __init__(self, session: Session, origin: Origin, report: Callable[[str], None]) -> None:
        self._session = session
        self._origin = origin
        self._report = report
        self._pieces_saved = 0
        self._has_failed = False
        self._is_closed = False
        self._begin_journal()

    def save_if_moved_on(self) -> None:
        if self._pieces_saved != self._session.game.placed:
            self.save()

    def save(self) -> None:
        """Append the inputs since the last save. A game in which no piece has locked is not worth keeping."""
        session = self._session
        if self._is_closed or session.game.over or not session.game.placed or session.reloads > MAX_RELOADS:
            return
        if self._journal.is_gone:  # another window has taken the game up
            self._begin_journal()
        entries = session.recording.entries(self._entries_saved)
        self._entries_saved += len(entries)
        self._pieces_saved = session.game.placed
        try:
            self._journal.append(entries, session.flags, Result.of(session.game))
        except StorageError as error:
            if not self._has_failed:
                self._report(str(error))
            self._has_failed = True
        else:
            self._has_failed = False

    def take_over(self, saved: SavedGame) -> None:
        """Move a saved game to a new file, so that two windows never write to one file."""
        self.save()
        if not self._has_failed:
            discard(saved.path)

    def close(self, *, keep: bool) -> None:
        """Stop saving, and keep or discard the file. Only the first call has an effect."""
        if keep:
            self.save()
        elif not self._is_closed:
            discard(self._journal.path)
        self._is_closed = True

    def _begin_journal(self) -> None:
        self._journal = GameJournal(paths.saved_games(), self._origin, self._session.opening())
        self._entries_saved = 0


def origin_of(live: LiveRules, level: int | None, seed: int | None) -> Origin:
    names = tuple(map(catalog.from_anywhere, live.names))
    return Origin(names, tuple(live.settings), level, seed)


def rules_for(saved: SavedGame) -> LiveRules:
    """What a restart plays: the files as they are now, or the game's own rules if those are gone or broken."""
    origin = saved.origin
    loaded = inspect(origin.names, origin.settings)
    if loaded.errors:
        loaded = build(gather_text("the saved game", write_rules(saved.replay.rules)))
    return LiveRules(origin.names, origin.settings, loaded)


def continued(saved: SavedGame, listener: Listener) -> Session:
    """A session that goes on from a saved game. Playing its inputs again brings back its statistics and replay too.

    Raises StorageError, and sets the file aside, if that does not lead to where the game stood.
    """
    replay = saved.replay
    session = played_again(replay)
    if Result.of(session.game) != replace(replay.result, ending=""):
        raise set_aside(saved.path, "its inputs do not lead to the position that it gives")
    session.pause()
    session.flags = {*saved.flags, "continued"}
    session.listener = listener
    return session


def played_again(replay: Replay) -> Session:
    """A session at the end of a replay, with its statistics."""
    session = Session(replay.rules, replay.seed, replay.level, replay.handling, lambda _: None, False, replay.edition)
    for entry in replay.inputs:
        _run_to(session, min(entry.frame, replay.result.frames))
        if isinstance(entry, Reload):
            session.reload(entry.rules)
        else:
            session.repeat(entry)
    _run_to(session, replay.result.frames)
    return session


def _run_to(session: Session, frame: int) -> None:
    while session.game.frame < frame and not session.game.over:
        session.game.tick()
