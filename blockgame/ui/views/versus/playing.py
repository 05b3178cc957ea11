"""Playing a match."""

from fractions import Fraction

from .... import paths
from ....bot.paced import BOT_HANDLING
from ....bot.strengths import STRENGTHS
from ....engine.rules.inputs import Button
from ....engine.rules.rules import Rules
from ....engine.versus.match import Match, Seat
from ....language import tr
from ....play.seeds import new_seed
from ....play.session import count_shown
from ....play.versus.session import Lineup, MatchSession
from ....storage import StorageError
from ....storage.match_file import save_match
from ...destinations import Leave
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint, paint_banner
from ...input.keyboard import label
from ...input.seats import LEFT_SEAT, Seating
from .arena import ArenaView

_IN_HINT = ("left", "soft_drop", "right", "hard_drop", "ccw", "cw", "hold")


class VersusView(ArenaView):
    """Without a `strength`, two people play. Without a `pace`, the bot keeps its own."""

    def __init__(
        self,
        rules: tuple[Rules, Rules],
        wins: int,
        strength: int | None,
        pace: Fraction | None,
        leave: Leave,
        seed: int | None = None,
    ) -> None:
        super().__init__(
            (tr("Left player"), tr("Right player")) if strength is None else (tr("You"), tr(STRENGTHS[strength].name))
        )
        settings = self.window.settings
        left = Seat(rules[0], settings.handling)
        if strength is None:
            self._lineup = Lineup((left, Seat(rules[1], settings.right_handling)), wins, None)
        else:
            self._lineup = Lineup(
                (left, Seat(rules[1], BOT_HANDLING)), wins, strength, pace or STRENGTHS[strength].pace
            )
        self._leave = leave
        self._seed = seed
        self._down: dict[object, tuple[int, Button]] = {}
        self._lost_focus = False
        self._painted: object = None
        self._is_saved = False
        self.session = self._new_session()

    @property
    def match(self) -> Match:
        return self.session.match

    def is_heard(self, seat: int) -> bool:
        return seat == LEFT_SEAT or self._lineup.strength is None

    def rematch(self) -> None:
        self._end()
        self._is_saved = False
        self.session = self._new_session()
        self.show()

    def pause(self) -> None:
        self.stale = True  # the countdown must not show through the pause
        for field in self.fields:
            field.hides_queue = True
        self.window.go.match_pause(self, self.rematch, self._quit)

    def on_input(self, name: str, pressed: bool) -> None:
        self._pass_on(name, name, self._seating.of_key(name), pressed)

    def on_gamepad(self, number: int, name: str, pressed: bool) -> None:
        seated = self._seating.of_gamepad(name, number, len(self.window.gamepads.connected))
        self._pass_on((number, name), name, seated, pressed)

    def on_gamepad_unplugged(self) -> None:
        self.pause()

    def on_show_view(self) -> None:
        for field in self.fields:
            field.hides_queue = False
        two_people = self._lineup.strength is None
        self._seating = Seating(self.window.settings, self.window.bindings, two_people=two_people)

    def on_hide_view(self) -> None:
        self._down.clear()
        self.session.pause()

    def on_deactivate(self) -> None:
        self._lost_focus = True

    def on_activate(self) -> None:
        # A window that is just opening loses and regains the focus at once, which must not pause it.
        self._lost_focus = False

    def update(self, seconds: float) -> None:
        self.session.advance(self.window.now())
        shown = count_shown(self.session.countdown), self.match.round.over
        if shown != self._painted:
            self._painted = shown
            self.stale = True
        if self.session.finished:
            self._end()
            self.window.go.match_results(self.match, self.names, self.session.replay(), self.rematch, self._leave)
        elif self._lost_focus:
            self._lost_focus = False
            self.pause()

    def paint(self, canvas: Canvas) -> None:
        self.paint_arena(canvas, self._hints())
        count = count_shown(self.session.countdown)
        if count and not self.match.round.over and self.window.current_view is self:
            paint_banner(canvas, canvas.metrics.box, str(count), style.HUGE)

    def _pass_on(self, source: object, name: str, seated: tuple[int, Button] | None, pressed: bool) -> None:
        now = self.window.now()
        if not pressed:
            was = self._down.pop(source, None)
            if was and was not in self._down.values():
                self.session.release(*was, now)
        elif seated:
            self._down[source] = seated
            self.session.press(*seated, now)
        elif self.window.bindings.action(name) == "pause":
            self.pause()
        elif self.window.bindings.action(name) == "restart" and self.match.winner is not None:
            self.rematch()  # only once it is decided: R lies among the left player's keys

    def _hints(self) -> list[Hint]:
        settings = self.window.settings
        hints: list[Hint] = []
        if self._lineup.strength is None:
            for keys, name in zip((settings.left_keys, settings.right_keys), self.names, strict=True):
                in_order = [vars(keys)[action] for action in _IN_HINT]
                hints.append(("  ".join(label(bound[0]) for bound in in_order if bound), name))
        return [*hints, (self.window.bindings.key_label("pause"), tr("Pause"))]

    def _new_session(self) -> MatchSession:
        seed = new_seed(self._seed)
        self.window.before_closing = self._end
        return MatchSession(self._lineup, seed, self.on_seat_event)

    def _quit(self) -> None:
        self._end()
        self._leave()

    def _end(self) -> None:
        """The rounds that were played to their end are kept, even if the match was not."""
        self.window.before_closing = None
        self.session.close()
        if self.match.rounds_done and not self._is_saved:
            self._is_saved = True
            try:
                save_match(self.session.replay(), paths.replays())
            except StorageError as error:
                self.window.report_loss(str(error))
