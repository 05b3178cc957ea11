"""Films a stretch of a replay: the game as the viewer shows it, with the logo in place of the keys and the bar."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image

from ...engine.seat import Seats
from ...play.playback import Playback
from ...play.stretch import Stretch
from ...play.versus.cast import cast_of
from ...play.wording import name_of
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Metrics
from ..drawing.logo import paint_logo
from ..views.versus.arena import ArenaView
from ..window import GameWindow
from .gif import GifEncoder
from .studio import Studio

_FRAME_MS = 40
"""A GIF counts time in hundredths of a second, so 25 frames a second are exact, and 30 are not."""
_LINGER_SECONDS = 2
"""A film that reaches the end of its game goes on this long, to show the win or the loss."""
_SAMPLES = 16
_SEAT_FRAMES_A_SLICE = 4000
_UPRIGHT = Metrics(560, 640, 1)
_WIDE = Metrics(960, 540, 0.9)
_WIDE_BOARD = 0.7
"""A board whose width is more than this share of its height is filmed in the wide format."""
_LOGO = (117, 15)


class Film:
    """Iterate over `work` to make the GIF. It can be spread over the window's frames."""

    def __init__(self, window: GameWindow, stretch: Stretch) -> None:
        board = stretch.replay.rules.board
        is_wide = stretch.replay.is_match or board.width > board.height * _WIDE_BOARD
        self._studio = Studio(window, _WIDE if is_wide else _UPRIGHT)
        self._stretch = stretch
        seconds = stretch.end - stretch.start + _LINGER_SECONDS * stretch.reaches_the_end
        self._count = max(1, round(seconds * 1000 / _FRAME_MS))
        self.content = b""
        """The GIF, once the work is done."""

    def work(self) -> Iterator[float]:
        """Yield the share of the work that is done. A first pass takes a few pictures, to choose the palette."""
        playback = Playback(self._stretch.replay)
        playback.go_to_round(self._stretch.round_index)
        every = math.ceil(self._count / _SAMPLES)
        samples = []
        for picture in self._pictures(playback, every):
            samples += [picture] if picture else []
            yield len(samples) / (_SAMPLES + self._count)
        encoder = GifEncoder(samples, _FRAME_MS)
        done = _SAMPLES
        for picture in self._pictures(playback, 1):
            if picture:
                encoder.add(picture)
                done += 1
            yield done / (_SAMPLES + self._count)
        self.content = encoder.content()

    def _pictures(self, playback: Playback, every: int) -> Iterator[Image.Image | None]:
        """Yield one picture in `every`, and None wherever else the work can pause."""
        stretch, studio = self._stretch, self._studio
        fps = float(playback.round.fps)
        first = round(stretch.start * fps)
        while not playback.seek(first, max(1, _SEAT_FRAMES_A_SLICE // len(stretch.replay.seats))):
            yield None
        view = _FilmView(playback, stretch.seat)
        for index in range(self._count):
            seconds = index * _FRAME_MS / 1000
            with studio.in_use():
                while playback.round.frame < first + seconds * fps and not playback.round_finished:
                    studio.now = playback.round.frame / fps
                    playback.step()
            studio.now = first / fps + seconds
            yield None if index % every else studio.picture(view.scenery, view.draw_all)


class _FilmView(ArenaView):
    def __init__(self, playback: Playback, seat: int) -> None:
        super().__init__(cast_of(playback.replay.seats), seat)
        self._playback = playback
        playback.listen(self.on_game_event)

    @property
    def seats(self) -> Seats:
        return self._playback.round

    @property
    def wins(self) -> Sequence[int]:
        return self._playback.wins

    @property
    def wins_needed(self) -> int:
        return self._playback.replay.wins_needed

    def paint(self, canvas: Canvas) -> None:
        self.paint_arena(canvas, [], name_of(self.game.rules))
        foot = canvas.metrics.box.inset(style.WIDE_GAP).bottom_strip(_LOGO[1])
        paint_logo(canvas, foot.centered(*_LOGO))
