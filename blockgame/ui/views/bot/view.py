"""Watching the bot."""

from fractions import Fraction

from ....bot.paced import BOT_HANDLING
from ....bot.strengths import STRENGTHS
from ....engine.game import Game
from ....engine.rules.rules import Rules
from ....language import tr, tr_as
from ....play.bot_session import BotSession
from ....play.clock import FrameClock
from ....play.wording import name_of
from ...destinations import Leave
from ...drawing.canvas import Canvas
from ...input.navigation import Nav
from ..game_view import GameView

_FASTEST = 8


class BotView(GameView):
    def __init__(
        self,
        rules: Rules,
        seed: int,
        level: int | None,
        pieces: int | None,
        pace: Fraction,
        strength: int,
        leave: Leave,
    ) -> None:
        super().__init__()
        game = Game(rules, seed, level=level, handling=BOT_HANDLING)
        game.listener = self.on_game_event
        self._session = BotSession(game, pace, pieces, STRENGTHS[strength].chooser)
        self._leave = leave
        self._clock = FrameClock()
        self._speed = 1
        self._paused = False

    @property
    def game(self) -> Game:
        return self._session.game

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav is Nav.ACCEPT:
            self._paused = not self._paused
        elif nav is Nav.UP:
            self._speed = min(_FASTEST, self._speed * 2)
        elif nav is Nav.DOWN:
            self._speed = max(1, self._speed // 2)

    def update(self, seconds: float) -> None:
        fps = float(self.game.rules.timing.fps) * self._speed
        for _ in range(self._clock.frames_due(self.window.now(), fps)):
            if not self._paused:
                self._session.tick()

    def paint(self, canvas: Canvas) -> None:
        hints = [
            (tr("Space"), tr_as("playback", "Play") if self._paused else tr("Pause")),
            ("↑ ↓", tr("Speed {speed}×", speed=self._speed)),
            ("Esc", tr("Close")),
        ]
        self.paint_frame(canvas, tr("The bot  ·  {name}", name=name_of(self.game.rules)), hints)
