"""Held buttons: DAS and ARR, soft drop, IRS and IHS, and the guard against a stray hard drop.

Controls know the buttons and the handling, and nothing of the board. They say what is asked for, and
`steps/steering.py` carries it out.

Time passes in slices. A slice lasts until the next input, or to the end of the frame. Its length, and the time `now`
at its end, are in tenths of a frame.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from ..rules.inputs import TENTHS_PER_FRAME, Button
from ..rules.rules import INSTANT
from ..rules.tables import InitialAction
from .handling import EffectiveHandling

DIRECTIONS = {Button.LEFT: -1, Button.RIGHT: 1}


class Slide(NamedTuple):
    """The steps that DAS asks for in one slice."""

    direction: int
    steps: int
    follows_tap: bool = False
    """Whether the direction was pressed just before this slice."""


@dataclass(slots=True)
class Controls:
    """The buttons that are down, and the timers that run while they are."""

    down: list[Button] = field(default_factory=list)
    """The buttons that are down, in the order pressed."""
    tapped: list[Button] = field(default_factory=list)
    """The buttons that were pressed while no piece was in play, for IRS and IHS."""
    charges: dict[int, int] = field(default_factory=dict)
    """The DAS charge of each direction that is down, in tenths of a frame. The newest is last, and wins."""
    last_charge: int = 0
    """The charge of the direction that was last released, for games in which DAS carries over between pieces."""
    cut_until: int = 0
    """When DAS may repeat again after a rotation or a new piece (DCD), in tenths of a frame."""
    guard_until: int = 0
    """When hard drop works again after a lock, in tenths of a frame."""
    soft_armed: bool = False
    """Whether soft drop is down, and does not have to be pressed again for this piece."""
    soft_owed: Fraction = Fraction(0)
    """The fraction of a row that soft drop has built up. It is negative while the row at the press is paid back."""
    unbroken_rows: int = 0
    """Rows of soft drop since it was last interrupted."""
    is_blocked: bool = False
    """Whether the last repeat of the held direction ran into something. Only timed handling notes this."""

    def copy(self) -> "Controls":
        return replace(self, down=self.down.copy(), tapped=self.tapped.copy(), charges=self.charges.copy())

    def press(self, button: Button, handling: EffectiveHandling, now: int, *, in_play: bool) -> bool:
        """Note that a button went down. Returns True if it should act on the piece at once."""
        self.down.append(button)
        if button in DIRECTIONS:
            self._start_charge(DIRECTIONS[button], handling, in_play)
            return in_play and self._may_shift(handling)
        if button is Button.SOFT_DROP:
            self.soft_armed = True
            self.soft_owed = Fraction(0)
            return in_play and self.is_soft_dropping(handling)
        if not in_play:
            self.tapped.append(button)
            return False
        return button is not Button.HARD_DROP or now >= self.guard_until

    def release(self, button: Button, handling: EffectiveHandling) -> None:
        if button not in self.down:
            return
        self.down.remove(button)
        if button in DIRECTIONS:
            self._end_charge(DIRECTIONS[button], handling)
        elif button is Button.SOFT_DROP:
            self.soft_armed = False
            self.unbroken_rows = 0

    # DAS and ARR

    def slide(self, handling: EffectiveHandling, now: int, tenths: int) -> Slide | None:
        """Run DAS for a slice in which there is a piece."""
        if not self.charges or not self._may_shift(handling):
            return None
        direction = self._direction
        before = self.charges[direction]
        charge = before + tenths
        if charge < handling.das_tenths:
            self.charges[direction] = charge
            return None
        if now <= self.cut_until:
            self.keep_charged(handling)
            return None
        if before >= handling.das_tenths:  # a full charge that had to wait does not make up for the steps it missed
            charge = handling.das_tenths + max(0, tenths - handling.arr_tenths)
        steps = (charge - handling.das_tenths) // handling.arr_tenths + 1 if handling.arr_tenths else INSTANT
        self.charges[direction] = charge - steps * handling.arr_tenths
        return Slide(direction, steps, follows_tap=before == 0)

    def end_slide(self, handling: EffectiveHandling, *, is_blocked: bool) -> None:
        """Note whether a slide was cut short. Timed handling then keeps to ARR, and a classic tries every frame."""
        self.is_blocked = is_blocked and handling.is_timed
        if is_blocked and (handling.forced.wall_charge or not handling.is_timed):
            self.keep_charged(handling)

    def slide_at_entry(self, handling: EffectiveHandling) -> Slide | None:
        """With an ARR of 0, slide a new piece at once. A frame later, a quick hard drop would land in the middle."""
        direction = self.leaning(handling)
        if direction and not handling.arr_tenths and not handling.cut_tenths:
            return Slide(direction, INSTANT)
        return None

    def charge_between_pieces(self, handling: EffectiveHandling, tenths: int, *, entering: bool) -> None:
        allowed = handling.forced.charge == "always" or (handling.forced.charge == "entry" and entering)
        if self.charges and allowed:
            self.charges[self._direction] = min(self.charges[self._direction] + tenths, handling.das_tenths)

    def keep_charged(self, handling: EffectiveHandling) -> None:
        """Keep DAS fully charged, so that a piece that is blocked moves as soon as it can."""
        self.charges[self._direction] = handling.das_tenths

    def leaning(self, handling: EffectiveHandling) -> int:
        """The direction that is held with a full DAS charge: -1, 1, or 0 for none."""
        if not self.charges or not self._may_shift(handling):
            return 0
        return self._direction if self.is_blocked or self.charges[self._direction] >= handling.das_tenths else 0

    def cut_repeats(self, handling: EffectiveHandling, now: int) -> None:
        """Pause the repeats for DCD, after a rotation or a new piece."""
        if not handling.is_timed:
            self.cut_until = now + handling.cut_tenths
        elif self.is_blocked and handling.cut_tenths:
            self.charges[self._direction] = handling.das_tenths - handling.cut_tenths

    # Soft drop

    def is_soft_dropping(self, handling: EffectiveHandling) -> bool:
        return self.soft_armed and not (handling.forced.soft_drop_alone and self.charges)

    def soft_rows(self, handling: EffectiveHandling, tenths: int) -> Fraction:
        """Run soft drop for a slice, and return the rows that it asks for. Timed, that may be part of a row."""
        self.soft_owed += max(handling.soft_speed * tenths / TENTHS_PER_FRAME, handling.least_soft_rows)
        rows = Fraction(max(0, self.soft_owed if handling.least_soft_rows else int(self.soft_owed)))
        self.soft_owed -= rows
        return rows

    def owe_first_row(self, handling: EffectiveHandling) -> None:
        """The piece fell a row at the press. Take that off what follows: a row if it is timed, and else a frame."""
        self.soft_owed -= 1 if handling.least_soft_rows else handling.soft_speed

    def count_soft_rows(self, rows: int) -> None:
        self.unbroken_rows += rows

    # Between pieces

    def start_piece(self, handling: EffectiveHandling, now: int) -> None:
        """Note that a piece has come into play, from the queue or from the hold slot."""
        self.cut_repeats(handling, now)
        self.is_blocked = False
        if handling.least_soft_rows:
            self.soft_owed = Fraction(0)

    def end_piece(self, handling: EffectiveHandling, now: int) -> int:
        """Note that the piece has locked. Returns the rows of the unbroken soft drop that ended in the lock."""
        rows = self.unbroken_rows if self.is_soft_dropping(handling) else 0
        self.unbroken_rows = 0
        self.guard_until = now + handling.guard_tenths
        if handling.forced.soft_drop_repress:
            self.soft_armed = False
        return rows

    def initial_actions(self, handling: EffectiveHandling, *, waited: bool) -> tuple[bool, str | None]:
        """IHS and IRS for a new piece: whether it goes to the hold slot at once, and its initial rotation."""
        holds = Button.HOLD in self._initial_buttons(handling.initial_hold, waited)
        turn = self.initial_turn(handling, waited=waited)
        self.tapped = []
        return holds, turn

    def initial_turn(self, handling: EffectiveHandling, *, waited: bool) -> str | None:
        turns = [
            button for button in self._initial_buttons(handling.initial_rotate, waited) if button in handling.turns
        ]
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

    def _start_charge(self, direction: int, handling: EffectiveHandling, in_play: bool) -> None:
        self.is_blocked = False
        if handling.forced.soft_drop_alone:
            self.unbroken_rows = 0
        if in_play or handling.forced.charge != "never":
            self.charges[direction] = 0
        elif self.charges:  # where the charge is frozen between pieces, a press does not empty it either
            self.charges[direction] = self.charges[self._direction]
        else:
            self.charges[direction] = self.last_charge

    def _end_charge(self, direction: int, handling: EffectiveHandling) -> None:
        was_in_force = direction == self._direction
        self.last_charge = self.charges.pop(direction)
        if was_in_force:
            self.is_blocked = False
            if handling.das_cancel:
                self.charges = dict.fromkeys(self.charges, 0)

    def _may_shift(self, handling: EffectiveHandling) -> bool:
        return not (handling.forced.soft_drop_blocks_shift and Button.SOFT_DROP in self.down)
