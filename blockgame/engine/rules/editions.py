"""Editions of play, which keep old replays working.

A correction that changes how games go starts a new edition, and a replay is played by the edition that it names.
Each property below is one such correction. New games always use `CURRENT`.
"""

from enum import IntEnum


class Edition(IntEnum):
    FIRST = 1
    SECOND = 2
    THIRD = 3
    FOURTH = 4

    @property
    def rotates_from_hold(self) -> bool:
        """IRS also applies to a piece that comes out of the hold slot."""
        return self >= SECOND

    @property
    def instant_moves_find_gaps(self) -> bool:
        """An instant slide falls into a well on its way, and an instant soft drop stops beside an opening."""
        return self >= SECOND

    @property
    def restarts_at_reload(self) -> bool:
        """Reloading the rules keeps only the board, the progress and the pieces: see `steps/first_edition.py`."""
        return self < SECOND

    @property
    def any_trigger_checks_goals(self) -> bool:
        """The goals are checked after every trigger that fires, and not only after one that sets the level or score."""
        return self < THIRD

    @property
    def keeps_random_period(self) -> bool:
        """A trigger's random `every` is drawn once for each firing, and not again at each event."""
        return self >= THIRD

    @property
    def spreads_long_chains(self) -> bool:
        """On a huge board, a chain without delays is spread over several frames."""
        return self >= THIRD

    @property
    def first_hole_is_anywhere(self) -> bool:
        """In a match, the hole in the first garbage row may be in column 0 too."""
        return self >= THIRD

    @property
    def runs_in_lockstep(self) -> bool:
        """All the seats of a match advance together, as `versus/lockstep.py` describes."""
        return self < THIRD

    @property
    def allows_stalling(self) -> bool:
        """A player in a match may keep one piece in play for as long as the rules let them."""
        return self < THIRD

    @property
    def boxes_see_piece_colors(self) -> bool:
        """Outside colour games, a box with `same = "color"` compares the colours of the pieces."""
        return self >= FOURTH

    @property
    def floor_allows_perfect_clear(self) -> bool:
        """Full rows of cells that never clear count as floor, and so do not spoil a perfect clear."""
        return self >= FOURTH

    @property
    def charges_for_many_values(self) -> bool:
        """Summing a place formula counts as work, and so does a formula of `x` and `y` with very many values."""
        return self >= FOURTH

    @property
    def top_out_follows_piece(self) -> bool:
        """After `top_out` triggers, the last piece's cells decide the top-out, even if no rule reads the board."""
        return self >= FOURTH

    @property
    def times_inputs(self) -> bool:
        """Inputs count at their tenth of a frame, and the player's handling runs between them."""
        return self >= FOURTH


FIRST, SECOND, THIRD, FOURTH = Edition
CURRENT = FOURTH
