"""A fumen's lowest level: numbers written in base 64, and comments written as such numbers."""

import re
import string
from collections.abc import Iterable

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
LONGEST_COMMENT = len(_DIGITS) ** 2 - 1
"""The longest comment that a fumen can hold, in characters after escaping."""
# A comment is printable ASCII, counted from the space. Four characters make one number of five digits.
_CHARACTER_BASE = 96
_GROUP_CHARACTERS = 4
_GROUP_DIGITS = 5
_UNESCAPED = frozenset(string.ascii_letters + string.digits + "@*_+-./")
_ESCAPE = re.compile("%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


class Damaged(ValueError):
    """A fumen's digits end too soon, or encode something impossible."""


class Reader:
    """Takes numbers and comments from the front of a fumen's digits."""

    def __init__(self, digits: str) -> None:
        self._digits = digits
        self._position = 0

    @property
    def is_at_end(self) -> bool:
        return self._position == len(self._digits)

    def number(self, length: int) -> int:
        digits = self._digits[self._position : self._position + length]
        if len(digits) < length:
            raise Damaged
        self._position += length
        return _joined(map(_DIGITS.index, digits), len(_DIGITS))

    def comment(self) -> str:
        length = self.number(2)
        codes: list[int] = []
        while len(codes) < length:
            codes += _split(self.number(_GROUP_DIGITS), _CHARACTER_BASE, _GROUP_CHARACTERS)
        return _unescape("".join(chr(ord(" ") + code) for code in codes[:length]))


def number_text(number: int, length: int) -> str:
    return "".join(_DIGITS[digit] for digit in _split(number, len(_DIGITS), length))


def comment_text(comment: str) -> str:
    codes = [ord(char) - ord(" ") for char in escape(comment)]
    groups = (codes[start : start + _GROUP_CHARACTERS] for start in range(0, len(codes), _GROUP_CHARACTERS))
    numbers = (_joined(group, _CHARACTER_BASE) for group in groups)
    return number_text(len(codes), 2) + "".join(number_text(number, _GROUP_DIGITS) for number in numbers)


def escape(text: str) -> str:
    """The text as JavaScript's `escape` writes it: by UTF-16 units, of which an emoji has two."""
    data = text.encode("utf-16-be", "surrogatepass")
    return "".join(_escaped(int.from_bytes(data[start : start + 2])) for start in range(0, len(data), 2))


def _escaped(unit: int) -> str:
    if chr(unit) in _UNESCAPED:
        return chr(unit)
    return f"%{unit:02X}" if unit <= 0xFF else f"%u{unit:04X}"


def _unescape(text: str) -> str:
    units = _ESCAPE.sub(lambda match: chr(int(match[1] or match[2], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _split(number: int, base: int, length: int) -> list[int]:
    """Split a number into `length` digits, lowest first, as the fumen format writes them."""
    return [number // base**place % base for place in range(length)]


def _joined(digits: Iterable[int], base: int) -> int:
    return sum(digit * base**place for place, digit in enumerate(digits))
