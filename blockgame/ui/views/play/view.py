"""The view of single-player play: one game (a run) after another under the same rules, each with its plugins."""

import math
from collections.abc import Callable
from functools import partial

from ....authoring.live import LiveRules
from ....authoring.needs import is_lesson
from ....engine.game import Game
from ....engine.rules.inputs import Button
from ....engine.seat import Seat
from ....language import tr
from ....play.daily import day_in, flags_for
from ....play.intro import Intro, intro_in
from ....play.results.statistics import seconds_played
from ....play.run import Run
from ....play.saving import RunSaver, continued, origin_of
from ....play.seeds import new_seed
from ....play.wording import description_of
from ....storage.fingerprint import is_same_game
from ....storage.saved_games import SavedGame
from ...drawing.widgets import Hint, Item
from ...field.verdict import Mood
from ...window import the_window
from ..daily.posting import daily_title
from ..dialogs import Question
from ..game import GameView
from ..pause import PauseView
from ..plugin import Plugin
from ..results.onward import FindOnward, nowhere
from ..results.view import ResultsView
from .coach import Coach
from .intro import IntroView
from .plugins import Comparing, Hints, LiveReload, Recording, Restarting, Saving

_LONG_GAME_SECONDS = 60


class PlayView(GameView):
    is_saved = True
    """Whether an unfinished run is saved to disk, so that it can be continued later."""

    def __init__(
        self,
        live: LiveRules,
        *,
        seed: int | None = None,
        level: int | None = None,
        daily: bool = False,
        onward: FindOnward = nowhere,
        saved: SavedGame | None = None,
    ) -> None:
        """Raises StorageError if the `saved` game cannot be continued."""
        self.window = the_window()
        self.live = live
        self.origin = origin_of(live, level, seed)
        self.onward = onward
        self.dropped_at = -math.inf
        """When hard drop was last pressed."""
        if is_lesson(live.rules) and not saved:
            self.is_saved = False
        self._daily = daily
        self._saver: RunSaver | None = None
        self._has_explained_half_turn = False
        self._was_paused = False
        run = continued(saved) if saved else self.new_run()
        super().__init__(run)
        self.begin(run)
        if saved:
            self._take_up(saved)

    @property
    def is_long(self) -> bool:
        """Whether the game has run so long that restarting or giving up needs confirmation."""
        return not self.game.over and seconds_played(self.game) >= _LONG_GAME_SECONDS

    @property
    def waits_when_over(self) -> bool:
        """Whether a finished game stays on screen until the player asks for the results."""
        return False

    def last_position(self) -> Game:
        """The position that the results show."""
        return self.game

    def new_run(self) -> Run:
        seed = new_seed(self.origin.seed)
        run = Run(self.seat(), seed, countdown=self.window.settings.display.countdown)
        if self.origin.seed is not None:
            run.flags |= flags_for(seed) if self._daily else {"seed"}
        return run

    def seat(self) -> Seat:
        rules = self.live.rules
        level = None if self.origin.level is None else min(self.origin.level, rules.levels.max)
        return Seat(rules, self.window.settings.handling, level=level)

    def begin(self, run: Run) -> None:
        """Switch the view to `run`, and discard the previous run's save."""
        self.close_save(keep=False)
        self.run = run
        self.hints = Hints(self, run)
        self.files = LiveReload(self, run)
        self._recording = Recording(self, run)
        self._coach = Coach(self) if is_lesson(run.game.rules) else None
        self._saver = RunSaver(run, self.origin, self.window.report_loss) if self.is_saved else None
        self.start(run, [*self.plugins_for(run), *filter(None, [self._coach])])

    def plugins_for(self, run: Run) -> list[Plugin]:
        """Make the plugins of a run. The ones that can end or replace the run must come last."""
        saving = [Saving(self._saver)] if self._saver else []
        return [self.hints, Comparing(self, run), *saving, self._recording, self.files, Restarting(self, run)]

    def restart(self, run: Run | None = None) -> None:
        self.stop()
        self._was_paused = False
        self.begin(run or self.new_run())
        self.window.pop_to(self)

    def close_save(self, *, keep: bool) -> None:
        if self._saver:
            self._saver.close(keep=keep)

    def show_results(self) -> None:
        self.window.push(ResultsView(self, self._recording.outcome()))

    def pause(self) -> None:
        if self.game.over:
            self.show_results()
            return
        if self.game.frame or self.game.placed:
            self.run.flags.add("pause")
        self._was_paused = True
        last_items = partial(self._last_items, intro_in(self.live.layers, self.live.rules))
        self.window.push(PauseView(self, self._restart_item, last_items, self.files))

    def on_show_view(self) -> None:
        if self._was_paused and self.window.settings.display.countdown:
            self.run.countdown.restart()
        self._was_paused = False
        super().on_show_view()

    def on_input(self, name: str, pressed: bool) -> None:
        action = self.window.bindings.action(name) if pressed else None
        if action == Button.HARD_DROP:
            self.dropped_at = self.window.now()
        elif (
            action == Button.HALF and "half" not in self.game.rules.rotation.turns and not self._has_explained_half_turn
        ):
            self._has_explained_half_turn = True  # explain once, or the key, bound by default, would seem broken
            self.window.notify(tr("This game has no 180 turn. For modes, choose Modern+ in Settings."))
        super().on_input(name, pressed)

    def title(self) -> str:
        rules = self.game.rules
        title = super().title()
        if day := day_in(self.run.flags):
            title = f"{daily_title(day)}  ·  {title}"
        if rules.board.start and rules.description and not rules.goal.text:  # a puzzle's description is its task
            title += f"  ·  {description_of(rules)}"
        return title

    def verdict(self) -> tuple[str, Mood] | None:
        if self._coach and (self.game.over or self._coach.has_missed):
            return (tr("Well done!"), "won") if self.game.won else (tr("Try again"), "neither")
        return super().verdict()

    def _take_up(self, saved: SavedGame) -> None:
        self.run.countdown.restart()
        if is_same_game(self.game.rules, self.live.rules):  # the files may have a newer theme
            self.run.reload(self.live.rules)
        if self._saver:
            self._saver.take_over(saved)

    def _restart_item(self) -> Item:
        return self._losing_item(tr("Restart"), self.restart)

    def _last_items(self, intro: Intro | None) -> list[Item]:
        items = []
        if intro:
            items.append(Item(tr("How it works"), lambda: self.window.push(IntroView(self.live, intro, lambda: None))))
        items.append(self._losing_item(tr("Menu") if self._coach else tr("Give up"), self._give_up))
        if self.is_saved:
            items.append(Item(tr("Save and quit"), self.leave))
        return items

    def _losing_item(self, label: str, action: Callable[[], None]) -> Item:
        """Make a menu item whose action discards the run. In a long game, it asks for confirmation first."""
        if not self.is_long:
            return Item(label, action)
        answers = {label: action, tr("Keep it"): None}
        return Item(label, lambda: self.window.push(Question(tr("Throw this game away?"), answers)))

    def _give_up(self) -> None:
        self.close_save(keep=False)
        self.leave()


class TrialView(PlayView):
    """A trial game started from the workshop or a room. It has no results, saves nothing, and the pause key exits."""

    is_saved = False
    is_long = False

    def __init__(self, live: LiveRules, *, lists_triggers: bool = False) -> None:
        super().__init__(live)
        self.trace.is_shown = lists_triggers and bool(live.rules.counters or live.rules.triggers)

    def new_run(self) -> Run:
        return Run(self.seat(), new_seed())

    def plugins_for(self, run: Run) -> list[Plugin]:
        return [self.hints, Comparing(self, run, has_rival=False), self.files, Restarting(self, run)]

    def on_action(self, action: str) -> None:
        if action == "pause":
            self.leave()
        else:
            super().on_action(action)

    def key_hints(self) -> list[Hint]:
        pause = self.window.bindings.key_label("pause")
        return [(pause, tr("Back"), self.leave), *(hint for hint in super().key_hints() if hint[0] != pause)]
