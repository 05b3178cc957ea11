"""The seed of a new game."""

import secrets

_BITS = 32


def new_seed(chosen: int | None = None) -> int:
    """The seed that the player chose, or else a random one."""
    return secrets.randbits(_BITS) if chosen is None else chosen
