"""Saving games and matches while they are played, and continuing a game later."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .. import paths
from ..authoring.lint import inspect
from ..authoring.live import LiveRules
from ..engine.rules.rules import Rules
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from ..storage import StorageError
from ..storage.journal import Journal
from ..storage.replay import Replay, Result
from ..storage.replay_file import new_replay_path, write_replay
from ..storage.saved_games import Origin, SavedGame, discard, new_journal, set_aside
from .run import Run

_MATCH_SECONDS = 1


class _Saver:
    """Appends a replay to its journal file. A failure goes to `report` once, and each later save tries again."""

    def __init__(self, journal: Journal, report: Callable[[str], None]) -> None:
        self._journal = journal
        self._report = report
        self._has_failed = False

    def _save(self, replay: Replay, **more: object) -> None:
        try:
            self._journal.catch_up(replay, **more)
        except StorageError as error:
            if not self._has_failed:
                self._report(str(error))
            self._has_failed = True
        else:
            self._has_failed = False


class RunSaver(_Saver):
    """Saves a run after each piece, so that it can be continued."""

    def __init__(self, run: Run, origin: Origin, report: Callable[[str], None]) -> None:
        super().__init__(new_journal(paths.saved_games(), origin), report)
        self._run = run
        self._origin = origin
        self._pieces_saved = 0
        self._is_closed = False

    def save_if_moved_on(self) -> None:
        if self._pieces_saved != self._run.game.placed:
            self.save()

    def save(self) -> None:
        """Append the inputs since the last save. A game in which no piece has locked is not worth keeping."""
        game = self._run.game
        if self._is_closed or game.over or not game.placed:
            return
        if self._journal.is_gone:  # another window has continued this game, and moved its file
            self._journal = new_journal(paths.saved_games(), self._origin)
        self._pieces_saved = game.placed
        self._save(self._run.replay(), marks=sorted(self._run.flags))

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


class MatchSaver(_Saver):
    """Saves a match's replay at `path` every second, so that a process that dies leaves the match so far."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        super().__init__(Journal(path), report)
        self.path = path
        self._due_at = 0.0

    @classmethod
    def among_replays(cls, rules: Rules, report: Callable[[str], None]) -> "MatchSaver":
        return cls(new_replay_path(paths.replays(), f"versus {rules.name}"), report)

    def save_if_due(self, now: float, so_far: Callable[[], Replay]) -> None:
        if now >= self._due_at:
            self._due_at = now + _MATCH_SECONDS
            self._save(so_far())

    def finish(self, replay: Replay) -> bool:
        """Replace the journal with the finished replay. Returns False if it has no round, or was not written."""
        if not replay.rounds:
            discard(self.path)
            return False
        try:
            write_replay(replay, self.path)
        except StorageError as error:
            self._report(str(error))
            return False
        return True


def origin_of(live: LiveRules, level: int | None, seed: int | None) -> Origin:
    names = tuple(map(catalog.from_anywhere, live.names))
    return Origin(names, tuple(live.settings), level, seed)


def rules_for(saved: SavedGame) -> LiveRules:
    """The rules for restarting a saved game: its ruleset files as they are now, or the saved rules if those fail."""
    origin = saved.origin
    loaded = inspect(origin.names, origin.settings)
    if loaded.errors:
        loaded = build(gather_text("the saved game", write_rules(saved.replay.rules)))
    return LiveRules(origin.names, origin.settings, loaded)


def continued(saved: SavedGame) -> Run:
    """A run that goes on from a saved game.

    Raises StorageError, and sets the file aside, if its inputs do not lead to where the game stood.
    """
    run = Run.at_end_of(saved.replay)
    if Result.of(run.game) != replace(saved.replay.result, ending=""):
        raise set_aside(saved.path, "its inputs do not lead to the position that it gives")
    run.player.release_all()
    run.flags = {*saved.flags, "continued"}
    return run
