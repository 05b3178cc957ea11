"""Keeping a finished game: its replay and its record."""

from dataclasses import dataclass, field
from datetime import datetime

from .. import paths
from ..config.problems import printable
from ..storage import StorageError
from ..storage.fingerprint import fingerprint
from ..storage.records import Record, Records, is_race
from ..storage.replay import Replay
from ..storage.replay_file import MAX_RELOADS, save_replay
from .session import Session
from .tally import seconds_played


@dataclass
class Outcome:
    record: Record
    replay: Replay | None
    earlier_best: Record | None = None
    rank: int | None = None
    """From 1, if it is among the ten best."""
    notes: list[str] = field(default_factory=list)


def archive(session: Session, records: Records) -> Outcome:
    """What cannot be saved becomes a note; nothing here ends the program."""
    replay, replay_name, notes = session.replay(), None, []
    try:
        if replay is None:
            raise StorageError(f"There is no replay: the rules were reloaded more than {MAX_RELOADS} times.")
        replay_name = save_replay(replay, paths.replays()).name
    except StorageError as error:
        notes.append(str(error))
    outcome = Outcome(_record(session, replay_name), replay, notes=notes)
    try:
        outcome.earlier_best = next(iter(records.best(outcome.record.fingerprint, 1)), None)
        if session.hinted or session.reloads:
            notes.append(f"No record is set, because {'a hint was used' if session.hinted else 'the rules changed'}.")
        else:
            records.add(outcome.record)
            best = records.best(outcome.record.fingerprint)
            outcome.rank = best.index(outcome.record) + 1 if outcome.record in best else None
    except StorageError as error:
        notes.append(str(error))
    return outcome


def _record(session: Session, replay_name: str | None) -> Record:
    game, seconds = session.game, seconds_played(session.game)
    return Record(
        fingerprint=fingerprint(game.rules, game.progress.start_level),
        title=game.rules.name,
        start_level=game.progress.start_level,
        race=is_race(game.rules),
        played_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        won=game.won,
        seconds=seconds,
        score=game.score,
        lines=game.lines,
        pieces=game.placed,
        grade=game.progress.grade and printable(game.progress.grade),
        replay=replay_name,
        pace=(*session.tally.pace, (seconds, game.lines, game.score)),
    )
