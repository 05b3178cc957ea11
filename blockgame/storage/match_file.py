"""A match's replay, and its file: the seats, and for each round one stream a seat.

While the match is on, the file is a journal. The first line has the seats, and each later
one has what a round has gained since the line before. If the process dies, the journal opens as any replay does.
"""

import contextlib
import gzip
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..config.problems import Invalid, printable
from ..engine.rules import editions
from ..engine.rules.declare import key
from ..engine.rules.inputs import Handling
from ..engine.rules.tables import MAX_SEATS
from ..engine.seat import Seat, SeatGame
from ..engine.stream import SeatEntry
from ..engine.versus.lockstep import places_by_ending
from ..engine.versus.match import MIN_SEATS, can_make_teams
from ..engine.versus.round import Round
from ..language import tr
from ..loader.write import write_rules
from . import StorageError
from .journal import Journal, read_line, whole_lines
from .replay import MAX_FRAMES, Replay, Result
from .replay_file import (
    FORMAT,
    MAX_BYTES,
    all_rules_from,
    new_replay_path,
    read_contents,
    read_json,
    reading,
    replay_from,
    write_json,
)
from .stream_text import read_seat_stream, stream_text

MAX_WINS = 1000
MAX_ROUNDS = 100_000
MAX_RULESETS = 8
MAX_MATCH_BYTES = 4 * MAX_BYTES
_SIGNATURE = "blockgame match"
_OPENING = f'{{"type": "{_SIGNATURE}"'.encode()
_JOURNAL_SIGNATURE = "blockgame unfinished match"
_JOURNAL_OPENING = f'{{"type":"{_JOURNAL_SIGNATURE}"'.encode()
_LOCKSTEP_FORMAT = 2


@dataclass(frozen=True)
class SeatReplay:
    """One seat's part of a round."""

    stream: tuple[SeatEntry, ...]
    result: Result
    checksum: str = ""
    """The game's, at the end of the stream. Format 2 has none."""

    @classmethod
    def of(cls, player: SeatGame) -> "SeatReplay":
        return cls(tuple(player.stream), Result.of(player.game), player.game.checksum())


@dataclass(frozen=True)
class RoundReplay:
    frames: int
    """By the round's own clock."""
    seats: tuple[SeatReplay, ...]
    places: tuple[int, ...]
    """There are none if the round was broken off."""

    @classmethod
    def of(cls, round_: Round) -> "RoundReplay":
        return cls(round_.frame, tuple(map(SeatReplay.of, round_.players)), tuple(round_.places))


@dataclass(frozen=True)
class MatchReplay:
    seats: tuple[Seat, ...]
    seed: int
    wins_needed: int
    rounds: tuple[RoundReplay, ...]
    edition: int = editions.CURRENT

    def with_round_under_way(self, frames: int, players: Sequence[SeatGame]) -> "MatchReplay":
        """With one more round, as if it were broken off now. It has no checksums, which take too long in a crowd."""
        if not any(player.game.frame for player in players):
            return self
        seats = tuple(SeatReplay(tuple(player.stream), Result.of(player.game)) for player in players)
        return replace(self, rounds=(*self.rounds, RoundReplay(frames, seats, ())))


@dataclass(frozen=True)
class _Seat:
    rules: int = key(0, "Its ruleset's place among `rules`.", 0, MAX_RULESETS - 1)
    handling: Handling = key(Handling(), "The player's handling.")
    name: str = key("", "The player's name.")


@dataclass(frozen=True)
class _Round:
    frames: int = key(0, "Frames run.", 0, MAX_FRAMES)
    inputs: tuple[str, ...] = key((), "Each seat's stream.", MIN_SEATS, MAX_SEATS)
    results: tuple[Result, ...] = key((), "How each game ended.", MIN_SEATS, MAX_SEATS)
    checksums: tuple[str, ...] = key((), "Each game's last.", 0, MAX_SEATS)
    places: tuple[int, ...] = key((), "Each seat's, unless the round was broken off.", 0, MAX_SEATS)


