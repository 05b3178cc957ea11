"""The base of the views of a match in play. It handles the players' keys, targeting, and spectating once out."""

from collections.abc import Mapping, Sequence
from functools import partial

from ....engine.rules.inputs import Button
from ....language import tr
from ....play.controls import SeatControls
from ....play.countdown import Countdown
from ....play.versus.cast import Character
from ....play.wording import button_labels, name_of
from ...drawing.canvas import Canvas
from ...drawing.text.fonts import lettering_of
from ...drawing.widgets import Hint
from ...field.countdown import dial_in, paint_countdown, paint_dial
from ...input.button_mapper import ButtonMapper
from ...input.navigation import NAVIGATION, Nav
from ...input.seats import HalfKeyboard, halves_of, seat_of_gamepad
from . import card, hud
from .arena import ArenaView

_SECONDS_DEAF_WHEN_OUT = 1
"""How long menu keys are ignored after topping out, since the player is probably still pressing game keys."""


class SeatedView(ArenaView):
    """A match being played. `controls` maps each local player's seat to its controls; a spectator has none."""

    def __init__(self, cast: Sequence[Character], controls: Mapping[int, SeatControls], countdown: Countdown) -> None:
        super().__init__(cast, min(controls, default=0))
        self._out_since: float | None = None
        self.countdown_canvas = Canvas(smooth=True, in_play=True)
        self.card_canvas = Canvas()
        self._card_since: float | None = None
        self._halves: dict[int, HalfKeyboard] = {}
        self.take_seats(controls, countdown)

    @property
    def is_out(self) -> bool:
        return all(self.round.players[seat].game.over for seat in self._controls)

    @property
    def shows_countdown(self) -> bool:
        return self.window.current_view is self

    def take_seats(self, controls: Mapping[int, SeatControls], countdown: Countdown) -> None:
        self._controls = controls
        self._countdown = countdown
        self._mappers = {seat: ButtonMapper(seat_controls) for seat, seat_controls in controls.items()}

    def on_action(self, action: str | None, nav: Nav | None) -> None:
        """Handle a key that is not playing the game. `action` is its binding and `nav` its menu meaning, if any."""

    def is_heard(self, seat: int) -> bool:
        return seat == self.focus or seat in self._controls

    def click_on(self, seat: int) -> None:
        if self.is_out:
            self.watch(seat)
        else:
            self._controls[self.focus].aim(seat)

    def on_input(self, name: str, pressed: bool) -> None:
        for seat, keys in self._halves.items():
            if keys.action(name):
                self._mappers[seat].pass_on(name, pressed, keys, self.window.input_time())
                return
        self._pass_on(None if self._halves else min(self._controls, default=None), name, pressed)

    def on_gamepad(self, number: int, name: str, pressed: bool) -> None:
        seat = min(self._controls, default=None)
        if self._halves:
            seat = seat_of_gamepad(number, len(self.window.gamepads.connected))
        self._pass_on(seat, name, pressed)

    def on_show_view(self) -> None:
        self.hide_queues(hidden=False)
        # The keys are read here, since they may have been changed from the pause menu.
        self._halves = halves_of(self.window.settings) if len(self._controls) > 1 else {}
        for seat, mapper in self._mappers.items():
            mapper.take_up(self.window.held_inputs, self._halves.get(seat) or self.window.bindings)

    def on_hide_view(self) -> None:
        self.let_go()

    def let_go(self) -> None:
        for mapper in self._mappers.values():
            mapper.let_go()

    def follow_round(self) -> None:
        """Update the focus, and note when the local players go out. Call after the match advances."""
        if not self.is_out:
            self._out_since = None
            if self.focus not in self._controls:
                self.watch(min(self._controls))
        elif self._out_since is None:
            self._out_since = self.window.now()

    def button_hints(self) -> list[Hint]:
        """Return the key hints for the ruleset's custom buttons. Two players' keys for one button share a hint."""
        keys: dict[str, list[str]] = {}
        for seat in self._controls:
            bindings = self._halves.get(seat) or self.window.bindings
            for button, meaning in button_labels(self.round.players[seat].game.rules).items():
                keys.setdefault(meaning, []).append(bindings.key_label(button) or "–")
        return [("  ".join(caps), meaning) for meaning, caps in keys.items()]

    def crowd_hints(self) -> list[Hint]:
        if len(self.names) == 2:
            return []
        if self.is_out:
            return [("← →", tr("Watch another"), partial(self.watch_next, 1))]
        player = self.round.players[self.focus]
        if not player.game.rules.has_attacks:
            return []
        key = self.window.bindings.key_label("target")
        return [(key, hud.aim_text(player.aim, self.names), self._controls[self.focus].aim_next_way)]

    def draw_in_wells(self) -> None:
        """Draw the countdown. It lies under the cells, since after a pause a piece may be in the middle of the well."""
        if not self._is_counting or self._countdown.is_leading_in:
            return
        count = self._countdown.count
        ripple = self._countdown.part_of_count if self.window.settings.display.has_effects else None
        with self.countdown_canvas.painting(self.window.metrics) as canvas:
            canvas.lettering = lettering_of(self.theme)
            for seat, area in self.layout.large.items():
                game = self.round.players[seat].game
                if dial := dial_in(self.well_of(seat), game):
                    paint_dial(canvas, dial, self.window.skin.over(game.current_rules.theme), count, ripple)
                else:
                    paint_countdown(canvas, game.current_rules, area, count)
        canvas.draw()

    def draw_all(self) -> None:
        super().draw_all()
        if not (self._is_counting and self._countdown.is_leading_in):
            self._card_since = None
            return
        now = self.window.now()
        if self._card_since is None:
            self._card_since = now
        arrived = min(1, (now - self._card_since) / card.SLIDE_SECONDS) if self.window.settings.display.motion else 1
        title = name_of(self.game.rules)
        if self.wins_needed > 1:
            title += "  ·  " + tr("First to {count}", count=self.wins_needed)
        sides = card.sides_of(self.cast, self.round.teams, self.wins, next(iter(self.layout.large)))
        with self.card_canvas.painting(self.window.metrics) as canvas:
            canvas.reuse(card.paint_card, canvas.metrics, title, sides, self.wins_needed, arrived)
        canvas.draw()

    @property
    def _is_counting(self) -> bool:
        return self._countdown.is_running and not self.round.over and self.shows_countdown

    def _pass_on(self, seat: int | None, name: str, pressed: bool) -> None:
        now = self.window.now()
        action = self.window.bindings.action(name)
        is_button = False
        if seat is not None:
            is_button = (
                self._mappers[seat].pass_on(name, pressed, self.window.bindings, self.window.input_time()) != action
            )
        if not pressed or (is_button and not self.is_out):
            return
        is_deaf = self._out_since is not None and now < self._out_since + _SECONDS_DEAF_WHEN_OUT
        nav = None if is_deaf or not self.is_out or action == Button.HARD_DROP else NAVIGATION.get(name)
        if action == "target" and seat is not None and not self.is_out:
            self._controls[seat].aim_next_way()
        elif nav in (Nav.LEFT, Nav.RIGHT):
            self.watch_next(1 if nav is Nav.RIGHT else -1)
        else:
            self.on_action(action, nav)
