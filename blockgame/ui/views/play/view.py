"""The play view: one person's game, from its countdown to its end."""

import math

from ....authoring.live import LiveRules
from ....engine.game import Game
from ....engine.rules.inputs import Button
from ....language import tr
from ....play.daily import day_in, flags_for
from ....play.results.archive import Outcome, archive, best_so_far
from ....play.results.readings import Effort
from ....play.results.rival import gap_so_far
from ....play.results.statistics import seconds_played
from ....play.saving import Saver, continued, origin_of
from ....play.seeds import new_seed
from ....play.session import Session
from ....play.wording import description_of, name_of
from ....storage.fingerprint import is_same_game
from ....storage.saved_games import SavedGame
from ...destinations import Leave
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint
from ...field.countdown import paint_countdown
from ...input.button_mapper import ButtonMapper
from ..daily.posting import daily_title
from ..field_view import FieldView

_LINGER_SECONDS = 1.2
_PIECES_WITH_KEYS = 10
_LONG_GAME_SECONDS = 60
_RESTART_HOLD_SECONDS = 0.6


class PlayView(FieldView):
    """A game in play. `leave` shows whatever comes after it.

    A `trial` is a game from the workshop. It has no results and keeps nothing, and pausing leaves it.
    """

    is_saved = True
    """Whether an unfinished game is kept, to be continued."""

    def __init__(
        self,
        live: LiveRules,
        leave: Leave,
        *,
        seed: int | None = None,
        level: int | None = None,
        trial: bool = False,
        daily: bool = False,
        following: Leave | None = None,
        saved: SavedGame | None = None,
    ) -> None:
        """Raises StorageError if the `saved` game cannot be taken up."""
        super().__init__()
        self.canvas = Canvas(in_play=True)
        self.live = live
        self.leave = leave
        self.following = following
        self.dropped_at = -math.inf
        self._seed = seed
        self._level = level
        self._origin = origin_of(live, level, seed)
        self._trial = trial
        self.trace.is_shown = trial and live.follows_files and bool(live.rules.counters or live.rules.triggers)
        self._daily = daily
        self._count_drawn = 0
        self._was_teaching_keys = True
        self._lost_focus = False
        self._has_explained_half_turn = False
        self._restart_at = math.inf
        """When the restart key will have been held for long enough."""
        self._saver: Saver | None = None
        if saved:
            self._take_up(saved)
        else:
            self._begin()

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def is_long(self) -> bool:
        """Whether so much has been played that a slip of the finger must not lose it."""
        return not self._trial and not self.game.over and seconds_played(self.game) >= _LONG_GAME_SECONDS

    def restart(self) -> None:
        self._begin()
        self.show()

    def give_up(self) -> None:
        self._close_save(keep=False)
        self.leave()

    def resume(self) -> None:
        if self.window.settings.display.countdown:
            self.session.countdown.restart()
        self.show()

    def pause(self) -> None:
        if self.game.over:
            return
        if self.game.frame:
            self.session.flags.add("pause")
        self.stale = True  # the countdown must not show through the pause
        self.field.hides_queue = True
        self.window.go.pause(self)

    def follow_files(self, seconds: float) -> bool:
        """Apply any file that was saved. True if there was one."""
        if not self.live.poll(seconds):
            return False
        if not self.live.broken and not self.game.over:
            self._reload()
        self.stale = True
        return True

    def on_show_view(self) -> None:
        self.field.hides_queue = False
        self.window.before_closing = self._keep
        self._buttons.take_up(self.window.held_inputs, self.window.bindings)

    def on_hide_view(self) -> None:
        self.window.before_closing = None
        self._restart_at = math.inf
        self._keep()

    def on_deactivate(self) -> None:
        self._buttons.let_go()
        self._lost_focus = True

    def on_activate(self) -> None:
        # A window that is just opening loses and regains the focus at once, which must not pause it.
        self._lost_focus = False

    def on_gamepad_unplugged(self) -> None:
        self.pause()

    def on_close(self) -> None:
        self._keep()

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and self.window.bindings.action(name) == Button.HARD_DROP:
            self.dropped_at = self.window.now()
        if not pressed and self.window.bindings.action(name) == "restart":
            self._restart_at = math.inf
        if pressed and self.window.bindings.action(name) == Button.HALF:
            self._explain_half_turn()
        action = self._buttons.pass_on(name, pressed, self.window.bindings, self.window.now())
        if action == "restart" and self.is_long:
            self._restart_at = self.window.now() + _RESTART_HOLD_SECONDS
            self.window.notify(tr("Hold {key} to restart.", key=self.window.bindings.key_label("restart")))
        elif action == "restart":
            self._restart_in_place()
        elif action == "pause" and self._trial:
            self.leave()
        elif action == "pause" and self.game.over:
            self._show_results()
        elif action == "pause":
            self.pause()
        elif action == "hint" and not self.game.over:
            self._show_hint()
        elif action == "trace":
            self.trace.is_shown = not self.trace.is_shown
            self.stale = True

    def _show_hint(self) -> None:
        self.session.show_hint(attacking=self.window.settings.display.attacking_hint)

    def _explain_half_turn(self) -> None:
        """The key is bound by default, so in a game without the turn it would seem broken."""
        if "half" not in self.game.rules.rotation.turns and not self._has_explained_half_turn:
            self._has_explained_half_turn = True
            self.window.notify(tr("This game has no 180 turn. For modes, choose Modern+ in Settings."))

    def update(self, seconds: float) -> None:
        if self.window.now() >= self._restart_at:
            self.window.notify("")
            self._restart_in_place()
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
            if self._over_seconds > _LINGER_SECONDS and not self._waits_when_over:
                self._show_results()
        elif self._saver:
            self._saver.save_if_moved_on()

    def on_draw(self) -> None:
        self.stale |= self._count != self._count_drawn
        self._count_drawn = self._count
        super().on_draw()
        # The footer changes with a lock, whose frame is the busiest, so it follows a frame later.
        self.stale |= self._teaches_keys != self._was_teaching_keys
        self._was_teaching_keys = self._teaches_keys

    def draw_under(self) -> None:
        self.field.effort = Effort(self.session.statistics.keys, self.session.finesse.judged_faults)
        if self._rival:
            self.field.gap = gap_so_far(self.game, self._rival, self.session.statistics.last_clear_seconds)
        self.field.draw(self.game, self.field_area, self.session.hint)

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas, self._title(), self._hints())
        if self._count and self.window.current_view is self:
            paint_countdown(canvas, self.game.current_rules, self.field_area, self._count)

    def _title(self) -> str:
        rules = self.game.rules
        title = name_of(rules)
        if day := day_in(self.session.flags):
            title = f"{daily_title(day)}  ·  {title}"
        if rules.board.start and rules.description and not rules.goal.text:  # a puzzle's description is its task
            title += f"  ·  {description_of(rules)}"
        return title

    def _hints(self) -> list[Hint]:
        rules = self.game.rules
        key = self.window.bindings.key_label
        hints = self.button_hints()
        if self._teaches_keys:
            controls = {
                "move": (f"{key(Button.LEFT)} {key(Button.RIGHT)}", tr("Move")),
                "rotate": (" ".join(map(key, rules.rotation.turns)), tr("Rotate")),
                "hard_drop": (key(Button.HARD_DROP) if rules.drop.hard != "none" else "", tr("Hard drop")),
                "soft_drop": (key(Button.SOFT_DROP), tr("Soft drop")),
                "hold": (key(Button.HOLD) if rules.queue.hold else "", tr("Hold")),
            }
            hints += [controls[name] for name in dict.fromkeys([*rules.goal.teaches, *controls])]
            hints += [(key("hint"), tr("Hint")), (key("restart"), tr("Restart"))]
        hints.append((key("pause"), tr("Back") if self._trial else tr("Pause")))
        return [hint for hint in hints if hint[0].strip()]

    @property
    def _teaches_keys(self) -> bool:
        return self.game.placed < _PIECES_WITH_KEYS

    @property
    def _waits_when_over(self) -> bool:
        """Whether the results come only when they are asked for."""
        return False

    @property
    def _count(self) -> int:
        return self.session.countdown.count

    def _begin(self) -> None:
        self._adopt(self._new_session())

    def _new_session(self) -> Session:
        rules = self.live.rules
        settings = self.window.settings
        seed = new_seed(self._seed)
        level = None if self._level is None else min(self._level, rules.levels.max)
        countdown = settings.display.countdown and not self._trial
        session = Session(rules, seed, level, settings.handling, self.on_game_event, countdown)
        if self._seed is not None:
            session.flags |= flags_for(seed) if self._daily else {"seed"}
        return session

    def _restart_in_place(self) -> None:
        self._restart_at = math.inf
        self._keep()
        self._begin()
        self.on_show_view()

    def _take_up(self, saved: SavedGame) -> None:
        self._adopt(continued(saved, self.on_game_event))
        self.session.countdown.restart()
        if is_same_game(self.game.rules, self.live.rules):  # the files may have a newer look
            self.session.reload(self.live.rules)
        if self._saver:
            self._saver.take_over(saved)

    def _adopt(self, session: Session) -> None:
        self._close_save(keep=False)  # the game before was given up on purpose
        self.session = session
        self.field.forget()
        self.trace.forget()
        self._buttons = ButtonMapper(session)
        self._outcome: Outcome | None = None
        self._over_seconds = 0.0
        self._rival = (
            None if self._trial else session.ghost or best_so_far(session.game, self.window.records, self._origin)
        )
        self._saver = None
        if self.is_saved and not self._trial:
            self._saver = Saver(session, self._origin, self.window.report_loss)
        self.stale = True

    def _reload(self) -> None:
        message = tr("Reloaded.")
        if not self.session.reload(self.live.rules):
            self._close_save(keep=True)
            self._begin()
            message += " " + tr("The board no longer fits, so this is a new game.")
        if self.live.problems:
            message += " " + tr("Warning: {problem}", problem=self.live.problems[0].summary)
        self.window.notify(message)

    def _keep(self) -> None:
        self._buttons.let_go()
        if self.game.over:
            self._archive()
        elif self._saver:
            self._saver.save()

    def _close_save(self, *, keep: bool) -> None:
        if self._saver:
            self._saver.close(keep=keep)

    def _archive(self) -> None:
        if self._outcome is not None or self._trial:
            return
        self._outcome = archive(self.session, self.window.records, self._origin)
        self._close_save(keep=self._outcome.record.replay is None)
        # Said here and now, for the player may never get to the results.
        if self._outcome.losses:
            sentences = [loss.removesuffix(".") + "." for loss in self._outcome.losses]
            self.window.report_loss(" ".join(sentences))

    def _show_results(self) -> None:
        self._archive()
        assert self._outcome
        self.window.go.results(self, self._outcome)
