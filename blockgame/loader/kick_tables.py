"""Building the engine's kick tables from the merged `kicks` tables, which may name one another."""

from functools import cached_property

from ..config.budget import spend
from ..config.locate import fold
from ..config.problems import KeyPath, quoted, suggestion
from ..config.validate import Table
from ..engine.rules import kicks
from ..engine.rules.kicks import Kick, KickTable
from ..engine.rules.piece import Piece
from ..language import tr
from .kick_lists import MAX_KICKS, Use
from .layers import Stack

MAX_BASES = 64
MAX_OFFSETS = 256
"""In one list, with those of its groups."""
# In the units of the budget.
_TABLE_COST = 20
_LINK_COST = 2
_GROUP_COST = 4
LINKS = ("base", "mirror")


def tables_named_in(spec: Table) -> set[str]:
    lists = [value for value in spec.values() if isinstance(value, tuple)]
    used = {item.table for items in lists for item in items if isinstance(item, Use)}
    return used | {spec[link] for link in LINKS if link in spec}


def lookup_cost(table: KickTable) -> int:
    """The most work that finding one turn's kicks in a table can take, in the units of the budget."""
    tables = list(table.chain())
    lists = [items for one in tables for _, items in one.entries]
    spend(sum(map(len, lists)) // 8)
    return _LINK_COST * len(tables) + len(lists) // 8 + max(map(_list_cost, lists), default=0)


def _list_cost(items: tuple[Kick, ...]) -> int:
    groups = [item for item in items if isinstance(item, kicks.Group)]
    return len(items) // 4 + sum(_GROUP_COST + (len(one.offsets) + len(one.condition.probes)) // 4 for one in groups)


class KickTables:
    def __init__(self, stack: Stack, specs: Table) -> None:
        self._stack = stack
        self._specs = specs
        self._built: dict[str, KickTable] = {}
        for name in specs:
            if fold(name) in kicks.BUILT_IN:
                stack.error(("kicks", name), tr("{name} is built in; give this table another name", name=quoted(name)))
            self.find(name, ("kicks", name))

    @cached_property
    def have_conditions(self) -> bool:
        lists = (items for table in self._built.values() for _, items in table.entries)
        return any(isinstance(item, kicks.Group) for items in lists for item in items)

    def find(self, name: str, place: KeyPath, children: tuple[str, ...] = ()) -> KickTable:
        """The table that the key at `place` names. After an error, one that lets the checks go on."""
        if fold(name) in kicks.BUILT_IN:
            return kicks.BUILT_IN[fold(name)]
        if name in self._built:
            return self._built[name]
        too_long = tr("the chain of bases and mirrors is longer than the limit of {limit}", limit=MAX_BASES)
        if name not in self._specs:
            fault = tr(
                "there is no kick table {name}; {advice}",
                name=quoted(name),
                advice=suggestion(name, [*self._specs, *kicks.BUILT_IN]),
            )
        elif name in children:
            fault = tr("the tables are based on one another in a circle: {names}", names=" → ".join((*children, name)))
        elif len(children) > MAX_BASES:
            fault = too_long
        else:
            self._built[name] = self._build(name, (*children, name))
            _itself, *behind = self._built[name].chain()
            spend(len(behind) * _LINK_COST, place)
            if len(behind) <= MAX_BASES:
                return self._built[name]
            self._built[name] = kicks.NONE
            fault = too_long
        if not self._stack.in_doubt("kicks", name):
            self._stack.error(place, fault)
        return kicks.NONE

    def _build(self, name: str, chain: tuple[str, ...]) -> KickTable:
        spend(_TABLE_COST, ("kicks", name))
        spec = self._specs[name]
        links = {link: self.find(spec[link], ("kicks", name, link), chain) for link in LINKS if link in spec}
        lists = {key: value for key, value in spec.items() if isinstance(value, tuple)}
        entries = tuple((key, self._spliced(items, ("kicks", name, key), chain)) for key, items in lists.items())
        center_column = spec.get("center_column", any(table.center_column for table in links.values()))
        return KickTable(name, entries, links.get("base"), center_column, links.get("mirror"))

    def _spliced(self, items: tuple[Kick | Use, ...], place: KeyPath, chain: tuple[str, ...]) -> tuple[Kick, ...]:
        spliced: list[Kick] = []
        for index, item in enumerate(items):
            if isinstance(item, Use):
                spliced += self._used(item.table, (*place, index, "use"), chain)
            else:
                spliced.append(item)
        count = len(kicks.offsets_in(spliced))
        spend(count // 2, place)
        if count > MAX_OFFSETS:
            self._stack.error(
                place, tr("there are {count} offsets in all, past the limit of {limit}", count=count, limit=MAX_OFFSETS)
            )
            return ()
        if len(spliced) > MAX_KICKS:
            self._stack.error(
                place, tr("with what it uses, the list is longer than the limit of {limit}", limit=MAX_KICKS)
            )
            return ()
        return tuple(spliced)

    def _used(self, name: str, place: KeyPath, chain: tuple[str, ...]) -> tuple[Kick, ...]:
        table = self.find(name, place, chain)
        spend(lookup_cost(table), place)
        found = table.listed(("any",), ("any",))
        if isinstance(found, tuple):
            return found
        if table is not kicks.NONE and not self._stack.in_doubt("kicks", name):
            self._stack.error(place, tr("{name} has no list under `any` to use; give it one", name=quoted(name)))
        return kicks.IN_PLACE


def probe_fault(piece: Piece) -> str | None:
    """Why `filled` in a piece's kicks names no cell, if so."""
    for condition in piece.conditions:
        for probe in condition.probes:
            is_half = probe.x.denominator == 2
            if probe.name == "filled" and is_half != piece.half_pivot:
                pivot = tr("between cells") if piece.half_pivot else tr("on a cell")
                numbers = tr("halves") if piece.half_pivot else tr("whole numbers")
                return tr(
                    "its pivot is {pivot}, so filled takes {numbers}; see {text}",
                    pivot=pivot,
                    numbers=numbers,
                    text=quoted(condition.formula.text),
                )
    return None
