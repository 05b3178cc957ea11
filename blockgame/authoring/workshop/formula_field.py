"""A formula that is being typed: the names that it may use, and its error or its value."""

from collections.abc import Callable
from dataclasses import dataclass

from ...config.problems import Invalid
from ...engine.game import Game
from ...engine.rules import variables
from ...engine.rules.declare import Key
from ...engine.rules.formula import Formula, FormulaError, Number
from ...engine.rules.rules import Rules
from ...engine.state.lock import Lock
from ...engine.steps.scope import Scope
from ...language import tr
from ...loader.checks.names import trigger_variables
from ...loader.formulas import explain, read_formula
from .document import Document
from .refusal import NewError, Refused

MEANINGS = variables.OF_PLACE | variables.OF_LOCK | variables.OF_SCORED_LOCK | variables.OF_GAME
_IN_A_SCOPE = {*variables.IN_LOCK_TRIGGERS}
_LINES_SHOWN = (1, 2, 3, 4)
_LEVELS_SHOWN = 4


@dataclass(frozen=True)
class FormulaField:
    document: Document
    path: tuple[str, ...]
    key: Key
    write: Callable[[Document, str], None]
    """Puts a typed text into a document. Raises Refused."""
    is_curve: bool = False

    @property
    def names(self) -> dict[str, str]:
        """The names that the formula may use, with their meanings. The ruleset's counters come first."""
        rules = self.document.rules
        built_in = trigger_variables(rules.triggers[self.path[1]].on) if self._is_in_trigger else self.key.variables
        in_place = variables.OF_PLACE if self.key.place else {}
        counters = [name for name in rules.counters_by_variable if self.key.place or name not in rules.place_names]
        if not self.key.counters:
            counters = list(rules.starting_counters) if self.is_curve else []
        names = dict.fromkeys(counters, tr("One of this game's counters."))
        for name in (*in_place, *built_in):
            if not name.endswith("()"):
                names.setdefault(name, tr(MEANINGS[name]) if name in MEANINGS else "")
        return names

    def verdict(self, text: str) -> str:
        """Say what value a text has, without changing the document. Raises Refused if it could not be written."""
        scratch = self.document.scratch_copy()
        try:
            self.write(scratch, text)
        except NewError as error:
            raise Refused(error.problem.message) from None
        if not text.strip():
            return tr("Left empty, the key is taken out of the file.")
        try:
            formula = read_formula(text, self.key, checks_names=False)
        except Invalid:  # a table or a list, which the loader has accepted
            return tr("No problems.")
        if self.key.place and formula.constant is None:
            return tr("It is worked out for each place on the board.")
        return tr("No problems.") if scratch.loaded.errors else self._example(scratch.rules, formula)

    @property
    def _is_in_trigger(self) -> bool:
        return self.path[0] == "triggers"

    def _example(self, rules: Rules, formula: Formula) -> str:
        """Work the formula out as a game starts, for several numbers of lines or levels if it reads those."""
        game = Game(rules)
        game.wait_for_piece()
        if game.active is None:
            return tr("No problems.")
        names = sorted(name for name in formula.own_variables if not name.endswith("()"))
        first, last = rules.levels.start, max(rules.levels.start, rules.levels.max)
        levels = sorted({first + (last - first) * step // (_LEVELS_SHOWN - 1) for step in range(_LEVELS_SHOWN)})
        cases = [{"level": level} for level in levels] if "level" in names else [{}]
        if "lines" in names:
            cases = [{"lines": lines} for lines in _LINES_SHOWN]
        inputs: dict[str, dict[str, None]] = {name: {} for name in names}
        results = []
        for case in cases:
            scope = Scope(game.state, Lock(game.active))
            for name, value in (dict.fromkeys(set(names) - _IN_A_SCOPE, 1) | case).items():
                scope.give(name, value)
            try:
                results.append(self._result(formula.evaluate(scope)))
                for name in names:
                    inputs[name][_short(scope[name])] = None
            except FormulaError as error:
                return tr("As a game starts it has no value: {cause}.", cause=explain(error))
        if not names:
            return tr("It gives {value}.", value=results[0])
        given = "; ".join(f"{name} = {', '.join(values)}" for name, values in inputs.items())
        return tr("With {names} it gives {value}.", names=given, value=", ".join(results))

    def _result(self, value: Number) -> str:
        if self.path[-1] == "if":
            return tr("yes") if value else tr("no")
        return _short(value)


def _short(value: Number) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.4g}"
