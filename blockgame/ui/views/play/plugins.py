"""The plugins of a single-player game: hints, saving, records, comparing with a rival, restarting and reloading."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ....authoring.needs import is_puzzle
from ....engine.state import events
from ....language import tr
from ....play.advice import Advice, advice_for
from ....play.results.archive import Outcome, archive, best_so_far
from ....play.results.rival import gap_so_far
from ....play.results.stats import Effort
from ....play.run import Run
from ....play.saving import RunSaver
from ....solver.guide import Builder
from ..plugin import Plugin

if TYPE_CHECKING:
    from .view import PlayView

_LINGER_SECONDS = 1.2
_RESTART_HOLD_SECONDS = 0.6


class _RunPlugin(Plugin):
    """A plugin that serves one run (one game from start to end). The view makes new plugins for each run."""

    def __init__(self, view: "PlayView", run: Run) -> None:
        self.view = view
        self.window = view.window
        self.run = run


class Hints(_RunPlugin):
    """Searches for a hint when the hint key is pressed, spreading the work over several frames."""

    advice: Advice | None = None
    builders: Sequence[Builder] = ()
    """In a trainer, the known ways to build its guide shape, for the hint to follow."""

    def on_action(self, action: str) -> None:
        game = self.run.game
        if action == "hint" and not game.over and self.advice is None:
            self.advice = advice_for(
                game, attacking=self.window.settings.display.attacking_hint, builders=self.builders
            )
            if is_puzzle(game.rules):  # in a puzzle, even "there is no solution" counts as a hint
                self.run.flags.add("hint")

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.PieceLocked):
            self.forget()

    def update(self, seconds: float) -> None:
        advice = self.advice
        if advice is None:
            return
        advice.think()
        if not advice.is_ready:
            return
        self.advice = None
        self.view.hint = advice.choice
        if advice.choice:
            self.run.flags.add("hint")
        if advice.words:
            self.window.notify(advice.words)

    def forget(self) -> None:
        self.advice = None
        self.view.hint = None


class Saving(Plugin):
    """Keeps an unfinished run on disk."""

    def __init__(self, saver: RunSaver) -> None:
        self._saver = saver

    def update(self, seconds: float) -> None:
        self._saver.save_if_moved_on()

    def on_stop(self) -> None:
        self._saver.save()


class Recording(_RunPlugin):
    """Stores a finished run's replay and record, and then shows the results."""

    _outcome: Outcome | None = None
    _over_seconds = 0.0

    def update(self, seconds: float) -> None:
        if self.run.game.over:
            self.outcome()
            self._over_seconds += seconds
            if self._over_seconds > _LINGER_SECONDS and not self.view.waits_when_over:
                self.view.show_results()

    def on_stop(self) -> None:
        if self.run.game.over:
            self.outcome()

    def outcome(self) -> Outcome:
        """Store the run's replay and record, on the first call only, and return the outcome."""
        if self._outcome is None:
            self._outcome = archive(self.run, self.window.records, self.view.origin)
            self.view.close_save(keep=self._outcome.record.replay is None)
            if losses := self._outcome.losses:  # report now: the player may never open the results
                self.window.report_loss(" ".join(loss.removesuffix(".") + "." for loss in losses))
        return self._outcome


class Comparing(_RunPlugin):
    """Gives the side panel the key count, the finesse faults, and the gap to a challenge's ghost or the best run."""

    def __init__(self, view: "PlayView", run: Run, *, has_rival: bool = True) -> None:
        super().__init__(view, run)
        self._rival = run.ghost or (best_so_far(run.game, self.window.records, view.origin) if has_rival else None)
        self._frame = -1

    def update(self, seconds: float) -> None:
        run = self.run
        self.view.field.effort = Effort(run.keys, run.finesse.judged_faults)
        if self._rival and self._frame != run.game.frame + run.game.placed:
            self._frame = run.game.frame + run.game.placed
            self.view.field.gap = gap_so_far(run.game, self._rival, run.statistics.last_clear_seconds)


class Restarting(_RunPlugin):
    """Handles the restart key. In a long game the key must be held, so that a stray press loses nothing."""

    _due_at = math.inf

    def on_action(self, action: str) -> None:
        if action == "restart" and self.view.is_long:
            self._due_at = self.window.now() + _RESTART_HOLD_SECONDS
            self.window.notify(tr("Hold {key} to restart.", key=self.window.bindings.key_label("restart")))
        elif action == "restart":
            self.view.restart()

    def update(self, seconds: float) -> None:
        if self._due_at < math.inf and "restart" not in map(self.window.bindings.action, self.window.held_inputs):
            self._due_at = math.inf
        if self.window.now() >= self._due_at:
            self.window.notify("")
            self.view.restart()

    def on_stop(self) -> None:
        self._due_at = math.inf


class LiveReload(_RunPlugin):
    """Reloads the rules whenever one of their files is saved. If the saved file has errors, the game pauses."""

    def __init__(self, view: "PlayView", run: Run) -> None:
        super().__init__(view, run)
        self.live = view.live

    def update(self, seconds: float) -> None:
        if self.follow(seconds) and self.live.broken and not self.run.game.over:
            self.view.pause()

    def follow(self, seconds: float) -> bool:
        """Reload the rules if one of their files was saved, and return whether one was."""
        if not self.live.poll(seconds):
            return False
        if not self.live.broken and not self.view.game.over:
            self._reload()
        self.view.stale = True
        return True

    def _reload(self) -> None:
        view = self.view
        message = tr("Reloaded.")
        if view.run.reload(self.live.rules):
            view.hints.forget()
        else:
            view.close_save(keep=True)
            view.begin(view.new_run())
            message += " " + tr("The board no longer fits, so this is a new game.")
        if self.live.problems:
            message += " " + tr("Warning: {problem}", problem=self.live.problems[0].summary)
        self.window.notify(message)
