"""Watching the bot."""

from ...bot.paced import BOT_HANDLING
from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...language import tr
from ...play.bot_session import BotSession
from ...play.clock import PlaybackClock
from ...play.versus.lineup import Bot
from ...play.versus.pool import BotPool, PooledPlayer, PoolError
from ...play.wording import name_of
from ..destinations import Leave
from ..drawing.canvas import Canvas
from ..input.navigation import Nav
from ..input.playback import pause_label, steer_playback
from .field_view import FieldView


class BotView(FieldView):
    def __init__(self, rules: Rules, seed: int, level: int | None, pieces: int | None, bot: Bot, leave: Leave) -> None:
        super().__init__()
        game = Game(rules, seed, level=level, handling=BOT_HANDLING)
        game.listener = self.on_game_event
        self._game = game
        self._leave = leave
        self._clock = PlaybackClock()
        self._pool: BotPool | None = None
        self._session: BotSession | None = None
        try:
            pool = self._pool = BotPool(1)
            self._session = BotSession(game, pieces, lambda player: pool.seat({0: (player, bot)})[0])
        except PoolError as error:
            self.window.report_loss(str(error))

    @property
    def game(self) -> Game:
        return self._game

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        else:
            steer_playback(self._clock, nav)

    def on_hide_view(self) -> None:
        if self._pool:
            self._pool.close()
        self._session = None

    def update(self, seconds: float) -> None:
        frames = self._clock.frames_due(self.window.now(), float(self.game.rules.timing.fps))
        if self._pool is None or self._session is None:
            return
        try:
            self._play(frames, self._pool, self._session)
        except PoolError as error:
            self._session = None
            self.window.report_loss(str(error))

    def _play(self, frames: int, pool: BotPool, session: BotSession) -> None:
        """Nobody plays against the bot here, so the game waits for it, and the window does not."""
        pool.speed = None
        for _ in range(frames if pool.is_ready else 0):
            if isinstance(session.bot, PooledPlayer) and session.bot.is_overdue:
                return
            session.tick()

    def paint(self, canvas: Canvas) -> None:
        hints = [
            (tr("Space"), pause_label(self._clock)),
            ("↑ ↓", tr("Speed {speed}×", speed=f"{self._clock.speed:g}")),
            ("Esc", tr("Close")),
        ]
        self.paint_frame(canvas, tr("The bot  ·  {name}", name=name_of(self.game.rules)), hints)
