"""A rating: which games it needs, and what those that have ended say. It can be read at any time.

Nothing here depends on the order in which games end, so a seed gives the same rating on any number of cores.
"""

import math
import statistics
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...bot.playout.need import needs_playout
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...engine.rules.tables import MAX_WIDTH
from ...solver.search import can_be_won
from .games import Outcome, Survey
from .variants import GOAL, OWN, REFERENCES, Variant

MOST_GAMES = 1000
USUAL_GAMES = 40
_SLOW_GAMES = 16
"""The default for colour games and playouts, where a piece takes the bot ten times as long."""
_MOST_GAMES_BY_DEFAULT = 200
_SHARES = {"without": 0.3, "goal": 0.25, "reference": 0.15, "width": 0.15}
"""How many games each kind of variant gets, as a share of the ruleset's own."""
_FEWEST_GAMES = 3
"""Nothing but the set's own median is said from fewer games."""
FEWEST_PLACEMENTS = 20
"""No piece is blamed from fewer placements."""
WORST_COUNT = 3
_BEYOND_CHANCE = 2.33
"""Standard deviations. Chance alone gets this far once in a hundred times."""
_WIDTH_STEPS = (-4, -2, 0, 2, 4)

Job = tuple[Variant, int]
"""One game to play: its variant and its seed."""


class Blame(NamedTuple):
    """One of the worst pieces."""

    piece: Piece
    placed: int
    holes: float
    """The holes that it makes, on average, each time it is placed."""
    without: int | None
    """The median game without it, once that is known."""
    hurts: bool
    """Whether the games without it are longer than chance can explain."""


class GoalResult(NamedTuple):
    games: int
    won: int
    seconds: float | None
    """The median time of the games that were won."""


