"""Changing one thing in a TOML text, and leaving comments, order and line ends as they are."""

import re
from collections.abc import Iterator
from typing import Any

import tomli
import tomlrt

from ...config.locate import Node, fold, scan
from ...config.problems import Invalid, KeyPath
from ...config.toml_text import assigned_text, key_text, value_text
from ...loader.forms import MAX_BOX
from ...loader.merge import NAMED_TABLES
from ...loader.picture import Picture, read_picture
from ...loader.spec import transition_name


class TomlText:
    """Paths use the format's own spelling of keys; the text may spell them any way that the loader accepts."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def has(self, *path: str | int) -> bool:
        return self._find(path)[1] is not None

    def keys(self, *path: str | int) -> list[str]:
        node = self._find(path)[1]
        return [name for name in node.children if isinstance(name, str)] if node else []

    def is_inline(self, *path: str | int) -> bool:
        node = self._find(path)[1]
        return node is not None and node.value is not None

    def set(self, path: KeyPath, value: object) -> None:
        spelt, node = self._find(path)
        if node is None or node.value is None:
            # tomlrt knows where a new key belongs, but would flatten a picture; so it places a stand-in.
            self.remove(*path)
            document = tomlrt.loads(self.text)
            self._table(document, spelt[:-1])[spelt[-1]] = 0
            self._take(document)
            node = self._find(path)[1]
        assert node and node.value
        if isinstance(value, list) and 0 in node.children and "\n" in self.text[slice(*node.value)]:
            self._set_items(path, value)
        else:
            self._splice(*node.value, assigned_text(str(path[-1]), value))

    def remove(self, *path: str | int) -> None:
        spelt, node = self._find(path)
        if node:
            document = tomlrt.loads(self.text)
            del self._table(document, spelt[:-1])[spelt[-1]]
            self._take(document)

    def rename(self, path: KeyPath, name: str) -> None:
        node = self._find(path)[1]
        for start, end in reversed(node.key_spans if node else []):
            self._splice(start, end, key_text(name))

    def append(self, path: KeyPath, item: Any) -> None:
        """Add to a list, which may be missing or written as its one item."""
        spelt, node = self._find(path)
        if node is None:
            self.set(path, [item])
            return
        document = tomlrt.loads(self.text)
        table = self._table(document, spelt[:-1])
        if isinstance(table[spelt[-1]], list):
            table[spelt[-1]].append(item)
        else:
            table[spelt[-1]] = [table[spelt[-1]], item]
        self._take(document)

    def toggle(self, path: KeyPath, item: Any, present: bool) -> bool:
        """Put an item in a list or take it out. False if it is not written there as expected."""
        document = tomlrt.loads(self.text)
        items = self._table(document, self._find(path)[0])
        if present == (item in items):
            return False
        (items.append if present else items.remove)(item)
        self._take(document)
        return True

    def append_text(self, text: str) -> None:
        """Add whole tables at the end."""
        self._splice(len(self.text), len(self.text), "\n" * (1 + (not self.text.endswith("\n"))) + text)

    def keep_sorted(self, *path: str) -> None:
        """Move a number just added as a key to its place, if the others are in order."""
        spelt, _ = self._find(path)
        document = tomlrt.loads(self.text)
        table = self._table(document, spelt)
        numbers = [int(name) for name in table]
        if numbers[:-1] == sorted(numbers[:-1]):
            table.sort(key=int)
            self._take(document)

    def redraw(self, path: KeyPath, picture: Picture) -> bool:
        """Make the picture at `path` this one by changing one mark, in whatever style it is written."""
        node = self._find(path)[1]
        if node is None or node.value is None:
            return False
        for written in _one_mark_away(self.text[slice(*node.value)]):
            try:
                read = read_picture(tomli.loads(f"picture = {written}")["picture"], MAX_BOX, MAX_BOX)
            except (Invalid, tomli.TOMLDecodeError):
                continue
            if (read.shape, read.width, read.height) == (picture.shape, picture.width, picture.height):
                self.text = self.text[: node.value[0]] + written + self.text[node.value[1] :]
                return True
        return False

    def _set_items(self, path: KeyPath, items: list[object]) -> None:
        """Change a list of several lines item by item, since each line may have a comment."""
        document = tomlrt.loads(self.text)
        written = self._table(document, self._find(path)[0])
        wanted = tomli.loads(f"list = {value_text(items)}")["list"]
        first_change = next(
            (at for at, (old, new) in enumerate(zip(written, wanted, strict=False)) if old != new), None
        )
        at = min(len(written), len(wanted)) if first_change is None else first_change
        while len(written) > len(wanted):
            del written[at]
        while len(written) < len(wanted):
            written.insert(at, 0)
        changed = [index for index, item in enumerate(wanted) if written[index] != item]
        self._take(document)
        for index in changed:
            self.set((*path, index), tuple(wanted[index]) if isinstance(wanted[index], list) else wanted[index])

    def _find(self, path: KeyPath) -> tuple[KeyPath, Node | None]:
        """The path as the text spells it, and what is there."""
        node: Node | None = scan(self.text)
        spelt = []
        for depth, part in enumerate(path):
            is_name = depth == 1 and path[0] in NAMED_TABLES
            if node and isinstance(part, str) and not is_name:
                part = next((name for name in node.children if _meaning(str(name)) == part), part)
            node = node.children.get(part) if node else None
            spelt.append(part)
        return tuple(spelt), node

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text.replace("\n", self._newline) + self.text[end:]

    def _take(self, document: tomlrt.Document) -> None:
        self.text = tomlrt.dumps(document)

    @staticmethod
    def _table(document: tomlrt.Document, path: KeyPath) -> Any:
        table: Any = document
        for depth, part in enumerate(path):
            if isinstance(part, str) and part not in table:
                return table.ensure_table(tuple(path[depth:]))
            table = table[part]
        return table


def _meaning(key: str) -> str:
    return transition_name(key) or (str(int(key)) if re.fullmatch(r"[0-9]{1,9}", key) else fold(key))


def _one_mark_away(written: str) -> Iterator[str]:
    """Every text that has one cell flipped, or one more at the end of a short row."""
    marks = re.sub(r"""[\s"'\[\],/.·_0]""", "", written)
    filled = max(sorted(set(marks)), key=marks.count, default="#")
    empty = next((mark for mark in ".·_0" if mark in written), "0" if filled == "1" else ".")
    for index, char in enumerate(written):
        if char not in "\"'[],/\r\n\t":
            yield written[:index] + (filled if char in ".·_0 " else empty) + written[index + 1 :]
    for end in re.finditer(r"""\r?\n|["'/]""", written):
        for gap in range(MAX_BOX):
            yield written[: end.start()] + empty * gap + filled + written[end.start() :]
