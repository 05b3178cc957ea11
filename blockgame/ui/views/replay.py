"""The replay viewer. It shows a solo game, any seat and round of a match, or a bot that is still playing."""

from functools import partial

from ...language import tr
from ...play.bot_session import WatchedBot
from ...play.stretch import Stretch
from ...play.wording import name_of
from ...play.workers import PoolError
from ...storage.replay import Replay
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint
from ..input.navigation import Nav
from ..posting.saving import save_gif
from .playback import PlaybackView
from .review.view import ReviewView

_STRETCH_OVERHANG = 3


class ReplayView(PlaybackView):
    """Plays a replay. With a `bot`, the replay is its game, and grows as it plays."""

    def __init__(self, replay: Replay, bot: WatchedBot | None = None) -> None:
        super().__init__(replay)
        self._bot = bot
        self._keys |= dict.fromkeys(("R", "x"), self._open_review)
        self._keys["G"] = self._mark
        self._marked: tuple[int, int] | None = None
        """The round and the frame at which the player has begun to choose a stretch for a GIF."""

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK and self._gif_start is not None:
            self._marked = None
        else:
            super().navigate(nav)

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
        if self._gif_start is not None:
            cancel = ("Esc", tr("Cancel"), partial(self.navigate, Nav.BACK))
            return [("G", tr("End the GIF here"), self._mark), cancel, *(hint for hint in hints if hint[0] != "Esc")]
        if self._is_whole:
            hints[1:1] = [("R", tr("Review"), self._open_review), ("G", tr("Start a GIF"), self._mark)]
        return hints

    @property
    def _gif_start(self) -> int | None:
        return self._marked[1] if self._marked and self._marked[0] == self.playback.round_index else None

    def _mark(self) -> None:
        """Mark one end of a GIF. The second mark saves it."""
        start = self._gif_start
        if start is None:
            self._marked = (self.playback.round_index, self._frame) if self._is_whole else None
            return
        self._marked = None
        self.clock.paused = True
        first, last = sorted(frame / float(self.seats.fps) for frame in (start, self._frame))
        save_gif(
            self.window, partial(Stretch.of, self.playback.replay, first, last, self.playback.round_index, self.focus)
        )

    def _paint_marks(self, canvas: Canvas) -> None:
        super()._paint_marks(canvas)
        if (start := self._gif_start) is not None:
            bar = self._bar
            left, right = sorted(
                bar.width * frame / max(1, self.playback.recorded.frames) for frame in (start, self._frame)
            )
            canvas.rect(bar._replace(x=bar.x + left, width=right - left).inset(-1, -_STRETCH_OVERHANG), style.GOLD)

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