class Rating:
    def __init__(self, rules: Rules, games: int | None = None, seed: int = 0) -> None:
        self.rules = rules
        self.seed = seed
        self.survey: Survey | None = None
        usual = games or (_SLOW_GAMES if rules.match or needs_playout(rules) else USUAL_GAMES)
        self._games = {kind: max(_FEWEST_GAMES, round(usual * share)) for kind, share in _SHARES.items()}
        # A large set needs more games before each piece has been placed often enough.
        self._games["own"] = games or max(usual, min(len(rules.pieces), _MOST_GAMES_BY_DEFAULT))
        self._outcomes: defaultdict[Variant, dict[int, Outcome | None]] = defaultdict(dict)
        self._placed: Counter[str] = Counter()
        self._holes: Counter[str] = Counter()
        self._waits: Counter[str] = Counter()
        self.widths = [width for step in _WIDTH_STEPS if 2 <= (width := rules.board.width + step) <= MAX_WIDTH]
        # The well-known sets have one colour a piece, which would make a different game of the same rules.
        self.references = REFERENCES if all(piece.parts == 1 for piece in rules.pieces) else ()
        self.has_goal = can_be_won(rules)

    # The games

    def jobs(self) -> Iterator[Job]:
        """The games that are still missing and can be played now, those that tell the most first."""
        own, *others = self._variants()
        # Every other variant gets the few games that give a first figure, before any gets the rest.
        turns = [(own, range(self._games["own"])), *((variant, range(_FEWEST_GAMES)) for variant in others)]
        turns += [(variant, range(_FEWEST_GAMES, self._games[variant.kind])) for variant in others]
        for variant, numbers in turns:
            seeds = (self.seed * MOST_GAMES + number for number in numbers)
            yield from ((variant, seed) for seed in seeds if seed not in self._outcomes[variant])

    def take_scale_from(self, other: "Rating") -> None:
        """Copy another rating's games of the well-known sets, if only its pieces differ. They would be the same."""
        is_alike = (self.seed, self._games["reference"]) == (other.seed, other._games["reference"])
        if is_alike and replace(self.rules, pieces=()) == replace(other.rules, pieces=()):
            for variant in (Variant("reference", name) for name in self.references):
                self._outcomes[variant] = other._outcomes[variant].copy()

    def add(self, job: Job, outcome: Outcome | None) -> None:
        variant, seed = job
        self._outcomes[variant][seed] = outcome
        if variant == OWN and outcome:
            self._placed.update(outcome.placed)
            self._holes.update(outcome.holes)
            self._waits |= Counter(outcome.waits)

    @property
    def is_complete(self) -> bool:
        return self.survey is not None and next(self.jobs(), None) is None

    @property
    def progress(self) -> float:
        """The share of all the games that have ended, counting those that cannot be planned yet."""
        played = sum(len(self._outcomes[variant]) for variant in self._variants())
        missing = sum(1 for _ in self.jobs())
        if self.survey is None:
            missing += len(self.references) * self._games["reference"]
        if not self.has_own_games:
            missing += WORST_COUNT * self._games["without"]
        return played / (played + missing)

    def _variants(self) -> list[Variant]:
        """The variants to play. Some are only known once the survey, or the set's own games, are done."""
        variants = [OWN]
        if self.has_own_games:
            variants += [Variant("without", piece.name) for piece in self._most_holes()]
        if self.survey:
            variants += map(self._with_pieces, self.references)
        variants += map(self._with_width, self.widths)
        if self.has_goal:
            variants.append(GOAL)
        return list(dict.fromkeys(variants))

    @property
    def has_own_games(self) -> bool:
        """Whether all the games of the set itself have ended, which settles the pieces that are blamed."""
        return len(self._outcomes[OWN]) == self._games["own"]

    def _with_pieces(self, reference: str) -> Variant:
        return OWN if self.survey and self.survey.same_as == reference else Variant("reference", reference)

    def _with_width(self, width: int) -> Variant:
        return OWN if width == self.rules.board.width else Variant("width", width)

    def _ended(self, variant: Variant) -> list[Outcome]:
        return [outcome for outcome in self._outcomes[variant].values() if outcome]

    def _lengths_of(self, variant: Variant) -> list[int]:
        return sorted(outcome.pieces for outcome in self._ended(variant))

    def _median_of(self, variant: Variant) -> int | None:
        lengths = self._lengths_of(variant)
        return round(statistics.median(lengths)) if len(lengths) >= (1 if variant == OWN else _FEWEST_GAMES) else None

    # The answers

    @property
    def lengths(self) -> list[int]:
        """How many pieces each of the set's own games lasted, from the shortest."""
        return self._lengths_of(OWN)

    @property
    def median(self) -> int | None:
        return self._median_of(OWN)

    @property
    def quartiles(self) -> tuple[int, int] | None:
        if len(lengths := self.lengths) < _FEWEST_GAMES:
            return None
        lower, _, upper = statistics.quantiles(lengths, method="inclusive")
        return round(lower), round(upper)

    @property
    def scale(self) -> dict[str, int]:
        """The median of each well-known set under the same rules, as far as they are known."""
        medians = {name: self._median_of(self._with_pieces(name)) for name in self.references}
        return {name: median for name, median in medians.items() if median is not None}

    @property
    def by_width(self) -> dict[int, int]:
        """The median at each width that can be played, as far as they are known."""
        medians = {width: self._median_of(self._with_width(width)) for width in self.widths}
        return {width: median for width, median in medians.items() if median is not None}

    @property
    def worst(self) -> list[Blame]:
        """The pieces that make the most holes. Those that clearly hurt come first, by the median without them."""
        blamed = []
        for piece in self._most_holes():
            variant = Variant("without", piece.name)
            without = self._median_of(variant)
            hurts = without is not None and are_clearly_longer(self._lengths_of(variant), self.lengths)
            if not hurts and len(self._outcomes[variant]) < self._games["without"]:
                without = None  # its first few games can be far off
            blamed.append(Blame(piece, self._placed[piece.name], self._holes_a_placement(piece), without, hurts))
        return sorted(blamed, key=lambda blame: (blame.without or 0) * blame.hurts, reverse=True)

    def _most_holes(self) -> list[Piece]:
        if len(self.rules.pieces) == 1:
            return []
        holed = [piece for piece in self.rules.pieces if self._holes[piece.name]]
        judged = [piece for piece in holed if self._placed[piece.name] >= FEWEST_PLACEMENTS]
        return sorted(judged, key=self._holes_a_placement, reverse=True)[:WORST_COUNT]

    def _holes_a_placement(self, piece: Piece) -> float:
        return self._holes[piece.name] / self._placed[piece.name]

    @property
    def made_holes(self) -> bool:
        return self._holes.total() > 0

    @property
    def longest_wait(self) -> tuple[str, int] | None:
        """The piece that stayed away longest, of those that came at all, and how many others were dealt meanwhile."""
        waits = [(name, self._waits[name]) for name in self.rules.pieces_by_name if self._placed[name]]
        return max(waits, key=lambda wait: wait[1]) if len(waits) > 1 else None

    @property
    def never_cleared(self) -> bool:
        ended = self._ended(OWN)
        has_enough = self.has_own_games or len(ended) >= _FEWEST_GAMES
        return has_enough and not any(outcome.has_cleared for outcome in ended)

    @property
    def goal(self) -> GoalResult | None:
        ended = self._ended(GOAL)
        if len(ended) < _FEWEST_GAMES:
            return None
        times = [outcome.seconds for outcome in ended if outcome.won]
        return GoalResult(len(ended), len(times), statistics.median(times) if times else None)

    @property
    def counters(self) -> dict[str, float]:
        """The median of each counter at the end of a game: of those played for the goal, if there is one."""
        ended = self._ended(GOAL if self.has_goal else OWN)
        values = {name: [one.counters[name] for one in ended if name in one.counters] for name in self.rules.counters}
        return {name: statistics.median(each) for name, each in values.items() if each}

    @property
    def never_fired(self) -> list[str]:
        """The triggers that fired in no game of the set itself."""
        ended = self._ended(OWN) + self._ended(GOAL)
        return [name for name in self.rules.triggers if ended and all(name in one.never_fired for one in ended)]


def are_clearly_longer(these: list[int], those: list[int]) -> bool:
    """The Mann–Whitney U test, which counts the pairs of games in which the first is longer. `those` is sorted."""
    pairs = len(these) * len(those)
    longer = sum(bisect_left(those, length) + bisect_right(those, length) for length in these) / 2
    return longer - pairs / 2 > _BEYOND_CHANCE * math.sqrt(pairs * (len(these) + len(those) + 1) / 12)
