"""Unfinished games. Each is a file of JSON lines that only grows, so a killed process leaves all but its last piece.

The first line is the opening, as in a replay. Each later line has the inputs since the one before.
"""

import contextlib
import json
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ..config.problems import Invalid, Problem, RulesetError, dotted
from ..config.validate import instantiate, validate
from ..engine.rules.declare import key
from ..engine.rules.formula import read_decimal
from ..engine.stream import Input
from ..language import tr
from ..loader.write import write_rules
from . import StorageError
from .replay import Reload, Replay, Result
from .replay_file import MAX_BYTES, MAX_RELOADS, Contents, FromNewerRelease, all_rules_from, replay_data, replay_from
from .stream_text import read_game_stream, stream_text

FORMAT = 1
_SIGNATURE = "blockgame saved game"
_ENDING = ".jsonl"


@dataclass(frozen=True)
class Origin:
    """How the game was asked for, so that it can be started again."""

    names: tuple[str, ...] = key((), "The stack of rulesets.")
    settings: tuple[str, ...] = key((), "Each --set.")
    level: int | None = key(None, "The starting level, if one was chosen.", 0)
    seed: int | None = key(None, "The seed, if one was chosen.", -(2**64), 2**64)


@dataclass(frozen=True)
class _Step:
    inputs: str = key("", "As in a replay, counted on from the line before.")
    rules: tuple[str, ...] = key((), "Those that were reloaded meanwhile.", 0, MAX_RELOADS)
    marks: tuple[str, ...] = key((), "What the record will be marked with.")
    result: Result = key(Result(), "How the game stands.")


@dataclass(frozen=True)
class SavedGame:
    path: Path
    origin: Origin
    replay: Replay
    flags: frozenset[str]


class Journal:
    """The writer of one saved game. Its file is made by the first `append`."""

    def __init__(self, folder: Path, origin: Origin, opening: Replay) -> None:
        self.path = folder / f"{uuid.uuid4().hex}{_ENDING}"
        given = {name: value for name, value in asdict(origin).items() if value is not None}
        first = {"type": _SIGNATURE, "format": FORMAT, "origin": given, "opening": replay_data(opening)}
        self._unwritten = json.dumps(first) + "\n"
        self._frame = 0
        self._reloads = 0
        self._size = 0

    @property
    def is_gone(self) -> bool:
        with contextlib.suppress(OSError):  # `append` says what is wrong
            return self._size > 0 and not self.path.exists()
        return False

    def append(self, inputs: Sequence[Input | Reload], flags: set[str], result: Result) -> None:
        """Add a line. Raises StorageError, and what was not written then goes with the next line."""
        reloaded = tuple(write_rules(entry.rules) for entry in inputs if isinstance(entry, Reload))
        step = _Step(stream_text(inputs, self._frame, self._reloads), reloaded, tuple(sorted(flags)), result)
        self._unwritten += json.dumps(asdict(step), separators=(",", ":")) + "\n"
        self._frame = inputs[-1].frame if inputs else self._frame
        self._reloads += len(reloaded)
        if self._size + len(self._unwritten) > MAX_BYTES:
            raise StorageError(tr("This game has grown too long to be saved."))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.truncate(self._size)  # a full disk may have left half a line
                file.write(self._unwritten.encode())
        except OSError as error:
            raise StorageError(
                tr("The game was not saved in {parent}: {reason}", parent=self.path.parent, reason=error.strerror)
            ) from None
        self._size += len(self._unwritten)
        self._unwritten = ""


def saved_files(folder: Path) -> list[Path]:
    """The files of the saved games, the latest first."""
    try:
        return sorted(folder.glob(f"*{_ENDING}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def latest_saved_from(folder: Path, origin: Origin) -> Path | None:
    """The latest file of a game that was started in the same way. Only first lines are read, which is quick."""
    for path in saved_files(folder):
        with contextlib.suppress(OSError, Invalid), path.open("rb") as file:
            first = _parsed(file.readline(MAX_BYTES), 1)
            if isinstance(first, dict) and _table(Origin, first.get("origin")) == origin:
                return path
    return None


def load_saved(path: Path) -> SavedGame:
    """Read a saved game. Raises StorageError: a damaged file is set aside, and a newer release's is left as it is."""
    try:
        return _read(path)
    except OSError as error:
        raise StorageError(
            tr("The saved game {path} cannot be read: {reason}", path=path, reason=error.strerror)
        ) from None
    except FromNewerRelease:
        raise StorageError(tr("{path} is from a newer blockgame, and is left as it is.", path=path)) from None
    except Invalid as error:
        raise set_aside(path, str(error).removeprefix("the replay is damaged: ")) from None
    except RulesetError as error:
        problem = error.problems[0]
        # Sound TOML with a key that is refused need not be damaged: releases add keys without raising the format.
        if problem.key:
            raise _unknown_rules_error(path, problem) from None
        raise set_aside(path, problem.headline) from None


def set_aside(path: Path, cause: str) -> StorageError:
    aside = path.with_suffix(".damaged")
    try:
        path.rename(aside)
    except OSError:
        aside = path
    return StorageError(tr("A saved game is damaged: {cause}. It is kept as {aside}.", cause=cause, aside=aside))


def discard(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _unknown_rules_error(path: Path, problem: Problem) -> StorageError:
    return StorageError(
        tr("{path} may be from a newer blockgame, and is left as it is. {problem}", path=path, problem=problem.summary)
    )


def _read(path: Path) -> SavedGame:
    if path.stat().st_size > MAX_BYTES:
        raise Invalid("it is larger than the limit of 8 MiB")
    # What follows the last line ending was being written when the process was killed.
    lines = path.read_bytes().split(b"\n")[:-1]
    first = _parsed(lines[0], 1) if lines else None
    if not isinstance(first, dict) or first.get("type") != _SIGNATURE:
        raise Invalid("its opening is missing")
    if isinstance(first.get("format"), int) and first["format"] > FORMAT:
        raise FromNewerRelease(f"its format is {first['format']}")
    opening = replay_from(first.get("opening"))
    if len(lines) == 1:
        raise Invalid("it has no inputs")
    steps = [_table(_Step, _parsed(line, number)) for number, line in enumerate(lines[1:], 2)]
    reloaded = [text for step in steps for text in step.rules]
    if len(reloaded) > MAX_RELOADS:
        raise Invalid(f"it has more than {MAX_RELOADS} reloads")
    inputs = read_game_stream(" ".join(step.inputs for step in steps), [opening.rules, *all_rules_from(reloaded)])
    replay = replace(opening, inputs=tuple(inputs), result=steps[-1].result)
    return SavedGame(path, _table(Origin, first.get("origin")), replay, frozenset(steps[-1].marks))


def _parsed(line: bytes, number: int) -> object:
    try:
        return json.loads(line, parse_float=read_decimal)
    except (ValueError, RecursionError):
        raise Invalid(f"line {number} cannot be read") from None


def _table(kind: type[Contents], data: object) -> Contents:
    if not isinstance(data, dict):
        raise Invalid("a part of it is missing")
    validated = validate(kind, data)
    for path, message in validated.faults:
        raise Invalid(f"{dotted(path)}: {message}")
    return instantiate(kind, validated.values)
