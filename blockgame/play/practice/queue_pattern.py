"""Reading the queue that a player types in practice: piece names, or a pattern in solution-finder's notation.

A pattern is a list of parts. A part is a piece, or a choice among pieces: `[SZ]`, `[^T]` or `*`. A choice draws one
piece, unless `pN` follows it to draw N different ones, or `!` to draw them all.
"""

import random
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...config.problems import Invalid, listed, quoted
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...language import tr

MAX_CHARACTERS = 500
MAX_PIECES = 1000
_MOST_NAMES_TOLD = 12

_LOOKALIKES = {
    **dict.fromkeys("【〔「〖", "["),
    **dict.fromkeys("】〕」〗", "]"),
    **dict.fromkeys("、､", ","),
    **dict.fromkeys("×∗", "*"),
    **dict.fromkeys("…ˆ", "^"),  # a Chinese keyboard types …… for ^
    **dict.fromkeys("\"'`“”‘’\\", " "),  # pasted from a command line, or from a chat that escapes *
}
_SEPARATORS = re.compile(r"[\s,]*")
_NEGATION = re.compile(r"\s*\^+")
_NAMES = re.compile(r"[^][*^!,;]+")
_WORD = re.compile(r"\S+")
_COUNT = re.compile(r"(?P<gap>\s*)(?:!|(?P<word>[pP]\s*(?P<number>[0-9]+)))")
_MISPLACED_COUNT = re.compile(r"[pP]?[0-9]+|[pP]$")


class BadPattern(Invalid):
    """A mistake in a pattern. `index` is that of the wrong character, from 0."""

    def __init__(self, index: int, advice: str) -> None:
        super().__init__(tr("Character {number}: {advice}", number=index + 1, advice=advice))
        self.index = index


class Part(NamedTuple):
    """One part of a pattern, which draws `length` different pieces from `names`."""

    names: tuple[str, ...]
    length: int = 1


class QueuePattern(NamedTuple):
    parts: tuple[Part, ...]

    @property
    def is_random(self) -> bool:
        return any(len(part.names) > 1 for part in self.parts)

    def draw(self, rules: Rules, dice: random.Random) -> list[Piece]:
        return [rules.pieces_by_name[name] for part in self.parts for name in dice.sample(part.names, part.length)]

    def renamed(self, new_names: Mapping[str, str]) -> "QueuePattern":
        return QueuePattern(
            tuple(Part(tuple(map(new_names.__getitem__, names)), length) for names, length in self.parts)
        )


def read_pattern(text: str, rules: Rules) -> QueuePattern:
    """Raises BadPattern. Text that is only a list of names is read as one, even if a piece is called "*"."""
    if len(text) > MAX_CHARACTERS:
        raise BadPattern(
            MAX_CHARACTERS, tr("a queue has at most {limit} characters. Shorten it.", limit=MAX_CHARACTERS)
        )
    reader = _Reader(text, rules)
    if names := reader.as_plain_list():
        return QueuePattern(tuple(Part((name,)) for name in names))
    return QueuePattern(tuple(reader.parts()))


def read_pieces(text: str, rules: Rules) -> list[Piece]:
    """Read piece names, without any choice among them. Raises Invalid."""
    pattern = read_pattern(text, rules)
    if pattern.is_random:
        raise Invalid(tr("Name a piece here, and not a pattern."))
    return [rules.pieces_by_name[part.names[0]] for part in pattern.parts]


