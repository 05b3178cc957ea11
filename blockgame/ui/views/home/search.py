"""Finding cards by what is typed."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .card import Card

_MOST_TITLES = 2000
_SHORTEST_INSIDE_A_WORD = 3
"""A shorter search word matches only at the start of a word. Otherwise "pc" would find "upcoming"."""


def found_cards(cards: Sequence[Card], typed: str) -> list[Card]:
    """Return the cards that match every typed word, best first.

    The order is: an exact title, a title that starts with the words, a match in a name, and a match anywhere else.
    A word is sought inside other words only if that is the one way to find anything, so "nes" does not find "lines".
    """
    words = typed.casefold().split()
    if not words:
        return list(cards)

    def has_words(*texts: str, inside: bool) -> bool:
        text = " ".join(texts).casefold()
        return all(_has_word(text, word, inside=inside) for word in words)

    for inside in (False, True):
        found = [card for card in cards if has_words(*_names(card), card.note, card.about, card.heading, inside=inside)]
        if found:
            break
    found.sort(key=lambda card: not has_words(*_names(card), inside=inside))
    found.sort(key=lambda card: not card.title.casefold().startswith(" ".join(words)))
    found.sort(key=lambda card: not _is_title(card.title, words))
    return found


def _is_title(title: str, words: list[str]) -> bool:
    return any(spelling.casefold().split() == words for spelling in (title, *_in_latin_letters(title)))


def _has_word(text: str, word: str, *, inside: bool) -> bool:
    if word.isascii() and word.isalpha() and (not inside or len(word) < _SHORTEST_INSIDE_A_WORD):
        return re.search(rf"(?<![a-z]){word}", text) is not None
    return word in text


def _names(card: Card) -> tuple[str, ...]:
    return card.title, *_in_latin_letters(card.title), card.keywords, *card.names


@lru_cache(maxsize=_MOST_TITLES)
def _in_latin_letters(title: str) -> tuple[str, ...]:
    """Spell a title in Latin letters, so it can be typed without an input method: for Chinese, pinyin and initials."""
    if title.isascii():
        return ()
    from anyascii import anyascii  # imported late, since English titles do not need it

    spelt = anyascii(title)
    initials = "".join(filter(str.isupper, spelt))
    return spelt, initials
