"""Changing one thing in a TOML text. Every edit replaces one span of it, so comments and layout stay as they are."""

import re
from collections.abc import Iterator
from typing import Any

import tomli

from ...config.locate import Entry, Node, fold, scan
from ...config.problems import Invalid, KeyPath
from ...config.toml_text import assigned_text, key_text, value_text
from ...loader.forms import MAX_BOX
from ...loader.merge import NAMED_TABLES
from ...loader.picture import EMPTY_MARKS, Picture, read_picture
from ...loader.spec import transition_name

_COMMA = re.compile(r"(?:\s|#[^\n]*\n)*,")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(#[^\n]*|\r)?(\n|\Z)")
_LEVEL = re.compile(r"[0-9]{1,9}")
_NOT_CELLS = "\"'[],/\r\n\t"


class TomlText:
    """A TOML text to edit. Paths use the format's spelling of keys; the text may use any that the loader accepts."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def has(self, *path: str | int) -> bool:
        return self._find(path) is not None

    def keys(self, *path: str | int) -> list[str]:
        node = self._find(path)
        return [name for name in node.children if isinstance(name, str)] if node else []

    def is_inline(self, *path: str | int) -> bool:
        node = self._find(path)
        return node is not None and node.value is not None

    def set(self, path: KeyPath, value: object) -> None:
        node = self._find(path)
        written = assigned_text(str(path[-1]), value)
        if node is None or node.value is None:
            self.remove(*path)
            self._add_key(path, written)
        elif isinstance(value, list) and 0 in node.children and "\n" in self.text[slice(*node.value)]:
            self._set_items(path, value)
        else:
            self._splice(*node.value, written)

    def remove(self, *path: str | int) -> None:
        # One entry at a time, from the end, since each cut moves what follows it.
        while node := self._find(path):
            entries = node.entries if node.value else list(_entries_under(node))
            last = max(entries, key=lambda entry: entry.end)
            self._cut(last)
            if node.value or last.start <= node.start:  # it is gone, though in a list another now has its path
                return

    def rename(self, path: KeyPath, name: str) -> None:
        if node := self._find(path):
            for start, end in reversed(node.key_spans):
                self._splice(start, end, key_text(name))

    def append(self, path: KeyPath, item: object) -> None:
        """Add to a list, which may be missing or written as its one item."""
        node = self._find(path)
        if node is None or node.value is None:
            self.set(path, [item])
        elif self.text[node.value[0]] == "[":
            self._add_item(path, len(node.children), item)
        else:
            self._splice(*node.value, f"[{self.text[slice(*node.value)]}, {value_text(item)}]")

    def toggle(self, path: KeyPath, item: object, present: bool) -> bool:
        """Put an item in a list or take it out. False if it is not written there as expected."""
        items = self._value(path)
        if present == (item in items):
            return False
        if present:
            self.append(path, item)
        else:
            self.remove(*path, items.index(item))
        return True

    def append_text(self, text: str) -> None:
        """Add whole tables at the end."""
        self._add_lines(len(self.text), f"\n{text}")

    def redraw(self, path: KeyPath, picture: Picture) -> bool:
        """Make the picture at `path` this one by changing one mark, in whatever style it is written."""
        node = self._find(path)
        if node is None or node.value is None:
            return False
        for written in _one_mark_away(self.text[slice(*node.value)]):
            try:
                read = read_picture(_parsed(written), MAX_BOX, MAX_BOX)
            except (Invalid, tomli.TOMLDecodeError):
                continue
            if read.shape == picture.shape and read.width == picture.width and read.height == picture.height:
                self._splice(*node.value, written.replace("\r\n", "\n"))
                return True
        return False

    def _set_items(self, path: KeyPath, items: list[object]) -> None:
        """Change a list of several lines item by item, since each line may have a comment."""
        old = self._value(path)
        new = _parsed(value_text(items))
        same = 0
        while same < min(len(old), len(new)) and old[same] == new[same]:
            same += 1
        for _ in range(len(old) - len(new)):
            self.remove(*path, same)
        for index in range(same, same + len(new) - len(old)):
            self._add_item(path, index, items[index])
        for index, item in enumerate(self._value(path)):
            if item != new[index]:
                wanted = items[index]
                self.set((*path, index), tuple(wanted) if isinstance(wanted, list) else wanted)

    def _add_item(self, path: KeyPath, index: int, item: object) -> None:
        node = self._find(path)
        assert node and node.value
        if not node.children:
            self._splice(node.value[0] + 1, node.value[0] + 1, value_text(item))
        elif index == 0:
            self._add_before(node.children[0].entries[0], value_text(item))
        else:
            self._add_after(node.children[index - 1].entries[0], value_text(item))

    def _add_key(self, path: KeyPath, written: str) -> None:
        """Add a key beside its siblings, in the way that their table is written."""
        table, spelt = self._walk(path)
        missing = path[len(spelt) :]
        pair = f"{_dotted(missing)} = {written}"
        if self._add_level(table, missing, written):
            return
        # Each of these pairs names the table on its way, as in board.width = 12.
        dotted = [
            (entry, span) for entry, span in zip(table.entries, table.key_spans, strict=False) if not entry.is_header
        ]
        if table.value and not table.children:
            self._splice(*table.value, f"{{ {pair} }}")
        elif table.value:
            self._add_after(_own_pairs(table)[-1], pair)
        elif dotted:
            entry, (_, key_end) = dotted[-1]
            self._add_after(entry, f"{self.text[entry.start : key_end]}.{pair}")
        elif len(missing) == 1 and _own_pairs(table):
            self._add_after(_own_pairs(table)[-1], pair)
        elif len(missing) == 1 and table.header:
            self._add_after(table.header, pair)
        elif len(path) == 1:  # the file has no top-level key yet; one goes below its opening comments
            first = min(_entries_under(table), key=lambda entry: entry.start, default=None)
            self._add_lines(self._start_with_comments(first) if first else len(self.text), f"{pair}\n")
        else:
            end = self._line_end(max(entry.end for entry in _entries_under(table))) if spelt else len(self.text)
            header = _dotted((*spelt, *missing[:-1]))
            self._add_lines(end, f"\n[{header}]\n{_dotted(missing[-1:])} = {written}\n")

    def _add_level(self, table: Node, missing: KeyPath, written: str) -> bool:
        """Add a level to a curve, before the first higher one. False if there is none, or this is no level."""
        level = str(missing[0])
        if len(missing) > 1 or not _LEVEL.fullmatch(level):
            return False
        for name, node in table.children.items():
            if _LEVEL.fullmatch(str(name)) and int(name) > int(level):
                entry = node.entries[0]
                self._add_before(entry, f"{self.text[entry.start : node.start]}{level} = {written}")
                return True
        return False

    def _add_before(self, entry: Entry, text: str) -> None:
        if not self._has_own_line(entry):
            self._splice(entry.start, entry.start, f"{text}, ")
            return
        self._add_lines(self._start_with_comments(entry), self._line_like(entry, text))

    def _add_after(self, entry: Entry, text: str) -> None:
        if not self._has_own_line(entry):
            self._splice(entry.end, entry.end, f", {text}")
            return
        needs_comma = entry.in_brackets and not _COMMA.match(self.text, entry.end)
        self._add_lines(self._line_end(entry.end), self._line_like(entry, text))
        if needs_comma:
            self._splice(entry.end, entry.end, ",")

    def _cut(self, entry: Entry) -> None:
        """Cut out an entry, with its comma and the comments that belong to it."""
        comma = _COMMA.match(self.text, entry.end) if entry.in_brackets else None
        end = comma.end() if comma else entry.end
        if self._has_own_line(entry) and _REST_OF_LINE.match(self.text, end):
            start = self._start_with_comments(entry)
            if entry.is_header:  # and with the blank lines that set it apart
                start = min(start, self._line_end(len(self.text[:start].rstrip())))
            self._splice(start, self._line_end(end), "")
        elif comma:
            self._splice(entry.start, len(self.text) - len(self.text[end:].lstrip(" ")), "")
        else:
            self._splice(len(self.text[: entry.start].rstrip(" ").removesuffix(",")), end, "")

    def _has_own_line(self, entry: Entry) -> bool:
        return not self._indent(entry).strip() and bool(_REST_OF_LINE.match(self.text, entry.end))

    def _indent(self, entry: Entry) -> str:
        return self.text[self._line_start(entry.start) : entry.start]

    def _line_like(self, entry: Entry, text: str) -> str:
        comma = "," if entry.in_brackets else ""
        return f"{self._indent(entry)}{text}{comma}\n"

    def _line_start(self, position: int) -> int:
        return self.text.rfind("\n", 0, position) + 1

    def _line_end(self, position: int) -> int:
        return self.text.find("\n", position) + 1 or len(self.text)

    def _start_with_comments(self, entry: Entry) -> int:
        """Where an entry starts. The comments right above it belong to it, unless they open the file."""
        own_start = start = self._line_start(entry.start)
        while start > entry.gap_start:
            above = self._line_start(start - 1)
            if above < entry.gap_start or not self.text[above:start].lstrip().startswith("#"):
                break
            start = above
        return start or own_start

    def _add_lines(self, position: int, lines: str) -> None:
        if position and self.text[position - 1] != "\n":  # the file's last line was left open
            lines = f"\n{lines}"
        self._splice(position, position, lines)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text.replace("\n", self._newline) + self.text[end:]

    def _value(self, path: KeyPath) -> Any:
        node = self._find(path)
        assert node and node.value
        return _parsed(self.text[slice(*node.value)])

    def _find(self, path: KeyPath) -> Node | None:
        node, spelt = self._walk(path)
        return node if len(spelt) == len(path) else None

    def _walk(self, path: KeyPath) -> tuple[Node, KeyPath]:
        """The node as far along `path` as the text goes, and how the text spells the way there."""
        node = scan(self.text)
        spelt = []
        for depth, part in enumerate(path):
            children = node.children
            is_name = depth == 1 and path[0] in NAMED_TABLES
            if isinstance(part, str) and not is_name:
                part = next((name for name in children if _meaning(str(name)) == part), part)
            if part not in children:
                break
            node = children[part]
            spelt.append(part)
        return node, tuple(spelt)


def _entries_under(node: Node) -> Iterator[Entry]:
    yield from node.entries
    if node.value is None:
        for child in node.children.values():
            yield from _entries_under(child)


def _own_pairs(table: Node) -> list[Entry]:
    """A table's pairs that are written in its braces or right under its header, in order."""
    pairs = (entry for child in table.children.values() for entry in child.entries if not entry.is_header)
    return sorted(pairs, key=lambda entry: entry.start)


def _dotted(path: KeyPath) -> str:
    return ".".join(key_text(part) for part in path if isinstance(part, str))


def _parsed(written: str) -> Any:
    return tomli.loads(f"key = {written}")["key"]


def _meaning(key: str) -> str:
    if _LEVEL.fullmatch(key):
        return str(int(key))
    return transition_name(key) or fold(key)


def _one_mark_away(written: str) -> Iterator[str]:
    """Every text that has one cell changed, or one more at the end of a short row. The likeliest marks go first."""
    own = sorted(set(written) - set(f"{_NOT_CELLS} "), key=lambda mark: (-written.count(mark), mark))
    filled = next((mark for mark in own if mark not in EMPTY_MARKS), "#")
    empty = next((mark for mark in EMPTY_MARKS if mark in written), "0" if filled == "1" else ".")
    outlines = [mark for mark in own if not mark.isascii()][:2]
    for mark in dict.fromkeys([*outlines, filled, empty]):
        for index, char in enumerate(written):
            if char not in _NOT_CELLS and char != mark:
                yield written[:index] + mark + written[index + 1 :]
    for end in re.finditer(r"""\r?\n|["'/]""", written):
        for gap in range(MAX_BOX):
            yield written[: end.start()] + empty * gap + filled + written[end.start() :]
