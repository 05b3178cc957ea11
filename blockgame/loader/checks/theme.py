"""Errors in skins and in tiles that are drawn in a file."""

from collections.abc import Iterator

from ...config.notation import lookalike_error
from ...config.problems import KeyPath, quoted
from ...config.schema import keys_of
from ...engine.rules.rules import Rules
from ...engine.rules.theme import MAX_PICTURE_SIDE, PICTURE_SHADES, ThemeRules, picture_rows
from ...language import tr
from ..layers import Stack
from ..spec import Header

_CHECKED_KEYS = ("backdrops", "palettes", "pictures")
_MOST_COLORS = 32
_MOST_NUMBERED = 9


def check_theme(stack: Stack, rules: Rules) -> None:
    for layer in stack.layers:
        others = [name for name in layer.values if name != "theme" and name not in keys_of(Header)]
        if layer.header.kind == "skin" and others:
            stack.error(
                (others[0],), tr('a skin has only a [theme]; take this out, or write kind = "mode"'), layer=layer
            )
    if stack.in_doubt("theme"):
        return
    themes: dict[KeyPath, ThemeRules] = {("theme",): rules.theme}
    for name, stage in rules.stages.items():
        if stage.theme and any(getattr(stage.theme, key) is not None for key in _CHECKED_KEYS):
            themes["stages", name, "theme"] = rules.in_stage(name).theme
    for key_path, theme in themes.items():
        for (key, index), message in _errors(theme):
            layer, path = stack.origin((*key_path, key), ("theme", key))
            stack.error((*path, index), message, layer=layer)


def _errors(theme: ThemeRules) -> Iterator[tuple[tuple[str, int], str]]:
    for index, pair in enumerate(theme.backdrops):
        if len(pair) != 2:
            yield ("backdrops", index), tr("a backdrop is two colours, and this has {count}", count=len(pair))
    for index, palette in enumerate(theme.palettes):
        if not 1 <= len(palette) <= _MOST_COLORS:
            yield (
                ("palettes", index),
                tr("a palette has 1 to {limit} colours, and this has {count}", limit=_MOST_COLORS, count=len(palette)),
            )
    numbered = min(_MOST_NUMBERED, min(map(len, theme.palettes), default=0))
    for index, picture in enumerate(theme.pictures):
        if error := picture_error(picture_rows(picture), numbered):
            yield ("pictures", index), error


def picture_error(rows: list[str], numbered: int) -> str | None:
    if not 1 <= len(rows) <= MAX_PICTURE_SIDE:
        return tr("a tile has 1 to {limit} rows, and this has {count}", limit=MAX_PICTURE_SIDE, count=len(rows))
    known = PICTURE_SHADES + "".join(str(number + 1) for number in range(numbered))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            return tr(
                "a tile is square: it has {count} rows, and row {number} is {length} long",
                count=len(rows),
                number=number,
                length=len(row),
            )
        for sign in row:
            if sign in "123456789" and sign not in known:
                return tr(
                    "row {number} uses colour {sign}, which not every list in theme.palettes has",
                    number=number,
                    sign=sign,
                )
            if sign not in known:
                advice = lookalike_error(sign) or tr("use # + - . or a palette's 1 to 9")
                return tr("row {number} has {sign}; {advice}", number=number, sign=quoted(sign), advice=advice)
    return None
