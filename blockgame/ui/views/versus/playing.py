"""Playing a match at this machine."""

from collections.abc import Sequence
from functools import partial

from ....engine.seat import Seats
from ....language import tr
from ....play.seeds import new_seed
from ....play.versus.cast import cast_of
from ....play.versus.lineup import Lineup
from ....play.versus.record import MatchKeeper, local_record
from ....play.versus.round_stats import MatchWithStats
from ....play.versus.session import MatchSession
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint, Item
from ...input.keyboard import label
from ...input.navigation import Nav
from ...panels.play_keys import control_keys
from ...window import the_window
from ..pause import PauseView
from ..results.onward import FindOnward, nowhere
from . import card
from .results import MatchResultsView
from .seated import SeatedView

_IN_HINT = ("left", "soft_drop", "right", "hard_drop", "ccw", "cw", "hold")


class VersusView(SeatedView):
    def __init__(
        self, lineup: Lineup, seed: int | None = None, onward: FindOnward = nowhere, *, is_rematch: bool = False
    ) -> None:
        self._lineup = lineup
        self._seed = seed
        self._onward = onward
        self._is_saved = False
        settings = the_window().settings
        self.session = MatchSession(lineup, new_seed(seed), (settings.handling, settings.right_handling))
        if not is_rematch:  # a rematch has the same players, and should start quickly
            self.session.countdown.restart(lead_in=card.SECONDS)
        self.session.listener = self.on_game_event
        cast = cast_of(self.match.seats, list(self.session.controls))
        super().__init__(cast, self.session.controls, self.session.countdown)
        describe = partial(local_record, lineup, self.match)
        self._keeper = MatchKeeper(self.match, describe, self.window.records, self.window.report_loss)

    @property
    def match(self) -> MatchWithStats:
        return self.session.match

    @property
    def seats(self) -> Seats:
        return self.session.seats

    @property
    def wins(self) -> Sequence[int]:
        return self.match.wins

    @property
    def wins_needed(self) -> int:
        return self.match.wins_needed

    def rematch(self) -> None:
        self._end()  # first, so that this match's bots stop before the next match's start
        self.window.replace(self, VersusView(self._lineup, self._seed, self._onward, is_rematch=True))

    def pause(self) -> None:
        self.window.push(PauseView(self, lambda: Item(tr("Rematch"), self.rematch)))

    def on_action(self, action: str | None, nav: Nav | None) -> None:
        is_decided = bool(self.match.winners) or (self.is_out and self.match.wins_needed == 1)
        if action == "pause":
            self.pause()
        elif action == "restart" and is_decided:  # not sooner: R is next to the left player's keys
            self.rematch()
        elif nav is Nav.ACCEPT:
            self._skip()

    def on_interrupted(self) -> None:
        self.pause()

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.session.pause()

    def on_remove(self) -> None:
        self._end()

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        self.follow_round()
        if not self._is_saved:
            self._keeper.save_if_due(self.window.now(), self.session.so_far)
        while self.session.notices:
            self.window.report_loss(self.session.notices.pop(0))
        if self.session.failure:
            self.window.report_loss(self.session.failure)
            self.leave()
        elif self.session.finished:
            self._end()
            people = list(self.session.controls)
            onward = self._onward(self.game).items(self.leave)
            self.window.push(
                MatchResultsView(self.match, people, self.session.replay, self.leave, self.rematch, onward)
            )

    def paint(self, canvas: Canvas) -> None:
        self.paint_arena(canvas, self._hints())

    def _hints(self) -> list[Hint]:
        settings = self.window.settings
        key = self.window.bindings.key_label
        hints = [*self.button_hints(), *self.crowd_hints()]
        if len(self.session.controls) > 1:
            for keys, name in zip((settings.left_keys, settings.right_keys), self.names, strict=True):
                in_order = [vars(keys)[action] for action in _IN_HINT]
                hints.append(("  ".join(label(bound[0]) for bound in in_order if bound), name))
        elif self.session.controls and not self.is_out:
            hints += control_keys(self.game, self.window.bindings)
        if self.is_out and not self.round.over:
            hints.append(("Enter", tr("Skipping…") if self.session.is_skipping else tr("Skip to the end"), self._skip))
            if self.match.wins_needed == 1:
                hints.append((key("restart"), tr("Play again"), self.rematch))
        return [*hints, (key("pause"), tr("Pause"), self.pause)]

    def _skip(self) -> None:
        self.session.skip_to_the_end()
        self.stale = True

    def _end(self) -> None:
        """Stop the match, and store its replay and record once. A match that is quit is kept too."""
        self.session.close()
        if self._is_saved:
            return
        self._is_saved = True
        self._keeper.finish(self.session.replay)
        self._add_to_tally()

    def _add_to_tally(self) -> None:
        people = list(self.session.controls)
        if len(people) == len(self.window.sitting_wins):
            for side, seat in enumerate(people):
                self.window.sitting_wins[side] += seat in self.match.winners
