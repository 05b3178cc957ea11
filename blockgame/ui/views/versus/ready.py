"""The ready screen for two people at one keyboard: their names, their keys, and their wins since the game opened."""

from dataclasses import replace
from functools import partial

from ....config.problems import printable
from ....config.schema import keys_of
from ....engine.rules.inputs import RULESET_BUTTONS
from ....language import tr
from ....play.versus.lineup import Lineup, Person
from ....play.wording import button_labels
from ....storage.settings import LeftKeys
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ...input.seats import halves_of, seat_of_gamepad
from ..base import BaseView
from ..dialogs import Prompt
from .playing import VersusView
from .results import tally_text

_NAME_SETTINGS = ("left_name", "right_name")
_NAME_KEYS = ("1", "2")
_LONGEST_NAME = 16
_LEAST_WIDTH = 660
_WIDEST = 760
_TALLY_HEIGHT = 30
_NAME_HEIGHT = 48
_KEY_HEIGHT = 34
_STATE_HEIGHT = 44
_CAP_WIDTH = 96


class ReadyView(BaseView):
    """Lets two players try their keys, which light up while held. The match starts when both press hard drop."""

    least_width = _LEAST_WIDTH

    def __init__(self, lineup: Lineup, seed: int | None) -> None:
        super().__init__()
        self._lineup = lineup
        self._seed = seed
        self._halves = halves_of(self.window.settings)
        self._ready: set[int] = set()
        self._down: set[tuple[int, str]] = set()

    def on_hide_view(self) -> None:
        self._down.clear()

    def on_input(self, name: str, pressed: bool) -> None:
        for seat, keys in self._halves.items():
            if action := keys.action(name):
                self._try(seat, action, pressed)
                return
        if pressed and name in _NAME_KEYS:
            self._ask_for_name(_NAME_KEYS.index(name))
        else:
            super().on_input(name, pressed)

    def on_gamepad(self, number: int, name: str, pressed: bool) -> None:
        action = self.window.bindings.action(name)
        if action in keys_of(LeftKeys):
            self._try(seat_of_gamepad(number, len(self.window.gamepads.connected)), action, pressed)
        elif action == "pause" and pressed:
            self.leave()

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        elif nav is Nav.ACCEPT:
            self._start()
        elif nav is Nav.CLEAR:
            self.window.sitting_wins = [0, 0]

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            ("Enter", tr("Start"), self._start),
            ("1  2", tr("Change a name")),
            ("Esc", tr("Back"), self.leave),
        ]
        if any(self.window.sitting_wins):
            hints.append(("Delete", tr("Clear the tally"), partial(self.navigate, Nav.CLEAR)))
        body = self.paint_page(canvas, tr("Ready?"), hints)
        tally, body = body.centered(min(body.width, _WIDEST), body.height).split_top(_TALLY_HEIGHT, style.GAP)
        if any(self.window.sitting_wins):
            canvas.text(tally_text(self.window), tally.center_x, tally.center_y, style.LARGE, align="center")
        for seat, side in enumerate(body.columns(2, style.NARROW_GUTTER)):
            self._paint_side(canvas, side, seat)

    def _paint_side(self, canvas: Canvas, side: Box, seat: int) -> None:
        actions = self._actions_of(seat)
        around_keys = _NAME_HEIGHT + _STATE_HEIGHT + 2 * style.WIDE_GAP
        key_height = min(_KEY_HEIGHT, (side.height - around_keys) / len(actions))
        side = side._replace(height=around_keys + len(actions) * key_height)
        is_ready = seat in self._ready
        canvas.plate(side.inset(-2), style.GOOD if is_ready else style.LINE, rounding=style.ROUNDING + 2)
        canvas.plate(side, style.PANEL)
        heading, rest = side.inset(style.WIDE_GAP).split_top(_NAME_HEIGHT)
        name = self._name(seat) or tr("Player {number}", number=seat + 1)
        size = canvas.size_to_fit(name, heading.width, style.STAT, bold=True)
        canvas.text(
            name, heading.center_x, heading.center_y - style.GAP, size, align="center", bold=True, width=heading.width
        )
        canvas.spot(heading, partial(self._ask_for_name, seat))
        labels = {str(button): words for button, words in button_labels(self._lineup.rules_of(seat)).items()}
        for action in actions:
            row, rest = rest.split_top(key_height)
            cap, meaning = row.above(style.SMALL_GAP).split_left(_CAP_WIDTH, style.WIDE_GAP)
            is_down = (seat, action) in self._down
            canvas.plate(cap, style.ACCENT if is_down else style.RAISED)
            color = style.BACKGROUND if is_down else style.TEXT
            key = self._key_of(seat, action)
            size = style.CARD_TITLE if len(key) == 1 else style.BODY  # a comma must not look like a full stop
            canvas.text(key, cap.center_x, cap.center_y, size, color, align="center", bold=True, width=cap.width)
            words = labels.get(action) or tr(keys_of(LeftKeys)[action].key.doc)
            canvas.text(words, meaning.x, meaning.center_y, width=meaning.width)
        state = tr("Ready") if is_ready else tr("Press {key} when ready", key=self._key_of(seat, "hard_drop"))
        color = style.GOOD if is_ready else style.MUTED
        canvas.text(state, rest.center_x, rest.center_y, style.LARGE, color, align="center", width=rest.width)

    def _actions_of(self, seat: int) -> list[str]:
        """Return the actions that a seat's rules allow. Hard drop is always listed, since it signals "ready"."""
        rules = self._lineup.rules_of(seat)
        lacking = {"cw", "ccw", "half"} - set(rules.rotation.turns)
        lacking |= set(RULESET_BUTTONS) - button_labels(rules).keys()
        if not rules.queue.hold:
            lacking.add("hold")
        return [action for action in keys_of(LeftKeys) if action not in lacking]

    def _key_of(self, seat: int, action: str) -> str:
        return self._halves[seat].key_label(action) or "–"

    def _name(self, seat: int) -> str:
        return _tidy(getattr(self.window.settings.versus, _NAME_SETTINGS[seat]))

    def _ask_for_name(self, seat: int) -> None:
        def take(name: str) -> None:
            self.window.change_settings("versus", **{_NAME_SETTINGS[seat]: _tidy(name)})

        self.window.push(Prompt(tr("The name of player {number}", number=seat + 1), self._name(seat), take))

    def _try(self, seat: int, action: str, pressed: bool) -> None:
        self.stale = True
        if not pressed:
            self._down.discard((seat, action))
            return
        self._down.add((seat, action))
        if action == "hard_drop":
            self._ready ^= {seat}
        if len(self._ready) == len(self._halves):
            self._start()

    def _start(self) -> None:
        names = map(self._name, self._halves)
        entrants = [Person(next(names, "")) if isinstance(one, Person) else one for one in self._lineup.entrants]
        self.window.replace(self, VersusView(replace(self._lineup, entrants=tuple(entrants)), self._seed))


def match_view(lineup: Lineup, seed: int | None = None) -> BaseView:
    """Make the first view of a match: the ready screen if two people share the keyboard, or else the match itself."""
    has_two_people = sum(isinstance(entrant, Person) for entrant in lineup.entrants) > 1
    return ReadyView(lineup, seed) if has_two_people else VersusView(lineup, seed)


def _tidy(name: str) -> str:
    return printable(name.strip())[:_LONGEST_NAME]
