"""Tunes the attacking bot's weights by self-play: `uv run python -m benchmarks.tuning [DUELS] [--setups]`.

Each duel nudges every weight up or down at random, and plays that against the opposite nudge. The weights then move
towards the side that did better (simultaneous perturbation). The result is printed, to be put in `RowWeights`,
or with `--setups` in `SetupWeights`.
"""

import argparse
import random
from dataclasses import asdict, replace

import blockgame
from blockgame.bot.beam import Effort
from blockgame.bot.fighter import Fighter
from blockgame.bot.player import play_piece
from blockgame.bot.row_judge import RowWeights
from blockgame.bot.setup_judge import SetupWeights
from blockgame.engine.seat import Seat
from blockgame.engine.versus.round import Round

_EFFORT = Effort(depth=2, positions=200)
"""Small, since many duels tell more than deep ones."""
_MOST_PIECES = 100
_NUDGE = 1.4
_STEP = 0.004
"""For each row of lead, a weight moves by this power of the nudge."""
_WIN_ROWS = 15
_REPORT_EVERY = 50


def lead(rules: blockgame.Rules, seed: int, first: RowWeights, second: RowWeights) -> int:
    """The first side's, in rows of attack, with a bonus for winning. The two place pieces in turn."""
    round_ = Round((Seat(rules), Seat(rules)), seed)
    fighters = Fighter(_EFFORT, weights=first), Fighter(_EFFORT, weights=second)
    while round_.games[0].placed < _MOST_PIECES:
        for game, fighter in zip(round_.games, fighters, strict=True):
            play_piece(game, fighter)
        if any(game.over for game in round_.games):
            break
        round_.tick()
    ours, theirs = (game.state.garbage_queue.made for game in round_.games)
    we_lost, they_lost = (game.over for game in round_.games)
    return ours - theirs + _WIN_ROWS * (they_lost - we_lost)


def nudged(weights: RowWeights, ways: dict[str, int], power: float) -> RowWeights:
    changed = {name: value * _NUDGE ** (ways[name] * power) for name, value in asdict(weights).items()}
    return replace(weights, **changed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("duels", nargs="?", type=int, default=500)
    parser.add_argument("--setups", action="store_true", help="tune the weights of the strongest bot")
    args = parser.parse_args()
    # No time passes in a duel, so garbage must be ready at once.
    rules = blockgame.load("modern", settings=["levels.lines=0", "attack.delay=0"])
    dice = random.Random(0)
    weights = SetupWeights() if args.setups else RowWeights()
    for duel in range(1, args.duels + 1):
        ways = {name: dice.choice((-1, 1)) for name in asdict(weights)}
        rows = lead(rules, dice.getrandbits(32), nudged(weights, ways, 1), nudged(weights, ways, -1))
        weights = nudged(weights, ways, rows * _STEP)
        if duel % _REPORT_EVERY == 0:
            print(duel, {name: round(value) for name, value in asdict(weights).items()}, flush=True)


if __name__ == "__main__":
    main()
