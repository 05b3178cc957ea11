"""Finding where each key and value stands in a TOML text, for error messages and for the workshop's edits.

The parser does not report positions, so this scans the text again. It relies on the text being valid TOML.
"""

import re
from dataclasses import dataclass, field

import tomli

from .problems import KeyPath

_KeyPart = tuple[str, tuple[int, int]]
_BASIC = r'"(?:[^"\\\n]|\\.)*"'
_LITERAL = r"'[^'\n]*'"
_GAP = re.compile(r"(?:[ \t\r\n]+|#[^\n]*)*")
_KEY_PART = re.compile(rf"""[ \t]*({_BASIC}|{_LITERAL}|[^\s.=\]"']+)[ \t]*""")
_STRING = rf'''"""(?:[^"\\]|\\.|"(?!""))*"{{3,5}}|\'\'\'.*?'{{3,5}}|{_BASIC}|{_LITERAL}'''
_SCALAR = re.compile(rf"{_STRING}|[^,\]}}#\r\n]+", re.S)
_BRACKET = re.compile(rf"{_STRING}|#[^\n]*|(?P<opening>\[)|(?P<closing>\])", re.S)
"""Matches a square bracket; or a string or a comment, so that the brackets inside those are skipped."""


def fold(word: str) -> str:
    """A key or word of the format in its proper spelling. It may be written in any letter case, and with - for _."""
    return word.strip().casefold().replace("-", "_")


@dataclass(slots=True)
class Node:
    """Where one key, or one item of an array, stands in the text."""

    start: int
    """The offset of the key, or of the item."""
    value: tuple[int, int] | None = None
    """The start and end of the value. None for a table that is not written in braces."""
    key_spans: list[tuple[int, int]] = field(default_factory=list)
    """The start and end of each occurrence of the key. A table's key may be written many times."""
    has_header: bool = False
    unscanned: tuple[str, int] | None = None
    """For an array whose items have not been scanned yet: the text, and the offset at which the array opens."""
    _children: dict[str | int, "Node"] = field(default_factory=dict)

    @property
    def children(self) -> dict[str | int, "Node"]:
        if self.unscanned:
            text, opening = self.unscanned
            self.unscanned = None
            _scan_brackets(text, opening, self)
        return self._children

    @property
    def is_implicit(self) -> bool:
        """Whether the node is a table or an array that is only named as part of a longer key or header."""
        return self.value is None and not self.has_header

    def child(self, part: str | int) -> "Node | None":
        if part in self.children or isinstance(part, int):
            return self.children.get(part)
        return next((node for key, node in self.children.items() if fold(str(key)) == fold(part)), None)

    def nearest(self, path: KeyPath) -> "Node":
        """The node at `path`, or the last one on the way there."""
        node = self
        for part in path:
            child = node.child(part)
            if child is None:
                break
            node = child
        return node


def split_key(text: str, position: int = 0) -> tuple[list[_KeyPart], int]:
    """Read a dotted key: its parts, each with its span, and where it ends."""
    parts = []
    while match := _KEY_PART.match(text, position):
        part = match[1]
        parts.append((tomli.loads(f"key = {part}")["key"] if part[0] in "\"'" else part, match.span(1)))
        position = match.end()
        if not text.startswith(".", position):
            break
        position += 1
    return parts, position


def scan(text: str) -> Node:
    root = table = Node(0)
    end = 0
    while (start := _skip(text, end)) < len(text):
        if text[start] == "[":
            table, end = _scan_header(text, start, root)
        else:
            end = _scan_pair(text, start, table)
    return root


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _descend(node: Node, parts: list[_KeyPart]) -> Node:
    for name, span in parts:
        if 0 in node.children:  # a header under [[x]] belongs to the latest x
            node = node.children[len(node.children) - 1]
        node = node.children.setdefault(name, Node(span[0]))
        node.key_spans.append(span)
    return node


def _add_item(array: Node, start: int) -> Node:
    return array.children.setdefault(len(array.children), Node(start))


def _scan_header(text: str, start: int, root: Node) -> tuple[Node, int]:
    """Returns the table that a [header] opens, and where the header ends."""
    brackets = 2 if text.startswith("[[", start) else 1
    parts, end = split_key(text, start + brackets)
    table = _descend(root, parts)
    if brackets == 2:
        table = _add_item(table, start)
    table.has_header = True
    return table, end + brackets


def _scan_pair(text: str, start: int, table: Node) -> int:
    """Scan a `key = value`. Like the other scanners, this returns where it ends."""
    parts, equals = split_key(text, start)
    return _scan_value(text, _skip(text, equals + 1), _descend(table, parts))


def _scan_value(text: str, start: int, node: Node) -> int:
    if text[start] == "[":
        node.unscanned = text, start
        end = _end_of_array(text, start)
    elif text[start] == "{":
        end = _scan_brackets(text, start, node)
    else:
        scalar = _SCALAR.match(text, start)
        end = start + len(scalar[0].rstrip()) if scalar else start + 1
    node.value = start, end
    return end


def _end_of_array(text: str, opening: int) -> int:
    depth = 0
    for token in _BRACKET.finditer(text, opening):
        if token["opening"]:
            depth += 1
        elif token["closing"]:
            depth -= 1
        if not depth:
            return token.end()
    return len(text)


def _scan_brackets(text: str, opening: int, node: Node) -> int:
    end = opening + 1
    while text[start := _skip(text, end)] not in "]}":
        if text[start] == ",":
            end = start + 1
        elif text[opening] == "{":
            end = _scan_pair(text, start, node)
        else:
            end = _scan_value(text, start, _add_item(node, start))
    return start + 1
