"""The replay viewer. It shows a solo game, any seat and round of a match, or a bot that is still playing."""

from ...language import tr
from ...play.bot_session import WatchedBot
from ...play.versus.pool import PoolError
from ...play.wording import name_of
from ...storage.replay import Replay
from .playback import PlaybackView


class ReplayView(PlaybackView):
    """Plays a replay. With a `bot`, the replay is its game, and grows as it plays."""

    def __init__(self, replay: Replay, bot: WatchedBot | None = None) -> None:
        super().__init__(replay)
        self._bot = bot

    def on_remove(self) -> None:
        if self._bot:
            self._bot.close()

    @property
    def _is_at_the_end(self) -> bool:
        return self.playback.finished and (self._bot is None or self._bot.finished)

    def _title(self) -> str:
        name = name_of(self.game.rules)
        return tr("The bot  ·  {name}", name=name) if self._bot else tr("Replay  ·  {name}", name=name)

    def _before_playing(self, frames: int) -> None:
        if self._bot is None:
            return
        try:
            self._bot.play_past(self._frame + frames)
        except PoolError as error:
            self.window.report_loss(str(error))
            self._bot.close()
            self._bot = None
            return
        for playback in (self.playback, self.index.playback):
            playback.replay = self._bot.replay()
            playback.apply_entries()
