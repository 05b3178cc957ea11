"""Keeping a match's rounds for its replay, and playing a whole match among bots with no clock."""

from collections.abc import Callable

from ...engine.versus.match import Match
from ...storage.match_file import MatchReplay, RoundReplay
from .lineup import Lineup, Person


class MatchRecording:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._rounds: list[RoundReplay] = []

    def keep_round(self) -> None:
        """Add the present round, whether it is over or has been broken off."""
        self._rounds.append(RoundReplay.of(self._match.round))

    def replay(self) -> MatchReplay:
        match = self._match
        return MatchReplay(match.seats, match.seed, match.wins_needed, tuple(self._rounds), match.edition)


def play_bots(
    lineup: Lineup, seed: int, rounds: int, after_round: Callable[[Match], None]
) -> tuple[Match, MatchReplay]:
    """The bots think in this process and take no game time for it, so a seed always gives the same match."""
    match = Match(lineup.seats(), seed, lineup.wins_needed)
    recording = MatchRecording(match)
    for number in range(rounds):
        if number:
            match.next_round()
        seated = zip(lineup.entrants, match.round.players, strict=True)
        bots = [entrant.in_this_process(player) for entrant, player in seated if not isinstance(entrant, Person)]
        while not match.round.over:
            for bot in bots:
                bot.act()
            match.tick()
        recording.keep_round()
        after_round(match)
    return match, recording.replay()
