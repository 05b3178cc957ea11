"""The view of a challenge: the player's game, beside a replay (the ghost) of the sender's game."""

from ....language import tr
from ....play.challenge import line_in, open_challenge, rules_of
from ....play.playback import Playback
from ....play.results.archive import record_of_replay
from ....play.run import Run
from ....play.wording import name_of
from ....storage import StorageError
from ....storage.challenge import sender_of
from ....storage.replay import Replay
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import LEAST_WIDTH, Box
from ...field.field import Field
from ...input.clipboard import clipboard_text
from ...panels.headline import headline
from ...window import GameWindow
from ..dialogs import Question
from ..replay import ReplayView
from .view import PlayView

_GHOST_SHARE = 0.27
_GHOST_HEIGHT_SHARE = 0.72
_ENTRY_ROWS = 2
_WIDEST = 940
_LINE = 22


def race_challenge(window: GameWindow, given: str | None = None) -> None:
    """Offer a race against the challenge `given`, or else the one on the clipboard. If it is invalid, say why."""
    try:
        line = line_in(given or clipboard_text(window).strip())
        challenge = open_challenge(line)
    except StorageError as error:
        window.notify(str(error))
        return
    title = tr(
        "{sender} challenges you: {game}. The result to beat is {result}.",
        sender=sender_of(line) or tr("A friend"),
        game=name_of(challenge.rules),
        result=headline(record_of_replay(challenge)),
    )
    answers = {
        tr("Race the ghost"): lambda: window.push(RaceView(challenge)),
        tr("Watch the replay"): lambda: window.push(ReplayView(challenge)),
        tr("Back"): None,
    }
    window.push(Question(title, answers))


class RaceView(PlayView):
    least_width = LEAST_WIDTH
    is_saved = False

    def __init__(self, challenge: Replay) -> None:
        self._challenge = challenge
        self._ghost_record = record_of_replay(challenge)
        self._ghost_state = (0, False)
        super().__init__(rules_of(challenge), seed=challenge.seed, level=challenge.level)

    @property
    def field_area(self) -> Box:
        return self._areas[0]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.ghost.seek(self.game.frame)
        state = self.ghost.game.lines, self.ghost.finished
        self.stale |= state != self._ghost_state
        self._ghost_state = state

    def draw_under(self) -> None:
        super().draw_under()
        self._ghost_field.draw(self.ghost.game, self._areas[1])

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        area = self._areas[1]
        muted = style.muted(self.theme)
        canvas.text(
            tr("To beat").upper(), area.center_x, area.y - 2 * _LINE, style.SMALL, muted, align="center", bold=True
        )
        result = headline(self._ghost_record)
        canvas.text(
            result,
            area.center_x,
            area.y - _LINE + 2,
            style.STAT,
            self.theme.text,
            align="center",
            bold=True,
            width=area.width,
        )
        progress = f"{tr('Lines')} {self.ghost.game.lines:,}"
        if self.ghost.finished:
            progress += "  ·  " + (tr("Finished") if self.ghost.game.won else tr("Game over"))
        canvas.text(progress, area.center_x, area.bottom + _LINE, color=muted, align="center", width=area.width)

    @property
    def _areas(self) -> tuple[Box, Box]:
        """The boxes of the player's field and of the ghost's board."""
        whole = super().field_area
        whole = whole.centered(min(whole.width, _WIDEST), whole.height)
        own, other = whole.split_left(whole.width * (1 - _GHOST_SHARE), style.GAP)
        # The ghost's stats are painted just above and below its box, so make the box no taller than its board.
        board = self.live.rules.board
        needed = other.width / board.width * (board.height + _ENTRY_ROWS)
        return own, other.centered(other.width, min(needed, other.height * _GHOST_HEIGHT_SHARE))

    def new_run(self) -> Run:
        challenge = self._challenge
        run = Run(
            self.seat(), challenge.seed, countdown=self.window.settings.display.countdown, edition=challenge.edition
        )
        run.flags.add("challenge")
        run.ghost = self._ghost_record
        self.ghost = Playback(challenge)
        self._ghost_field = Field(self.window, panels=False)
        return run
