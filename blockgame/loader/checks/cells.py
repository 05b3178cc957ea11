"""Errors in kinds of cell, boxes, tints and paint."""

from collections.abc import Iterator

from ...config.problems import KeyPath, quoted
from ...engine.rules.cell_tables import NO_CELL, NO_KIND, marks_of
from ...engine.rules.pattern import PLAIN
from ...engine.rules.rules import Rules
from ...engine.rules.theme import picture_rows
from ...language import tr
from ..kinds import kind_error
from ..layers import Stack
from .theme import picture_error

_Errors = Iterator[tuple[KeyPath, str]]


def cell_errors(stack: Stack, rules: Rules) -> _Errors:
    for check in (_marks, _pictures, _boxes, _tints, _paints, _counters, _stages):
        # A key that could not be read would look like one that is missing.
        yield from (error for error in check(rules) if not stack.in_doubt(*map(str, error[0][:2])))


def _marks(rules: Rules) -> _Errors:
    owners: dict[str, str] = {}
    for name, kind in rules.cells.items():
        for mark, cell in marks_of(name, kind.mark):
            path = ("cells", name, "mark") if cell.color == PLAIN else ("cells", name, "mark", cell.color)
            if mark in owners:
                message = tr(
                    "{kind} has the mark {mark} too; give each its own", kind=quoted(owners[mark]), mark=quoted(mark)
                )
                yield path, message
            elif cell.color != PLAIN and rules.match is None:
                yield path, tr('these rules have no [match] table, and so no colours; write one mark, like "o"')
            elif cell.color != PLAIN and cell.color not in set(rules.color_letters):
                colors = ", ".join(rules.color_letters)
                yield path, tr("{color} is not a colour; write {colors}", color=quoted(cell.color), colors=colors)
            owners.setdefault(mark, name)


def _pictures(rules: Rules) -> _Errors:
    for name, kind in rules.cells.items():
        if kind.picture and (error := picture_error(picture_rows(kind.picture), 0)):
            yield ("cells", name, "picture"), error


def _boxes(rules: Rules) -> _Errors:
    for name, box in rules.boxes.items():
        if not box.sizes:
            yield ("boxes", name), tr("the box has no size; add sizes = [[2, 2]]")
        if box.becomes is not None and (error := kind_error(box.becomes, rules.cells)):
            yield ("boxes", name, "becomes"), error
        if box.becomes is None and box.n:
            yield ("boxes", name, "n"), tr('only a box that fuses gives its cells a number; add becomes = "KIND"')


def _tints(rules: Rules) -> _Errors:
    for name, tint in rules.tints.items():
        if tint.where is None:
            yield ("tints", name), tr('the tint is nowhere; add a place formula, like where = "y == 0"')


def _paints(rules: Rules) -> _Errors:
    for name, trigger in rules.triggers.items():
        paint = trigger.paint
        if paint is None:
            continue
        path = ("triggers", name, "paint")
        if paint.kind is not None and (error := kind_error(paint.kind, [*rules.cells, NO_KIND, NO_CELL])):
            yield (*path, "kind"), error
        if paint.color and rules.match is None:
            yield (*path, "color"), tr("these rules have no [match] table, and so no colours; paint a `kind` instead")


def _counters(rules: Rules) -> _Errors:
    for name, counter in rules.counters.items():
        if counter.per and counter.value:
            yield ("counters", name, "per"), tr("a `value` needs no `per`, since it can use x itself; take one out")
        elif counter.show and name.lower() in rules.place_names:
            advice = tr(
                "it has a value for each place, so it cannot be shown; show a counter such as count({name})", name=name
            )
            yield ("counters", name, "show"), advice


def _stages(rules: Rules) -> _Errors:
    for name, stage in rules.stages.items():
        if stage.match and rules.match is None:
            yield ("stages", name, "match"), tr("only a colour game has targets; add a [match] table to the whole game")
