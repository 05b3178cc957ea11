"""Edits to the triggers."""

import itertools
import re
from collections.abc import Collection

from ...config.schema import keys_of
from ...config.toml_text import key_text
from ...engine.rules.formula import Formula
from ...engine.rules.trigger_tables import Trigger
from ...language import tr
from .document import Document, Refused
from .formula_field import FormulaField
from .trigger_words import actions_of

_SECONDS_BETWEEN_FIRINGS = 10
"""For a new trigger on `frame`. One that fired in every frame would end most games at once."""
_WHOLE_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,15}(?![\w.])")


class TriggerEditor:
    """Edits the selected trigger. A change to an inherited one is written as an override."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.index = 0

    @property
    def names(self) -> list[str]:
        return list(self.document.rules.triggers)

    @property
    def name(self) -> str:
        if not self.names:
            raise Refused(tr("There is none yet. N adds one."))
        return self.names[min(self.index, len(self.names) - 1)]

    @property
    def trigger(self) -> Trigger:
        return self.document.rules.triggers[self.name]

    def add(self, event: str) -> None:
        name = _free_name(f"on_{event}", self.names)
        with self.document.editing() as toml:
            for key, value in self._keys_for(event).items():
                toml.set(("triggers", name, key), value)
        self.index = self.names.index(name)

    def set_event(self, event: str) -> None:
        if self.trigger.on != (event,):
            self._write({(key,): value for key, value in self._keys_for(event).items()})

    def set(self, key: tuple[str, ...], value: object) -> None:
        self._write({key: value})

    def count_in_new_counter(self) -> None:
        """Add a counter to the side panel, and have the trigger add 1 to it."""
        name = _free_name("tally", self.document.rules.counters_by_variable)
        with self.document.editing() as toml:
            toml.set(("counters", name, "show"), name.replace("_", " ").capitalize())
        self._write({("set", name): f"{name} + 1"}, same_stroke=True)

    def type_in(self, key: tuple[str, ...], text: str) -> None:
        """Set a formula from typed text. An empty text takes the key out."""
        text = text.strip()
        if text:
            self.set(key, int(text) if _WHOLE_NUMBER.fullmatch(text) else text)
        else:
            self.remove(key)

    def step_number(self, key: tuple[str, ...], step: int) -> None:
        """Raise or lower the last whole number in a formula. A large number moves in large steps."""
        formula = self.trigger.formulas.get(key)
        text = formula.text if formula else "1"
        *_, found = _WHOLE_NUMBER.finditer(text)
        number = int(found[0])
        size = number - (step < 0)
        stride = 1 if size < 20 else 10 ** (len(str(size)) - 1)
        text = f"{text[: found.start()]}{max(0, number + step * stride)}{text[found.end() :]}"
        self.type_in(key, "" if key == ("every",) and text in ("0", "1") else text)

    def field(self, key: tuple[str, ...]) -> FormulaField:
        def write(document: Document, text: str) -> None:
            editor = TriggerEditor(document)
            editor.index = self.index
            editor.type_in(key, text)

        return FormulaField(self.document, ("triggers", self.name, *key), keys_of(Trigger)[key[0]].key, write)

    def remove(self, key: tuple[str, ...] = ()) -> None:
        """Take a key out of the trigger or, with no key, the whole trigger out of the rules."""
        document = self.document
        path = ("triggers", self.name, *key)
        before = document.text
        has_made_up_name = bool(key) and self._has_made_up_name
        with document.editing() as toml:
            is_last_of_set = key[:1] == ("set",) and len(toml.keys(*path[:-1])) == 1 and toml.has(*path)
            toml.remove(*(path[:-1] if is_last_of_set else path))
        inherited = document.loaded.merged
        for part in path[:-1]:
            inherited = inherited.get(part, {})
        if path[-1] in inherited:
            with document.editing(same_stroke=document.text != before) as toml:
                toml.append(("without",), ".".join(map(key_text, path)))
        if has_made_up_name:
            self._name_after_its_work()

    def rename(self, name: str, *, same_stroke: bool = False) -> None:
        name = name.strip()
        if name == self.name:
            return
        if not name:
            raise Refused(tr("It needs a name."))
        if name in self.names:
            raise Refused(tr("That name is taken."))
        if self._is_inherited:
            raise Refused(tr("This trigger comes from a file underneath, so it keeps its name."))
        with self.document.editing(same_stroke=same_stroke) as toml:
            toml.rename(("triggers", self.name), name)

    def _keys_for(self, event: str) -> dict[str, object]:
        frames = round(_SECONDS_BETWEEN_FIRINGS * self.document.rules.timing.fps)
        return {"on": event, "every": frames} if event == "frame" else {"on": event}

    def _write(self, values: dict[tuple[str, ...], object], *, same_stroke: bool = False) -> None:
        path = ("triggers", self.name)
        before = self.document.text
        has_made_up_name = self._has_made_up_name
        with self.document.editing(same_stroke=same_stroke) as toml:
            for key, value in values.items():
                is_new = not toml.has(*path, key[0])
                toml.set_dotted((*path, *key), value)
                if is_new:
                    toml.sort(path, list(keys_of(Trigger)))
        if has_made_up_name and self.document.text != before:
            self._name_after_its_work()

    @property
    def _is_inherited(self) -> bool:
        stack = self.document.loaded.stack
        return any(layer.has(("triggers", self.name)) for layer in stack.layers if layer is not stack.named[0])

    @property
    def _has_made_up_name(self) -> bool:
        return not self._is_inherited and bool(re.fullmatch(rf"{re.escape(self._made_up_name)}(_[0-9]+)?", self.name))

    @property
    def _made_up_name(self) -> str:
        """A name that says what the trigger does, such as "score_on_clear"."""
        first = [str(value) if key == ("end",) else key[-1] for key, value in actions_of(self.trigger)[:1]]
        return "_".join([*first, "on", *self.trigger.on[:1]])

    def _name_after_its_work(self) -> None:
        if not self._has_made_up_name:
            self.rename(_free_name(self._made_up_name, self.names), same_stroke=True)


def has_whole_number(formula: Formula) -> bool:
    return bool(_WHOLE_NUMBER.search(formula.text))


def _free_name(wish: str, taken: Collection[str]) -> str:
    names = itertools.chain([wish], (f"{wish}_{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)
