"""Makes the covers of a campaign's steps in small pieces of work, so that the map drops no frame for them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ....config.problems import RulesetError
from ....loader.build import Loaded
from ....loader.campaign.reading import Campaign, Step
from ....loader.campaign.stacks import loads_of_step
from ...drawing.scene import thumbnail
from ..home.samples import Sample, samples_of

_PIECES_AT_ONCE = 3
_MOST_PIECES = 18


class Covers:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._loaded: dict[str, Loaded | None] = {}
        self._made: dict[str, Sample | None] = {}
        self._work: Iterator[None] | None = None
        self.wanted: list[Step] = []
        """The steps in sight that have no cover yet."""

    def loaded(self, step: Step) -> Loaded | None:
        """A step's ruleset. None if a file has been broken since the map opened; playing the step shows the error."""
        if step.key not in self._loaded:
            for _ in self._load(step):
                pass
        return self._loaded[step.key]

    def of(self, step: Step) -> Sample | None:
        """A step's cover. If it is not made yet, request it and return None."""
        if step.key not in self._made:
            self.wanted.append(step)
        return self._made.get(step.key)

    def work(self) -> bool:
        """Do one piece of the work. Returns whether a cover has been finished."""
        if self._work is None and self.wanted:
            self._work = self._make(self.wanted[0])
        if self._work is None or next(self._work, True) is None:
            return False
        self._work = None
        self.wanted.clear()
        return True

    def _load(self, step: Step) -> Iterator[None]:
        loads: list[Loaded | None] = []
        try:
            for _, loaded in loads_of_step(self._campaign, step):
                loads.append(loaded)
                yield
        except RulesetError:
            loads.append(None)
        self._loaded[step.key] = loads[-1]

    def _make(self, step: Step) -> Iterator[None]:
        if step.key not in self._loaded:
            yield from self._load(step)
        loaded = self._loaded[step.key]
        sample = None
        for count, better in enumerate(islice(samples_of(loaded), _MOST_PIECES) if loaded else (), 1):
            sample = better
            if count % _PIECES_AT_ONCE == 0:
                yield
        if sample and sample.game:
            for file in filter(None, (sample.cover.picture, sample.game.rules.theme.scene)):
                thumbnail(file)
                yield
            if step.strength is not None:  # steps against bots all play the same rules
                sample = sample._replace(cover=replace(sample.cover, badge=str(step.strength)))
        self._made[step.key] = sample
