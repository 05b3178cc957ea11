"""Saved, unfinished games. Each file is a replay journal, plus how the game was started and its record's flags."""

import contextlib
import uuid
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import msgspec

from ..atomic import write_atomically
from ..config.problems import Invalid, RulesetError
from ..engine.rules.declare import Named
from ..language import tr
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather
from ..loader.write import write_rules
from . import StorageError, old_replays
from .damage import differ_by_one_bit, keep_copy
from .journal import MAX_BYTES, TOO_LARGE, Journal, is_intact, joined, read_journal, read_line, whole_lines
from .replay import Replay
from .replay_layout import FORMAT as REPLAY_FORMAT
from .replay_layout import Data, FromNewerRelease, from_data

FORMAT = 2
_SIGNATURE = "blockgame saved game"
_ENDING = ".jsonl"


@dataclass(frozen=True)
class Origin:
    """The choices that a game was started with, so that it can be restarted."""

    names: tuple[str, ...] = ()
    """The stack of rulesets."""
    settings: tuple[str, ...] = ()
    """The KEY=VALUE text of each `--set` option."""
    level: int | None = None
    seed: int | None = None
    """`level` and `seed` are None unless the player chose them."""


@dataclass(frozen=True)
class SavedGame:
    path: Path
    origin: Origin
    replay: Replay
    flags: frozenset[str]
    damage: str = ""
    """What to tell the player, if the last lines of the file were damaged and the game goes on from before them."""


def new_journal(folder: Path, origin: Origin) -> Journal:
    header = {"type": _SIGNATURE, "format": FORMAT, "origin": asdict(origin)}
    return Journal(folder / f"{uuid.uuid4().hex}{_ENDING}", header)


def saved_files(folder: Path) -> list[Path]:
    """The files of the saved games, the latest first. A killed game can leave an empty file, which is left out."""
    try:
        files = [path for path in folder.glob(f"*{_ENDING}") if path.stat().st_size]
        return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)
    except OSError:
        return []


def latest_saved_from(folder: Path, origin: Origin) -> Path | None:
    """The latest file of a game that was started in the same way. Only first lines are read, which is quick."""
    for path in saved_files(folder):
        with contextlib.suppress(OSError, Invalid, msgspec.ValidationError), path.open("rb") as file:
            if (
                msgspec.convert(read_line(file.readline(MAX_BYTES), 1, is_checked=False).get("origin"), Origin)
                == origin
            ):
                return path
    return None


def load_saved(path: Path) -> SavedGame:
    """Read a saved game. Raises StorageError: a damaged file is set aside, and a newer release's is left as it is."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Invalid(TOO_LARGE)
        content = path.read_bytes()
        return _read(path, content) if _format_of(content) == FORMAT else _read_format_1(path, content)
    except OSError as error:
        raise StorageError(
            tr("The saved game {path} cannot be read: {reason}", path=path, reason=error.strerror)
        ) from None
    except FromNewerRelease:
        raise StorageError(tr("{path} is from a newer blockgame, and is left as it is.", path=path)) from None
    except RulesetError as error:  # the checksums match, and releases add ruleset keys without a new format
        message = tr("{path} may be from a newer blockgame, and is left as it is. {problem}")
        raise StorageError(message.format(path=path, problem=error.problems[0].summary)) from None
    except (Invalid, msgspec.ValidationError) as error:
        raise set_aside(path, str(error).removeprefix("the replay is damaged: ")) from None


def set_aside(path: Path, cause: str) -> StorageError:
    aside = path.with_suffix(".damaged")
    try:
        path.rename(aside)
    except OSError:
        aside = path
    return StorageError(_damage_text(cause, aside))


def discard(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _format_of(content: bytes) -> int:
    """The format number of a saved game's file. Raises FromNewerRelease, or Invalid if line 1 is damaged."""
    lines = whole_lines(content)
    first = read_line(lines[0], 1, is_checked=False) if lines else {}
    stated = first.get("format")
    if first.get("type") != _SIGNATURE or not isinstance(stated, int):
        raise Invalid("its opening is missing")
    actual = 1 if lines[0].endswith(b"}}") else FORMAT  # format 1 has no checksum at the end of a line
    if stated > FORMAT and (is_intact(lines[0]) or not differ_by_one_bit(stated, actual)):
        raise FromNewerRelease(f"its format is {stated}")
    if stated != actual:
        raise Invalid("line 1 cannot be read")
    return actual


def _read(path: Path, content: bytes) -> SavedGame:
    journal = read_journal(content)
    return _saved_game(path, content, journal.lines, from_data(journal.replay), journal.damage)


def _saved_game(path: Path, content: bytes, lines: list[Data], replay: Replay, damage: str) -> SavedGame:
    """Build the `SavedGame`. If `damage` follows the `lines`, back the file up and cut it back to those lines."""
    origin = msgspec.convert(lines[0].get("origin"), Origin)
    flags = msgspec.convert(lines[-1].get("marks", ()), frozenset[str])
    if damage:
        aside = keep_copy(path, content)
        write_atomically(path, b"\n".join([*whole_lines(content)[: len(lines)], b""]))
        damage = (
            f"{_damage_text(damage, aside)} {tr('You can go on from piece {number}.', number=replay.result.pieces)}"
        )
    return SavedGame(path, origin, replay, flags, damage)


def _damage_text(cause: str, aside: Path) -> str:
    return tr("A saved game is damaged: {cause}. It is kept as {aside}.", cause=cause, aside=aside)


def _read_format_1(path: Path, content: bytes) -> SavedGame:
    """Read a saved game in format 1. No newer release writes that format, so anything unreadable is damage."""
    first, *others = whole_lines(content)
    lines = [read_line(first, 1, is_checked=False)]
    damage = ""
    try:
        for number, line in enumerate(others, 2):
            step = read_line(line, number, is_checked=False)
            round_ = {"frames": step["result"]["frames"], "inputs": [step["inputs"]], "results": [step["result"]]}
            lines.append({"index": 0, "round": round_, "rules": step["rules"], "marks": step["marks"]})
    except (Invalid, KeyError, TypeError):
        damage = f"line {len(lines) + 1} cannot be read"
    try:
        lines[0]["opening"] = old_replays.upgraded(lines[0]["opening"]) | {"format": REPLAY_FORMAT}
        replay = from_data(joined(lines))
    except RulesetError as error:
        raise Invalid(error.problems[0].headline) from None
    except (FromNewerRelease, KeyError, TypeError, ValueError) as error:
        raise Invalid(damage or str(error)) from None
    if _has_a_flipped_bit(lines[0]["opening"]["rules"][0], msgspec.convert(lines[0].get("origin"), Origin)):
        raise Invalid("its rules are one bit away from the bundled ones that it was started with")
    return _saved_game(path, content, lines, replay, damage)


def _has_a_flipped_bit(rules_text: str, origin: Origin) -> bool:
    """Whether saved rules are one bit away from the bundled rules that they came from. Format 1 has no checksums."""
    if not origin.names or not set(origin.names) <= catalog.bundled_files().keys() - catalog.user_files().keys():
        return False
    loaded = build(gather(origin.names, origin.settings))
    if loaded.errors:
        return False
    theme = replace(loaded.rules.theme, scene=None, tiles=Named())  # format 1 is older than the built-in art
    texts = rules_text, write_rules(replace(loaded.rules, theme=theme))
    return differ_by_one_bit(*(int.from_bytes(text.encode(errors="replace")) for text in texts))
