"""Which characters the bundled Chinese font has, and where a line of Chinese may break."""

_ENCODING = "gb2312"
"""The font has this encoding's 6,763 characters, which cover nearly all of modern text."""
_LAST_LATIN = "\xff"
_EXTRA = frozenset("–—‘’“”…‹›•←↑→↓−≤≥·")
_FIRST_WIDE = "\u2e80"
_CLOSING = frozenset("，。、；：？！）》」』】”’…%,.;:?!)]")
_OPENING = frozenset("（《「『【“‘([")


def is_in_font(char: str) -> bool:
    return char <= _LAST_LATIN or char in _EXTRA or bool(char.encode(_ENCODING, "ignore"))


def is_wide(char: str) -> bool:
    """Whether a character is of a script that is written without spaces."""
    return char >= _FIRST_WIDE


def may_break(before: str, after: str) -> bool:
    if after in _CLOSING or before in _OPENING:
        return False
    return is_wide(before) or is_wide(after)
