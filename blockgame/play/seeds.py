"""The seed of a new game."""

import secrets

_BITS = 32


def new_seed(chosen: int | None = None) -> int:
    """At random, unless the player chose one."""
    return secrets.randbits(_BITS) if chosen is None else chosen
