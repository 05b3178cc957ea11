"""Buttons over time: auto-shift, soft drop, initial actions and the hard drop guard."""

from fractions import Fraction
from typing import TYPE_CHECKING

from .inputs import Button, Handling
from .kicks import TURN_STEPS
from .rules import INSTANT

if TYPE_CHECKING:
    from .game import Game

# Auto-shift counts in tenths of a frame: fine enough for repeats faster than a frame, and 167 ms is 10 frames.
_FRAME = 10
_DIRECTIONS = {Button.LEFT: -1, Button.RIGHT: 1}


class Controls:
    def __init__(self, game: "Game", handling: Handling) -> None:
        self._game = game
        self._handling = handling
        self._forced = game.rules.handling
        self.held: list[Button] = []
        """In the order pressed."""
        self._tapped: list[Button] = []
        """Those pressed while no piece was in play."""
        self._charges: dict[int, int] = {}
        """For each direction held, the newest last."""
        self._last_charge = 0
        self._cut_until = self._guard_until = 0
        self._soft_armed = False
        self._soft_owed = Fraction(0)
        self._unbroken_rows = 0
        fps = game.rules.timing.fps
        self._das, self._arr, self._cut, self._guard = (
            round(ms * fps * _FRAME / 1000)
            for ms in (handling.das_ms, handling.arr_ms, handling.cut_ms, handling.guard_ms)
        )
        if self._forced.das:
            self._cut = 0

    def press(self, button: Button) -> None:
        if button in self.held:
            return
        self.held.append(button)
        game = self._game
        if button in _DIRECTIONS:
            self._press_direction(_DIRECTIONS[button])
        elif button is Button.SOFT_DROP:
            self._press_soft_drop()
        elif game.active is None:
            self._tapped.append(button)
        elif button is Button.HARD_DROP and game.frame * _FRAME < self._guard_until:
            return
        elif game.do(button) and button.value in TURN_STEPS:
            self._cut_repeats()

    def release(self, button: Button) -> None:
        if button not in self.held:
            return
        self.held.remove(button)
        if button in _DIRECTIONS:
            self._last_charge = self._charges.pop(_DIRECTIONS[button])
        elif button is Button.SOFT_DROP:
            self._soft_armed = False
            self._unbroken_rows = 0

    def tick(self) -> int:
        """Run auto-shift for a frame, and return the rows that soft drop asks for in it."""
        if self._charges:
            self._auto_shift()
        if self._game.active is None or not self.soft_dropping:
            return 0
        self._game.active.soft_frames += 1
        self._soft_owed += self._soft_speed()
        rows = max(0, int(self._soft_owed))
        self._soft_owed -= rows
        return rows

    @property
    def soft_dropping(self) -> bool:
        return self._soft_armed and not (self._forced.soft_drop_alone and self._charges)

    def count_soft_rows(self, rows: int) -> None:
        game, scoring = self._game, self._game.rules.scoring
        self._unbroken_rows += rows
        if game.active:
            game.active.soft_rows += rows
        if scoring.soft_drop_counts == "all":
            game.progress.add_points(rows * scoring.soft_drop)

    def on_lock(self) -> None:
        game, scoring = self._game, self._game.rules.scoring
        if scoring.soft_drop_counts == "final" and self.soft_dropping:
            game.progress.add_points(self._unbroken_rows * scoring.soft_drop)
        self._unbroken_rows = 0
        self._guard_until = game.frame * _FRAME + self._guard
        if self._forced.soft_drop_repress:
            self._soft_armed = False

    def initial_actions(self, *, waited: bool) -> tuple[bool, str | None]:
        """Whether the entering piece is held at once, and how it is turned."""
        buttons = {"off": [], "hold": self.held, "tap": self._tapped + self.held * waited}
        self._tapped = []
        hold = Button.HOLD in buttons[self._forced.initial_hold or self._handling.initial_hold]
        turning = buttons[self._forced.initial_rotate or self._handling.initial_rotate]
        turns = [button for button in turning if button in self._game.rules.rotation.turns]
        return hold, turns[-1] if turns else None

    def on_spawn(self) -> None:
        self._cut_repeats()
        das, arr = self._rates()
        if self._charges and not arr and not self._cut:
            # Now rather than next frame, or a quick hard drop would land in the middle.
            direction = next(reversed(self._charges))
            if self._charges[direction] >= das and self._may_shift():
                self._game.shift(direction, INSTANT)

    def _press_direction(self, direction: int) -> None:
        game = self._game
        if self._forced.soft_drop_alone:
            self._unbroken_rows = 0
        if game.active is None:
            # Where the charge is frozen between pieces, a press does not empty it either.
            frozen = self._forced.charge == "never"
            self._charges[direction] = [self._last_charge, *self._charges.values()][-1] if frozen else 0
            return
        self._charges[direction] = 0
        if self._may_shift() and not game.shift(direction, 1) and self._forced.wall_charge:
            self._charges[direction] = self._rates()[0]

    def _press_soft_drop(self) -> None:
        game = self._game
        self._soft_armed = True
        self._soft_owed = Fraction(0)
        if game.active and self.soft_dropping:
            # The first row comes at once, so that a tap counts and the press shows in the next frame drawn.
            instant = self._soft_speed() >= INSTANT
            rows = game.active.fall(INSTANT if instant else 1)
            self.count_soft_rows(rows)
            if rows:
                game.active.gravity_owed = 0
                self._soft_owed -= self._soft_speed()  # it stands for the first frame's share
            if game.rules.drop.soft_locks and game.active.grounded:
                game.active.soft_frames += 1
                game.lock(game.active)

    def _auto_shift(self) -> None:
        game = self._game
        direction = next(reversed(self._charges))
        das, arr = self._rates()
        charge = self._charges[direction] + _FRAME
        if game.active is None:
            if self._forced.charge == "always" or (self._forced.charge == "entry" and not game.clear_frames_left):
                self._charges[direction] = min(charge, das)
            return
        if not self._may_shift():
            return
        if charge >= das:
            # A full charge that was kept waiting gives one step, not those that it missed.
            waited = self._charges[direction] >= das
            charge = max(das, das + _FRAME - arr) if waited else charge
            steps = (charge - das) // arr + 1 if arr else INSTANT
            moved = game.frame * _FRAME > self._cut_until and game.shift(direction, steps) == steps
            charge = charge - steps * arr if moved else das
        self._charges[direction] = charge

    def _may_shift(self) -> bool:
        return not (self._forced.soft_drop_blocks_shift and Button.SOFT_DROP in self.held)

    def _cut_repeats(self) -> None:
        self._cut_until = self._game.frame * _FRAME + self._cut

    def _rates(self) -> tuple[int, int]:
        speed = self._game.speed
        return (
            self._das if speed.das_frames is None else speed.das_frames * _FRAME,
            self._arr if speed.arr_frames is None else speed.arr_frames * _FRAME,
        )

    def _soft_speed(self) -> Fraction:
        """In rows a frame."""
        if self._forced.soft_drop:
            return self._forced.soft_drop
        if not self._handling.soft_drop_factor:
            return Fraction(INSTANT)
        # At least a row a second is multiplied, so that soft drop works without gravity too.
        speed = self._game.speed
        gravity = max(Fraction(speed.rows, speed.frames), 1 / self._game.rules.timing.fps)
        return gravity * self._handling.soft_drop_factor
