"""Keeping a finished game: its replay and its record."""

import contextlib
from dataclasses import dataclass, field
from datetime import datetime

from ... import paths
from ...authoring.needs import is_lesson, is_puzzle
from ...config.problems import printable
from ...engine.game import Game
from ...language import tr
from ...storage import StorageError
from ...storage.record_tables import table_of
from ...storage.records import Record, Records, is_race
from ...storage.replay import Replay
from ...storage.replay_file import save_replay
from ...storage.saved_games import Origin
from ..run import Run
from .medals import earned_by
from .statistics import seconds_played
from .stats import standings


@dataclass
class Outcome:
    """What became of a finished game: its record, its replay, and its rank among the earlier records."""

    record: Record
    replay: Replay
    earlier_best: Record | None = None
    rank: int | None = None
    """The record's rank, from 1; None unless it is among the ten best."""
    losses: list[str] = field(default_factory=list)
    """An error message for each thing that could not be saved."""
    no_record_because: str | None = None

    @property
    def notes(self) -> list[str]:
        if self.no_record_because:
            return [*self.losses, tr("No record is set, because {reason}.", reason=self.no_record_because)]
        return self.losses


def archive(run: Run, records: Records, origin: Origin | None = None) -> Outcome:
    """Save a finished game's replay, and rank its record. Failures to save are listed in `Outcome.losses`."""
    losses = []
    replay = run.replay()
    try:
        replay_name = save_replay(replay, paths.replays()).name
    except StorageError as error:
        replay_name = None
        losses.append(str(error))
    outcome = Outcome(_record(run, _table(run.game, origin), replay_name), replay, losses=losses)
    if "hint" in run.flags and not is_lesson(run.game.rules):
        outcome.no_record_because = tr("a hint was used")
    elif run.rules_changed:
        outcome.no_record_because = tr("the rules changed")
    try:
        _rank(outcome, records)
    except StorageError as error:
        outcome.losses.append(str(error))
    return outcome


def record_of_replay(replay: Replay) -> Record:
    """The record that a replay's game would set, without storing it."""
    run = Run.at_end_of(replay)
    return _record(run, _table(run.game, None), None)


def best_so_far(game: Game, records: Records, origin: Origin) -> Record | None:
    with contextlib.suppress(StorageError):  # it is reported when the game's own record is kept
        for record in records.best(*_table(game, origin), count=1):
            return record
    return None


def _table(game: Game, origin: Origin | None) -> tuple[str, ...]:
    origin = origin or Origin()
    return table_of(game.rules, game.progress.start_level, origin.names, origin.settings)


def _rank(outcome: Outcome, records: Records) -> None:
    record = outcome.record
    if earlier := records.best(*record.table, count=1):
        outcome.earlier_best = earlier[0]
    if outcome.no_record_because:
        return
    records.add(record)
    best = records.best(*record.table)
    if record in best:
        outcome.rank = best.index(record) + 1


def _record(run: Run, table: tuple[str, ...], replay_name: str | None) -> Record:
    game = run.game
    seconds = seconds_played(game)
    # A race with its own `goal.rank` says there how unfinished runs compare.
    must_win = is_puzzle(game.rules) or (is_race(game.rules) and not game.rules.goal.rank)
    earned = earned_by(game)
    return Record(
        fingerprint=table[0],
        other_versions=table[1:],
        title=printable(game.rules.name),
        start_level=game.progress.start_level,
        race=is_race(game.rules) or is_puzzle(game.rules),
        played_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        won=game.won,
        seconds=seconds,
        score=game.score,
        lines=game.lines,
        pieces=game.placed,
        grade=game.grade and printable(game.grade),
        replay=replay_name,
        standings=standings(game),
        pace=(*run.statistics.pace, (seconds, game.lines, game.score)),
        must_win=must_win,
        flags=tuple(sorted(run.flags)),
        medal=max(earned, default=0),
        earned=tuple(medal.fingerprint for medal in earned.values()),
        keys=run.keys,
        faults=run.finesse.faults,
    )
