"""How well the bots play, over long games."""

import statistics
import time
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import blockgame
from blockgame.bot.choice import Choice, Chooser
from blockgame.bot.player import choose, play_piece
from blockgame.bot.strengths import STRENGTHS
from blockgame.bot.trial import Trial
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup

from .report import row, time_row

_SEEDS = range(5)
_PIECES = 1000
_LONGEST_CHOICE_SECONDS = 0.015
_ROUNDS = 20
_EQUAL_PACE = Fraction(2)
_STRONGEST = len(STRENGTHS) - 1
_PIECES_FOR_ATTACK = 500
_LEAST_ATTACK = 0.75
_MOST_CPU_RATIO = 1.5


class Stopwatch:
    """A chooser that notes the CPU time of each of another's choices."""

    def __init__(self, chooser: Chooser) -> None:
        self._chooser = chooser
        self.seconds: list[float] = []

    def __call__(self, game: blockgame.Game) -> Choice | None:
        began = time.process_time()
        choice = self._chooser(game)
        self.seconds.append(time.process_time() - began)
        return choice


def played(rules: blockgame.Rules, seed: int, chooser: Chooser, pieces: int = _PIECES) -> Trial:
    trial = Trial(rules, seed)
    while trial.game.placed < pieces and not trial.game.over:
        play_piece(trial.game, chooser)
    return trial


def measure_colors() -> Iterator[str]:
    for stack in ("blobs", "capsules", "jewels", "modern colour-match"):
        watch = Stopwatch(choose)
        rules = blockgame.load(*stack.split())
        has_targets = any(block.mark.islower() for row_ in blockgame.Game(rules).board.rows for block in row_.values())
        trials = [played(rules, seed, watch) for seed in _SEEDS]
        good = sum(trial.game.won if has_targets else not trial.game.over for trial in trials)
        chains = [trial.longest_chain for trial in trials]
        beside = f"longest chains: {min(chains)} to {max(chains)}"
        outcome = "won" if has_targets else f"alive after {_PIECES:,} pieces"
        yield row(f"`{stack}`: {outcome}", f"{good} seeds", beside, "", "5 of 5", good == 5)
        slow = statistics.quantiles(watch.seconds, n=100)[-1]
        beside = f"median: {statistics.median(watch.seconds) * 1000:.1f} ms"
        holds = slow < _LONGEST_CHOICE_SECONDS
        yield row("A choice there, 99th percentile", f"{slow * 1000:.1f} ms", beside, "", "< 15 ms", holds)


def level_one() -> blockgame.Rules:
    return blockgame.load("modern", settings=["levels.lines=0"])


def attack_a_piece(game: blockgame.Game) -> float:
    return game.state.garbage_queue.made / game.placed


def measure_attack(seeds: range = _SEEDS) -> Iterator[str]:
    """The two strongest take turns, a piece at a time, so that a busy spell on the machine hits both alike."""
    strengths = _STRONGEST - 1, _STRONGEST
    watches = {strength: Stopwatch(STRENGTHS[strength].chooser) for strength in strengths}
    games = {strength: [Trial(level_one(), seed).game for seed in seeds] for strength in strengths}
    for index, _, strength in product(range(len(seeds)), range(_PIECES_FOR_ATTACK), strengths):
        play_piece(games[strength][index], watches[strength])
    yield attack_row(_STRONGEST - 1, games[_STRONGEST - 1], least=0.5)
    yield attack_row(_STRONGEST, games[_STRONGEST], least=_LEAST_ATTACK)
    weaker, stronger = (statistics.mean(watches[strength].seconds) for strength in strengths)
    what = f"A choice of strength {_STRONGEST}, mean"
    yield time_row(what, stronger, f"strength {_STRONGEST - 1}", weaker, _MOST_CPU_RATIO)


def attack_row(strength: int, games: list[blockgame.Game], least: float) -> str:
    attacks = list(map(attack_a_piece, games))
    mean = statistics.mean(attacks)
    alive = sum(not game.over for game in games)
    what = f"Attack a piece of strength {strength}, over {_PIECES_FOR_ATTACK} pieces, mean"
    beside = f"{min(attacks):.2f} to {max(attacks):.2f}; alive on {alive} seeds"
    return row(what, f"{mean:.3f}", beside, "", f"≥ {least}, all alive", mean >= least and alive == len(games))


def measure_labels() -> Iterator[str]:
    """The lobby's APM comes from `Strength.attack_a_piece`. For the two strongest, `measure_attack` gives it."""
    for number, strength in enumerate(STRENGTHS[: _STRONGEST - 1]):
        games = [played(level_one(), seed, strength.chooser, _PIECES_FOR_ATTACK).game for seed in _SEEDS]
        mean = statistics.mean(map(attack_a_piece, games))
        holds = round(mean, 3) == strength.attack_a_piece
        yield row(f"Attack a piece of strength {number}", f"{mean:.3f}", "", "", f"{strength.attack_a_piece}", holds)


def measure_top_duel() -> Iterator[str]:
    yield duel_row(_STRONGEST, _STRONGEST - 1, _EQUAL_PACE, least=14)


def measure_ladder() -> Iterator[str]:
    """Up to the second strongest. The strongest has a group of its own, as its rounds are long."""
    yield duel_row(_STRONGEST - 1, 0, _EQUAL_PACE, least=18)
    for strength in range(2, _STRONGEST):
        yield duel_row(strength, strength - 1, _EQUAL_PACE, least=14)
        yield duel_row(strength, strength - 1, None, least=14)


def duel_row(stronger: int, weaker: int, pace: Fraction | None, least: int) -> str:
    rules = level_one()
    lineup = Lineup((Bot(stronger, pace), Bot(weaker, pace)), rules, rules, _ROUNDS)
    match, _ = play_bots(lineup, 0, _ROUNDS, after_round=lambda _: None)
    paces = f"both at {pace} pieces a second" if pace else "at their own paces"
    ours, theirs = (score.attack / score.pieces for score in match.scores)
    beside = f"attack a piece: {ours:.2f} and {theirs:.2f}"
    wins = match.wins[0]
    return row(
        f"Strength {stronger} against {weaker}, {paces}",
        f"{wins} of {_ROUNDS}",
        beside,
        "",
        f"≥ {least}",
        wins >= least,
    )