@dataclass(frozen=True)
class _Contents:
    type: str = key(_SIGNATURE, "What the file is.")
    format: int = key(FORMAT, "The format version.", _LOCKSTEP_FORMAT, FORMAT)
    edition: int = key(editions.CURRENT, "The edition of play.", editions.SECOND, editions.CURRENT)
    rules: tuple[str, ...] = key((), "Each different ruleset, as TOML.", 1, MAX_RULESETS)
    seats: tuple[_Seat, ...] = key((), "In order.", MIN_SEATS, MAX_SEATS)
    seed: int = key(0, "The seed.", -(2**64), 2**64)
    wins_needed: int = key(1, "Rounds that win the match.", 1, MAX_WINS)
    rounds: tuple[_Round, ...] = key((), "In order.", 1, MAX_ROUNDS)


class MatchJournal(Journal):
    """Writes a match down while it is played. Its file is made once there is a round."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, MAX_MATCH_BYTES)
        self._index = 0
        """The round that the last line was about."""
        self._written: RoundReplay | None = None
        """That round, as far as it is in the file."""

    def catch_up(self, replay: MatchReplay) -> None:
        """Append what the file lacks. Raises StorageError, and the next call then writes that too."""
        for index, round_ in enumerate(replay.rounds[self._index :], self._index):
            written = self._written if index == self._index else None
            if written is None or _goes_further(round_, written):
                if self._written is None:
                    self.add(asdict(_contents_of(replay, ())) | {"type": _JOURNAL_SIGNATURE})
                self.add({"round": index} | asdict(_as_written(round_, written)))
                self._index = index
                self._written = round_
        self.flush()


def new_match_path(seats: Sequence[Seat], folder: Path) -> Path:
    return new_replay_path(folder, f"versus {seats[0].rules.name}")


def write_match(replay: MatchReplay, path: Path) -> None:
    """Raises StorageError for a match past the limits of the reader, so that what is written can be read."""
    write_json(asdict(_contents_of(replay, tuple(map(_as_written, replay.rounds)))), path, MAX_MATCH_BYTES)


def _contents_of(replay: MatchReplay, rounds: tuple[_Round, ...]) -> _Contents:
    distinct = {id(seat.rules): seat.rules for seat in replay.seats}
    texts = {identity: write_rules(rules) for identity, rules in distinct.items()}
    rules = tuple(dict.fromkeys(texts.values()))
    if not 1 <= len(replay.rounds) <= MAX_ROUNDS or len(rules) > MAX_RULESETS:
        raise StorageError(tr("The replay was not saved: the match has no round, or is too large for one."))
    seats = tuple(_Seat(rules.index(texts[id(seat.rules)]), seat.handling, seat.name) for seat in replay.seats)
    return _Contents(_SIGNATURE, FORMAT, replay.edition, rules, seats, replay.seed, replay.wins_needed, rounds)


def load_any_replay(path: Path) -> Replay | MatchReplay:
    with reading(path):
        data = _read_journal(path) or read_json(path, MAX_MATCH_BYTES if _opens_as_match(path) else MAX_BYTES)
        if not isinstance(data, dict) or data.get("type") != _SIGNATURE:
            return replay_from(data)
        if data.get("format") == _LOCKSTEP_FORMAT:
            data = _with_rules_listed(data)
        return _match_from(read_contents(_Contents, _SIGNATURE, data))


def _opens_as_match(path: Path) -> bool:
    with contextlib.suppress(OSError, EOFError, zlib.error):  # `read_json` says what is wrong
        if path.is_file():
            with gzip.open(path) as file:
                return file.read(len(_OPENING)) == _OPENING
    return False


def _read_journal(path: Path) -> dict[str, Any] | None:
    """A journal's data, as a finished replay has it. None if the file is no journal."""
    with contextlib.suppress(OSError):  # `read_json` says what is wrong
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(_JOURNAL_OPENING)) == _JOURNAL_OPENING:
                    return _joined(whole_lines(_JOURNAL_OPENING + file.read(MAX_MATCH_BYTES)))
    return None


