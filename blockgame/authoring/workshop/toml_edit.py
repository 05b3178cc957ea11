"""Changing one thing in a TOML text, while its comments and layout stay as they are.

tomlrt adds and removes keys and items. It has no way to choose how a value is laid out, or to rename a key, so those
are written straight into the text, at the place that `config/locate.py` finds.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import tomli

from ...config.locate import Node, fold, scan
from ...config.problems import Invalid, KeyPath
from ...config.toml_text import Rows, assigned_text, key_text, value_text
from ...loader.forms import MAX_BOX
from ...loader.merge import NAMED_TABLES
from ...loader.picture import EMPTY_MARKS, Picture, read_picture
from ...loader.spec import transition_name

_OPENING_COMMENTS = re.compile(r"(?:#.*\n)*")
_LEVEL = re.compile(r"[0-9]{1,9}")
_NOT_CELLS = "\"'[],/\r\n\t"
_PLACEHOLDER = 0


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
        if isinstance(value, Rows) and len(value.rows) == 1:
            value = value.rows[0]
        if not self.is_inline(*path):
            self.remove(*path)
            self._add_key(path)
        if isinstance(value, list) and self.has(*path, 0) and "\n" in self._written(path):
            self._set_items(path, value)
        else:
            self._write(path, assigned_text(str(path[-1]), value))

    def set_dotted(self, path: KeyPath, value: object) -> None:
        """Set a key. If its table is missing, write it as `table.key = value`, and not under a header of its own."""
        if self.has(*path[:-1]):
            self.set(path, value)
        else:
            self.set(path[:-1], value)
            _, end = self._walk(path[:-1])[0].key_spans[-1]
            self._splice((end, end), f".{key_text(str(path[-1]))}")

    def unfold(self, path: KeyPath) -> None:
        """Give a table in braces a header and a line for each key, unless it is itself inside braces."""
        if self.is_inline(*path) and not self.is_inline(*path[:-1]):
            name = self._walk(path)[1][-1]
            with self._editing(path[:-1]) as parent:
                parent.promote_inline(name)

    def remove(self, *path: str | int) -> None:
        if not self.has(*path):
            return
        *parents, name = self._walk(path)[1]
        # Also remove a table that exists only through this key, as `board` does through `board.width = 10`.
        while parents and (parent := self._find(tuple(parents))) and parent.is_implicit and len(parent.children) == 1:
            name = parents.pop()
        with self._editing(tuple(parents)) as container:
            del container[name]

    def rename(self, path: KeyPath, name: str) -> None:
        if node := self._find(path):
            for span in reversed(node.key_spans):
                self._splice(span, key_text(name))

    def append(self, path: KeyPath, item: object) -> None:
        """Add an item to a list. The list may be missing, or written as a single item without brackets."""
        if not self.is_inline(*path):
            self.set(path, [item])
        elif self._written(path).startswith("["):
            self._insert(path, len(self._value(path)), item)
        else:
            self._write(path, f"[{self._written(path)}, {value_text(item)}]")

    def toggle(self, path: KeyPath, item: object, present: bool) -> bool:
        """Put an item in a list or take it out. Returns False if the list is that way already."""
        items = self._value(path)
        if present == (item in items):
            return False
        if present:
            self.append(path, item)
        else:
            self.remove(*path, items.index(item))
        return True

    def sort(self, path: KeyPath, order: Sequence[str]) -> None:
        """Put a table's keys in this order. Their comments move with them."""
        with self._editing(path) as table:
            table.sort(key=lambda name: order.index(fold(name)) if fold(name) in order else len(order))

    def append_text(self, text: str) -> None:
        """Add whole tables at the end."""
        gap = "\n" if self.text.endswith("\n") else "\n\n"
        self._splice((len(self.text), len(self.text)), gap + text)

    def redraw(self, path: KeyPath, picture: Picture) -> bool:
        """Turn the picture at `path` into `picture` by changing one character. Return False if that is impossible."""
        if not self.is_inline(*path):
            return False
        for written in _one_mark_away(self._written(path)):
            try:
                read = read_picture(_parsed(written), MAX_BOX, MAX_BOX)
            except (Invalid, tomli.TOMLDecodeError):
                continue
            if read.shape == picture.shape and read.width == picture.width and read.height == picture.height:
                self._write(path, written)
                return True
        return False

    def _set_items(self, path: KeyPath, items: list[object]) -> None:
        """Update a multi-line list item by item, to keep the comments on its lines."""
        old = self._value(path)
        new = _parsed(value_text(items))
        same = 0
        while same < min(len(old), len(new)) and old[same] == new[same]:
            same += 1
        for _ in range(len(old) - len(new)):
            self.remove(*path, same)
        for index in range(same, same + len(new) - len(old)):
            self._insert(path, index, items[index])
        for index, item in enumerate(self._value(path)):
            if item != new[index]:
                wanted = items[index]
                self.set((*path, index), tuple(wanted) if isinstance(wanted, list) else wanted)

    def _insert(self, path: KeyPath, index: int, item: object) -> None:
        with self._editing(path) as array:
            array.insert(index, _PLACEHOLDER)
        self._write((*path, index), value_text(item))

    def _add_key(self, path: KeyPath) -> None:
        _, existing = self._walk(path)
        missing = path[len(existing) :]
        with self._editing(existing) as table:
            table.install(missing, _PLACEHOLDER)
            if all(map(_LEVEL.fullmatch, table)) and len(missing) == 1:  # a curve's levels stay in order
                table.sort(key=int)
            elif existing and all(map(table.has_header, table)):
                table.sort(key=list(table).index)  # this moves a new [table] up to its siblings

    @contextmanager
    def _editing(self, path: KeyPath) -> Iterator[Any]:
        """tomlrt's table or array at `path`. Changes to it are written back to the text."""
        import tomlrt  # slow to import, and not needed to start

        # Set the file's opening comments aside, so that they do not move or vanish with its first key.
        body = _OPENING_COMMENTS.sub("", self.text, count=1)
        document = tomlrt.loads(body)
        container: Any = document
        for part in self._walk(path)[1]:
            container = container[part]
        yield container
        self._splice((len(self.text) - len(body), len(self.text)), tomlrt.dumps(document))

    def _span(self, path: KeyPath) -> tuple[int, int]:
        node = self._find(path)
        assert node and node.value
        return node.value

    def _written(self, path: KeyPath) -> str:
        return self.text[slice(*self._span(path))]

    def _value(self, path: KeyPath) -> Any:
        return _parsed(self._written(path))

    def _write(self, path: KeyPath, written: str) -> None:
        self._splice(self._span(path), written)

    def _splice(self, span: tuple[int, int], text: str) -> None:
        start, end = span
        self.text = self.text[:start] + re.sub(r"\r?\n", self._newline, text) + self.text[end:]

    def _find(self, path: KeyPath) -> Node | None:
        node, spelt = self._walk(path)
        return node if len(spelt) == len(path) else None

    def _walk(self, path: KeyPath) -> tuple[Node, KeyPath]:
        """Follow `path` as far as the text has it. Return the node reached, and the path as the text spells it."""
        node = scan(self.text)
        spelt = []
        for depth, part in enumerate(path):
            children = node.children
            is_name = depth == 1 and path[0] in NAMED_TABLES
            if isinstance(part, str) and not is_name and part not in children:
                part = next((name for name in children if _meaning(str(name)) == part), part)
            if part not in children:
                break
            node = children[part]
            spelt.append(part)
        return node, tuple(spelt)


def _parsed(written: str) -> Any:
    return tomli.loads(f"key = {written}")["key"]


def _meaning(key: str) -> str:
    if _LEVEL.fullmatch(key):
        return str(int(key))
    return transition_name(key) or fold(key)


def _one_mark_away(written: str) -> Iterator[str]:
    """Yield each variant of a picture's text with one cell changed, or added to a short row. Likeliest first."""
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
