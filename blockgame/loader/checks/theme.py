"""Errors in skins and in tiles that are drawn in a file."""

from collections.abc import Iterator

from ...config.notation import lookalike_fault
from ...config.problems import KeyPath, quoted
from ...config.schema import keys_of
from ...engine.rules.rules import Rules
from ...engine.rules.theme import MAX_PICTURE_SIDE, PICTURE_SHADES, ThemeRules, picture_rows
from ..layers import Stack
from ..spec import Header

_MOST_COLORS = 32
_MOST_NUMBERED = 9


def check_theme(stack: Stack, rules: Rules) -> None:
    for layer in stack.layers:
        others = [name for name in layer.values if name != "theme" and name not in keys_of(Header)]
        if layer.header.kind == "skin" and others:
            stack.error((others[0],), 'a skin has only a [theme]; take this out, or write kind = "mode"', layer=layer)
    if stack.in_doubt("theme"):
        return
    themes: dict[KeyPath, ThemeRules] = {("theme",): rules.theme}
    themes |= {("stages", name, "theme"): rules.in_stage(name).theme for name, one in rules.stages.items() if one.theme}
    for place, theme in themes.items():
        for (key, index), message in _faults(theme):
            layer, path = stack.origin((*place, key), ("theme", key))
            stack.error((*path, index), message, layer=layer)


def _faults(theme: ThemeRules) -> Iterator[tuple[tuple[str, int], str]]:
    for index, pair in enumerate(theme.backdrops):
        if len(pair) != 2:
            yield ("backdrops", index), f"a backdrop is two colours, and this has {len(pair)}"
    for index, palette in enumerate(theme.palettes):
        if not 1 <= len(palette) <= _MOST_COLORS:
            yield ("palettes", index), f"a palette has 1 to {_MOST_COLORS} colours, and this has {len(palette)}"
    numbered = min(_MOST_NUMBERED, min(map(len, theme.palettes), default=0))
    for index, picture in enumerate(theme.pictures):
        if fault := _picture_fault(picture_rows(picture), numbered):
            yield ("pictures", index), fault


def _picture_fault(rows: list[str], numbered: int) -> str | None:
    if not 1 <= len(rows) <= MAX_PICTURE_SIDE:
        return f"a tile has 1 to {MAX_PICTURE_SIDE} rows, and this has {len(rows)}"
    known = PICTURE_SHADES + "".join(str(number + 1) for number in range(numbered))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            return f"a tile is square: it has {len(rows)} rows, and row {number} is {len(row)} long"
        for sign in row:
            if sign in "123456789" and sign not in known:
                return f"row {number} uses colour {sign}, which not every list in theme.palettes has"
            if sign not in known:
                advice = lookalike_fault(sign) or "use # + - . or a palette's 1 to 9"
                return f"row {number} has {quoted(sign)}; {advice}"
    return None
