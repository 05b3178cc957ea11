"""Commands for sharing rulesets and boards: export, pack, install, uninstall and fumen."""

import argparse
import json
import os
import sys
from pathlib import Path

from ..atomic import write_atomically
from ..authoring import fumen
from ..authoring.export import Export, export_game
from ..authoring.export_layer import export_layer, export_pieces
from ..authoring.install import InstallError, uninstall, unpack
from ..authoring.mod import pack
from ..authoring.mod_zip import is_zip
from ..config.problems import Invalid, RulesetError, counted
from ..config.source import MAX_BYTES
from ..engine.game import Game
from ..loader import catalog, load
from ..loader.build import Loaded, build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from ..play.challenge import is_challenge, open_challenge
from ..storage.replay_file import load_replay
from . import campaigns, shells
from .arguments import Commands, add_command, add_stack, load_stack
from .output import CommandError, complain, report, say, write_data

_PAGES_EXAMPLE = '{"pages": [{"board": ["XXXX..XXXX"], "comment": ""}]}'


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", _export)
    add_stack(parser, "a name or a .toml file; several stack up. Or one .replay file")
    parser.add_argument("--layer", action="store_true", help="print a piece set, mode or skin as that, so it stacks")
    parser.add_argument("--method", choices=["table"], help="write matrix pieces out as states")
    parser.add_argument("--steady", action="store_true", help="do that, and remove their drift")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write this file, instead of printing")
    parser = add_command(commands, "pack", _pack)
    parser.add_argument("file", metavar="FILE", help="a .toml file, a folder of them, or a ruleset's name")
    parser.add_argument("--output", type=Path, metavar="ZIP", help="the file to write; NAME.zip by default")
    parser = add_command(commands, "install", _install)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a .zip or .toml file, or a folder")
    parser.add_argument("--force", action="store_true", help="overwrite your files of the same names")
    parser = add_command(commands, "uninstall", _uninstall)
    parser.add_argument("name", metavar="NAME", help="one of your rulesets as `list` shows it, or a pack's folder")
    parser.add_argument("--force", action="store_true", help="also remove files that you have edited or added")
    parser = add_command(commands, "fumen", _fumen)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("string", nargs="?", metavar="STRING", help="a fumen, or a link that holds one")
    source.add_argument("--encode", action="store_true", help="write one, from what --json prints, on standard input")
    source.add_argument("--from", nargs="+", dest="stack", metavar="RULESET", help="write a ruleset's first position")
    parser.add_argument("--json", action="store_true", help="print JSON instead")


def _export(args: argparse.Namespace) -> int:
    """print the stack, or a replay's rules, as one self-contained file"""
    try:
        if campaign := campaigns.named_campaign(args):
            return campaigns.export(campaign, args.output)
        text, notes = _exported(args)
    except Invalid as error:
        raise CommandError(str(error)) from None
    if len(text.encode()) > MAX_BYTES:
        raise CommandError("as one file this would be past the limit of 1 MiB, and could not be loaded")
    for note in notes:
        complain(note)
    if args.output:
        _write_file(args.output, text.encode())
    else:
        write_data(text)
    return 0


def _write_file(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}") from None


def _exported(args: argparse.Namespace) -> Export:
    is_replay = any(name.lower().endswith(".replay") or is_challenge(name) for name in args.rulesets)
    loaded = _load_replay_rules(args) if is_replay else load_stack(args)
    if is_replay and args.layer:
        return export_pieces(loaded.rules)
    write = export_layer if args.layer else export_game
    return write(loaded, tables=args.method == "table", steady=args.steady)


def _load_replay_rules(args: argparse.Namespace) -> Loaded:
    if len(args.rulesets) > 1 or args.settings:
        raise CommandError("a replay is exported alone; stack other rulesets on the file that this gives")
    name = args.rulesets[0]
    replay = open_challenge(name) if is_challenge(name) else load_replay(Path(name))
    return build(gather_text(name, write_rules(replay.rules)))


def _pack(args: argparse.Namespace) -> int:
    """zip a ruleset with the files that it needs, to pass it on"""
    try:
        is_folder = os.path.isdir(args.file)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        source = Path(os.path.normpath((Path(args.file) if is_folder else catalog.find(args.file)).absolute()))
        output = args.output or Path(f"{source.stem}.zip")
        if not is_zip(output):
            raise Invalid(f"the name of the output must end in .zip, and {output.name} does not")
        content, mod = pack(source)
    except Invalid as error:
        raise CommandError(f"{args.file} is not packed: {error}") from None
    report(mod.warnings)
    _write_file(output, content)
    say(f"Packed {mod.title}, {counted(len(mod.files), 'file')}, as {output}")
    return 0


def _uninstall(args: argparse.Namespace) -> int:
    """remove an installed ruleset with its files; your records stay"""
    try:
        say(f"Removed {uninstall(args.name, force=args.force)}")
    except InstallError as error:
        raise CommandError(str(error)) from None
    return 0


def _install(args: argparse.Namespace) -> int:
    """check rulesets, and put them in your own folder"""
    return max([_install_one(Path(name), args.force) for name in shells.expand(args.files)])


def _install_one(path: Path, force: bool) -> int:
    try:
        parcel = unpack(path)
        if parcel.clashes and not force:
            raise InstallError(f"{parcel.objection()} Use --force to replace {parcel.clashes[0]}")
        parcel.install()
    except RulesetError as error:
        report(error.problems)
        complain(f"{path} is not installed")
        return 1
    except InstallError as error:
        complain(f"{path} is not installed: {error}")
        return 1
    report(parcel.mod.warnings)
    say(f"Installed {parcel.mod.title} as {parcel.target}")
    return 0


def _fumen(args: argparse.Namespace) -> int:
    """print the boards in a fumen, or write one"""
    try:
        if args.string is not None:
            _print_pages(fumen.decode(args.string), args.json)
            return 0
        code = fumen.encode(_read_pages() if args.encode else [fumen.page_of(Game(load(*args.stack)))])
    except Invalid as error:
        raise CommandError(str(error)) from None
    write_data((json.dumps({"fumen": code}) if args.json else code) + "\n")
    return 0


def _print_pages(pages: list[fumen.Page], as_json: bool) -> None:
    if as_json:
        write_data(json.dumps({"pages": [{"board": page.board, "comment": page.comment} for page in pages]}) + "\n")
        return
    lines = []
    for number, page in enumerate(pages, 1):
        lines += [f"Page {number}  {page.comment}".rstrip(), *page.board, ""]
    say(*lines)


def _read_pages() -> list[fumen.Page]:
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Invalid("the input is past the limit of 1 MiB")
    try:
        return [_read_page(page) for page in json.loads(data)["pages"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Invalid(f"the input is not pages; write JSON like {_PAGES_EXAMPLE}") from None


def _read_page(data: object) -> fumen.Page:
    match data:
        case {"board": list(rows), **rest} if all(isinstance(row, str) for row in rows):
            return fumen.Page(rows, str(rest.get("comment") or ""))
    raise TypeError
