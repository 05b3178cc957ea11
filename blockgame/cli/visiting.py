"""Running `blockgame host` and `blockgame join`: in the window, or with a bot or a watcher and no window."""

import argparse
import json
import time

from .. import paths, ui
from ..authoring.live import LiveRules
from ..bot.paced import BOT_HANDLING
from ..bot.strengths import STRENGTHS
from ..config.problems import Invalid
from ..engine.rules.tables import MAX_SEATS
from ..engine.versus.match import MIN_SEATS
from ..language import later, tr
from ..net import links, messages
from ..net.bots import BotsInThisProcess
from ..net.client.client import Client
from ..net.client.match import ClientMatch
from ..net.links import Link
from ..net.visit import Guest, Hosting, Visit
from ..play.saving import MatchSaver
from ..play.versus.lineup import Bot, check_seats
from ..storage.replay_file import write_replay
from ..storage.settings import online_settings
from .arguments import load_stack
from .output import CommandError, complain, say, write_data
from .versus import match_data, match_summary

_POLL_SECONDS = 0.005
_ROUNDS = 2
_OTHER_WAYS = later("Use --server, or leave out --internet and use a VPN or forward the port by hand.")


def host(args: argparse.Namespace) -> int:
    live = LiveRules(args.rulesets, args.settings, load_stack(args))
    rounds = args.rounds or _ROUNDS
    has_window = args.bot is None
    seats = args.players or (MAX_SEATS if has_window else MIN_SEATS)
    options = messages.Options(wins=rounds, rounds=0 if has_window else rounds, seats=seats)
    try:
        check_seats(seats, live.rules)
        hosting = _hosting(live, options, args)
    except Invalid as error:
        raise CommandError(str(error)) from None
    return _visit(hosting, args, has_window=has_window, watches=False)


def _hosting(live: LiveRules, options: messages.Options, args: argparse.Namespace) -> Hosting:
    """The settings for a new room: the player's `[online]` settings, overridden by any flags. Raises Invalid."""
    online, problems = online_settings(paths.home() / "settings.toml")
    if args.internet and args.server:
        raise Invalid("--internet opens your router for a room on this machine; leave out --server")
    wants_own_server = args.bind or args.port is not None or args.internet
    address = args.server or ("" if wants_own_server else online.server)
    server = links.read_server(address) if address else None
    # The saved password is for the saved server, and is sent to no other.
    password = args.password or (online.password if address == online.server else "")
    bind = args.bind or online.bind
    is_private = online.private if args.private is None else args.private
    is_private |= args.bot is not None  # nobody would answer a knock
    if problems and not server:
        complain(
            tr(
                "The room listens on {address}. Your settings have a problem: {problem}",
                address=bind,
                problem=problems[0].headline,
            )
        )
    return Hosting(live, options, server, bind, args.port, password, is_private, args.internet)


def join(args: argparse.Namespace) -> int:
    if args.watch and args.bot is not None:
        raise CommandError("a watcher has no seat for --bot to play; leave out one of the two")
    try:
        link = links.read_link(args.link)
    except Invalid as error:
        raise CommandError(str(error)) from None
    has_window = args.bot is None and not (args.watch and (args.json or args.replay))
    return _visit(link, args, has_window=has_window, watches=args.watch)


def _visit(where: Link | Hosting, args: argparse.Namespace, *, has_window: bool, watches: bool) -> int:
    if args.pace and args.bot is None:
        raise CommandError("--pace goes with --bot")
    if has_window and (args.json or args.replay):
        raise CommandError("--json and --replay go with --bot or --watch; the window saves a match among your replays")
    if has_window:
        ui.room(where, args.name, watches)
        return 0
    bot = None if args.bot is None else Bot(args.bot, args.pace)
    name = args.name or (STRENGTHS[bot.strength].name if bot else "Watcher")
    try:
        visit = Visit(where, Guest(name, BOT_HANDLING, watches), time.perf_counter, BotsInThisProcess(bot))
    except Invalid as error:
        raise CommandError(str(error)) from None
    saver = MatchSaver(args.replay, complain) if args.replay else None
    try:
        _wait_out_a_match(visit, saver, prints_link=isinstance(where, Hosting))
    finally:
        visit.close()
        if args.replay and visit.client.finished:
            write_replay(visit.client.finished[-1].replay, args.replay)
    if not _has_result(visit.client):
        raise CommandError(visit.client.line.failure)
    _print_result(visit.client.finished[-1], as_json=args.json)
    return 0


def _wait_out_a_match(visit: Visit, saver: MatchSaver | None, *, prints_link: bool) -> None:
    client = visit.client
    asked_for: messages.Lobby | None = None
    while client.line.status != "closed" and not _has_result(client):
        visit.advance()
        if saver and client.matches and not client.finished:
            saver.save_if_due(time.perf_counter(), client.matches[0].so_far)
        while client.notices:
            complain(client.notices.popleft())
        lobby = client.lobby
        if lobby and prints_link and not visit.is_asking_router:
            if visit.forward and visit.forward.problem:
                raise CommandError(f"{visit.forward.problem} {tr(_OTHER_WAYS)}")
            if visit.forward:
                complain(visit.about_link)
            write_data(f"{visit.link}\n")
            prints_link = False
        if lobby and lobby is not asked_for and client.is_host and _is_full(lobby) and not client.finished:
            asked_for = lobby
            client.send(messages.Start())
        time.sleep(_POLL_SECONDS)


def _is_full(lobby: messages.Lobby) -> bool:
    players = sum(not entry.watches and not entry.away for entry in lobby.entries)
    return players >= lobby.options.seats and not lobby.playing


def _has_result(client: Client) -> bool:
    is_over = client.lobby is not None and not client.lobby.playing and not client.matches
    return is_over and bool(client.finished) and client.finished[-1].is_settled


def _print_result(played: ClientMatch, *, as_json: bool) -> None:
    match = played.match
    if as_json:
        checksums = [game.checksum() for game in match.round.games]
        write_data(json.dumps(match_data(match) | {"seat": played.own_seat, "checksums": checksums}) + "\n")
    else:
        say(*match_summary(match, [seat.name for seat in match.seats]))
