"""A stream as text, as replays, saved games and the network hold it.

Each word is the frames since the word before, and then one of these:

| `+left`, `-left`, `!left` | A press, a release, or a press with DAS charged |
| `*1`                      | A reload, with the number of its ruleset |
| `<4:2`                    | 4 rows of garbage from seat 2 |
| `@weakest`, `@2`          | A choice of target |
| `x`                       | A forfeit |

An input in mid-frame has its tenth of that frame after a point: `3.7+left`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from ..config.problems import Invalid
from ..engine.rules.inputs import Button
from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_COUNT, Targeting
from ..engine.stream import Aim, Forfeit, Input, Receive, Reload, StreamEntry

_WORD = re.compile(r"([0-9]{1,9})(?:\.([1-9])(?=[-+!]))?([-+!*<@x])(.{0,20})")
_GARBAGE = re.compile(r"([0-9]{1,7}):([0-9]{1,3})")
_BUTTONS = {button.value: button for button in Button}
_WAYS: dict[str, Targeting] = {way: way for way in get_args(Targeting)}


def stream_text(entries: Iterable[StreamEntry], frame: int = 0, reloads: int = 0) -> str:
    """Write stream entries as text. To continue an earlier text, pass its last `frame` and its count of `reloads`."""
    words = []
    for entry in entries:
        if isinstance(entry, Reload):
            reloads += 1
        words.append(f"{entry.frame - frame}{_written(entry, reloads)}")
        frame = entry.frame
    return " ".join(words)


def read_stream(text: str, seats: int, frame: int = 0, reloaded: Sequence[Rules] = ()) -> Iterator[StreamEntry]:
    """Read the stream of one of so many `seats`, or its part that goes on from `frame`. Raises Invalid.

    `reloaded` has the rules of each reload, in order.
    """
    reloads = 0
    for number, word in enumerate(text.split(), 1):
        parts = _WORD.fullmatch(word)
        if parts is None:
            raise _unreadable(number)
        frame += int(parts[1])
        sign, rest = parts[3], parts[4]
        if sign == "*" and rest == str(reloads + 1) and reloads < len(reloaded):
            yield Reload(frame, reloaded[reloads])
            reloads += 1
        elif entry := _input(frame, int(parts[2] or 0), sign, rest) or _match_entry(frame, sign, rest, seats):
            yield entry
        else:
            raise _unreadable(number)


def _written(entry: StreamEntry, reloads: int) -> str:
    match entry:
        case Input():
            sign = "!" if entry.charged else "+" if entry.pressed else "-"
            return f".{entry.tenth}{sign}{entry.button}" if entry.tenth else f"{sign}{entry.button}"
        case Receive():
            return f"<{entry.rows}:{entry.sender}"
        case Aim():
            return f"@{entry.target}"
        case Forfeit():
            return "x"
        case Reload():
            return f"*{reloads}"


def _input(frame: int, tenth: int, sign: str, name: str) -> Input | None:
    if sign not in "+-!" or name not in _BUTTONS:
        return None
    return Input(frame, _BUTTONS[name], pressed=sign != "-", charged=sign == "!", tenth=tenth)


def _match_entry(frame: int, sign: str, rest: str, seats: int) -> StreamEntry | None:
    if sign == "x" and not rest:
        return Forfeit(frame)
    if sign == "@" and rest in _WAYS:
        return Aim(frame, _WAYS[rest])
    if sign == "@" and rest.isascii() and rest.isdecimal() and int(rest) < seats:
        return Aim(frame, int(rest))
    garbage = _GARBAGE.fullmatch(rest) if sign == "<" else None
    if garbage and int(garbage[1]) <= MAX_COUNT and int(garbage[2]) < seats:
        return Receive(frame, int(garbage[1]), int(garbage[2]))
    return None


def _unreadable(number: int) -> Invalid:
    return Invalid(f"the replay is damaged: input {number} cannot be read")
