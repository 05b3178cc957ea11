"""Errors in the formulas that read a game: unknown names, names that a key may not use, and circular counters."""

import graphlib
from collections.abc import Collection, Iterator

from ...config.problems import KeyPath, quoted, suggestion
from ...engine.places.terms import term_of
from ...engine.rules import variables
from ...engine.rules.declare import KeyedFormula, formulas_in
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...language import tr
from ..formulas import name_error

_Errors = Iterator[tuple[KeyPath, str]]
_MAX_DEPTH = 120
"""The deepest nesting of a place formula. Deeper ones could exceed Python's recursion limit."""
_LOCK_EVENTS = ("lock", "clear")
_OF_A_PIECE = (
    *variables.OF_PLACE,
    *variables.LOOKING_AROUND,
    "count()",
    "lowest()",
    "cell()",
    variables.PIECE,
    variables.RANDOM,
)


def formula_errors(rules: Rules) -> _Errors:
    named = _named_formulas(rules)
    try:
        uses = {name: sorted(_uses(formula)) for name, formula in named.items()}
        order = [name for name in graphlib.TopologicalSorter(uses).static_order() if name in named]
    except graphlib.CycleError as error:
        yield _circle(rules, list(reversed(error.args[1])))
        order = []
    checker = _Checker(rules, {name: named[name] for name in order})
    for found in formulas_in(rules):
        if message := checker.error_of(found):
            yield found.path, message


def trigger_variables(events: Collection[str]) -> tuple[str, ...]:
    """The built-in variables that a trigger on these events can read."""
    if set(events) <= set(_LOCK_EVENTS):
        return variables.IN_LOCK_TRIGGERS
    if set(events) <= {"round", *_LOCK_EVENTS}:
        return (*variables.IN_ROUND_TRIGGERS, *(variables.AFTER_A_ROUND if len(set(events)) == 1 else ()))
    return variables.IN_LAND_TRIGGERS if set(events) <= {"land", "round", *_LOCK_EVENTS} else variables.IN_TRIGGERS


def _named_formulas(rules: Rules) -> dict[str, Formula]:
    """The formulas that have a name: each counter's `value`, and the `of` of each box that does not fuse."""
    counters = {name: counter.value for name, counter in rules.counters_by_variable.items() if counter.value}
    return counters | {name: box.of for name, box in rules.boxes_by_variable.items() if box.of and not box.becomes}


def _uses(formula: Formula) -> set[str]:
    return formula.variables | formula.boxes


def _circle(rules: Rules, names: list[str]) -> tuple[KeyPath, str]:
    written = {name.lower(): name for name in (*rules.counters, *rules.boxes)}
    circle = [written[name] for name in names]
    path = ("counters", circle[0], "value") if circle[0] in rules.counters else ("boxes", circle[0], "of")
    return path, tr(
        "the values depend on one another in a circle: {circle}; set one from a trigger", circle=" → ".join(circle)
    )