def _joined(lines: Sequence[bytes]) -> dict[str, Any]:
    try:
        opening, *steps = (read_line(line, number) for number, line in enumerate(lines, 1))
        parts: dict[object, list[dict[str, Any]]] = {}
        for step in steps:
            parts.setdefault(step.pop("round"), []).append(step)
        rounds = [
            some[-1] | {"inputs": list(map(" ".join, zip(*(part["inputs"] for part in some), strict=True)))}
            for some in parts.values()
        ]
        return {**opening, "type": _SIGNATURE, "rounds": rounds}
    except (Invalid, ValueError, TypeError, KeyError):
        raise Invalid("the replay is cut short or damaged") from None


def _goes_further(round_: RoundReplay, written: RoundReplay) -> bool:
    """A guest who reconnects is sent the round again, and until it has caught up it knows less than its file does."""
    pairs = list(zip(round_.seats, written.seats, strict=True))
    if any(len(new.stream) < len(old.stream) or new.result.frames < old.result.frames for new, old in pairs):
        return False
    return round_.places != written.places or any(new.result != old.result for new, old in pairs)


def _with_rules_listed(data: dict[str, Any]) -> dict[str, Any]:
    """In format 2, each of the two seats held its ruleset's text."""
    match data.get("seats"):
        case [dict() as left, dict() as right]:
            rules = [left.get("rules"), right.get("rules")]
            return data | {"rules": rules, "seats": [left | {"rules": 0}, right | {"rules": 1}]}
    raise Invalid("the replay is damaged: seats: there must be two")


def _as_written(round_: RoundReplay, earlier: RoundReplay | None = None) -> _Round:
    """With an `earlier` state of the round, the inputs are only those that came after it."""
    known = [seat.stream for seat in earlier.seats] if earlier else [()] * len(round_.seats)
    inputs = tuple(
        stream_text(seat.stream[len(old) :], old[-1].frame if old else 0)
        for seat, old in zip(round_.seats, known, strict=True)
    )
    results = tuple(seat.result for seat in round_.seats)
    return _Round(round_.frames, inputs, results, tuple(seat.checksum for seat in round_.seats), round_.places)


def _match_from(contents: _Contents) -> MatchReplay:
    rules = all_rules_from(contents.rules)
    if any(seat.rules >= len(rules) for seat in contents.seats):
        raise Invalid("the replay is damaged: a seat's ruleset is missing")
    seats = tuple(Seat(rules[seat.rules], seat.handling, printable(seat.name)) for seat in contents.seats)
    is_lockstep = contents.edition == editions.SECOND
    if not can_make_teams(seats[0].rules.versus.teams, len(seats)) or (is_lockstep and len(seats) != MIN_SEATS):
        raise Invalid("the replay is damaged: its seats do not suit its rules")
    rounds = tuple(_round_from(written, len(seats), is_lockstep) for written in contents.rounds)
    return MatchReplay(seats, contents.seed, contents.wins_needed, rounds, contents.edition)


def _round_from(written: _Round, seats: int, is_lockstep: bool) -> RoundReplay:
    streams = [tuple(read_seat_stream(text, seats)) for text in written.inputs]
    checksums = written.checksums or ("",) * seats
    places = tuple(places_by_ending([result.ending for result in written.results])) if is_lockstep else written.places
    if {len(streams), len(written.results), len(checksums), len(places) or seats} != {seats}:
        raise Invalid("the replay is damaged: a round does not have an entry for each seat")
    return RoundReplay(written.frames, tuple(map(SeatReplay, streams, written.results, checksums)), places)
