"""Translating the screens into the player's language. Each language is one gettext catalogue."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from . import paths

ENGLISH = "en"
FOLDER = paths.ASSETS / "languages"
RULESET = "ruleset"
"""The gettext context of bundled rulesets' texts, so that a game called "Back" is not translated as the button."""
_BETWEEN_NAMES = " · "
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) ")
_MOST_SENTENCES = 12

Translations = Mapping[str, Mapping[str, str]]
"""A ruleset's own translations: by language code, and then by the original text."""
Catalogue = dict[tuple[str | None, str], str]

_code = ENGLISH
_catalogue: Catalogue = {}


def available() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def current() -> str:
    return _code


def choose(code: str) -> None:
    """Choose a language by a code such as zh, zh_CN or zh-Hans. A language with no catalogue shows English."""
    global _code, _catalogue
    _code = code
    _catalogue = _catalogue_for(code)


def own_name(code: str) -> str:
    """Return a language's name in that language itself."""
    if code == ENGLISH:
        return "English"
    return _catalogue_for(code).get((None, later("The name of this language")), code)


def tr(text: str, /, **values: object) -> str:
    """Translate a text, and then fill in its `{names}`."""
    text = _catalogue.get((None, text), text)
    return text.format(**values) if values else text


def tr_as(context: str, text: str) -> str:
    """Translate a word that means something else in another context."""
    return _catalogue.get((context, text), text)


def later(text: str) -> str:
    """Mark a text for translation, but return it unchanged. The code that shows it later must call `tr`."""
    return text


def own_text(text: str, translations: Translations) -> str:
    """Translate a ruleset's text using only that ruleset's own translations."""
    for code in _closest_first(_code, list(translations)):
        if text in translations[code]:
            return translations[code][text]
    return text


def ruleset_text(text: str, translations: Translations | None = None) -> str:
    """Translate a ruleset's text using its own translations, or else the catalogue for bundled rulesets."""
    if translations and (own := own_text(text, translations)) != text:
        return own
    return tr_as(RULESET, text)


def ruleset_name(name: str, translations: Translations | None = None) -> str:
    """Translate the name of a stack of rulesets, such as "Modern · Sprint": whole if possible, or else part by part."""
    if (whole := ruleset_text(name, translations)) != name:
        return whole
    return _BETWEEN_NAMES.join(ruleset_text(part, translations) for part in name.split(_BETWEEN_NAMES))


def ruleset_description(description: str, translations: Translations | None = None) -> str:
    """Translate a description that joins several rulesets' texts, by finding the longest runs of known sentences."""
    sentences = _BETWEEN_SENTENCES.split(description, _MOST_SENTENCES)
    parts = []
    while sentences:
        for count in range(len(sentences), 0, -1):
            written = " ".join(sentences[:count])
            translated = ruleset_text(written, translations)
            if translated != written:
                break
        parts.append(translated)
        del sentences[:count]
    return " ".join(parts)


def _closest_first(wanted: str, codes: list[str]) -> list[str]:
    """Return the `codes` of the same language as `wanted`, in any region, with an exact match first."""
    parts = _parts(wanted)
    related = [code for code in codes if _parts(code)[0] == parts[0]]
    return sorted(related, key=lambda code: _parts(code) != parts)


def _parts(code: str) -> list[str]:
    without_encoding = code.partition(".")[0]
    return re.split("[-_@]", without_encoding.lower())


def _catalogue_for(code: str) -> Catalogue:
    matches = _closest_first(code, available())
    if not matches or matches[0] == ENGLISH:
        return {}
    return _read(FOLDER / f"{matches[0]}.po")


@cache
def _read(path: Path) -> Catalogue:
    import polib  # imported late, so that a game in English starts sooner

    entries = polib.pofile(str(path), encoding="utf-8").translated_entries()
    return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in entries}
