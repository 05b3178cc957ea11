"""The next queue and its randomizers: 7-bag, history, and the rest.

Replays depend on the order in which each randomizer draws its random numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..rules.formula import Number
from ..rules.piece import Piece
from ..rules.rules import Rules
from .dice import Dice

_COPIES_IN_POOL = 5


@dataclass(slots=True)
class Painter:
    """The state of the `deal` triggers. Play does not affect it, so every player in a match gets the same pieces."""

    dice: Dice
    counts: dict[str, int] = field(default_factory=dict)
    drawn_periods: dict[str, Number] = field(default_factory=dict)
    """For each trigger with a random `every`, the count that it is waiting for."""
    pieces: tuple[Piece, ...] = ()
    """The first few pieces of the queue, as the triggers painted them."""

    def copy(self) -> "Painter":
        return Painter(self.dice.copy(), self.counts.copy(), self.drawn_periods.copy(), self.pieces)


@dataclass(slots=True)
class Queue:
    """The next queue, as names of pieces.

    With fixed weights, a piece is drawn only when it is needed, which does not change the order. With a deal that
    changes, `steps/dealing.py` draws each piece as it comes into view.
    """

    dice: Dice
    color_dice: Dice
    coming: list[str] = field(default_factory=list)
    drawn: int = 0
    memory: list[str] = field(default_factory=list)
    """What the randomizer keeps between draws: the rest of its bag, or the latest pieces."""
    colors: tuple[str, ...] = ()
    """In a colour game, the colours of the first few pieces."""
    pool: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    """For the `pool` randomizer: all the pieces, starting with the one that has not come for longest."""
    painter: Painter | None = None
    deck: tuple[str, ...] = ()
    """With a deal that changes: what it draws from now, in place of `Rules.deck`."""

    @classmethod
    def seeded(cls, seed: int, deal: int = 0) -> "Queue":
        color_dice = Dice(f"colors {deal} of {seed}")
        if deal:
            return cls(Dice(f"deal {deal} of {seed}"), color_dice)
        # Random drops the sign of a number, but not that of a string.
        return cls(Dice(seed if seed >= 0 else str(seed)), color_dice)

    @property
    def taken(self) -> int:
        return max(0, self.drawn - len(self.coming))

    def copy(self) -> "Queue":
        return replace(
            self,
            dice=self.dice.copy(),
            color_dice=self.color_dice.copy(),
            coming=self.coming.copy(),
            memory=self.memory.copy(),
            painter=self.painter and self.painter.copy(),
        )

    def draw_ahead(self, rules: Rules, count: int) -> None:
        while len(self.coming) < count and (name := self._draw(rules)):
            self.coming.append(name)

    def peek(self, rules: Rules, count: int) -> list[Piece]:
        """The next pieces. With a deal that changes, those not yet in view are only a guess, made on a copy."""
        queue = self.copy() if len(self.coming) < count and rules.has_changing_deal else self
        queue.draw_ahead(rules, count)
        pieces = [rules.pieces_by_name[name] for name in queue.coming[:count]]
        for index, colors in enumerate(self.colors[:count]):
            pieces[index] = pieces[index].painted(colors)
        if self.painter:
            pieces[: len(self.painter.pieces)] = self.painter.pieces[:count]
        return pieces

    def paint_ahead(self, rules: Rules, letters: str, count: int) -> None:
        """Choose colours among `letters` for the next pieces. Those depend on the level, so this is not done lazily."""
        for piece in self.peek(rules, count)[len(self.colors) :]:
            self.colors += (self._given_colors(rules, piece) or self.roll_colors(letters, piece),)

    def change_deck(self, deck: tuple[str, ...]) -> None:
        """Draw from this deck from now on, unless it is empty. A bag that has been begun is dealt to its end."""
        if deck and deck != self.deck:
            self.deck = deck
            self.pool = ()

    def _given_colors(self, rules: Rules, piece: Piece) -> str:
        """The colours that `randomizer.colors` lists for the next piece, repeated if it has more parts; else ""."""
        number = self.drawn - len(self.coming) + len(self.colors)
        if not 0 <= number < len(rules.randomizer.colors):
            return ""
        return (rules.randomizer.colors[number] * piece.parts)[: piece.parts]

    def roll_colors(self, letters: str, piece: Piece) -> str:
        return "".join(self.color_dice.pick(letters) for _ in range(piece.parts))

    def take(self, rules: Rules) -> Piece | None:
        name = self.coming.pop(0) if self.coming else self._draw(rules)
        if name is None:
            return None
        piece = rules.pieces_by_name[name]
        if self.colors:
            piece = piece.painted(self.colors[0])
            self.colors = self.colors[1:]
        if self.painter and self.painter.pieces:
            piece = self.painter.pieces[0]
            self.painter.pieces = self.painter.pieces[1:]
        return piece

    def skip(self, rules: Rules, count: int) -> None:
        for _ in range(count):
            self.take(rules)

    def _draw(self, rules: Rules) -> str | None:
        name = _KINDS[rules.randomizer.kind](rules, self)
        if name:
            self.drawn += 1
        return name


def _opening(rules: Rules, queue: Queue) -> str:
    allowed = rules.randomizer.first
    deck = queue.deck or rules.deck
    return queue.dice.pick([name for name in deck if name in allowed] or deck)


def _bag(rules: Rules, queue: Queue) -> str:
    bag = queue.memory
    if not bag:
        bag += queue.deck or rules.deck
    if queue.drawn == 0 and rules.randomizer.first:
        name = _opening(rules, queue)
        bag.remove(name)
        return name
    return bag.pop(queue.dice.below(len(bag)))


def _uniform(rules: Rules, queue: Queue) -> str:
    if queue.drawn == 0:
        return _opening(rules, queue)
    return queue.dice.pick(queue.deck or rules.deck)


def _roll_until(rules: Rules, queue: Queue, is_welcome: Callable[[str], bool]) -> str:
    """Draw until a piece is welcome, at most `randomizer.rolls` times. The last draw is kept in any case."""
    for _ in range(rules.randomizer.rolls):
        name = queue.dice.pick(queue.deck or rules.deck)
        if is_welcome(name):
            break
    return name


def _history(rules: Rules, queue: Queue) -> str:
    if queue.drawn == 0:
        queue.memory = list(rules.randomizer.history)
        name = _opening(rules, queue)
    else:
        name = _roll_until(rules, queue, lambda name: name not in queue.memory)
    queue.memory = [*queue.memory, name][-rules.randomizer.memory :]
    return name


def _reroll(rules: Rules, queue: Queue) -> str:
    deck = queue.deck or rules.deck
    if queue.drawn == 0:
        name = _opening(rules, queue)
    else:
        index = queue.dice.below(len(deck) + 1)
        rolls_again = index == len(deck) or deck[index] in queue.memory
        name = queue.dice.pick(deck) if rolls_again else deck[index]
    queue.memory = [name]
    return name


def _bitwise(rules: Rules, queue: Queue) -> str:
    if len(queue.memory) < 2:
        name = _uniform(rules, queue)
    else:
        number = list(dict.fromkeys([*rules.randomizer.order, *rules.pieces_by_name])).index
        older, last = map(number, queue.memory)
        name = _roll_until(rules, queue, lambda name: older | last | number(name) != older)
    queue.memory = [*queue.memory[-1:], name]
    return name


def _pool(rules: Rules, queue: Queue) -> str:
    if not queue.pool:
        queue.pool = (queue.deck or rules.deck) * _COPIES_IN_POOL
        queue.unseen = tuple(dict.fromkeys(queue.pool))
    if queue.drawn == 0:
        name = _history(rules, queue)
        _note_seen(queue, name)
        return name
    pool = list(queue.pool)
    for _ in range(rules.randomizer.rolls):
        index = queue.dice.below(len(pool))
        name = pool[index]
        if name not in queue.memory:
            break
        pool[index] = queue.unseen[0]
    _note_seen(queue, name)
    pool[index] = queue.unseen[0]
    queue.pool = tuple(pool)
    queue.memory = [*queue.memory, name][-rules.randomizer.memory :]
    return name


def _note_seen(queue: Queue, name: str) -> None:
    queue.unseen = (*(other for other in queue.unseen if other != name), name)


def _sequence(rules: Rules, queue: Queue) -> str | None:
    order = rules.randomizer.order or queue.deck or rules.deck
    if queue.drawn >= len(order) and not rules.randomizer.repeat:
        return None
    return order[queue.drawn % len(order)]


_KINDS: dict[str, Callable[[Rules, Queue], str | None]] = {
    "bag": _bag,
    "uniform": _uniform,
    "history": _history,
    "reroll": _reroll,
    "bitwise": _bitwise,
    "sequence": _sequence,
    "pool": _pool,
    "cruel": _uniform,  # its deck has only the piece that `steps/cruel_deal.py` chose
}
