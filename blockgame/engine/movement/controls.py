"""Buttons over time: auto-shift, soft drop, initial actions and the hard drop guard.

Controls know the buttons and the handling, and nothing of the board. They say what is asked for, and
`steering` carries it out.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from ..rules.inputs import Button
from ..rules.rules import INSTANT
from ..rules.tables import InitialAction
from .handling import FRAME, Feel

DIRECTIONS = {Button.LEFT: -1, Button.RIGHT: 1}


class Slide(NamedTuple):
    """Auto-shift's steps for one frame."""

    direction: int
    steps: int
    follows_tap: bool = False
    """No frame has passed since the press that made the first step."""


@dataclass(slots=True)
class Controls:
    down: list[Button] = field(default_factory=list)
    """In the order pressed."""
    tapped: list[Button] = field(default_factory=list)
    """Those pressed while no piece was in play."""
    charges: dict[int, int] = field(default_factory=dict)
    """For each direction that is down, the newest last."""
    last_charge: int = 0
    cut_until: int = 0
    guard_until: int = 0
    soft_armed: bool = False
    soft_owed: Fraction = Fraction(0)
    unbroken_rows: int = 0
    """Rows of soft drop since it was last interrupted."""

    def copy(self) -> "Controls":
        return replace(self, down=self.down.copy(), tapped=self.tapped.copy(), charges=self.charges.copy())

    def press(self, button: Button, feel: Feel, frame: int, *, in_play: bool) -> bool:
        """True if the press acts on the piece at once."""
        self.down.append(button)
        if button in DIRECTIONS:
            self._start_charge(DIRECTIONS[button], feel, in_play)
            return in_play and self._may_shift(feel)
        if button is Button.SOFT_DROP:
            self.soft_armed = True
            self.soft_owed = Fraction(0)
            return in_play and self.is_soft_dropping(feel)
        if not in_play:
            self.tapped.append(button)
            return False
        return button is not Button.HARD_DROP or frame * FRAME >= self.guard_until

    def release(self, button: Button) -> None:
        if button not in self.down:
            return
        self.down.remove(button)
        if button in DIRECTIONS:
            self.last_charge = self.charges.pop(DIRECTIONS[button])
        elif button is Button.SOFT_DROP:
            self.soft_armed = False
            self.unbroken_rows = 0

    # Auto-shift

    def slide(self, feel: Feel, frame: int) -> Slide | None:
        """Run auto-shift for a frame in which there is a piece."""
        if not self.charges or not self._may_shift(feel):
            return None
        direction = self._direction
        before = self.charges[direction]
        charge = before + FRAME
        if charge < feel.das:
            self.charges[direction] = charge
            return None
        if frame * FRAME <= self.cut_until:
            self.keep_charged(feel)
            return None
        if before >= feel.das:  # a full charge that was kept waiting gives one step, not those that it missed
            charge = feel.das + max(0, FRAME - feel.arr)
        steps = (charge - feel.das) // feel.arr + 1 if feel.arr else INSTANT
        self.charges[direction] = charge - steps * feel.arr
        return Slide(direction, steps, follows_tap=before == 0)

    def slide_at_entry(self, feel: Feel) -> Slide | None:
        """Instant repeats act now rather than next frame, or a quick hard drop would land in the middle."""
        direction = self.leaning(feel)
        if direction and not feel.arr and not feel.cut:
            return Slide(direction, INSTANT)
        return None

    def charge_between_pieces(self, feel: Feel, *, entering: bool) -> None:
        allowed = feel.forced.charge == "always" or (feel.forced.charge == "entry" and entering)
        if self.charges and allowed:
            self.charges[self._direction] = min(self.charges[self._direction] + FRAME, feel.das)

    def keep_charged(self, feel: Feel) -> None:
        """The piece could not move, and will as soon as it can."""
        self.charges[self._direction] = feel.das

    def leaning(self, feel: Feel) -> int:
        """The direction in which a full charge is waiting; 0 for none."""
        if self.charges and self.charges[self._direction] >= feel.das and self._may_shift(feel):
            return self._direction
        return 0

    def cut_repeats(self, feel: Feel, frame: int) -> None:
        self.cut_until = frame * FRAME + feel.cut

    # Soft drop

    def is_soft_dropping(self, feel: Feel) -> bool:
        return self.soft_armed and not (feel.forced.soft_drop_alone and self.charges)

    def soft_rows(self, feel: Feel) -> int:
        """Run soft drop for a frame, and return the rows that it asks for."""
        self.soft_owed += feel.soft_speed
        rows = max(0, int(self.soft_owed))
        self.soft_owed -= rows
        return rows

    def skip_soft_frame(self, feel: Feel) -> None:
        self.soft_owed -= feel.soft_speed

    def count_soft_rows(self, rows: int) -> None:
        self.unbroken_rows += rows

    # Between pieces

    def end_piece(self, feel: Feel, frame: int) -> int:
        """Returns the rows of the unbroken soft drop that ended in this lock."""
        rows = self.unbroken_rows if self.is_soft_dropping(feel) else 0
        self.unbroken_rows = 0
        self.guard_until = frame * FRAME + feel.guard
        if feel.forced.soft_drop_repress:
            self.soft_armed = False
        return rows

    def initial_actions(self, feel: Feel, *, waited: bool) -> tuple[bool, str | None]:
        """Whether a piece from the queue is held at once, and how it is turned."""
        holds = Button.HOLD in self._initial_buttons(feel.initial_hold, waited)
        turn = self.initial_turn(feel, waited=waited)
        self.tapped = []
        return holds, turn

    def initial_turn(self, feel: Feel, *, waited: bool) -> str | None:
        turns = [button for button in self._initial_buttons(feel.initial_rotate, waited) if button in feel.turns]
        return turns[-1] if turns else None

    def _initial_buttons(self, mode: InitialAction, waited: bool) -> list[Button]:
        if mode == "hold":
            return self.down
        if mode == "tap" and waited:
            return self.tapped + self.down
        return []

    @property
    def _direction(self) -> int:
        return next(reversed(self.charges))

    def _start_charge(self, direction: int, feel: Feel, in_play: bool) -> None:
        if feel.forced.soft_drop_alone:
            self.unbroken_rows = 0
        if in_play or feel.forced.charge != "never":
            self.charges[direction] = 0
        elif self.charges:  # where the charge is frozen between pieces, a press does not empty it either
            self.charges[direction] = self.charges[self._direction]
        else:
            self.charges[direction] = self.last_charge

    def _may_shift(self, feel: Feel) -> bool:
        return not (feel.forced.soft_drop_blocks_shift and Button.SOFT_DROP in self.down)
