"""Playing a match at this machine."""

from collections.abc import Sequence
from typing import cast

import arcade

from .... import paths
from ....engine.versus.match import Match
from ....engine.versus.round import Round
from ....language import tr
from ....play.seeds import new_seed
from ....play.versus.lineup import Lineup, shown_names
from ....play.versus.record import record_of
from ....play.versus.saving import MatchSaver
from ....play.versus.session import MatchSession
from ....storage import StorageError
from ....storage.match_file import MatchReplay, new_match_path
from ...destinations import Leave
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint
from ...input.keyboard import label
from ...input.navigation import Nav
from ...window import GameWindow
from .seated import SeatedView

_IN_HINT = ("left", "soft_drop", "right", "hard_drop", "ccw", "cw", "hold")


class VersusView(SeatedView):
    def __init__(self, lineup: Lineup, leave: Leave, seed: int | None = None) -> None:
        self._lineup = lineup
        self._leave = leave
        self._seed = seed
        self._lost_focus = False
        self._is_saved = False
        settings = cast(GameWindow, arcade.get_window()).settings
        self.session = MatchSession(
            lineup, new_seed(seed), self.on_seat_event, (settings.handling, settings.right_handling)
        )
        names = shown_names(self.match.seats, list(self.session.controls))
        super().__init__(names, self.session.controls, self.session.countdown)
        self._saver = MatchSaver(new_match_path(self.match.seats, paths.replays()), self.window.report_loss)

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def round(self) -> Round:
        return self.match.round

    @property
    def wins(self) -> Sequence[int]:
        return self.match.wins

    def rematch(self) -> None:
        self._end()
        self.window.go.match(self._lineup, self._leave, self._seed)

    def pause(self) -> None:
        self.stale = True  # the countdown must not show through the pause
        for field in self.fields.values():
            field.hides_queue = True
        self.window.go.match_pause(self, self.rematch, self._quit)

    def on_action(self, action: str | None, nav: Nav | None) -> None:
        is_decided = bool(self.match.winners) or (self.is_out and self.match.wins_needed == 1)
        if action == "pause":
            self.pause()
        elif action == "restart" and is_decided:  # only then: R lies among the left player's keys
            self.rematch()
        elif nav is Nav.ACCEPT:
            self._skip()

    def on_gamepad_unplugged(self) -> None:
        self.pause()

    def on_show_view(self) -> None:
        super().on_show_view()
        self.window.before_closing = self._end
        for field in self.fields.values():
            field.hides_queue = False

    def on_hide_view(self) -> None:
        self.let_go()
        self.session.pause()

    def on_deactivate(self) -> None:
        self._lost_focus = True

    def on_activate(self) -> None:
        # A window that is just opening loses and regains the focus at once, which must not pause it.
        self._lost_focus = False

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        self.follow_round()
        if not self._is_saved:
            self._saver.save_if_due(self.window.now(), self._so_far)
        while self.session.notices:
            self.window.report_loss(self.session.notices.pop(0))
        if self.session.failure:
            self.window.report_loss(self.session.failure)
            self._quit()
        elif self.session.finished:
            self._end()
            own_seats = list(self.session.controls)
            self.window.go.match_results(self.match, own_seats, self.session.replay(), self.rematch, self._leave)
        elif self._lost_focus:
            self._lost_focus = False
            self.pause()

    def paint(self, canvas: Canvas) -> None:
        self.paint_arena(canvas, self._hints())
        self.paint_countdown(canvas)

    def _hints(self) -> list[Hint]:
        settings = self.window.settings
        key = self.window.bindings.key_label
        hints = [*self.button_hints(), *self.crowd_hints()]
        if len(self.session.controls) > 1:
            for keys, name in zip((settings.left_keys, settings.right_keys), self.names, strict=True):
                in_order = [vars(keys)[action] for action in _IN_HINT]
                hints.append(("  ".join(label(bound[0]) for bound in in_order if bound), name))
        if self.is_out and not self.round.over:
            hints.append(("Enter", tr("Skipping…") if self.session.is_skipping else tr("Skip to the end"), self._skip))
            if self.match.wins_needed == 1:
                hints.append((key("restart"), tr("Play again"), self.rematch))
        return [*hints, (key("pause"), tr("Pause"), self.pause)]

    def _skip(self) -> None:
        self.session.skip_to_the_end()
        self.stale = True

    def _quit(self) -> None:
        self._end()
        self._leave()

    def _so_far(self) -> MatchReplay:
        replay = self.session.replay()
        return replay if self.round.over else replay.with_round_under_way(self.round.frame, self.round.players)

    def _end(self) -> None:
        """The rounds that were played to their end are kept, even if the match was not."""
        self.window.before_closing = None
        self.session.close()
        if self._is_saved:
            return
        self._is_saved = True
        replay = self.session.replay()
        has_file = self._saver.finish(replay)
        if replay.rounds:
            self._keep_record(self._saver.path.name if has_file else None)
            self._add_to_tally()

    def _add_to_tally(self) -> None:
        people = list(self.session.controls)
        if len(people) == len(self.window.sitting_wins):
            for side, seat in enumerate(people):
                self.window.sitting_wins[side] += seat in self.match.winners

    def _keep_record(self, replay_name: str | None) -> None:
        record = record_of(self._lineup, self.match, replay_name)
        if record is None:
            return
        try:
            self.window.records.add_match(record)
        except StorageError as error:
            self.window.report_loss(str(error))