class _Checker:
    """Checks the names in formulas. In `named`, each formula must come after the formulas that it uses."""

    def __init__(self, rules: Rules, named: dict[str, Formula]) -> None:
        self._rules = rules
        self._reads: dict[str, set[str]] = {}
        self._depths: dict[str, int] = {}
        for name, formula in named.items():
            self._reads[name] = self._all_read_by(formula)
            self._depths[name] = self._depth_of(formula)

    def error_of(self, found: KeyedFormula) -> str | None:
        formula = found.formula
        if formula.constant is not None:
            return None
        built_in = self._built_in(found)
        is_on_deal = found.path[0] == "triggers" and "deal" in self._rules.triggers[str(found.path[1])].on
        return (
            (self._deal_error(formula) if is_on_deal else None)
            or self._name_error(formula, built_in, self._is_in_a_place(found))
            or self._clearing_error(formula, built_in)
            or self._argument_error(found)
            or self._depth_error(formula)
        )

    def _built_in(self, found: KeyedFormula) -> Collection[str]:
        match found.path:
            case ("counters", str(name), "value") if name.lower() in self._rules.place_names:
                return (*variables.IN_CLEARS, *variables.AFTER_A_ROUND)
            case ("triggers", str(name), *_):
                return trigger_variables(self._rules.triggers[name].on)
        return found.key.variables

    def _is_in_a_place(self, found: KeyedFormula) -> bool:
        match found.path:
            case ("counters", str(name), "value"):
                return name.lower() in self._rules.place_names
            case ("triggers", _, "set", str(name)):
                counter = self._rules.counters_by_variable.get(name.lower())
                return bool(counter and counter.per)
        return found.key.place

    def _name_error(self, formula: Formula, built_in: Collection[str], in_a_place: bool) -> str | None:
        place_names = self._rules.place_names
        misplaced = sorted(formula.own_variables & place_names - {*variables.OF_CLEARING})
        if misplaced and not in_a_place:
            return tr(
                "{name} has a value only in a place; put that part inside count(…), which sums it over the board",
                name=_as_typed(formula, misplaced[0]),
            )
        known = [*self._rules.counters_by_variable, *built_in]
        unknown = sorted(formula.own_variables.difference(known, place_names, variables.READING_THE_BOARD))
        if unknown:
            in_sight = sorted(place_names - {*known, *variables.IN_PASSING}) if in_a_place else []
            return _unknown_name(formula, unknown[0], [*known, *in_sight])
        return next(filter(None, (self._name_error(inner, built_in, True) for _, inner in formula.inner)), None)

    def _clearing_error(self, formula: Formula, built_in: Collection[str]) -> str | None:
        for name in sorted(self._all_read_by(formula).intersection(variables.IN_PASSING)):
            if name in built_in or self._rules.has_name(name):
                continue
            if name in variables.AFTER_A_ROUND:
                return tr(
                    '{name} is known only to a trigger on "round"; gone(…) sums over what went', name=quoted(name)
                )
            return tr("{name} is known only in board.clears; gone(…) sums over the cells that went", name=quoted(name))
        return None

    def _deal_error(self, formula: Formula) -> str | None:
        rules = self._rules
        named = {name for name, counter in rules.counters_by_variable.items() if counter.value}
        of_the_game = {*variables.IN_LOCK_TRIGGERS, *rules.counters_by_variable, *rules.boxes_by_variable, "found()"}
        of_the_piece = {name for name in _OF_A_PIECE if not rules.has_name(name)} | rules.kinds.by_variable.keys()
        for name in sorted(self._all_read_by(formula) & of_the_game - named - of_the_piece):
            return tr(
                'a trigger on "deal" sees only its piece, so it cannot read {name}; use `every`, random or piece("T")',
                name=_as_typed(formula, name),
            )
        return None

    def _argument_error(self, found: KeyedFormula) -> str | None:
        rules = self._rules
        for box in sorted(found.formula.boxes - rules.boxes_by_variable.keys()):
            advice = suggestion(box, rules.boxes)
            return tr("no box {name} is declared under [boxes]; {advice}", name=quoted(box), advice=advice)
        return None

    def _depth_error(self, formula: Formula) -> str | None:
        if self._depth_of(formula) <= _MAX_DEPTH:
            return None
        return tr("with the counters that it uses, it is nested deeper than the limit of {limit}", limit=_MAX_DEPTH)

    def _all_read_by(self, formula: Formula) -> set[str]:
        """The names that a formula reads, directly or through the named formulas that it uses."""
        return formula.variables.union(*(self._reads.get(name, ()) for name in _uses(formula)))

    def _depth_of(self, formula: Formula) -> int:
        """How many levels deep a formula nests, including the counters that it uses.

        Returns 0 for rules without place formulas, which have no limit on depth.
        """
        if not self._rules.sees_board:
            return 0
        return term_of(formula).depth + max((self._depths.get(name, 0) for name in _uses(formula)), default=0)


def _unknown_name(formula: Formula, name: str, known: Collection[str]) -> str | None:
    if name == variables.RANDOM:
        return tr("only triggers can use random; let one set a counter to it")
    if name not in variables.IN_LOCK_TRIGGERS:
        return name_error(formula, known, name)
    advice = tr('"total_lines" counts them all') if name == "lines" else tr("let one of those set a counter to it")
    return tr(
        '{name} is known only to triggers on "lock" or "clear"; {advice}', name=_as_typed(formula, name), advice=advice
    )


def _as_typed(formula: Formula, name: str) -> str:
    return quoted(formula.as_typed(name.removesuffix("()")))
