"""Checking the `[match]` table, and the colour letters in pictures of the board."""

import string
from collections.abc import Collection

from ..config.notation import lookalike_error
from ..config.problems import KeyPath, quoted
from ..config.validate import Table
from ..engine.rules.pattern import PLAIN, Pattern
from ..engine.rules.tables import MAX_COLORS, ColorMatchRules
from ..language import tr
from .kinds import kinds_in
from .layers import Stack


def settle_colors(stack: Stack, merged: Table, piece_names: Collection[str]) -> None:
    """Check the colours. In pictures of the board, replace each mark that has no meaning with "#"."""
    match = merged.get("match")
    if match is not None:
        match.setdefault("by", "group")  # so that the table is never empty, and is written out
        _check_letters(stack, match)
        _check_dealt_colors(stack, merged, match.get("colors", ColorMatchRules().colors))
    kinds_marks = kinds_in(merged).by_mark.keys()
    boards: dict[KeyPath, Table] = {("board",): merged.get("board", {})}
    boards |= {("stages", name, "board"): stage.get("board", {}) for name, stage in merged.get("stages", {}).items()}
    for path, board in boards.items():
        if "start" not in board:
            continue
        if match is None:
            board["start"] = board["start"].keeping({*piece_names, *kinds_marks})
            continue
        colors = match.get("colors", ColorMatchRules().colors)
        board["start"] = board["start"].keeping({*string.ascii_letters, *kinds_marks})
        error = mark_error(set(board["start"].marks.values()) - kinds_marks, colors)
        if error and not stack.in_doubt("match") and not stack.in_doubt("cells"):
            stack.error((*path, "start"), error)
    garbage = merged.get("garbage", {})
    for table in (garbage, *(stage.get("garbage", {}) for stage in merged.get("stages", {}).values())):
        if "pattern" in table:
            table["pattern"] = table["pattern"].keeping(kinds_marks)
    for table, key in ((boards["board",], "start"), (garbage, "pattern")):
        if table.get(key) == Pattern(()):  # an empty picture is none
            del table[key]


def mark_error(marks: Collection[str], colors: Collection[str]) -> str | None:
    """An error message for the first mark on a colour game's board that is not a colour, or None."""
    for mark in sorted(marks):
        if mark != PLAIN and mark.upper() not in colors:
            return tr(
                "{mark} is not a colour; write {colors}, a small letter for a target, or # for grey",
                mark=quoted(mark),
                colors=", ".join(colors),
            )
    return None


def _check_dealt_colors(stack: Stack, merged: Table, colors: Collection[str]) -> None:
    holders: dict[KeyPath, Table] = {(): merged}
    holders |= {("stages", name): stage for name, stage in merged.get("stages", {}).items()}
    for path, holder in holders.items():
        randomizer = holder.get("randomizer", {})
        unknown = sorted(set("".join(randomizer.get("colors", ()))) - set(colors))
        if unknown:
            del randomizer["colors"]
            message = tr("{color} is not a colour; write {colors}", color=quoted(unknown[0]), colors=", ".join(colors))
            stack.error((*path, "randomizer", "colors"), message)


def _check_letters(stack: Stack, match: Table) -> None:
    if "colors" not in match:
        return
    letters = list(match["colors"])
    errors = {}
    for letter in letters:
        if len(letter) != 1 or letter not in string.ascii_uppercase:
            advice = lookalike_error(letter) or tr('write it like R = "red"')
            errors["match", "colors", letter] = tr("a colour goes by one capital letter; {advice}", advice=advice)
    if len(letters) > MAX_COLORS:
        errors["match", "colors", letters[MAX_COLORS]] = tr(
            "there are {count} colours, past the limit of {limit}", count=len(letters), limit=MAX_COLORS
        )
    for path, message in errors.items():
        stack.error(path, message)
        stack.doubtful.add(path)
    if not letters:
        if not stack.in_doubt("match"):
            stack.error(("match", "colors"), tr('there are no colours; write them like { R = "red", B = "blue" }'))
        del match["colors"]
