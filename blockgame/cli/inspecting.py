"""Commands that report on rulesets and records: check, show, schema and records."""

import argparse
import json
import shutil

from .. import paths
from ..authoring import describe, reference
from ..authoring.lint import inspect
from ..authoring.ruleset_tests import run_tests
from ..authoring.trials.options import option_problems
from ..authoring.trials.work import work_problems
from ..config.problems import counted
from ..loader.campaign.reading import find_campaign
from ..loader.options import with_options
from ..play.results import export
from ..play.results.trend import LONG_AVERAGE, SHORT_AVERAGE, Trend
from ..storage.match_records import Tally
from ..storage.records import Records
from . import campaigns, shells
from .arguments import Commands, add_command, add_stack, load_stack
from .output import complain, data_output, report, say, write_data


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "check", _check)
    add_stack(parser, "a name or a .toml file; each is checked on its own")
    parser.set_defaults(stacks_up=False)
    parser = add_command(commands, "show", _show)
    add_stack(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead")
    parser = add_command(commands, "schema", _schema)
    parser.add_argument("--markdown", action="store_true", help="print the reference of keys instead")
    formats = add_command(commands, "records", _records).add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print every game and match as JSON")
    formats.add_argument("--csv", action="store_true", help="print them as CSV")


def _check(args: argparse.Namespace) -> int:
    """report every problem in each ruleset, try its options, and run its tests"""
    return max([_check_one(name, args.settings, dict(args.options)) for name in shells.expand(args.rulesets)])


def _check_one(name: str, settings: list[str], options: dict[str, str]) -> int:
    if path := find_campaign(name):
        return campaigns.check(name, path)
    loaded = inspect([name], settings)
    if not loaded.errors:
        loaded.stack.problems += [*option_problems(name, loaded), *work_problems(loaded)]
    if options and not loaded.errors:
        chosen = with_options([name], options)
        loaded.stack.problems += inspect(chosen.names, [*chosen.settings, *settings]).errors
    report(loaded.problems, stderr=False)
    warnings = len(loaded.problems) - len(loaded.errors)
    notes = [counted(warnings, "warning")] if warnings else []
    if loaded.errors:
        say(f"{name}: {', '.join([counted(len(loaded.errors), 'error'), *notes])}")
        return 1
    layer = loaded.stack.named[0]
    failures = list(run_tests(layer, loaded.rules))
    for failure in failures:
        report([failure.problem], stderr=False)
        if failure.details:
            say(*(f"        {line}" for line in failure.details))
    tests = counted(len(layer.header.tests), "test")
    if failures:
        verdict = f"{len(failures)} of {tests} failed"
    elif layer.header.tests:
        verdict = f"ok, {tests} passed"
    else:
        verdict = "ok"
    say(f"{name}: {', '.join([verdict, *notes])}")
    return 1 if failures else 0


def _show(args: argparse.Namespace) -> int:
    """draw every state of every piece, the kicks and the gravity curve"""
    if campaign := campaigns.named_campaign(args):
        return campaigns.show(campaign, args.json)
    loaded = load_stack(args)
    if args.json:
        write_data(json.dumps(describe.as_json(loaded)) + "\n")
    else:
        say(*describe.as_text(loaded, shutil.get_terminal_size().columns))
    return 0


def _schema(args: argparse.Namespace) -> int:
    """print the JSON Schema, for completion in editors"""
    write_data(reference.reference_text() if args.markdown else reference.schema_text())
    return 0


def _records(args: argparse.Namespace) -> int:
    """print your best results, or every game and match as data"""
    records = Records(paths.home() / "records.sqlite", complain)
    if not args.json and not args.csv:
        say(*(_summary(records) or ["There are no records yet."]))
        return 0
    matches = map(export.match_row, reversed(records.matches()))
    write = export.write_csv if args.csv else export.write_json
    with data_output() as output:
        write(map(export.game_row, records.all_games()), matches, output)
    return 0


def _summary(records: Records) -> list[str]:
    lines = []
    for latest in records.latest_of_each():
        merits = records.merits(*latest.table)
        columns = ["none finished"]
        if merits:
            trend = Trend(merits, latest)
            columns = [f"best {trend.text_of(max(merits))} in {counted(len(merits), 'game')}"]
            counts = [count for count in (SHORT_AVERAGE, LONG_AVERAGE) if count <= len(merits)]
            columns += [f"average of {count} {trend.text_of(trend.average(count))}" for count in counts]
        lines.append(f"{latest.title}, level {latest.start_level}: {'; '.join(columns)}")
    tallies: dict[str, Tally] = {}
    for match in records.matches():
        if match.counts_in_tally:
            name = "Online" if match.online else f"Against {match.opponent or 'a mix of bots'}"
            tallies[name] = tallies.get(name, Tally()).plus(match.tally)
    for name, (wins, losses, stats) in tallies.items():
        lines.append(f"{name}: won {wins}, lost {losses}; {stats.apm:.0f} APM, {stats.pps:.2f} PPS")
    return lines