class _Reader:
    """Reads a pattern from left to right. `_plain` has one character for each that was typed, so indices agree."""

    def __init__(self, text: str, rules: Rules) -> None:
        self._typed = text
        self._plain = _plain(text)
        self._at = 0
        self._rules = rules
        self._dealt = tuple(dict.fromkeys(rules.deck))
        self._known = {name.casefold(): name for name in rules.pieces_by_name} | {
            name: name for name in rules.pieces_by_name
        }
        self._longest_name = max(map(len, self._known))

    def as_plain_list(self) -> list[str]:
        """The names, if the text has nothing but names between spaces or commas, and one-letter names run together."""
        if name := self._named(self._typed.strip()):
            return [name]
        words = re.findall(r"[^\s,]+", self._typed)
        names = [self._named(part) for word in words for part in ([word] if self._named(word) else word)]
        return names if all(names) else []

    def parts(self) -> Iterator[Part]:
        total = 0
        while self._skip_separators():
            start = self._at
            parts = [self._choice()] if self._plain[start] in "[*" else [Part((name,)) for _, name in self._names()]
            total += sum(part.length for part in parts)
            if total > MAX_PIECES:
                raise BadPattern(start, tr("a queue has at most {limit} pieces. Shorten it.", limit=f"{MAX_PIECES:,}"))
            yield from parts

    def _skip_separators(self) -> bool:
        """Go on to the next character that means something. Returns False at the end of the text."""
        self._take(_SEPARATORS)
        return self._at < len(self._plain)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._plain, self._at)
        if found:
            self._at = found.end()
        return found

    def _choice(self) -> Part:
        self._at += 1
        names = self._dealt if self._plain[self._at - 1] == "*" else self._in_brackets()
        count = _COUNT.match(self._plain, self._at)
        if count is None or (count["gap"] and self._named(count["word"] or "")):  # as in "* P5", with a piece P5
            return Part(names)
        self._at = count.end()
        length = int(count["number"] or len(names))
        if not 1 <= length <= len(names):
            advice = tr("this choice has too few pieces for that. Write p1 to p{most}, or ! for all.", most=len(names))
            raise BadPattern(count.start("number"), advice if length else tr("draw at least one piece, as in *p1."))
        return Part(names, length)

    def _in_brackets(self) -> tuple[str, ...]:
        opening = self._at - 1
        is_negated = self._take(_NEGATION)
        names: list[str] = []
        while self._skip_separators() and self._plain[self._at] not in "[]":
            for index, name in self._names():
                if name in names:
                    raise BadPattern(index, tr("{name} is in these brackets twice. Remove one.", name=quoted(name)))
                names.append(name)
        if not self._plain.startswith("]", self._at):
            raise BadPattern(opening, tr("this [ is not closed. Write ] after its pieces."))
        self._at += 1
        if not names:
            raise BadPattern(opening, tr("these brackets are empty. Name some pieces in them, or write * for any."))
        chosen = [name for name in self._dealt if name not in names] if is_negated else names
        if not chosen:
            raise BadPattern(opening, tr("these brackets leave out every piece. Remove one from them."))
        return tuple(chosen)

    def _names(self) -> list[tuple[int, str]]:
        """The names up to the next sign, each with its index."""
        found = self._take(_NAMES)
        if found is None:
            raise BadPattern(self._at, _advice_on_sign(self._plain[self._at]))
        if name := self._named(found[0].strip()):  # a name may have spaces in it
            return [(found.start(), name)]
        return [name for word in _WORD.finditer(self._plain, *found.span()) for name in self._split(*word.span())]

    def _split(self, start: int, end: int) -> list[tuple[int, str]]:
        """Split a word into names: as one name, as one-letter names, or else in the only way that there is."""
        if name := self._named(self._plain[start:end]):
            return [(start, name)]
        letters = [(index, self._named(self._plain[index])) for index in range(start, end)]
        if all(name for _, name in letters):
            return letters
        ways: dict[int, list[list[tuple[int, str]]]] = {start: [[]]}  # up to two ways to reach each index
        for index in range(start, end):
            for stop in range(index + 1, min(end, index + self._longest_name) + 1) if index in ways else ():
                if name := self._named(self._plain[index:stop]):
                    longer = [[*way, (index, name)] for way in ways[index]]
                    ways[stop] = [*ways.get(stop, ()), *longer][:2]
        if end not in ways:
            raise self._unknown(max(ways), end)
        if len(ways[end]) > 1:
            one, other = (quoted(",".join(name for _, name in way)) for way in ways[end])
            raise BadPattern(start, tr("this may mean {one} or {other}. Write the commas.", one=one, other=other))
        return ways[end][0]

    def _unknown(self, index: int, end: int) -> BadPattern:
        if _MISPLACED_COUNT.match(self._plain, index, end):
            return BadPattern(index, tr("a count is p and a number, right after * or ], as in *p4."))
        has_long_names = self._longest_name > 1
        word = quoted(self._typed[index:end] if has_long_names else self._typed[index])
        names = listed(list(self._rules.pieces_by_name), _MOST_NAMES_TOLD)
        return BadPattern(index, tr("there is no piece {word}. Write one of {names}.", word=word, names=names))

    def _named(self, word: str) -> str:
        """The name of the piece that a word means, in any letter case. Empty if there is none."""
        return self._known.get(word) or self._known.get(word.casefold(), "")


def _advice_on_sign(sign: str) -> str:
    return {
        "]": tr("this ] closes nothing. Write [ before its pieces, or remove it."),
        "*": tr("* cannot be inside brackets. Write it by itself."),
        "^": tr("^ goes right after [, as in [^T]."),
        "!": tr("! goes right after * or ], as in *!."),
        ";": tr("give one pattern at a time, with commas between its parts."),
    }[sign]


def _plain(text: str) -> str:
    """The text with each full-width or look-alike character in its ASCII form, and a space for an invisible one."""
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return " "
    narrow = unicodedata.normalize("NFKC", character)
    character = narrow if len(narrow) == 1 and narrow.isascii() else character
    return _LOOKALIKES.get(character, character)
