"""Finding and reading a campaign, and checking how its steps follow one another. No ruleset is loaded here."""

import graphlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ... import paths
from ...config.budget import LoadBudget, OverLoadBudget, spend
from ...config.problems import Invalid, KeyPath, Problem, RulesetError, printable, quoted, suggestion
from ...config.source import Source, read_file
from ...config.validate import MAX_ERRORS, instantiate, validate
from ...language import own_text, ruleset_text, tr
from .. import catalog
from ..files import data_cost
from ..layers import read_header
from .spec import BOTS, MAX_STEPS, CampaignFile, StepSpec

DEFAULT_CAMPAIGN = "journey"

LocatedError = tuple[KeyPath, str]


@dataclass(frozen=True)
class Step:
    key: str
    """The name of the step's table, by which other steps refer to it."""
    spec: StepSpec
    branch: str
    after: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.spec.name or self.key

    @property
    def strength(self) -> int | None:
        """The strength of the bot to beat, if the step has one."""
        return BOTS.index(self.spec.bot) if self.spec.bot else None


@dataclass(frozen=True, eq=False)
class Campaign:
    path: Path
    source: Source
    spec: CampaignFile
    steps: dict[str, Step]
    """The steps by key, in the file's order."""
    depths: dict[str, int]
    """For each step, the length of the longest chain of steps that leads to it. Earlier steps are listed first."""

    @property
    def title(self) -> str:
        return self.spec.name or self.path.stem

    @property
    def branches(self) -> dict[str, list[Step]]:
        """The steps of each branch, in the order of play."""
        branches: dict[str, list[Step]] = {}
        for step in self.steps.values():
            branches.setdefault(step.branch, []).append(step)
        return {name: sorted(steps, key=lambda step: self.depths[step.key]) for name, steps in branches.items()}

    def shown(self, text: str) -> str:
        """One of the campaign's texts, in the player's language."""
        if self.path.parent == paths.BUNDLED_CAMPAIGNS:
            return ruleset_text(text)
        return printable(own_text(text, self.spec.translations))


def find_campaign(name: str) -> Path | None:
    """The file that `name` means, if that is a campaign."""
    try:
        path = catalog.find(name)
    except Invalid:
        return catalog.bundled_campaigns().get(name.strip().casefold())
    header = read_header(path)
    return path if header and header.kind == "campaign" else None


@cache
def default_campaign() -> Campaign:
    return read_campaign(catalog.bundled_campaigns()[DEFAULT_CAMPAIGN])


def read_campaign(path: Path) -> Campaign:
    """Raises RulesetError, which lists every problem."""
    source = Source(str(path), read_file(path))
    try:
        with LoadBudget().in_force():
            spend(data_cost(source))
            validated = validate(CampaignFile, source.data)
            spec = instantiate(CampaignFile, validated.values)
            steps = _steps(spec)
            errors = validated.errors + [
                (key_path, message)
                for key_path, message in _errors(steps)
                if not _is_among(key_path, validated.doubtful)
            ]
    except OverLoadBudget as error:
        raise RulesetError([source.problem(error.path, str(error))]) from None
    if errors:
        raise RulesetError(located(source, errors))
    depths: dict[str, int] = {}
    for key in _sorter(steps).static_order():
        depths[key] = max((depths[earlier] + 1 for earlier in steps[key].after), default=0)
    return Campaign(path, source, spec, steps, depths)


def located(source: Source, errors: list[LocatedError]) -> list[Problem]:
    return sorted((source.problem(*error) for error in errors[:MAX_ERRORS]), key=lambda problem: problem.line)


def _steps(spec: CampaignFile) -> dict[str, Step]:
    steps = {}
    branch = ""
    last_on: dict[str, tuple[str]] = {}
    for key, step in spec.steps.items():
        if step.branch is not None:
            branch = step.branch
        after = last_on.get(branch, ()) if step.after is None else step.after
        steps[key] = Step(key, step, branch, after)
        last_on[branch] = (key,)
    return steps


def _is_among(path: KeyPath, doubtful: list[KeyPath]) -> bool:
    """Whether an error has already been reported for this key, or for a key above or below it."""
    return any(path[: len(other)] == other[: len(path)] for other in doubtful)


def _errors(steps: dict[str, Step]) -> Iterator[LocatedError]:
    if not steps:
        yield ("steps",), tr('a campaign needs a step, like [steps.first] with play = "sprint"')
    if len(steps) > MAX_STEPS:
        yield ("steps",), tr("there are more steps than the limit of {limit}", limit=MAX_STEPS)
        return
    for step in steps.values():
        yield from _step_errors(step, steps)
    try:
        _sorter(steps).prepare()
    except graphlib.CycleError as error:
        circle: list[str] = error.args[1]
        # A step that leaves `after` out follows one above it, so some step of the circle has the key.
        written = next(key for key in circle if steps[key].spec.after)
        message = tr("the steps follow one another in a circle: {circle}; remove one link", circle=" → ".join(circle))
        yield ("steps", written, "after"), message


def _step_errors(step: Step, steps: dict[str, Step]) -> Iterator[LocatedError]:
    path = ("steps", step.key)
    if not step.spec.play:
        yield (*path, "play"), tr('a step needs something to play, like play = "sprint"')
    if step.spec.bot and step.spec.medal:
        yield (*path, "medal"), tr("a match gives no medal; keep either `bot` or `medal`")
    if not step.spec.bot and step.spec.wins != StepSpec.wins:
        yield (*path, "bot"), tr("`wins` counts rounds against a bot, and this step has no `bot`")
    for index, earlier in enumerate(step.after):
        if earlier not in steps:
            advice = suggestion(earlier, steps)
            yield (*path, "after", index), tr("there is no step {name}; {advice}", name=quoted(earlier), advice=advice)


def _sorter(steps: dict[str, Step]) -> graphlib.TopologicalSorter[str]:
    return graphlib.TopologicalSorter({key: step.after for key, step in steps.items()})
