"""Playing a rating's games in worker processes."""

from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any

from ..workers import Workers, as_pool_error
from . import games
from .games import Outcome
from .rating import Job, Rating
from .variants import Recipe

_JOBS_A_WORKER = 3
"""How many games each worker is given ahead, so that it is not idle between two calls of `collect`."""


class Rater:
    """Plays the games that a rating still lacks. Raises PoolError. Call `close` when done, or to stop it."""

    def __init__(self, rating: Rating, recipe: Recipe, cores: int) -> None:
        """Start the workers, which takes a few milliseconds for each."""
        self.rating = rating
        self._most_jobs = cores * _JOBS_A_WORKER
        self._playing: dict[Future[Outcome | None], Job] = {}
        with as_pool_error():
            self._workers = Workers()
            self._executor = self._workers.executor(cores, partial(games.prepare, recipe))
            self._hand_out()
            self._survey = self._executor.submit(games.survey)

    def collect(self, seconds: float = 0) -> bool:
        """Add the games that have ended to the rating, waiting up to `seconds` for one. Returns whether it changed."""
        rating = self.rating
        with as_pool_error():
            running: list[Future[Any]] = [*self._playing]
            if rating.survey is None:
                running.append(self._survey)
            done, _ = wait(running, seconds, FIRST_COMPLETED)
            if self._survey in done:
                rating.survey = self._survey.result()
            for future in [future for future in self._playing if future in done]:
                rating.add(self._playing.pop(future), future.result())
            if done:
                self._hand_out()
        return bool(done)

    def close(self) -> None:
        self._workers.close()

    def _hand_out(self) -> None:
        playing = set(self._playing.values())
        waiting = (job for job in self.rating.jobs() if job not in playing)
        for job in islice(waiting, self._most_jobs - len(playing)):
            self._playing[self._executor.submit(games.play, *job)] = job
