"""Playing."""

import secrets

from ...authoring.live import LiveRules
from ...engine.game import Game
from ...engine.inputs import Button
from ...play.archive import Outcome, archive
from ...play.session import COUNTDOWN_SECONDS, Session, count_shown
from ..destinations import Leave
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint, paint_banner
from ..input.hands import Hands
from .game_screen import GameScreen

# Long enough to see the last board, and for a hand still dropping pieces not to press Retry.
_LINGER_SECONDS = 1.2
_SEED_BITS = 32


class PlayView(GameScreen):
    """`leave` shows whatever comes after. A `trial` has no results and keeps nothing; pausing leaves it."""

    def __init__(
        self, live: LiveRules, leave: Leave, *, seed: int | None = None, level: int | None = None, trial: bool = False
    ) -> None:
        super().__init__()
        self.live = live
        self.leave = leave
        self._seed = seed
        self._level = level
        self._trial = trial
        self.trace.is_shown = trial and bool(live.rules.counters or live.rules.triggers)
        self._count_drawn = 0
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
            self.stale = True  # the countdown must not show through the pause
            self.window.go.pause(self)

    def follow_files(self, seconds: float) -> bool:
        """Apply any file that was saved. True if there was one."""
        if not self.live.poll(seconds):
            return False
        if not self.live.broken and not self.game.over:
            self._reload()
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

    def on_gamepad_unplugged(self) -> None:
        self.pause()

    def on_close(self) -> None:
        self.on_hide_view()

    def on_input(self, name: str, pressed: bool) -> None:
        action = self._hands.pass_on(name, pressed, self.window.bindings, self.window.now())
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
            self.session.show_hint(attacking=self.window.settings.display.attacking_hint)
        elif action == "trace":
            self.trace.is_shown = not self.trace.is_shown
            self.stale = True

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        if advice := self.session.think():
            self.window.notify(advice)
        saved_broken = self.follow_files(seconds) and self.live.broken
        if saved_broken or self._lost_focus:
            self._lost_focus = False
            self.pause()
        elif self.game.over and not self._trial:
            self._archive()
            self._over_seconds += seconds
            if self._over_seconds > _LINGER_SECONDS:
                self._show_results()

    def on_draw(self) -> None:
        if self._count != self._count_drawn:
            self._count_drawn = self._count
            self.stale = True
        super().on_draw()

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area, self.session.hint)

    def paint(self, canvas: Canvas) -> None:
        rules = self.game.rules
        title = rules.name
        if rules.board.start and rules.description and not rules.goal.text:  # a puzzle's description is its task
            title += f"  ·  {rules.description}"
        self.paint_frame(canvas, title, self._hints())
        if self._count and self.window.current_view is self:
            paint_banner(canvas, self.field_area, str(self._count), style.HUGE)

    def _hints(self) -> list[Hint]:
        rules = self.game.rules
        key = self.window.bindings.key_label
        hints = [(f"{key(Button.LEFT)} {key(Button.RIGHT)}", "Move"), (key(Button.SOFT_DROP), "Lower")]
        if rules.drop.hard != "none":
            hints.append((key(Button.HARD_DROP), "Drop"))
        hints.append((" ".join(map(key, rules.rotation.turns)), "Turn"))
        if rules.queue.hold:
            hints.append((key(Button.HOLD), "Hold"))
        hints.append((key("hint"), "Hint"))
        hints.append((key("restart"), "Restart"))
        hints.append((key("pause"), "Back to the workshop" if self._trial else "Pause"))
        return [(keys, meaning) for keys, meaning in hints if keys.strip()]

    @property
    def _count(self) -> int:
        return count_shown(self.session.countdown)

    def _begin(self) -> None:
        rules = self.live.rules
        settings = self.window.settings
        seed = secrets.randbits(_SEED_BITS) if self._seed is None else self._seed
        level = None if self._level is None else min(self._level, rules.levels.max)
        countdown = settings.display.countdown and not self._trial
        self.field.forget()
        self.trace.forget()
        self.session = Session(rules, seed, level, settings.handling, self.on_game_event, countdown)
        self._hands = Hands(self.session)
        self._outcome: Outcome | None = None
        self._over_seconds = 0.0
        self.stale = True

    def _reload(self) -> None:
        message = "Reloaded."
        if not self.session.reload(self.live.rules):
            self._begin()
            message += " The board no longer fits, so this is a new game."
        if self.live.problems:
            message += f" Warning: {self.live.problems[0].summary}"
        self.window.notify(message)

    def _archive(self) -> None:
        if self._outcome is not None or self._trial:
            return
        self._outcome = archive(self.session, self.window.records)
        # Said here and now, for the player may never get to the results.
        if self._outcome.losses:
            sentences = [loss.removesuffix(".") + "." for loss in self._outcome.losses]
            self.window.report_loss(" ".join(sentences))

    def _show_results(self) -> None:
        self._archive()
        assert self._outcome
        self.window.go.results(self, self._outcome)
