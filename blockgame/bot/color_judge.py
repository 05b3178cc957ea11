"""How good a position of a colour game is: what is nearly matched, what chain is ready, and how much room is left."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.game import Game
from ..engine.rules.piece import Piece
from .choice import Choice
from .color_model import ColorModel, Heap
from .payoff import Groups, Payoff

_LOSS = 100_000
_MOST_SPARKS = 2
"""The most cells that a chain may lack and still count as ready to fire."""
_WIDEST_FOR_CHAINS = 8
"""The widest board on which the bot builds chains. Each column is tried, which takes too long on a wider one."""
_LONGEST_COUNTED = 5
"""The most cells of a possible run that are examined together."""
_MEASURING_CHAIN = 3
"""Attack is scaled so that a chain of this length is worth the same in every game."""
_BANDS = (0.25, 0.45, 0.6, 0.7, 0.8, 0.9)
"""Heights, as fractions of the board's. A cell costs more for each of these that it lies above."""


@dataclass(frozen=True)
class ColorWeights:
    cell: float = -2
    height: float = -1.2
    bump: float = -1.5
    hole: float = -3
    grey: float = -3
    link: float = 5
    """The weight of each pair of touching cells of one colour."""
    exposed: float = 1
    """The weight of each cell in a group of one colour that new cells can still join."""
    window: float = 1.5
    """The weight of a partly built run that no other colour blocks. A fuller run counts more."""
    clash: float = -8
    """The weight of a cell that rests on a cell of another colour."""
    target: float = -400
    target_window: float = 25
    target_clash: float = -80
    ready: float = 0.7
    """The share of a chain's reward that counts while it is ready but not yet fired."""
    chain: float = 12


_WEIGHTS = ColorWeights()


