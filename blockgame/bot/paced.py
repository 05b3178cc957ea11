"""Bots that play in game time, at a set number of pieces per second, using only key presses and releases."""

from collections import deque
from collections.abc import Callable
from fractions import Fraction

from ..engine.game import Game
from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button, Handling
from .choice import Chooser
from .planner import Plan, Planner, route_of
from .player import choose, ponder
from .playout.thinking import Thinking
from .rehearsal import ExpectedState

Send = Callable[[ButtonEvent], None]

DEFAULT_PACE = Fraction(2)
BOT_HANDLING = Handling(das_ms=0, arr_ms=0, initial_rotate="off", initial_hold="off", safe_lock=False)
"""The bots' handling: a slide takes one frame, so that good finesse costs no pace. Any other handling works too."""
_ROWS_WHILE_THINKING = 2


class PlanFollower:
    """Presses a game's buttons as a plan says, and asks for another when that is done or has gone wrong.

    Call `act` once in each frame, before the game's `tick`. With `send`, presses reach the game through that.
    """

    def __init__(self, game: Game, send: Send | None = None) -> None:
        self.game = game
        self._send_to_game = send or game.send
        self._plan: Plan = deque()
        self._down: list[Button] = []

    def next_plan(self) -> Plan:
        """A plan for the piece in play, from this frame or a later one. It is empty while the bot is thinking."""
        raise NotImplementedError

    def tick(self) -> None:
        """Act, and run the frame."""
        self.act()
        self.game.tick()

    def act(self) -> None:
        """Press and release this frame's buttons."""
        progress = self.game.progress
        placed = progress.placed
        self._play_frame()
        if progress.placed != placed:  # without ARE, the next piece is there already
            self._play_frame()

    def fits(self, plan: Plan) -> bool:
        """Whether the game is going as a plan expects. An opponent's garbage is one thing that no plan foresees."""
        if not plan:
            return False
        expected = plan[0].expected
        if expected.frame > self.game.frame:
            return expected.placed == self.game.placed
        return expected == ExpectedState.of(self.game)

    def _play_frame(self) -> None:
        game = self.game
        if not self.fits(self._plan):
            self._let_go()
            if game.active is None or game.over:
                return
            self._plan = self.next_plan()
        if self._plan and self._plan[0].expected.frame == game.frame:
            for event in self._plan.popleft().events:
                self._send(event)

    def _let_go(self) -> None:
        for button in self._down.copy():
            self._send(ButtonEvent(button, pressed=False))

    def _send(self, event: ButtonEvent) -> None:
        if self.game.over:
            return
        if event.pressed:
            self._down.append(event.button)
        else:
            self._down.remove(event.button)
        self._send_to_game(event)


class PacedPlayer(PlanFollower):
    """The bot that thinks in this process, and so always plays the same game. `pace` is in pieces a second."""

    def __init__(
        self,
        game: Game,
        pace: Fraction = DEFAULT_PACE,
        chooser: Chooser = choose,
        send: Send | None = None,
        delay_frames: int = 0,
    ) -> None:
        super().__init__(game, send)
        self._chooser = chooser
        self._planner = Planner(pace, game.frame + delay_frames)

    def next_plan(self) -> Plan:
        return self._planner.plan(self.game, route_of(self._chooser(self.game)))


class PatientPlayer(PlanFollower):
    """The bot for a window's own thread. It thinks for only `seconds` in each `tick`.

    The game goes on meanwhile, but waits once the piece has fallen a little way.
    """

    def __init__(self, game: Game, pace: Fraction, seconds: float) -> None:
        super().__init__(game)
        self._planner = Planner(pace, game.frame)
        self._seconds = seconds
        self._thinking: Thinking | None = None
        self._waits_at_row = 0

    def tick(self) -> None:
        self.act()
        if self._thinking is None or self._may_fall():
            self.game.tick()

    def next_plan(self) -> Plan:
        assert self.game.active
        thinking = self._thinking
        if thinking is None:
            thinking = self._thinking = Thinking(ponder(self.game.copy()))
            self._waits_at_row = self.game.active.y - _ROWS_WHILE_THINKING
            thinking.work(self._seconds)
        elif not thinking.is_done:
            thinking.work(self._seconds)
            return deque()  # after a long thought, the rehearsal gets a frame of its own
        if not thinking.is_done:
            return deque()
        self._thinking = None
        return self._planner.plan(self.game, route_of(thinking.choice))

    def _may_fall(self) -> bool:
        """Whether the piece may keep falling while the bot thinks: only while that cannot cut off a placement."""
        game = self.game
        active = game.active
        if active is None or game.speed.rows > game.speed.frames:
            return False
        return active.y > self._waits_at_row and active.y - active.piece.span > len(game.board.rows)
