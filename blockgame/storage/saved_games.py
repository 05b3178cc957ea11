"""Unfinished games. Each is a journal, so a killed process leaves all but its last piece.

The first line is the opening, as in a replay. Each later line has the inputs since the one before.
In format 1 the lines have no check.
"""

import contextlib
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..atomic import write_atomically
from ..config.problems import Invalid, Problem, RulesetError, dotted
from ..config.validate import instantiate, validate
from ..engine.rules.declare import key
from ..engine.stream import Input
from ..language import tr
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather
from ..loader.write import write_rules
from . import StorageError
from .damage import differ_by_one_bit, keep_copy
from .journal import Journal, is_intact, read_line, whole_lines
from .replay import Reload, Replay, Result
from .replay_file import MAX_BYTES, MAX_RELOADS, Contents, FromNewerRelease, all_rules_from, replay_data, replay_from
from .stream_text import read_game_stream, stream_text

FORMAT = 2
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
    damage: str = ""
    """What to tell the player, if the last lines of the file were damaged and the game goes on from before them."""


class GameJournal(Journal):
    """The writer of one saved game. Its file is made by the first `append`."""

    def __init__(self, folder: Path, origin: Origin, opening: Replay) -> None:
        super().__init__(folder / f"{uuid.uuid4().hex}{_ENDING}", MAX_BYTES)
        given = {name: value for name, value in asdict(origin).items() if value is not None}
        self.add({"type": _SIGNATURE, "format": FORMAT, "origin": given, "opening": replay_data(opening)})
        self._frame = 0
        self._reloads = 0

    def append(self, inputs: Sequence[Input | Reload], flags: set[str], result: Result) -> None:
        """Add a line. Raises StorageError, and what was not written then goes with the next line."""
        reloaded = tuple(write_rules(entry.rules) for entry in inputs if isinstance(entry, Reload))
        self.add(asdict(_Step(stream_text(inputs, self._frame, self._reloads), reloaded, tuple(sorted(flags)), result)))
        self._frame = inputs[-1].frame if inputs else self._frame
        self._reloads += len(reloaded)
        self.flush()


def saved_files(folder: Path) -> list[Path]:
    """The files of the saved games, the latest first."""
    try:
        files = [
            path for path in folder.glob(f"*{_ENDING}") if path.stat().st_size
        ]  # a killed game can leave an empty one
        return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def latest_saved_from(folder: Path, origin: Origin) -> Path | None:
    """The latest file of a game that was started in the same way. Only first lines are read, which is quick."""
    for path in saved_files(folder):
        with contextlib.suppress(OSError, Invalid), path.open("rb") as file:
            first = read_line(file.readline(MAX_BYTES), 1, is_checked=False)
            if _table(Origin, first.get("origin")) == origin:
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
        raise _unknown_rules_error(path, error.problems[0]) from None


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
    content = path.read_bytes()
    lines = whole_lines(content)
    first = _first_line(lines)
    is_checked = first["format"] == FORMAT
    steps, cause = _steps_in(lines, is_checked)
    try:
        saved = _saved_game(path, first, steps)
    except (FromNewerRelease, RulesetError) as error:
        if is_checked:  # so it is as a newer release wrote it: releases add keys without raising the format
            raise
        raise Invalid(error.problems[0].headline if isinstance(error, RulesetError) else str(error)) from None
    if not is_checked and _has_a_flipped_bit(first["opening"]["rules"][0], saved.origin):
        raise Invalid("its rules are one bit away from the bundled ones that it was started with")
    if not cause:
        return saved
    aside = keep_copy(path, content)
    write_atomically(path, b"\n".join([*lines[: len(steps) + 1], b""]))
    message = tr("A saved game is damaged: {cause}. It is kept as {aside}.", cause=cause, aside=aside)
    goes_on = tr("You can go on from piece {number}.", number=saved.replay.result.pieces)
    return replace(saved, damage=f"{message} {goes_on}")


def _first_line(lines: list[bytes]) -> dict[str, Any]:
    first = read_line(lines[0], 1, is_checked=False) if lines else {}
    stated = first.get("format")
    if first.get("type") != _SIGNATURE or not isinstance(stated, int):
        raise Invalid("its opening is missing")
    actual = 1 if lines[0].endswith(b"}}") else FORMAT  # only in format 1 is the opening its last key
    is_sound = is_intact(lines[0])
    if stated > FORMAT and (is_sound or not differ_by_one_bit(stated, actual)):
        raise FromNewerRelease(f"its format is {stated}")
    if stated != actual or (actual == FORMAT and not is_sound):
        raise Invalid("line 1 cannot be read")
    return first


def _steps_in(lines: list[bytes], is_checked: bool) -> tuple[list[_Step], str]:
    """The steps up to the first damaged line, and what is wrong with that one. Raises Invalid if there are none."""
    steps = []
    try:
        for number, line in enumerate(lines[1:], 2):
            steps.append(_table(_Step, read_line(line, number, is_checked=is_checked)))
    except Invalid as error:
        if not steps:
            raise
        return steps, str(error)
    if not steps:
        raise Invalid("it has no inputs")
    return steps, ""


def _saved_game(path: Path, first: dict[str, Any], steps: list[_Step]) -> SavedGame:
    opening = replay_from(first.get("opening"))
    reloaded = [text for step in steps for text in step.rules]
    if len(reloaded) > MAX_RELOADS:
        raise Invalid(f"it has more than {MAX_RELOADS} reloads")
    inputs = read_game_stream(" ".join(step.inputs for step in steps), [opening.rules, *all_rules_from(reloaded)])
    replay = replace(opening, inputs=tuple(inputs), result=steps[-1].result)
    return SavedGame(path, _table(Origin, first.get("origin")), replay, frozenset(steps[-1].marks))


def _has_a_flipped_bit(rules_text: str, origin: Origin) -> bool:
    """Format 1 has no checksums. But if a game came from bundled files, its rules can be compared with theirs."""
    if not origin.names or not set(origin.names) <= catalog.bundled_files().keys() - catalog.user_files().keys():
        return False
    loaded = build(gather(origin.names, origin.settings))
    if loaded.errors:
        return False
    return differ_by_one_bit(
        *(int.from_bytes(text.encode(errors="replace")) for text in (rules_text, write_rules(loaded.rules)))
    )


def _table(kind: type[Contents], data: object) -> Contents:
    if not isinstance(data, dict):
        raise Invalid("a part of it is missing")
    validated = validate(kind, data)
    for path, message in validated.faults:
        raise Invalid(f"{dotted(path)}: {message}")
    return instantiate(kind, validated.values)
