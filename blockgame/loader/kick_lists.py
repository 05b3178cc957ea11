"""Reading one item of a kick list: an offset, offsets under a condition, or another table's list."""

from dataclasses import dataclass

from ..config import values
from ..config.budget import spend
from ..config.locate import fold
from ..config.problems import Invalid, read_at, suggestion
from ..engine.rules.declare import Key
from ..engine.rules.formula import FormulaError
from ..engine.rules.kick_conditions import VARIABLES, Condition, Probe
from ..engine.rules.kicks import Group, Kick
from ..engine.rules.shape import Cell
from ..language import tr
from .formulas import explain, read_formula

MAX_OFFSET = 32
MAX_KICKS = 64
"""The most items in a kick list, and the most offsets in one conditional group."""

_KEYS = ("if", "at", "use")
_CONDITION = Key("", variables=tuple(sorted(VARIABLES, key=lambda name: name.endswith("()"))))


@dataclass(frozen=True)
class Use:
    """An item of a kick list that stands for another table's `any` list."""

    table: str


def read_item(value: object) -> Kick | Use:
    if not isinstance(value, dict):
        return values.read_offset(value, MAX_OFFSET)
    for written in value:
        if fold(written) not in _KEYS:
            raise Invalid(tr("unknown key; {advice}", advice=suggestion(fold(written), _KEYS)), written)
    spellings = {fold(written): written for written in value}
    names = sorted(map(fold, value))
    if names == ["use"]:
        return Use(read_at(spellings["use"], values.read_text, value[spellings["use"]]))
    if names != ["at", "if"]:
        raise Invalid(tr('write { if = "blocked(0, -1)", at = [[0, 1]] }, or { use = "TABLE" }'))
    condition = read_at(spellings["if"], _read_condition, value[spellings["if"]])
    return Group(condition, read_at(spellings["at"], _read_offsets, value[spellings["at"]]))


def _read_offset(value: object) -> Cell:
    return values.read_offset(value, MAX_OFFSET)


def _read_offsets(value: object) -> tuple[Cell, ...]:
    if value == []:
        raise Invalid(tr("the group has no offsets; list some, or take it out"))
    if not isinstance(value, list) or not any(isinstance(item, list) for item in value):
        return (_read_offset(value),)
    if len(value) > MAX_KICKS:
        raise Invalid(tr("there are {count} offsets, past the limit of {limit}", count=len(value), limit=MAX_KICKS))
    return tuple(read_at(index, _read_offset, item) for index, item in enumerate(value))


def _read_condition(value: object) -> Condition:
    condition = Condition(read_formula(value, _CONDITION))
    spend(20 * len(condition.formula.text) + 4 * condition.formula.cost)  # for its probes and its mirror image
    try:
        for probe in condition.probes:
            _check_probe(probe)
        # The mirror image is made now, so that any error in it is reported where the condition is written.
        _ = condition.mirrored
    except FormulaError as error:
        raise Invalid(explain(error)) from None
    return condition


def _check_probe(probe: Probe) -> None:
    if probe.distance > MAX_OFFSET:
        raise Invalid(tr("{name} looks further than the limit of {limit} cells", name=probe.name, limit=MAX_OFFSET))
    denominators = {probe.x.denominator, probe.y.denominator}
    if probe.name == "blocked" and denominators != {1}:
        raise Invalid(tr("blocked moves the piece, so it takes whole numbers; to ask about a cell, use filled"))
    if denominators not in ({1}, {2}):
        raise Invalid(tr("filled takes two whole numbers or two halves, like filled(-1.5, 0.5)"))
