"""A game's inputs in few bytes, as a challenge holds them.

There are four columns, since each compresses better alone: what happened, the frames before each press, the frames
before each release, and each input's tenth of a frame. The last is left out if all the tenths are 0.
"""

from collections.abc import Iterator, Sequence

from ..engine.rules.inputs import RULESET_BUTTONS, TENTHS_PER_FRAME, Button
from ..engine.stream import Input

_BUTTONS = tuple(map(Button, ("left", "right", "soft_drop", "hard_drop", "cw", "ccw", "half", "hold")))
"""The buttons, in the order of their codes. Changing the order would break challenges already shared."""
_PRESSED_AND_CHARGED = ((False, False), (True, False), (True, True))
_EVENTS = [(button, *kind) for button in _BUTTONS for kind in _PRESSED_AND_CHARGED]
_RELEASE_OLDEST = len(_EVENTS)
"""The code for releasing the button that has been down longest. Most releases are of this kind."""
_RULESET_EVENTS = [(button, *kind) for button in RULESET_BUTTONS for kind in _PRESSED_AND_CHARGED]
_BY_CODE = dict(enumerate(_EVENTS)) | dict(enumerate(_RULESET_EVENTS, _RELEASE_OLDEST + 1))
_CODES = {event: code for code, event in _BY_CODE.items()}
_GOES_ON = 255
"""A wait byte of this value means 255 frames plus the wait that follows, so that a wait can be any length."""


def pack(inputs: Sequence[Input]) -> list[bytes]:
    codes = bytearray()
    waits = {True: bytearray(), False: bytearray()}
    down: dict[Button, None] = {}
    frame = 0
    for entry in inputs:
        if not entry.pressed and entry.button == next(iter(down), None):
            codes.append(_RELEASE_OLDEST)
        else:
            codes.append(_CODES[entry.button, entry.pressed, entry.charged])
        whole, rest = divmod(entry.frame - frame, _GOES_ON)
        waits[entry.pressed].extend([_GOES_ON] * whole + [rest])
        frame = entry.frame
        _follow(down, entry)
    columns = [bytes(codes), bytes(waits[True]), bytes(waits[False])]
    tenths = bytes(entry.tenth for entry in inputs)
    return [*columns, tenths] if any(tenths) else columns


def unpack(columns: Sequence[bytes]) -> Iterator[Input]:
    """Yield the inputs that `pack` encoded. Raises ValueError if the columns do not agree."""
    codes, before_presses, before_releases, *rest = columns
    [tenths] = rest or [bytes(len(codes))]
    if max(tenths, default=0) >= TENTHS_PER_FRAME:
        raise ValueError("an input has no such tenth")
    waits = {True: _waits(before_presses), False: _waits(before_releases)}
    down: dict[Button, None] = {}
    frame = 0
    for code, tenth in zip(codes, tenths, strict=True):
        if code == _RELEASE_OLDEST and down:
            button, pressed, charged = next(iter(down)), False, False
        elif code in _BY_CODE:
            button, pressed, charged = _BY_CODE[code]
        else:
            raise ValueError(f"no input has the code {code}")
        wait = next(waits[pressed], None)
        if wait is None:
            raise ValueError("an input has no frame")
        frame += wait
        entry = Input(frame, button, pressed, charged, tenth)
        _follow(down, entry)
        yield entry


def _follow(down: dict[Button, None], entry: Input) -> None:
    down.pop(entry.button, None)
    if entry.pressed:
        down[entry.button] = None


def _waits(column: bytes) -> Iterator[int]:
    wait = 0
    for byte in column:
        wait += byte
        if byte != _GOES_ON:
            yield wait
            wait = 0
