"""Replays on disk: one gzipped JSON object that refers to no other file."""

import contextlib
import gzip
import json
import re
import uuid
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from ..atomic import write_atomically
from ..config.problems import Invalid, RulesetError, dotted
from ..config.schema import keys_of
from ..config.validate import instantiate, validate
from ..engine.rules import editions
from ..engine.rules.declare import key
from ..engine.rules.formula import read_decimal
from ..engine.rules.inputs import Handling
from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_LEVEL
from ..language import later, tr
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from . import StorageError
from .replay import MAX_FRAMES, Reload, Replay, Result
from .stream_text import read_game_stream, stream_text

FORMAT = 3
_MIB = 1024 * 1024
MAX_BYTES = 8 * _MIB
MAX_RELOADS = 50
_SIGNATURE = "blockgame replay"
_TOO_LONG = later("The replay was not saved: the game is too long for one.")
Contents = TypeVar("Contents")


class FromNewerRelease(Invalid):
    """The file may be sound, and will open after an upgrade."""


@dataclass(frozen=True)
class _Contents:
    type: str = key(_SIGNATURE, "What the file is.")
    format: int = key(FORMAT, "The format version.", 1, FORMAT)
    edition: int = key(editions.CURRENT, "The edition of play.", editions.FIRST, editions.CURRENT)
    rules: tuple[str, ...] = key((), "The ruleset as TOML, then each one reloaded.", 1, MAX_RELOADS + 1)
    seed: int = key(0, "The seed.", -(2**64), 2**64)
    level: int = key(0, "The starting level.", 0, MAX_LEVEL)
    handling: Handling = key(Handling(), "The player's handling.")
    inputs: str = key("", "The stream, as `stream_text.py` writes it.")
    result: Result = key(Result(), "How it ended.")


def save_replay(replay: Replay, folder: Path) -> Path:
    """Under a new name, which is returned."""
    path = new_replay_path(folder, replay.rules.name)
    write_replay(replay, path)
    return path


def new_replay_path(folder: Path, title: str) -> Path:
    slug = re.sub(r"\W+", "-", title.lower())[:40].strip("-") or "game"
    return folder / f"{datetime.now():%Y%m%d-%H%M%S}-{slug}-{uuid.uuid4().hex[:6]}.replay"


def write_replay(replay: Replay, path: Path) -> None:
    write_json(replay_data(replay), path)


def replay_data(replay: Replay) -> dict[str, object]:
    if replay.result.frames > MAX_FRAMES:
        raise StorageError(tr(_TOO_LONG))
    rules = [replay.rules, *(entry.rules for entry in replay.inputs if isinstance(entry, Reload))]
    texts = tuple(map(write_rules, rules))
    inputs = stream_text(replay.inputs)
    contents = _Contents(
        _SIGNATURE, FORMAT, replay.edition, texts, replay.seed, replay.level, replay.handling, inputs, replay.result
    )
    return asdict(contents)


def write_json(data: object, path: Path, most_bytes: int = MAX_BYTES) -> None:
    raw = json.dumps(data).encode()
    if len(raw) > most_bytes:
        raise StorageError(tr(_TOO_LONG))
    try:
        write_atomically(path, gzip.compress(raw))
    except OSError as error:
        raise StorageError(
            tr("The replay was not saved in {parent}: {reason}", parent=path.parent, reason=error.strerror)
        ) from None


def load_replay(path: Path) -> Replay:
    with reading(path):
        return replay_from(read_json(path))


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns what is wrong inside the file into a StorageError that names it."""
    try:
        yield
    except Invalid as error:
        raise StorageError(f"{path}: {error}") from None
    except RulesetError as error:
        raise StorageError(f"{path}: the replay is damaged: {error.problems[0].headline}") from None


def replay_from(data: object) -> Replay:
    contents = read_contents(_Contents, _SIGNATURE, data)
    rules = all_rules_from(contents.rules)
    if contents.level > rules[0].levels.max:
        raise Invalid("the replay is damaged: it starts above its ruleset's highest level")
    inputs = tuple(read_game_stream(contents.inputs, rules))
    return Replay(rules[0], contents.seed, contents.level, contents.handling, inputs, contents.result, contents.edition)


def all_rules_from(texts: Iterable[str]) -> list[Rules]:
    """The rulesets of one file. Each has a budget of its own, as it had when it was played."""
    found = []
    stack = None
    for text in texts:
        stack = gather_text("its ruleset", text, earlier=stack)
        found.append(build(stack).rules)
    return found


def read_json(path: Path, most_bytes: int = MAX_BYTES) -> object:
    too_large = Invalid(
        f"the file is larger than the limit of {most_bytes // _MIB} MiB for a replay, packed or unpacked"
    )
    try:
        if not path.is_file():
            raise Invalid("there is no such file")
        if path.stat().st_size > most_bytes:
            raise too_large
        with gzip.open(path) as file:
            raw = file.read(most_bytes + 1)
    except (EOFError, zlib.error):
        raise Invalid("the replay is cut short or damaged") from None
    except gzip.BadGzipFile:
        raise Invalid("this is not a blockgame replay, or it is damaged") from None
    except OSError as error:
        raise Invalid(f"cannot be read: {error.strerror}") from None
    if len(raw) > most_bytes:
        raise too_large
    try:
        return json.loads(raw, parse_float=read_decimal)
    except (ValueError, RecursionError):
        return None


def read_contents(table: type[Contents], signature: str, data: object) -> Contents:
    if not isinstance(data, dict) or data.get("type") != signature:
        raise Invalid("this is not a blockgame replay")
    for name, latest in (("format", FORMAT), ("edition", editions.CURRENT)):
        if isinstance(data.get(name), int) and data[name] > latest:
            raise FromNewerRelease(
                f"replay {name} {data[name]} is newer than this blockgame, which reads {latest}; upgrade it"
            )
    data = {"edition": data.get("format")} | data  # up to format 2, the format's number was also the edition
    validated = validate(table, data)
    missing = [((name,), "missing") for name in keys_of(table) if name not in data]
    for path, message in [*validated.faults, *missing]:
        raise Invalid(f"the replay is damaged: {dotted(path)}: {message}")
    return instantiate(table, validated.values)
