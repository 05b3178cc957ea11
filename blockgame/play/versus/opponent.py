"""The bot as an opponent in real time. It thinks in a process of its own, so that no frame waits for it."""

import multiprocessing
import signal
from fractions import Fraction
from multiprocessing.connection import Connection

from ...bot.paced import PacedPlayer, route_of
from ...bot.rehearsal import Edge, Route
from ...bot.strengths import STRENGTHS
from ...engine.game import Game
from ...engine.rules.rules import Rules


class Opponent:
    """Call `close` when the match is over. Its process also ends by itself if this one goes."""

    def __init__(self, rules: Rules, strength: int, pace: Fraction) -> None:
        self._pace = pace
        # Not forked: a copy of a process that holds a window is unsafe.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_think, args=(theirs, strength), daemon=True)
        self.process.start()
        theirs.close()
        self._rules: Rules | None = rules
        """Until they have been sent."""
        self._is_ready = False
        self._asked: tuple[Game, int] | None = None
        self._player: PacedPlayer | None = None

    def act(self, game: Game) -> list[Edge]:
        """Press this frame's buttons, and return them."""
        if self._player is None or self._player.game is not game:
            self._player = PacedPlayer(game, self._pace, router=self._route)
        return self._player.act()

    def close(self) -> None:
        self._pipe.close()
        self.process.terminate()
        self.process.join()

    def _route(self, game: Game) -> Route | None:
        """None while it is still thinking."""
        try:
            return self._exchange(game)
        except (EOFError, OSError):  # its process is gone, and the quick bot stands in
            return route_of(STRENGTHS[0].chooser(game))

    def _exchange(self, game: Game) -> Route | None:
        question = game, game.placed
        if self._asked is None and self._is_ready:
            self._pipe.send((self._rules, game.to_data()))
            self._rules = None
            self._asked = question
        if not self._pipe.poll():
            return None
        route: Route | None = self._pipe.recv()
        is_current = self._asked == question
        self._asked = None
        self._is_ready = True
        return route if is_current else None


def _think(pipe: Connection, strength: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which then ends this
    rules = Rules()
    try:
        pipe.send(None)  # ready: until now, a large question could have blocked the window
        while True:
            new_rules, data = pipe.recv()
            rules = new_rules or rules
            pipe.send(route_of(STRENGTHS[strength].chooser(Game.from_data(rules, data))))
    except (EOFError, OSError):
        return
