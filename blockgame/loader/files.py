"""Reading one ruleset file by itself: parsing its text, and validating its keys."""

from pathlib import Path
from typing import NamedTuple

from .. import language, paths
from ..config.budget import LoadBudget, OverLoadBudget, spend
from ..config.locate import fold
from ..config.problems import Invalid, KeyPath, RulesetError, printable
from ..config.source import Source, file_error, read_file
from ..config.validate import Validated, validate
from ..config.values import read_whole
from ..engine.rules.sized_cache import SizedCache
from ..language import tr
from . import catalog
from .marks import knowing, marks_declared_in
from .own_folder import is_inside
from .spec import FORMAT, RulesetFile

_CACHE_CHARACTERS = 1_000_000
_CACHE_ENTRY_CHARACTERS = 4000


def text_cost(text: str) -> int:
    """The cost of parsing a text, in units of the loading budget."""
    return len(text) // 8


def data_cost(source: Source) -> int:
    """The cost of validating and merging a file's keys and values, in units of the loading budget."""
    return 6 * source.size


def read_ruleset(name: str, text: str, budget: LoadBudget, *, is_cached: bool = True) -> tuple[Source, Validated]:
    """Parse and validate a text. A cached text takes as much of the budget as a new one. Raises RulesetError."""
    budget.spent += text_cost(text)
    if budget.is_spent:
        raise file_error(name, str(OverLoadBudget()))
    result = (_cached_read if is_cached else _read)(name, text, language.current())
    budget.spent += result.work
    if budget.is_spent:
        raise RulesetError([result.source.problem(result.stopped_at, str(OverLoadBudget()))])
    return result.source, result.validated


def check_outside_file(path: Path, referrer: Path | None, budget: LoadBudget) -> None:
    """Raises Invalid if a ruleset names a file outside its own folder that is not a valid ruleset.

    Such a file may be private, so its problems, which quote its lines, are not shown. The player's own rulesets may
    extend any file, as the workshop's shortcuts do.
    """
    own = paths.user_rulesets()
    folders = [paths.BUNDLED_RULESETS, own, *([referrer.parent] if referrer else [])]
    is_trusted = any(is_inside(path, folder) for folder in folders) or (referrer and is_inside(referrer, own))
    if is_trusted or not catalog.exists(path):
        return
    try:
        is_valid = not read_ruleset(str(path), read_file(path), budget)[1].errors
    except RulesetError:
        is_valid = False
    if not is_valid:
        message = tr(
            "{path} is outside this ruleset's folder, and is not a sound ruleset; check that file by itself to see why",
            path=printable(str(path)),
        )
        raise Invalid(message)


class _ReadFile(NamedTuple):
    source: Source
    validated: Validated
    work: int
    stopped_at: KeyPath = ()
    """The key at which validation ran out of budget, if it did."""


def _read(name: str, text: str, _language: str) -> _ReadFile:
    """The language is an argument only so that the cache keeps the messages of each language apart."""
    source = Source(name, text)
    _check_kind_and_format(source)
    budget = LoadBudget()
    try:
        with budget.in_force(), knowing(marks_declared_in(source.data)):
            spend(data_cost(source))
            validated = validate(RulesetFile, source.data)
    except OverLoadBudget as error:
        return _ReadFile(source, Validated(), budget.spent, error.path)
    return _ReadFile(source, validated, budget.spent)


# The menu and the workshop load the same files at every key press.
_cached_read = SizedCache(_read, _CACHE_CHARACTERS, lambda read, *_: _CACHE_ENTRY_CHARACTERS + len(read.source.text))


def _check_kind_and_format(source: Source) -> None:
    """Refuse a campaign, or a file of a newer format. Its other keys are not checked, since they may be valid."""
    for key, value in source.data.items():
        if fold(key) == "format" and _is_newer(value):
            message = tr(
                "format {value} is newer than this blockgame, which reads format {format}; upgrade it",
                value=value,
                format=FORMAT,
            )
            raise RulesetError([source.problem((key,), message)])
        if fold(key) == "kind" and fold(str(value)) == "campaign":
            raise RulesetError([source.problem(("kind",), tr("this is a campaign, and a ruleset is needed here"))])


def _is_newer(version: object) -> bool:
    try:
        return read_whole(version, 0, 10**9) > FORMAT
    except Invalid:
        return False
