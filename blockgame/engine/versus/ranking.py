"""Who wins a round, who is placed where, and who knocked out whom.

Everything is decided by game time. So it does not matter in which order the seats are run, or how far each has run.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..rules.formula import Number
from ..seat import SeatGame
from ..state.endings import TOP_OUTS, Ending
from ..steps.scope import Scope

ROUND_SECONDS = 600
"""A round that lasts this many seconds is a draw. Otherwise two careful players could play for ever."""

_CAUSED_BY_GARBAGE = {*TOP_OUTS, Ending.RULE}
"""A trigger can end a game when the stack is too high, so that counts as a top-out too."""
_OUT, _STANDING, _FINISHED = range(3)
_Standing = tuple[Number | float, ...]
"""A value by which seats are ranked. Higher is better."""


class Knockout(NamedTuple):
    loser: int
    by: int | None
    """The seat whose garbage last entered the loser's board. None if no garbage did, or the loser did not top out."""


def closing_time(players: Sequence[SeatGame], teams: Sequence[int]) -> Fraction:
    """The time in seconds at which the round ends, as far as is known yet.

    A round ends when at most one team is still playing, or else at the time limit.
    """
    team_ends: dict[int, Fraction] = {}
    for player, team in zip(players, teams, strict=True):
        end = Fraction(ROUND_SECONDS) if player.end_time is None else min(player.end_time, Fraction(ROUND_SECONDS))
        team_ends[team] = max(end, team_ends.get(team, end))
    *_, last_but_one, _last = sorted(team_ends.values())
    return last_but_one


def has_passed(player: SeatGame, time: Fraction) -> bool:
    """Whether nothing more can happen in a seat's game up to this time."""
    return player.end_time is not None or player.time_of(player.game.frame + 1) > time


def places_at(time: Fraction, players: Sequence[SeatGame], teams: Sequence[int]) -> list[int]:
    """Each seat's place, from 1. A team has the place of its best seat, and tied seats share a place."""
    ranks_alike = len({player.game.rules.goal.rank for player in players}) == 1
    best: dict[int, _Standing] = {}
    for player, team in zip(players, teams, strict=True):
        standing = _standing(player, time, ranks_alike)
        best[team] = max(standing, best.get(team, standing))
    in_order = sorted(best.values(), reverse=True)
    return [1 + in_order.index(best[team]) for team in teams]


def knockouts_until(time: Fraction, players: Sequence[SeatGame]) -> list[Knockout]:
    """The seats that have lost, the earliest first."""
    ended = [(player.end_time, seat) for seat, player in enumerate(players) if player.end_time is not None]
    losers = [seat for end_time, seat in sorted(ended) if end_time <= time and not players[seat].game.won]
    return [Knockout(seat, _knocked_out_by(players[seat])) for seat in losers]


def _knocked_out_by(player: SeatGame) -> int | None:
    state = player.game.state
    return state.garbage_queue.last_sender if state.ending in _CAUSED_BY_GARBAGE else None


def badges_from(knockouts: Sequence[Knockout], seats: int) -> list[int]:
    """Each seat's number of badges. A knockout earns one badge, and also all of the loser's badges."""
    badges = [0] * seats
    for loser, by in knockouts:
        if by is not None:
            badges[by] += 1 + badges[loser]
    return badges


def _standing(player: SeatGame, time: Fraction, ranks_alike: bool) -> _Standing:
    game = player.game
    if player.end_time is None or player.end_time > time:
        return (_STANDING,)
    if game.won:
        # Of two who finish in one frame, the earlier key wins.
        exact_time = min(game.state.seconds, player.end_time) if game.state.edition.times_inputs else 0
        return _FINISHED, -player.end_time, -exact_time, *_record_order(player, ranks_alike)
    if game.ending is Ending.TIME_UP:
        return _OUT, player.end_time, *_record_order(player, ranks_alike)
    return _OUT, player.end_time


def _record_order(player: SeatGame, ranks_alike: bool) -> _Standing:
    """The values of the seat's `goal.rank` stats. If the seats' rules rank differently, the score is used instead."""
    game = player.game
    if not ranks_alike or not game.rules.goal.rank:
        return (game.score,)
    values = map(Scope(game.state).shown, game.rules.goal.rank)
    return tuple(-math.inf if value is None else value for value in values)