class ColorJudge:
    def __init__(self, game: Game, weights: ColorWeights = _WEIGHTS, payoff: Payoff | None = None) -> None:
        """With `payoff`, a chain is valued by the garbage that it sends, and pending garbage is counted in."""
        rules = game.current_rules
        self._model = model = ColorModel(rules)
        self._weights = weights
        self._payoff = payoff
        plain_chain = (((model.match.size,),),) * _MEASURING_CHAIN
        self._unit = payoff.of_chain(plain_chain) / _MEASURING_CHAIN**2 if payoff else 0
        self._most_useful = rules.board.width * rules.board.height
        self.start = model.heap_of(game.board)
        self._area = model.rows_below(rules.board.ceiling)
        self._bands = [self._area & ~model.rows_below(round(rules.board.height * share)) for share in _BANDS]
        self._falls = [1 << power for power in range(rules.board.ceiling.bit_length())]
        self._stays_in_column = [model.rows_below(model.stride - fall) for fall in self._falls]
        self.builds_chains = model.match.by == "group" and model.width <= _WIDEST_FOR_CHAINS
        self._entry = 0
        for piece in rules.pieces:
            for x, y in piece.states[0].at(*rules.spawn_positions[piece.name]):
                self._entry |= 1 << x * model.stride + min(y, rules.board.height - 1)

    def after_choice(self, position: Heap, choice: Choice) -> tuple[Heap, float, float]:
        placement = choice.placement
        stamp = self._model.stamp(choice.search.piece, placement.shape)
        heap, rounds = self._model.locked(position, stamp, placement.x, placement.y)
        if (payoff := self._payoff) and position is self.start:
            made = payoff.of_chain(rounds) if rounds else 0
            entering, _ = payoff.garbage_after(payoff.pending, made, cleared=bool(rounds))
            heap = self._model.rained_on(heap, payoff.in_rows(entering))
        return self._outcome(position, heap, rounds)

    def outcomes(self, position: Heap, piece: Piece) -> Iterator[tuple[Heap, float, float]]:
        if not position.filled & self._entry:
            for stamp, x, y in self._model.drops(position, piece):
                yield self._outcome(position, *self._model.locked(position, stamp, x, y))

    def _outcome(self, before: Heap, heap: Heap, rounds: tuple[Groups, ...]) -> tuple[Heap, float, float]:
        earned = self._weights.chain * self._pay(rounds) if rounds else 0
        if before.targets and not heap.targets:
            earned -= self._weights.target
        if heap.filled & (self._entry | ~self._model.visible):
            earned -= _LOSS
        return heap, earned, self._promise(heap)

    def _pay(self, rounds: tuple[Groups, ...]) -> float:
        if self._payoff and self._unit:
            return min(self._payoff.of_chain(rounds), self._most_useful) / self._unit
        return len(rounds) ** 2

    def _promise(self, heap: Heap) -> float:
        shade = self._under(heap.filled)
        promise = self._room(heap, shade)
        if self._model.match.by == "group":
            promise += self._links(heap, shade)
        else:
            promise += self._lines(heap, shade)
        if heap.targets:
            promise += self._targets(heap)
        if self.builds_chains:
            promise += self._weights.ready * self._weights.chain * self._ready_chain(heap, shade)
        return promise

    def _under(self, cells: int) -> int:
        """The given cells, and every cell beneath them."""
        for fall, inside in zip(self._falls, self._stays_in_column, strict=True):
            cells |= cells >> fall & inside
        return cells

    def _room(self, heap: Heap, shade: int) -> float:
        weights = self._weights
        stride = self._model.stride
        filled = heap.filled
        height = 0
        for steepness, band in enumerate(self._bands, 1):
            height += steepness * (filled & band).bit_count()
        worth = weights.cell * filled.bit_count() + weights.height * height
        worth += weights.grey * (filled - sum(heap.colors)).bit_count()
        if not heap.targets:  # targets float, so the outline is not the player's doing
            worth += weights.bump * ((shade ^ shade >> stride) & self._area >> stride).bit_count()
            worth += weights.hole * (shade ^ filled).bit_count()
        return worth

    def _links(self, heap: Heap, shade: int) -> float:
        model = self._model
        stride = model.stride
        surface = model.beside(model.visible & ~shade)
        links = 0
        exposed = 0
        for cells in heap.colors:
            upward = cells & cells >> 1
            across = cells & cells >> stride
            # A square's fourth link joins nothing new.
            links += upward.bit_count() + across.bit_count() - (upward & upward >> stride).bit_count()
            exposed += model.group_at(cells & surface, cells).bit_count()
        return self._weights.link * links + self._weights.exposed * exposed

    def _lines(self, heap: Heap, shade: int) -> float:
        model = self._model
        weights = self._weights
        free = model.visible & ~heap.filled
        # A line across is only worth starting where its cells will find something to rest on.
        near = free & (heap.filled << 1 | heap.filled << 2 | model.floor)
        worth = 0.0
        alike = 0
        for cells in heap.colors:
            alike |= cells & cells << 1
            for step in model.steps:
                room = free & ~shade if step == 1 else near
                worth += self._windows(cells, cells | room, step, heap.targets)
        return worth + weights.clash * (heap.filled & heap.filled << 1 & ~alike).bit_count()

    def _windows(self, cells: int, usable: int, step: int, targets: int) -> float:
        """Score one colour's partly built runs in direction `step`. In the masks, each run is its first cell's bit."""
        windows = usable
        one = cells
        two = 0
        three = 0
        with_target = targets
        for offset in range(step, step * min(self._model.match.size, _LONGEST_COUNTED), step):
            windows &= usable >> offset
            more = cells >> offset
            three |= two & more
            two |= one & more
            one |= more
            with_target |= targets >> offset
        two &= windows
        if not two:
            return 0
        three &= windows
        fullness = two.bit_count() + 2 * three.bit_count()
        on_targets = (two & with_target).bit_count() + 2 * (three & with_target).bit_count()
        return self._weights.window * fullness + self._weights.target_window * on_targets

    def _targets(self, heap: Heap) -> float:
        """Score the targets left, and each change of colour above one, which takes a match to dig through."""
        area = self._area
        above = area & ~(area + heap.targets) | heap.targets  # the carry climbs each column
        loose = heap.filled & ~heap.targets
        clashes = 0
        for cells in heap.colors:
            # What is over a gap will fall onto the cell beneath that.
            gaps = area & ~heap.filled
            lands_on_own = gaps + (cells << 1)
            clashes += (cells & loose & above & ~lands_on_own).bit_count()
        return self._weights.target * heap.targets.bit_count() + self._weights.target_clash * clashes

    def _ready_chain(self, heap: Heap, shade: int) -> float:
        """The reward of the best chain that one or two cells, of one colour and in one column, would set off."""
        model = self._model
        tops = (shade << 1 | model.floor) & ~shade & model.visible & ~self._entry
        best = 0.0
        for index, cells in enumerate(heap.colors):
            spots = tops & model.beside(cells & model.beside(cells))
            while spots:
                spot = spots & -spots
                spots ^= spot
                missing = model.match.size - model.group_at(spot, cells | spot).bit_count()
                if missing >= _MOST_SPARKS:
                    continue
                sparks = spot | spot << 1 if missing > 0 else spot
                colors = (*heap.colors[:index], cells | sparks, *heap.colors[index + 1 :])
                lit = Heap(heap.filled | sparks, colors, heap.targets, heap.tied_up, heap.tied_right)
                _, rounds = model.resolved(lit, sparks)
                if len(rounds) > 1:
                    best = max(best, self._pay(rounds))
        return best
