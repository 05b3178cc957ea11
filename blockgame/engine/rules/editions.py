"""Editions of play. A correction that changes how games go starts a new one, and a replay keeps its own."""

FIRST = 1
"""A piece from the hold slot enters unrotated, and instant moves pass over wells and under overhangs."""

SECOND = 2
"""Any trigger that fires has the goals judged, and `every` draws its random number again at each event.

A chain without delays takes no frame, however large the board. In a match, the first hole is never in column 0, and
the seats run in lockstep, as `versus/lockstep.py` describes.
"""

THIRD = 3
"""Outside colour games, a box with `same = "color"` ignores colour. Full rows that never clear spoil a perfect clear.

Summing a place formula costs no work, and a formula of `x` and `y` alone is cheap however many values it has.
"""

FOURTH = 4

CURRENT = FOURTH
