"""Playing a whole match among bots, with no clock."""

from collections.abc import Callable, Iterator, Mapping

from ...bot.paced import PlanFollower
from ...bot.protocol.player import OutsidePlayer
from ...bot.protocol.runner import Runner
from ...engine.versus.match import Match
from ...engine.versus.round import Round
from ...storage.replay import Replay
from .lineup import Bot, Lineup, OutsideBot
from .round_stats import MatchWithStats


def play_bots(
    lineup: Lineup,
    seed: int,
    rounds: int,
    after_round: Callable[[Match], None],
    runners: Mapping[int, Runner] | None = None,
) -> tuple[MatchWithStats, Replay]:
    """Play a match among bots, and return it with its replay. Among built-in bots, a seed fixes the result.

    Bots take no game time to think. `runners` are the line-up's outside bots, already started.
    """
    match = MatchWithStats(lineup.seats(), seed, lineup.wins_needed)
    replay = Replay.of_match(match)
    for number in range(rounds):
        if number:
            match.next_round()
        bots = list(_seated_bots(lineup, match.round, runners or {}))
        while not match.round.over:
            for bot in bots:
                bot.act()
            match.tick()
        replay = replay.with_round(match.round)
        after_round(match)
    return match, replay


def _seated_bots(lineup: Lineup, round_: Round, runners: Mapping[int, Runner]) -> Iterator[PlanFollower]:
    for seat, (entrant, player) in enumerate(zip(lineup.entrants, round_.players, strict=True)):
        if isinstance(entrant, Bot):
            yield entrant.in_this_process(player, seat)
        elif isinstance(entrant, OutsideBot):
            yield OutsidePlayer(runners[seat], player, entrant.pps, waits=True)
