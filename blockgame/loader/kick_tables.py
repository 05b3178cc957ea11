"""Building the engine's kick tables from the merged `kicks` tables, which may name one another."""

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
"""The most offsets in one kick list, counting those in its conditional groups."""
_LINK_COST = 2
LINKS = ("base", "mirror")


def tables_named_in(spec: Table) -> set[str]:
    lists = [value for value in spec.values() if isinstance(value, tuple)]
    used = {item.table for items in lists for item in items if isinstance(item, Use)}
    return used | {spec[link] for link in LINKS if link in spec}


def _reading_cost(kick_list: tuple[Kick, ...]) -> int:
    groups = [item for item in kick_list if isinstance(item, kicks.Group)]
    return len(kick_list) // 4 + sum(4 + (len(one.offsets) + len(one.condition.probes)) // 4 for one in groups)


class KickTables:
    """All the kick tables that a ruleset's layers define. The constructor builds them, and adds errors to `stack`."""

    def __init__(self, stack: Stack, specs: Table) -> None:
        self._stack = stack
        self._specs = specs
        self._built: dict[str, KickTable] = {}
        self._reading_costs: dict[str, int] = {}
        """For each table, the cost of reading its longest list, in units of the loading budget."""
        for name in specs:
            if fold(name) in kicks.BUILT_IN:
                stack.error(("kicks", name), tr("{name} is built in; give this table another name", name=quoted(name)))
            self.find(name, ("kicks", name))

    def check_piece(self, piece: Piece, path: KeyPath) -> None:
        """Check that a piece suits the conditions in its kick table. `path` is the key that names the table."""
        self._charge_lookups(piece.kicks, len(piece.states) * len(kicks.TURN_STEPS), ("pieces", piece.name))
        if any(table.has_conditions for table in piece.kicks.chain()) and (error := _probe_error(piece)):
            self._stack.error(path, error)

    def _charge_lookups(self, table: KickTable, count: int, path: KeyPath) -> None:
        """Charge the loading budget for `count` lookups in a table. Each may search its mirror and base tables."""
        costs = [self._reading_costs.get(one.name, 0) for one in table.chain()]
        spend(count * (_LINK_COST * len(costs) + max(costs)), path)

    def find(self, name: str, path: KeyPath, children: tuple[str, ...] = ()) -> KickTable:
        """The table of this name. `path` is the key that names it. After an error, an empty table is returned."""
        if fold(name) in kicks.BUILT_IN:
            return kicks.BUILT_IN[fold(name)]
        if name in self._built:
            return self._built[name]
        too_long = tr("the chain of bases and mirrors is longer than the limit of {limit}", limit=MAX_BASES)
        if name not in self._specs:
            error = tr(
                "there is no kick table {name}; {advice}",
                name=quoted(name),
                advice=suggestion(name, [*self._specs, *kicks.BUILT_IN]),
            )
        elif name in children:
            error = tr("the tables are based on one another in a circle: {names}", names=" → ".join((*children, name)))
        elif len(children) > MAX_BASES:
            error = too_long
        else:
            self._built[name] = self._build(name, (*children, name))
            _itself, *behind = self._built[name].chain()
            spend(len(behind) * _LINK_COST, path)
            if len(behind) <= MAX_BASES:
                return self._built[name]
            self._built[name] = kicks.NONE
            error = too_long
        if not self._stack.in_doubt("kicks", name):
            self._stack.error(path, error)
        return kicks.NONE

    def _build(self, name: str, chain: tuple[str, ...]) -> KickTable:
        spec = self._specs[name]
        links = {link: self.find(spec[link], ("kicks", name, link), chain) for link in LINKS if link in spec}
        lists = {key: value for key, value in spec.items() if isinstance(value, tuple)}
        entries = tuple((key, self._spliced(items, ("kicks", name, key), chain)) for key, items in lists.items())
        self._reading_costs[name] = max((_reading_cost(items) for _, items in entries), default=0)
        center_column = spec.get("center_column", any(table.center_column for table in links.values()))
        return KickTable(name, entries, links.get("base"), center_column, links.get("mirror"))

    def _spliced(self, items: tuple[Kick | Use, ...], path: KeyPath, chain: tuple[str, ...]) -> tuple[Kick, ...]:
        """A kick list with each `{ use = NAME }` replaced by that table's `any` list."""
        spliced: list[Kick] = []
        for index, item in enumerate(items):
            if isinstance(item, Use):
                spliced += self._used(item.table, (*path, index, "use"), chain)
            else:
                spliced.append(item)
        count = len(kicks.offsets_in(spliced))
        if count > MAX_OFFSETS:
            self._stack.error(
                path, tr("there are {count} offsets in all, past the limit of {limit}", count=count, limit=MAX_OFFSETS)
            )
            return ()
        if len(spliced) > MAX_KICKS:
            self._stack.error(
                path, tr("with what it uses, the list is longer than the limit of {limit}", limit=MAX_KICKS)
            )
            return ()
        return tuple(spliced)

    def _used(self, name: str, path: KeyPath, chain: tuple[str, ...]) -> tuple[Kick, ...]:
        table = self.find(name, path, chain)
        self._charge_lookups(table, 1, path)
        found = table.listed(("any",), ("any",))
        if isinstance(found, tuple):
            return found
        if table is not kicks.NONE and not self._stack.in_doubt("kicks", name):
            self._stack.error(path, tr("{name} has no list under `any` to use; give it one", name=quoted(name)))
        return kicks.IN_PLACE


def _probe_error(piece: Piece) -> str | None:
    """An error message if a `filled(x, y)` in the piece's kicks points between cells, or None."""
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
