"""The replay viewer. It shows a solo game, any seat and round of a match, or a bot that is still playing."""

from ...language import tr
from ...play.bot_session import WatchedBot
from ...play.wording import name_of
from ...play.workers import PoolError
from ...storage.replay import Replay
from ..drawing.widgets import Hint
from .playback import PlaybackView
from .review.view import ReviewView


class ReplayView(PlaybackView):
    """Plays a replay. With a `bot`, the replay is its game, and grows as it plays."""

    def __init__(self, replay: Replay, bot: WatchedBot | None = None) -> None:
        super().__init__(replay)
        self._bot = bot
        self._keys |= dict.fromkeys(("R", "x"), self._open_review)

    def on_remove(self) -> None:
        if self._bot:
            self._bot.close()

    @property
    def _is_whole(self) -> bool:
        return self._bot is None or self._bot.finished

    @property
    def _is_at_the_end(self) -> bool:
        return self.playback.finished and self._is_whole

    def _title(self) -> str:
        name = name_of(self.game.rules)
        return tr("The bot  ·  {name}", name=name) if self._bot else tr("Replay  ·  {name}", name=name)

    def _hints(self) -> list[Hint]:
        hints = super()._hints()
        if self._is_whole:
            hints.insert(1, ("R", tr("Review"), self._open_review))
        return hints

    def _open_review(self) -> None:
        if self._is_whole:
            self.clock.paused = True
            self.window.push(ReviewView(self.playback.replay, self.playback.round_index, self.focus))

    def _before_playing(self, frames: int) -> None:
        self._follow_bot(self._frame + frames)
        self.stale |= self._index_of_focus().read_on()

    def _follow_bot(self, frame: int) -> None:
        if self._bot is None:
            return
        try:
            self._bot.play_past(frame)
        except PoolError as error:
            self.window.report_loss(str(error))
            self._bot.close()
            self._bot = None
            return
        for playback in (self.playback, self.index.playback):
            playback.replay = self._bot.replay()
            playback.apply_entries()
