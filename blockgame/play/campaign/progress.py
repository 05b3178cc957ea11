"""Which steps of a campaign are passed, and which to play next. Derived from the records; nothing else is stored."""

from collections import Counter
from functools import cached_property

from ...loader.campaign.reading import Campaign, Step
from ...loader.campaign.spec import MEDALS
from ...storage.achievements import Achievements, Results
from ..results.medals import best_medal
from .targets import Target


class Progress:
    def __init__(self, campaign: Campaign, targets: dict[str, Target], achievements: Achievements) -> None:
        self.campaign = campaign
        self.targets = targets
        self._achievements = achievements
        self.medals = {key: self._medal(step) for key, step in campaign.steps.items()}
        """For each step, the best medal won under its rules."""
        self.passed = {key for key, step in campaign.steps.items() if self._is_passed(step)}

    @cached_property
    def next_step(self) -> Step | None:
        """The unpassed step nearest the campaign's start, so that branches take turns. None once all are passed.

        Steps that lead to a passed one come last: someone with a medal in Sprint need not learn the keys.
        """
        left = [step for step in self.campaign.steps.values() if step.key not in self.passed]
        behind = self._behind()
        return min(left, key=lambda step: (step.key in behind, self.campaign.depths[step.key]), default=None)

    def step_after(self, step: Step) -> Step | None:
        """The step to offer after `step`: the next unpassed one on its branch, or else `next_step`."""
        branch = self.campaign.branches[step.branch]
        ahead = branch[branch.index(step) + 1 :]
        return next((other for other in ahead if other.key not in self.passed), self.next_step)

    def medal_needed(self, step: Step) -> int:
        """The medal that passes a step, from 1 for bronze; 0 if the step is passed by a win instead."""
        if step.spec.medal:
            return MEDALS.index(step.spec.medal) + 1
        return 1 if self.targets[step.key].medals and not step.spec.bot else 0

    def medals_won(self) -> Counter[int]:
        """How many games have each medal as their best, whether or not they are in the campaign."""
        results = self._achievements.results
        best = {fingerprint: max(some.medal for some in results[fingerprint]) for fingerprint in results}
        # A game of the campaign counts by the campaign's own thresholds, whatever file it was played with.
        best |= {fingerprint: 0 for target in self.targets.values() for fingerprint in target.fingerprints}
        for key, target in self.targets.items():
            best[target.fingerprints[0]] = max(best[target.fingerprints[0]], self.medals[key])
        return Counter(filter(None, best.values()))

    def _results(self, step: Step) -> list[Results]:
        fingerprints = self.targets[step.key].fingerprints
        return [some for fingerprint in fingerprints for some in self._achievements.results.get(fingerprint, ())]

    def _medal(self, step: Step) -> int:
        results = self._results(step)
        if not results or step.spec.bot:
            return 0
        return best_medal(results, self.targets[step.key].medals)

    def _is_passed(self, step: Step) -> bool:
        if step.strength is not None:
            target = self.targets[step.key]
            return any(
                victory.fingerprint in target.fingerprints
                and victory.seats == target.seats
                and victory.versus in (target.versus, None)
                and victory.strength >= step.strength
                and victory.rounds >= step.spec.wins
                for victory in self._achievements.victories
            )
        if needed := self.medal_needed(step):
            return self.medals[step.key] >= needed
        return any(some.won for some in self._results(step))

    def _behind(self) -> set[str]:
        """The steps that lead to a passed one."""
        behind: set[str] = set()
        for key in reversed(self.campaign.depths):
            if key in self.passed or key in behind:
                behind.update(self.campaign.steps[key].after)
        return behind
