"""Playing."""

import math
import secrets
from collections.abc import Callable

from ...authoring.live import LiveRules
from ...engine.game import Game
from ...engine.inputs import Button
from ...play.archive import Outcome, archive
from ...play.session import COUNTDOWN_SECONDS, Session
from ..drawing import style
from ..drawing.canvas import Canvas
from ..input.hands import Hands
from .game_screen import GameScreen
from .pause import PauseView
from .results import ResultsView

# Long enough to see the last board, and for a hand still dropping pieces not to press Retry.
_LINGER_SECONDS = 1.2


class PlayView(GameScreen):
    """`leave` shows whatever comes after. A `trial` has no results and keeps nothing; pausing leaves it."""

    def __init__(
        self,
        live: LiveRules,
        leave: Callable[[], None],
        *,
        seed: int | None = None,
        level: int | None = None,
        trial: bool = False,
    ) -> None:
        super().__init__()
        self.live = live
        self.leave = leave
        self._seed, self._level, self._trial = seed, level, trial
        self._count_painted = 0
        self._lost_focus = False
        self._begin()

    @property
    def game(self) -> Game:
        return self.session.game

    def restart(self) -> None:
        self._begin()
        self.show()

    def resume(self) -> None:
        if self.window.settings.display.countdown:
            self.session.countdown = COUNTDOWN_SECONDS
        self.show()

    def pause(self) -> None:
        if not self.game.over:
            PauseView(self).show()

    def follow_files(self, seconds: float) -> bool:
        """Apply any file that was saved. True if there was one."""
        if not self.live.poll(seconds):
            return False
        if not self.live.broken and not self.game.over:
            kept = self.session.reload(self.live.rules)
            if not kept:
                self._begin()
            warning = f" Warning: {self.live.problems[0].summary}" if self.live.problems else ""
            self.window.notify(
                ("Reloaded." if kept else "Reloaded. The board no longer fits, so this is a new game.") + warning
            )
        self.stale = True
        return True

    def on_hide_view(self) -> None:
        self._hands.let_go()
        if self.game.over:
            self._archive()

    def on_deactivate(self) -> None:
        self._hands.let_go()
        self._lost_focus = True

    def on_activate(self) -> None:
        # A window that is just opening loses and regains the focus at once, which must not pause it.
        self._lost_focus = False

    def on_close(self) -> None:
        self.on_hide_view()

    def on_input(self, name: str, pressed: bool) -> None:
        action = self._hands.pass_on(name, pressed)
        if action == "restart":
            self.on_hide_view()
            self._begin()
        elif action == "pause" and self._trial:
            self.leave()
        elif action == "pause" and self.game.over:
            self._show_results()
        elif action == "pause":
            self.pause()
        elif action == "hint":
            self.session.show_hint()

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        lost_focus, self._lost_focus = self._lost_focus, False
        if (self.follow_files(seconds) and self.live.broken) or lost_focus:
            self.pause()
        elif self.game.over and not self._trial:
            self._archive()
            self._over_seconds += seconds
            if self._over_seconds > _LINGER_SECONDS:
                self._show_results()

    def on_draw(self) -> None:
        self.stale |= self._count != self._count_painted
        super().on_draw()

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area, self.session.hint)

    def paint(self, canvas: Canvas) -> None:
        rules, key = self.game.rules, self.window.bindings.key_label
        hints = [
            (f"{key(Button.LEFT)} {key(Button.RIGHT)}", "Move"),
            (key(Button.SOFT_DROP), "Lower"),
            (key(Button.HARD_DROP) * (rules.drop.hard != "none"), "Drop"),
            (" ".join(map(key, rules.rotation.turns)), "Turn"),
            (key(Button.HOLD) * rules.queue.hold, "Hold"),
            (key("hint"), "Hint"),
            (key("restart"), "Restart"),
            (key("pause"), "Back to the workshop" if self._trial else "Pause"),
        ]
        task = f"  ·  {rules.description}" * bool(rules.board.start and rules.description)
        self.paint_frame(canvas, rules.name + task, [hint for hint in hints if hint[0].strip()])
        self._count_painted = self._count
        if self._count and self.window.current_view is self:
            self.paint_banner(canvas, str(self._count), style.HUGE)

    @property
    def _count(self) -> int:
        return math.ceil(self.session.countdown / COUNTDOWN_SECONDS * 3)

    def _begin(self) -> None:
        rules, settings = self.live.rules, self.window.settings
        seed = secrets.randbits(32) if self._seed is None else self._seed
        level = None if self._level is None else min(self._level, rules.levels.max)
        countdown = settings.display.countdown and not self._trial
        self.session = Session(rules, seed, level, settings.handling, self.on_game_event, countdown)
        self._hands = Hands(self.window, self.session)
        self._outcome: Outcome | None = None
        self._over_seconds = 0.0
        self.stale = True

    def _archive(self) -> None:
        if self._outcome is None and not self._trial:
            self._outcome = archive(self.session, self.window.records)

    def _show_results(self) -> None:
        self._archive()
        assert self._outcome
        ResultsView(self, self._outcome).show()
