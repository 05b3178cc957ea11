"""What runs in each process of the bots' pool: following the games, choosing placements and planning their keys."""

import pickle
from collections import deque
from collections.abc import Mapping
from time import monotonic
from typing import NamedTuple

from ...bot.planner import Plan, Planner, route_of
from ...bot.rehearsal import Route
from ...engine.seat import SeatGame
from ...engine.stream import Cursor, Input, StreamEntry
from .lineup import Bot, start_delay

_LONGEST_ALLOWANCE_SECONDS = 2


class Question(NamedTuple):
    """A bot's request for a plan."""

    bot: int
    entries: list[StreamEntry]
    """The entries added to the bot's input stream since its last request."""
    frame: int
    start_frame: int
    """The frame at which the plan would start if thinking took no time."""
    asked_at: float
    frames_a_second: float
    """How fast the game runs while the worker thinks."""


class _Thinker:
    def __init__(self, player: SeatGame, bot: Bot, seat: int) -> None:
        self._player = player
        pace, self._chooser = bot.style(player.game.rules, seat)
        self._planner = Planner(pace, player.game.frame + start_delay(seat))
        self._route: Route | None = None
        self._stack_serial = 0

    def plan(self, question: Question) -> Plan:
        player = self._player
        player.play_to(question.frame, Cursor(question.entries))
        player.stream.clear()
        route = self._route_now(has_moved=any(isinstance(entry, Input) for entry in question.entries))
        seconds_taken = min(monotonic() - question.asked_at, _LONGEST_ALLOWANCE_SECONDS)
        ahead = player.copy()
        ahead.run_to(question.start_frame + round(seconds_taken * question.frames_a_second))
        if ahead.game.over or ahead.game.placed != player.game.placed:  # the piece locks before the plan starts
            return deque()
        *earlier, last = self._planner.plan(ahead.game, route)
        # Send only the frames that have inputs, and the last frame, which says how long the keys stay down.
        return deque([*(inputs for inputs in earlier if inputs.events), last])

    def _route_now(self, *, has_moved: bool) -> Route:
        """The route for the piece in play. A late bot reuses its route, or a busy worker would never catch up."""
        game = self._player.game
        if self._route is None or has_moved or game.board.last_serial != self._stack_serial:
            self._route = route_of(self._chooser(game))
            self._stack_serial = game.board.last_serial
        return self._route


_thinkers: dict[int, _Thinker] = {}


def seat(pickled: bytes) -> None:
    bots: Mapping[int, tuple[SeatGame, Bot]] = pickle.loads(pickled)
    _thinkers.clear()
    _thinkers.update({number: _Thinker(player, bot, number) for number, (player, bot) in bots.items()})


def plan(question: Question) -> Plan:
    return _thinkers[question.bot].plan(question)
