"""Rating a ruleset while it is being edited, without ever making a frame wait."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

from ...engine.rules.rules import Rules
from ..workers import PoolError, spare_cores
from .rater import Rater
from .rating import Rating
from .variants import Recipe

_RATINGS_KEPT = 8


class LiveRating:
    """The rating of the latest version of a ruleset. Its games are played only from `work` until `stop`."""

    def __init__(self) -> None:
        self.rating: Rating | None = None
        self.earlier_median: int | None = None
        """The median of the version before this one, to show what an edit has changed. None if it was not settled."""
        self.failure = ""
        self._recipe: Recipe | None = None
        self._kept: deque[tuple[Recipe, Rating]] = deque(maxlen=_RATINGS_KEPT)
        """The latest ratings, so that undoing an edit brings its rating back."""
        self._rater: Future[Rater] | None = None

    def follow(self, recipe: Recipe, rules: Rules) -> None:
        """Take up this version of the ruleset. If it is a new one, the work on the last one stops."""
        if recipe == self._recipe:
            return
        self.stop()
        earlier = self.rating
        self.earlier_median = earlier.median if earlier and earlier.has_own_games else None
        self._recipe = recipe
        self.rating = next((rating for kept, rating in self._kept if kept == recipe), None)
        if self.rating is None:
            self.rating = Rating(rules)
            self._kept.append((recipe, self.rating))
            if earlier:
                self.rating.take_scale_from(earlier)

    def work(self) -> bool:
        """Start or go on with the games that are missing, and take in those that have ended. True if any did."""
        if self.rating is None or self._recipe is None or self.failure:
            return False
        if self.rating.is_complete:
            self.stop()
            return False
        if self._rater is None:
            starter = ThreadPoolExecutor(1)  # starting the processes can take longer than a frame
            self._rater = starter.submit(Rater, self.rating, self._recipe, spare_cores())
            starter.shutdown(wait=False)
        try:
            return self._rater.done() and self._rater.result().collect()
        except PoolError as error:
            self.stop()
            self.failure = str(error)
            return True

    def stop(self) -> None:
        """End the worker processes. What is known stays, and `work` goes on from there."""
        self.failure = ""
        if self._rater:
            self._rater.add_done_callback(_close)
            self._rater = None


def _close(started: Future[Rater]) -> None:
    if not started.exception():
        started.result().close()
