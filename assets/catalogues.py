"""Brings the catalogues in assets/languages up to date with the game. A code, such as `de`, starts a new one."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import polib
import tomli

from blockgame import language
from blockgame.authoring import library
from blockgame.authoring.workshop.formula_field import MEANINGS
from blockgame.config.schema import keys_of, walk_keys
from blockgame.engine.rules.inputs import Handling
from blockgame.engine.rules.rules import Tables
from blockgame.engine.state.endings import ENDINGS
from blockgame.loader import catalog
from blockgame.loader.campaign.reading import read_campaign
from blockgame.loader.spec import Header
from blockgame.storage.settings import Display, Keys, Panel, Sound

SOURCE = Path(language.__file__).parent
WIDTH = 120
MARKERS = ("tr", "later", "FormulaError", "NotArithmetic")
"""Calls that take a text to translate. The engine has no `tr`, so the loader translates its errors."""

Text = tuple[str | None, str]
"""A context, and the English."""


def texts() -> list[Text]:
    found = [*marked_texts(), *((None, text) for text in declared_texts())]
    found += [(language.RULESET, text) for text in (*ruleset_texts(), *campaign_texts())]
    return [(context, text) for context, text in dict.fromkeys(found) if text]


def marked_texts() -> Iterator[Text]:
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name(function), [ast.Constant(str(text))]) if function in MARKERS:
                    yield None, text
                case ast.Call(ast.Name("tr_as"), [ast.Constant(str(context)), ast.Constant(str(text))]):
                    yield context, text


def declared_texts() -> Iterator[str]:
    """The engine's endings, and the notes that the settings and the workshop take from the keys' declarations."""
    yield from ENDINGS.values()
    yield from MEANINGS.values()
    for table in (Handling, Keys, Sound, Display, Panel):
        yield from (declared.key.doc for declared in keys_of(table).values())
    for table in (Header, Tables):
        for name, declared in walk_keys(table):
            if name.partition(".")[0] not in ("format", "tests", "translations"):  # the workshop has no rows for these
                yield declared.key.doc


def ruleset_texts() -> Iterator[str]:
    for entry in library.entries():
        if entry.is_own:
            continue
        written = tomli.loads(entry.path.read_text(encoding="utf-8"))
        yield from (entry.title, entry.description, entry.pack or "", written.get("goal", {}).get("text", ""))
        yield from (written.get("summary", ""), written.get("heading", ""))
        for option in written.get("options", {}).values():
            yield option.get("show", "")
            yield from (label for label in option.get("layers", ()) if not label.isdecimal())
        yield from written.get("buttons", {}).get("labels", ())
        for counter in written.get("counters", {}).values():
            yield counter.get("show", "")
            yield from counter.get("names", ())
        for trigger in written.get("triggers", {}).values():
            yield trigger.get("say", "")


def campaign_texts() -> Iterator[str]:
    for campaign in map(read_campaign, catalog.bundled_campaigns().values()):
        yield from (campaign.title, campaign.spec.description)
        for step in campaign.steps.values():
            yield from (step.title, step.branch, step.spec.description)


def update(path: Path, wanted: list[Text]) -> None:
    """Adds the new texts, drops the stale ones, and prints those that have no translation."""
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = {(entry.msgctxt, entry.msgid): entry for entry in old}
    new = polib.POFile(wrapwidth=WIDTH)
    new.header = old.header
    new.metadata = {"Language": path.stem, "Content-Type": "text/plain; charset=UTF-8"}
    for context, text in sorted(wanted, key=lambda text: (text[0] or "", text[1])):
        entry = known.get((context, text), polib.POEntry(msgctxt=context, msgid=text))
        new.append(entry)
        if not entry.translated():
            print(f"{path.name}: untranslated: {text}")
    new.save(str(path), newline="\n")


if __name__ == "__main__":
    every_text = texts()
    for code in sorted({*language.available(), *sys.argv[1:]} - {language.ENGLISH}):
        update(language.FOLDER / f"{code}.po", every_text)
