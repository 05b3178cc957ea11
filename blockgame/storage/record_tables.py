"""Which records are ranked together: those of one game, under every released version of its bundled files.

A changed file has a new fingerprint. So before a bundled file is changed in a way that affects play, it is copied to
`assets/earlier-rulesets/release-N`, where N is the last release that had it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from .. import paths
from ..engine.rules.rules import Rules
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather
from .fingerprint import fingerprint

_EARLIER_RULESETS = paths.ASSETS / "earlier-rulesets"


def table_of(rules: Rules, level: int, names: Sequence[str] = (), settings: Sequence[str] = ()) -> tuple[str, ...]:
    """The fingerprints that share a ranking: that of `rules`, then those of its files in other releases."""
    own = fingerprint(rules, level)
    versions = [fingerprint(version, level) for version in _versions_of(names, settings)]
    if own not in versions:  # the player's files have changed since the rules were loaded
        versions = []
    if rules.boxes:  # up to release 3, fingerprints ignored whether pieces shared a colour
        pieces = (replace(piece, color=(0, 0, number)) for number, piece in enumerate(rules.pieces))
        versions.append(fingerprint(replace(rules, pieces=tuple(pieces)), level))
    return tuple(dict.fromkeys([own, *versions]))


def _versions_of(names: Sequence[str], settings: Sequence[str]) -> list[Rules]:
    """The named rulesets as they are now and in each earlier release. Empty if none of their files ever changed."""
    current = gather(names, settings)
    files = set(map(catalog.identity, current.files))
    earlier = [gather(names, settings, texts) for texts in _earlier_releases() if not files.isdisjoint(texts)]
    if not earlier:
        return []
    return [loaded.rules for loaded in map(build, [current, *earlier]) if not loaded.errors]


@cache
def _earlier_releases() -> list[dict[Path, str]]:
    """For each earlier release, the text of each bundled file that has changed since, by the file's path."""
    folders = sorted(_EARLIER_RULESETS.glob("release-*"), key=_release_number, reverse=True)
    releases = []
    texts: dict[Path, str] = {}
    for folder in folders:
        # A file that a later release changed had its old text in this release too.
        texts = texts | {_bundled_path(file): file.read_text(encoding="utf-8") for file in catalog.rulesets_in(folder)}
        releases.append(texts)
    return releases


def _release_number(folder: Path) -> int:
    return int(folder.name.removeprefix("release-"))


def _bundled_path(earlier_file: Path) -> Path:
    return catalog.bundled_files()[earlier_file.stem].resolve()
