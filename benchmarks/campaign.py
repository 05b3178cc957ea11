"""Whether the bundled campaign's steps can be passed, which medals the bot earns, and how soon the map opens."""

import dataclasses
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path

import blockgame
from blockgame.authoring.needs import is_puzzle
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.bot.strengths import STRENGTHS
from blockgame.engine.seat import Seat
from blockgame.loader.campaign.reading import Campaign, Step, default_campaign
from blockgame.loader.campaign.stacks import load_step
from blockgame.play.campaign.progress import Progress
from blockgame.play.campaign.targets import targets_of
from blockgame.play.results.archive import archive
from blockgame.play.results.medals import MEDAL_NAMES, medal_of
from blockgame.play.run import Run
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.record import local_record
from blockgame.solver.search import solve
from blockgame.storage.records import Records

from .processes import in_window
from .report import alternate, row

_PACE = Fraction(5, 2)
_SURVIVOR = 0
_EXPERT = 4
_SEEDS = (1, 2, 3)
_MOST_PIECES = 1500
_SOLVING_SECONDS = 120
_MOST_OPENING_SECONDS = 0.2
_MANY_RECORDS = 10_000
_MAP_ROUNDS = 3
_PACES = (2, 3, 4)
_RACES = ("sprint-20", "sprint", "sprint-100", "sprint-bare", "dig-10", "dig-18", "dig", "drought")
_FOR_SCORE = ("ultra", "blitz", "finesse")


def pass_step(campaign: Campaign, step: Step, records: Records) -> str | None:
    """Play until the records show the step as passed, and say who passed it. None if no try did."""
    rules = load_step(campaign, step)[1].rules
    targets = targets_of(campaign)
    if step.strength is not None:
        tries = _matches(rules, step.strength, step.spec.wins, records)
    elif is_puzzle(rules):
        tries = _solution(rules, records)
    else:
        tries = _games(rules, Progress(campaign, targets, records.achievements()).medal_needed(step), records)
    return next((who for who in tries if step.key in Progress(campaign, targets, records.achievements()).passed), None)


def _session(rules: blockgame.Rules, seed: int) -> Run:
    return Run(Seat(rules, BOT_HANDLING), seed)


def _solution(rules: blockgame.Rules, records: Records) -> Iterator[str]:
    session = _session(rules, seed=1)
    for played in solve(session.game, _SOLVING_SECONDS).solution[-1:]:
        session.player.game = played.game
        archive(session, records)
        yield "the solver"


def _games(rules: blockgame.Rules, medal: int, records: Records) -> Iterator[str]:
    for seed, strength in product(_SEEDS, (_SURVIVOR, _EXPERT)):
        session = _session(rules, seed)
        game = session.game
        player = PacedPlayer(game, _PACE, STRENGTHS[strength].chooser)
        is_endless = not (rules.goal.lines or rules.goal.garbage or rules.goal.seconds)
        while not game.over and game.placed < _MOST_PIECES and not (is_endless and 0 < medal <= medal_of(game)):
            player.tick()
        while not game.over:  # it has done enough, and tops out
            game.do(blockgame.Action.HARD_DROP)
            game.tick()
        archive(session, records)
        yield f"{STRENGTHS[strength].name} at {float(_PACE)} pieces a second, seed {seed}"


def _matches(rules: blockgame.Rules, strength: int, wins: int, records: Records) -> Iterator[str]:
    """The bot of the next strength takes the player's seat."""
    opponents = [Bot(strength)] * (rules.versus.seats - 1)
    challenger = Bot(min(strength + 1, len(STRENGTHS) - 1))
    lineup = Lineup((challenger, *opponents), rules, rules, wins)
    for seed in _SEEDS:
        match, _ = play_bots(lineup, seed, wins, after_round=lambda _: None)
        records.add_match(local_record(dataclasses.replace(lineup, entrants=(Person(), *opponents)), match))
        yield f"{challenger.name} at its own pace, seed {seed}"


def measure_steps() -> Iterator[str]:
    campaign = default_campaign()
    for step in campaign.steps.values():
        with tempfile.TemporaryDirectory() as folder:
            who = pass_step(campaign, step, Records(Path(folder) / "records.sqlite", print))
        yield row(f"The step `{step.key}`", who or "nobody", "", "", "passed", who is not None)


def measure_medals() -> Iterator[str]:
    """The middle one of three games at each pace. A faster pace must never earn less."""
    for name in (*_RACES, *_FOR_SCORE):
        rules = blockgame.load(name)
        strength = _SURVIVOR if name in _RACES else _EXPERT
        medals = [sorted(_medal(rules, seed, strength, pace) for seed in _SEEDS)[1] for pace in _PACES]
        earned = ", ".join(MEDAL_NAMES[medal] or "none" for medal in medals)
        what = f"`{name}` at 2, 3 and 4 pieces a second"
        yield row(what, earned, STRENGTHS[strength].name, "", "rising", medals == sorted(medals))


def _medal(rules: blockgame.Rules, seed: int, strength: int, pace: int) -> int:
    game = blockgame.Game(rules, seed, handling=BOT_HANDLING)
    player = PacedPlayer(game, Fraction(pace), STRENGTHS[strength].chooser)
    while not game.over:
        player.tick()
    return medal_of(game) if game.won else 0


def measure_map() -> Iterator[str]:
    counts = (_MANY_RECORDS, 10 * _MANY_RECORDS)
    many, more = alternate(*(partial(in_window, "map", str(count)) for count in counts), rounds=_MAP_ROUNDS)
    holds = many < _MOST_OPENING_SECONDS
    yield row("Opening the map with 10,000 records", f"{many * 1000:.0f} ms", "", "", "< 200 ms", holds)
    yield row(
        "The same with 100,000", f"{more * 1000:.0f} ms", "10,000", f"{more / many:.1f}×", "≤ 10×", more <= 10 * many
    )
    [worst] = alternate(partial(in_window, "map-frames"), rounds=_MAP_ROUNDS)
    yield row(
        "Its worst frame while the covers are made", f"{worst * 1000:.1f} ms", "", "", "< 16.7 ms", worst < 1 / 60
    )
