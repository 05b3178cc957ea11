"""The ruleset file that the workshop is editing: its text, its undo history, and whether it matches the disk."""

import contextlib
import copy
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...config.problems import Invalid, Problem, RulesetError, printable
from ...config.source import read_file
from ...config.toml_text import pairs_text
from ...config.validate import Table
from ...engine.rules.rules import Rules
from ...language import ruleset_name, tr
from ...loader import catalog
from ...loader.build import Loaded
from ...loader.layers import DEFAULT_GAME, read_header
from ..install import free_path
from ..lint import inspect
from ..ruleset_tests import run_tests
from .padding import pad_tests
from .refusal import NewError
from .refusal import Refused as Refused
from .shortcut import has_shortcut, write_shortcut
from .toml_edit import TomlText
from .unsaved import Backup, Edits

_FIRST_PIECE = '\n[pieces.A]\ncolor = "#3fc8e4"\nshape = """\n...\n.#.\n...\n"""\n'


class Document:
    def __init__(self, path: Path, blank: str, *, is_named: bool = True) -> None:
        """`blank` is the text to start from if there is no such file yet. Raises RulesetError."""
        self.path = path
        self.is_named = is_named
        """False while the file has only the name that the workshop made up for it."""
        self._on_disk = self._read_disk()
        self._clean = blank if self._on_disk is None else self._on_disk
        self._may_overwrite_unreadable = False
        self.backup = Backup()
        self._undo: list[str] = []
        self._redo: list[str] = []
        self._show(self._clean)

    @classmethod
    def open(cls, name: str) -> "Document":
        """Open a file, new or existing, or a ruleset by name. A bundled one becomes a new file that extends it."""
        try:
            path = catalog.find(name)
        except Invalid as error:
            if not re.fullmatch(r"\w[\w -]{0,99}", name):
                raise RulesetError([Problem(name[:200], 0, 0, "", str(error))]) from None
            path = paths.user_rulesets() / f"{name}.toml"
        if not path.is_file() and (cause := paths.device_name_error(path)):
            raise RulesetError([Problem(name, 0, 0, "", cause)])
        if paths.is_bundled(path) and (header := read_header(path)):
            title = tr("My {name}", name=ruleset_name(header.name or path.stem))
            keys: dict[str, object] = {"name": title, "kind": header.kind, "extends": path.stem}
            return cls(_unused_path(f"my-{path.stem}"), pairs_text(keys), is_named=False)
        return cls(path, _blank(printable(path.stem)))

    @classmethod
    def new(cls) -> "Document":
        path = _unused_path("my-pieces")
        return cls(path, _blank(_numbered(tr("My pieces"), path)), is_named=False)

    @classmethod
    def new_game(cls) -> "Document":
        path = _unused_path("my-game")
        keys = {"name": _numbered(tr("My game"), path), "extends": DEFAULT_GAME}
        return cls(path, pairs_text(keys), is_named=False)

    @classmethod
    def restored(cls, backup: Backup, edits: Edits) -> "Document":
        """Restore a document from a backup of its unsaved edits. `check_disk` notices if the file has changed since."""
        document = cls(Path(edits.path), edits.before, is_named=edits.is_named)
        document.backup = backup
        document._clean = edits.before
        document._on_disk = edits.before if edits.was_on_disk else None
        document._undo.append(edits.before)
        document._show(edits.text)
        return document

    def back_up(self) -> None:
        """Keep a copy of the unsaved edits, or remove it if there are none. Raises Refused."""
        edits = Edits(str(self.path.absolute()), self.text, self._clean, self.is_on_disk, self.is_named)
        try:
            self.backup.keep(edits if self.is_modified else None)
        except OSError as error:
            raise Refused(
                tr("No copy of your unsaved edits can be kept: {reason}. Save them soon.", reason=error.strerror)
            ) from None

    @property
    def is_modified(self) -> bool:
        return self.text != self._clean

    @property
    def is_on_disk(self) -> bool:
        return self._on_disk is not None

    @property
    def menu_advice(self) -> str | None:
        """Advice on how to get the file listed in the menu, or None if saving it is enough."""
        if self._is_in_menu_folder or has_shortcut(self.path):
            return None
        return tr("To have it in the menu, move it into {folder}", folder=paths.user_rulesets())

    @property
    def _is_in_menu_folder(self) -> bool:
        return catalog.identity(paths.user_rulesets()) in map(catalog.identity, self.path.absolute().parents[:2])

    @property
    def rules(self) -> Rules:
        """The rules to show, built from the valid parts of the file. Raises Refused if it cannot be read."""
        if self.loaded.draft is None:
            raise Refused(tr("The file cannot be read. Mend it in a text editor; it is picked up when saved."))
        return self.loaded.draft

    @property
    def own(self) -> Table:
        """The values that this file sets itself, without those that it inherits."""
        return self.loaded.stack.named[0].values

    @contextlib.contextmanager
    def editing(self, *, same_stroke: bool = False) -> Iterator[TomlText]:
        """Group edits to the TOML as one undo step. Raises Refused if they add an error, to keep the file playable."""
        if self.loaded.draft is None or self.text.replace("\r\n", "\n") != self.loaded.stack.named[0].source.text:
            raise Refused(
                tr("The file cannot be edited as it is. Mend it in a text editor; it is picked up when saved.")
            )
        toml = TomlText(self.text)
        try:
            yield toml
        except (TypeError, ValueError):
            raise Refused(tr("This part of the file is written in a way that the workshop cannot change.")) from None
        if toml.text == self.text:
            return
        loaded = self._load(toml.text)
        known = {problem.summary for problem in self.loaded.errors}
        new = [problem for problem in loaded.errors if problem.summary not in known]
        if new and (len(loaded.errors) > len(known) or loaded.draft is None):
            raise NewError(new[0])
        if not loaded.errors and pad_tests(toml, loaded, self.rules.board.width):
            loaded = self._load(toml.text)
        if not same_stroke:
            self._undo.append(self.text)
        self._redo.clear()
        self._show(toml.text, loaded)

    def scratch_copy(self) -> "Document":
        """Return a copy on which to try an edit, without changing this document or its history."""
        scratch = copy.copy(self)
        scratch._undo = []
        scratch._redo = []
        return scratch

    def allow(self, warning: str) -> None:
        """List a warning under `allow`, which silences it for this file."""
        with self.editing() as toml:
            toml.append(("allow",), warning)

    def remove_failing_test(self) -> None:
        with self.editing() as toml:
            if len(self.own["tests"]) > 1:
                toml.remove("tests", *self.failing_tests[:1])
            else:
                toml.remove("tests")

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def take_name(self, name: str) -> None:
        """Name a document that has not been saved yet, and give it an unused file name to match."""
        name = name.strip()
        if not name:
            raise Refused(tr("It needs a name."))
        path = free_path(name)
        if cause := paths.device_name_error(path):
            raise Refused(cause)
        with self.editing() as toml:
            toml.set(("name",), name)
        self.path = path
        self._on_disk = None
        self._show(self.text)

    def save(self) -> None:
        if paths.is_bundled(self.path):
            raise Refused(tr("The bundled rulesets' folder is not written to."))
        try:
            write_atomically(self.path, self.text.encode(errors="replace"))  # a name may hold invalid Unicode
        except OSError as error:
            raise Refused(
                tr("{path} was not saved: {reason}. Your edits are still here.", path=self.path, reason=error.strerror)
            ) from None
        if self.loaded.stack.named and not self._is_in_menu_folder:
            write_shortcut(self.path, self.loaded.stack.named[0].header)
        self.is_named = True
        self._on_disk = self._clean = self.text
        self.backup.keep(None)
        self._may_overwrite_unreadable = False

    def check_disk(self) -> bool:
        """Reload if this file or one it extends has changed. If that would lose edits, return True instead."""
        try:
            text = self._read_disk()
        except RulesetError:
            return not self._may_overwrite_unreadable
        self._may_overwrite_unreadable = False
        if text is None or text == self._on_disk:
            if text != self._on_disk:  # deleted, so this is now the only copy
                self._on_disk = None
                self._clean = ""
            self._show(self.text)
        elif self.is_modified and text != self.text:
            return True
        else:
            self.take_disk()
        return False

    def take_disk(self) -> None:
        """Replace the text with the file on disk, as a step that can be undone."""
        try:
            text = self._read_disk()
        except RulesetError as error:
            raise Refused(error.problems[0].headline) from None
        if text is not None:
            self._undo.append(self.text)
            self._redo.clear()
            self._on_disk = self._clean = text
            self._show(text)

    def keep_mine(self) -> None:
        """Disregard the change on disk; the next save overwrites it."""
        try:
            self._on_disk = self._read_disk()
            self._clean = self._on_disk or ""
        except RulesetError:
            self._may_overwrite_unreadable = True
            self._clean = ""

    def _read_disk(self) -> str | None:
        return read_file(self.path) if catalog.exists(self.path) else None

    def _travel(self, source: list[str], target: list[str]) -> bool:
        if not source:
            return False
        target.append(self.text)
        self._show(source.pop())
        return True

    def _load(self, text: str) -> Loaded:
        return inspect([str(self.path)], unsaved={self.path: text})

    def _show(self, text: str, loaded: Loaded | None = None) -> None:
        self.text = text
        self.loaded = loaded = loaded or self._load(text)
        failures = [] if loaded.errors else list(run_tests(loaded.stack.named[0], loaded.rules))
        self.failing_tests = [failure.test for failure in failures]
        self.problems = [*loaded.problems, *(failure.problem for failure in failures)]


def _blank(name: str) -> str:
    return pairs_text({"name": name, "kind": "pieces"}) + _FIRST_PIECE


def _numbered(name: str, path: Path) -> str:
    """Add to a default name the number that its file name ends in, if any: my-game-2 gives "My game 2"."""
    _, _, last = path.stem.rpartition("-")
    return f"{name} {last}" if last.isdigit() else name


def _unused_path(stem: str) -> Path:
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in stems if not catalog.exists(path := paths.user_rulesets() / f"{name}.toml"))
