"""The rulesets that can be chosen by name, for `list` and the menu."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from .. import paths
from ..config.problems import Invalid, Problem, RulesetError, printable
from ..config.source import read_file
from ..language import Translations, own_text, ruleset_text, tr
from ..loader import catalog
from ..loader.build import build
from ..loader.campaign.reading import read_campaign
from ..loader.layers import DEFAULT_GAME, gather, read_header
from ..loader.spec import Header, Kind, Listing, Needs, Shelf

_DIGITS = 9


@dataclass(frozen=True)
class Entry:
    name: str
    path: Path
    kind: Kind
    title: str
    description: str
    is_own: bool
    needs: Needs
    pack: str | None = None
    """The title of the pack (a folder of rulesets) that the ruleset is in, if any."""
    difficulty: int = 0
    shelf: Shelf = "none"
    order: int = 0
    translations: Translations = field(default_factory=dict, compare=False)
    summary: str = ""
    heading: str = ""
    keywords: tuple[str, ...] = ()
    header: Header = field(default_factory=Header, compare=False)

    @property
    def shown_summary(self) -> str:
        return self._shown(self.summary or self.description)

    @property
    def shown_heading(self) -> str:
        return self._shown(self.heading or self.pack or "")

    @property
    def shown_title(self) -> str:
        return self._shown(self.title)

    @property
    def shown_description(self) -> str:
        return self._shown(self.description)

    def _shown(self, text: str) -> str:
        return printable(own_text(text, self.translations)) if self.is_own else ruleset_text(text)

    @cached_property
    def errors(self) -> list[Problem]:
        """The ruleset's errors. This loads it, so use it only for visible entries. A campaign's steps are skipped."""
        if self.kind != "campaign":
            return build(gather([self.name])).errors if self.is_own else []
        try:
            read_campaign(self.path)
        except RulesetError as error:
            return list(error.problems)
        return []

    @property
    def can_fight(self) -> bool:
        """Whether the ruleset can be used in versus: any game or piece set but a puzzle, whose pieces run out."""
        return self.kind in ("game", "pieces") and self.shelf != "puzzles"

    @property
    def is_broken(self) -> bool:
        return bool(self.errors)


def credit_line(header: Header) -> str:
    """A ruleset's author, version, licence and home page, in one line. Empty if it states none."""
    author = header.author and tr("By {author}", author=header.author)
    version = header.version and tr("Version {version}", version=header.version)
    return printable("  ·  ".join(filter(None, (author, version, header.license, header.url))))


def entries() -> list[Entry]:
    """List every ruleset: the user's own, then the bundled ones. In each group, packs come last, easiest first.

    A file that cannot be read is listed as a game.
    """
    # A misnamed file is listed as a broken one, so that its owner learns why it does not play.
    own = catalog.user_files() | catalog.misnamed_files(paths.user_rulesets())
    hidden = {name.casefold() for name in own}
    found = sorted((_entry(name, path, is_own=True) for name, path in own.items()), key=_place_in_list)
    return found + [entry for entry in bundled_entries() if entry.name not in hidden]


def entries_named(names: Iterable[str]) -> list[Entry]:
    """Look up a few rulesets by name, without reading the others. Names that no longer exist are left out."""
    found = []
    for name in names:
        with contextlib.suppress(Invalid):
            path = catalog.find(name)
            found.append(_entry(name, path, is_own=path != catalog.bundled_files().get(name)))
    return found


@cache
def bundled_entries() -> tuple[Entry, ...]:
    found = (_entry(name, path, is_own=False) for name, path in catalog.bundled_files().items())
    return tuple(sorted(found, key=_place_in_list))


def skins() -> list[Entry]:
    """List the skins as `entries` does, but many times faster, because other rulesets are not parsed."""
    own = catalog.user_files()
    hidden = {name.casefold() for name in own}
    found = [_entry(name, path, is_own=True) for name, path in own.items() if _mentions_a_skin(path)]
    for name, path in catalog.bundled_files().items():
        if path.parent.name == "skins" and name not in hidden:
            found.append(_entry(name, path, is_own=False))
    return sorted((entry for entry in found if entry.kind == "skin"), key=_place_in_list)


def _mentions_a_skin(path: Path) -> bool:
    try:
        return "skin" in read_file(path).casefold()
    except RulesetError:
        return False


def bundled_campaigns() -> list[Entry]:
    return [_entry(name, path, is_own=False) for name, path in catalog.bundled_campaigns().items()]


def on_shelf(among: Iterable[Entry], shelf: str) -> list[Entry]:
    """List the entries of one menu page in order. Bundled ones win a tie, so the player's own never push them away."""
    return sorted((entry for entry in among if entry.shelf == shelf), key=lambda entry: (entry.order, entry.is_own))


def _entry(name: str, path: Path, *, is_own: bool) -> Entry:
    header = read_header(path) or Listing()
    title = printable(header.name or name.rpartition("/")[2])
    description = printable(header.description)
    pack = _pack(path)
    shelf = header.shelf or _usual_shelf(header.kind, pack)
    return Entry(
        name,
        path,
        header.kind,
        title,
        description,
        is_own,
        header.needs,
        pack,
        header.difficulty,
        shelf,
        header.order,
        header.translations,
        summary=printable(header.summary),
        heading=printable(header.heading),
        keywords=header.keywords,
        header=header,
    )


def _usual_shelf(kind: Kind, pack: str | None) -> Shelf:
    if kind not in ("game", "mode"):
        return "none"
    return "puzzles" if pack else "play"


def _pack(path: Path) -> str | None:
    """Return the title of a file's pack, if any. The folder 2-perfect-clears gives "Perfect clears"."""
    folder = catalog.pack_folder(path)
    if folder is None:
        return None
    words = re.sub(r"^\d+-(?=.)", "", folder.name).replace("-", " ")
    return printable(words[0].upper() + words[1:])


def _place_in_list(entry: Entry) -> tuple[bool, str, int, bool, str]:
    title = re.sub(r"\d+", lambda number: number[0].zfill(_DIGITS), entry.title.casefold())  # 20 before 100
    folder = entry.path.parent.name if entry.pack else ""
    difficulty = entry.difficulty if entry.pack else 0
    return not entry.is_own, folder, difficulty, not entry.name.startswith(DEFAULT_GAME), title
