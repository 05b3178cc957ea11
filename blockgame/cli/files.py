"""Commands that find and make ruleset files: list and new."""

import argparse
import contextlib
import os
from pathlib import Path

from rich.text import Text

from .. import paths
from ..authoring import library
from ..authoring.lint import inspect
from ..authoring.reference import schema_text
from ..authoring.starter import MAX_POLYOMINO, SCHEMA_FILE, PolyominoSet, polyominoes, starting_text
from ..config.problems import RulesetError, counted, printable
from ..loader import catalog
from ..play.seeds import new_seed
from . import shells
from .arguments import Commands, add_command, whole_number
from .output import CommandError, say

_HEADINGS = {"game": "Games", "pieces": "Piece sets", "mode": "Modes", "skin": "Skins", "campaign": "Campaigns"}


def add_commands(commands: Commands) -> None:
    add_command(commands, "list", _list)
    parser = add_command(commands, "new", _new)
    parser.add_argument("file", metavar="FILE", help="a .toml file that does not exist yet")
    parser.add_argument("--from", dest="parent", metavar="RULESET", help="extend this ruleset")
    parser.add_argument(
        "--polyominoes", type=whole_number(1, MAX_POLYOMINO), metavar="N", help="write every piece of N cells"
    )
    parser.add_argument("--free", action="store_true", help="leave out the mirror images among them")
    parser.add_argument("--sample", type=whole_number(1, 10**9), metavar="N", help="write only N of them, at random")
    parser.add_argument("--seed", type=whole_number(0, 2**63), metavar="N", help="fix the sample")


def _list(_: argparse.Namespace) -> int:
    """list the bundled rulesets and your own"""
    entries = [*library.entries(), *library.bundled_campaigns()]
    width = max(len(entry.name) for entry in entries) + 2
    groups: dict[str, list[library.Entry]] = {heading: [] for heading in _HEADINGS.values()}
    for entry in entries:
        groups.setdefault(f"Pack: {entry.pack}" if entry.pack else _HEADINGS[entry.kind], []).append(entry)
    for heading, group in groups.items():
        say(Text(heading, "bold"))
        for entry in group:
            about = entry.errors[0].headline if entry.is_broken else entry.description
            if entry.is_own:
                about = f"(yours) {about}"
            say(Text.assemble((printable(f"  {entry.name:{width}}"), "cyan"), about))
        say("")
    say(f"Your own rulesets go in {paths.user_rulesets()}")
    return 0


def _new(args: argparse.Namespace) -> int:
    """write a commented starting file"""
    path = Path(args.file if catalog.is_path(args.file) else f"{args.file}.toml")
    if path.name.lower() == ".toml":
        raise CommandError("the file needs a name, like mine.toml")
    if advice := paths.device_name_error(path):
        raise CommandError(advice)
    if os.path.lexists(path):
        raise CommandError(f"{path} already exists, and is left as it is; choose another name")
    parent = args.parent
    kind = "game"
    if parent:
        loaded = inspect([parent])
        if loaded.errors:
            raise RulesetError(loaded.problems)
        kind = loaded.stack.named[0].header.kind
        if catalog.is_path(parent):
            with contextlib.suppress(ValueError):  # another drive has no relative path
                parent = Path(os.path.relpath(Path(parent).resolve(), path.parent.resolve())).as_posix()
    text = starting_text(printable(path.stem), parent, kind, _polyomino_set(args))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if errors := inspect([str(path)], unsaved={path: text}).errors:
            raise CommandError(f"{path} is not written, because it would not play: {errors[0].summary}")
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}") from None
    # The new file's first line points editors at this schema file.
    with contextlib.suppress(OSError), path.with_name(SCHEMA_FILE).open("x", encoding="utf-8") as file:
        file.write(schema_text())
    say(f"Wrote {path}. Play it with: blockgame play {shells.quote(str(path))}")
    return 0


def _polyomino_set(args: argparse.Namespace) -> PolyominoSet | None:
    if args.seed is not None and not args.sample:
        raise CommandError("--seed fixes a sample; add --sample N, or leave it out")
    if not args.polyominoes:
        if args.free or args.sample:
            raise CommandError("--free and --sample choose among polyominoes; add their size, like --polyominoes 5")
        return None
    count = len(polyominoes(args.polyominoes, free=args.free))
    if args.sample and args.sample > count:
        size = counted(args.polyominoes, "cell")
        raise CommandError(f"--sample {args.sample} is more than the {counted(count, 'such piece')} of {size}")
    return PolyominoSet(args.polyominoes, args.free, args.sample, new_seed(args.seed))
