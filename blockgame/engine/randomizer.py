"""The order in which pieces come.

Everything is drawn from `Random.random()`: unlike `shuffle` and `randrange`, it gives the same numbers in
every Python release, and replays depend on that.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from random import Random

from .piece import Piece
from .rules import Rules

_Roll = Callable[[], float]


class Queue:
    """The coming pieces. They are drawn only when needed, which does not change their order."""

    def __init__(self, rules: Rules, seed: int, first: Iterable[Piece] = ()) -> None:
        # Random drops the sign of a number, but not that of a string.
        self._stream = _KINDS[rules.randomizer.kind](rules, Random(seed if seed >= 0 else str(seed)).random)
        self._drawn = deque(first)

    def peek(self, count: int) -> list[Piece]:
        self._drawn.extend(islice(self._stream, max(0, count - len(self._drawn))))
        return list(islice(self._drawn, count))

    def take(self) -> Piece | None:
        return self._drawn.popleft() if self._drawn else next(self._stream, None)


def _pick(pieces: Sequence[Piece], roll: _Roll) -> Piece:
    return pieces[int(roll() * len(pieces))]


def _opening(rules: Rules, roll: _Roll) -> Piece:
    names = rules.randomizer.first
    return _pick([piece for piece in rules.deck if piece.name in names] if names else rules.deck, roll)


def _bag(rules: Rules, roll: _Roll) -> Iterator[Piece]:
    bag = list(rules.deck)
    if rules.randomizer.first:
        opening = _opening(rules, roll)
        bag.remove(opening)
        yield opening
    while True:
        while bag:
            yield bag.pop(int(roll() * len(bag)))
        bag = list(rules.deck)


def _uniform(rules: Rules, roll: _Roll) -> Iterator[Piece]:
    yield _opening(rules, roll)
    while True:
        yield _pick(rules.deck, roll)


def _history(rules: Rules, roll: _Roll) -> Iterator[Piece]:
    recent = deque(rules.randomizer.history, maxlen=rules.randomizer.memory)
    piece = _opening(rules, roll)
    while True:
        recent.append(piece.name)
        yield piece
        for _ in range(rules.randomizer.rolls):
            piece = _pick(rules.deck, roll)
            if piece.name not in recent:
                break


def _reroll(rules: Rules, roll: _Roll) -> Iterator[Piece]:
    deck = rules.deck
    piece = _opening(rules, roll)
    while True:
        yield piece
        index = int(roll() * (len(deck) + 1))
        piece = _pick(deck, roll) if index == len(deck) or deck[index] is piece else deck[index]


def _bitwise(rules: Rules, roll: _Roll) -> Iterator[Piece]:
    names = dict.fromkeys(chain(rules.randomizer.order, rules.pieces_by_name))
    number = {name: index for index, name in enumerate(names)}
    older, last = _opening(rules, roll), _pick(rules.deck, roll)
    yield older
    while True:
        yield last
        for _ in range(rules.randomizer.rolls):
            piece = _pick(rules.deck, roll)
            if number[older.name] | number[last.name] | number[piece.name] != number[older.name]:
                break
        older, last = last, piece


def _sequence(rules: Rules, _: _Roll) -> Iterator[Piece]:
    pieces = [rules.pieces_by_name[name] for name in rules.randomizer.order] or rules.deck
    return cycle(pieces) if rules.randomizer.repeat else iter(pieces)


_KINDS: dict[str, Callable[[Rules, _Roll], Iterator[Piece]]] = {
    "bag": _bag,
    "uniform": _uniform,
    "history": _history,
    "reroll": _reroll,
    "bitwise": _bitwise,
    "sequence": _sequence,
}
