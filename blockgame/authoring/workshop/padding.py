"""Fits the pictures in a file's tests to a board whose width has changed."""

import itertools
from dataclasses import replace
from typing import Any

from ...engine.rules.pattern import EMPTY, PLAIN
from ...loader.build import Loaded
from ...loader.picture import Picture
from ..ruleset_tests import passes
from .toml_edit import TomlText


def pad_tests(toml: TomlText, loaded: Loaded, old_width: int) -> bool:
    """Pad or trim each test that is drawn `old_width` wide. Return whether any was changed.

    A test may rely on either wall, so each side is tried. One that passes in no such form is left as it is.
    """
    width = loaded.rules.board.width
    if width == old_width:
        return False
    before = toml.text
    for index, test in enumerate(loaded.stack.named[0].header.tests):
        if test.board is None or test.board.width != old_width:
            continue
        for filler, shift in itertools.product((EMPTY, PLAIN), (0, width - old_width)):
            given = _fitted(test, width, shift, filler)
            expected = _fitted(test.expect, width, shift, filler)
            if passes(replace(test, expect=replace(test.expect, **expected), **given), loaded.rules):
                for key, value in given.items():
                    toml.set(("tests", index, key), value)
                for key, value in expected.items():
                    toml.set(("tests", index, "expect", key), value)
                break
    return toml.text != before


def _fitted(table: Any, width: int, shift: int, filler: str) -> dict[str, Any]:
    """Return the `board` and `cells` of a test or of its expectation, moved right by `shift` on a board of `width`."""
    keys: dict[str, Any] = {}
    if table.board and table.board.width:
        rows = ((filler * shift + row)[max(0, -shift) :] for row in table.board.rows)
        keys["board"] = Picture(tuple(row.ljust(width, filler)[:width] for row in rows))
    if table.cells and shift:
        keys["cells"] = tuple((x + shift, y) for x, y in table.cells)
    return keys
