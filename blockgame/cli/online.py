"""The commands of network play: `serve`, `host` and `join`. Their libraries are imported only when one is run."""

import argparse
import os
from pathlib import Path

from ..engine.rules.tables import MAX_SEATS
from ..engine.versus.match import MIN_SEATS
from ..net import limits
from ..net.links import DEFAULT_PORT
from .arguments import Commands, add_command, add_stack, whole_number
from .bot import read_pace, read_strength

_PASSWORD_VARIABLE = "BLOCKGAME_PASSWORD"
_read_port = whole_number(0, 65535)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "serve", _serve)
    parser.add_argument("--bind", default="127.0.0.1", metavar="ADDRESS", help="where to listen (default 127.0.0.1)")
    parser.add_argument("--port", type=_read_port, default=DEFAULT_PORT, metavar="N", help="0 takes any free port")
    _add_password(parser, "needed to make a room here")
    parser.add_argument("--behind-proxy", action="store_true", help="take clients' addresses from X-Forwarded-For")

    parser = add_command(commands, "host", _host)
    add_stack(parser)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--server", metavar="URL", help="make the room on this server, and start none")
    where.add_argument(
        "--bind", metavar="ADDRESS", help="where the game's own server listens (default: as your settings say)"
    )
    parser.add_argument("--port", type=_read_port, metavar="N", help=f"that server's (default {DEFAULT_PORT}, if free)")
    parser.add_argument(
        "--private", action=argparse.BooleanOptionalAction, help="do not announce the room on the local network"
    )
    parser.add_argument("--internet", action="store_true", help="ask the router to let friends in from anywhere")
    _add_password(parser, "the one that --server needs")
    parser.add_argument(
        "--players", type=whole_number(MIN_SEATS, MAX_SEATS), metavar="N", help="the seats; with --bot, start when full"
    )
    parser.add_argument(
        "--rounds", type=whole_number(1, limits.ROUNDS), metavar="N", help="rounds to win; with --bot, rounds to play"
    )
    _add_member_options(parser)

    parser = add_command(commands, "join", _join)
    parser.add_argument("link", metavar="LINK", help="the room's link, such as ws://192.168.1.5:7654/r/K7M2QX9A")
    parser.add_argument("--watch", action="store_true", help="take no seat")
    _add_member_options(parser)


def _add_password(parser: argparse.ArgumentParser, help_text: str) -> None:
    default = os.environ.get(_PASSWORD_VARIABLE, "")
    parser.add_argument(
        "--password",
        type=_read_password,
        default=default,
        metavar="TEXT",
        help=f"{help_text}; or set {_PASSWORD_VARIABLE}",
    )


def _read_password(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise argparse.ArgumentTypeError(
            f"the password, given here or in {_PASSWORD_VARIABLE}, is not UTF-8 text"
        ) from None
    if len(text) > limits.CHAT_CHARACTERS:
        raise argparse.ArgumentTypeError(
            f"the password is longer than the limit of {limits.CHAT_CHARACTERS} characters"
        )
    return text


def _add_member_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", metavar="NAME", help="what the others see")
    parser.add_argument("--bot", type=read_strength, metavar="STRENGTH", help="let the bot play, with no window")
    parser.add_argument("--pace", type=read_pace, metavar="N", help="the bot's pieces a second, in place of its own")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="with no window, keep the match here")
    parser.add_argument("--json", action="store_true", help="with no window, print the result as JSON")


def _serve(args: argparse.Namespace) -> int:
    """run a server for rooms, with no window"""
    from .serving import serve

    return serve(args)


def _host(args: argparse.Namespace) -> int:
    """make a room, and give its link to friends"""
    from .visiting import host

    return host(args)


def _join(args: argparse.Namespace) -> int:
    """join a room by its link"""
    from .visiting import join

    return join(args)
