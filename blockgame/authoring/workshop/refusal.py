"""The error for a refused edit. It has its own module, so that a screen need not import the TOML editor."""


class Refused(Exception):
    """An edit or a save was not made. The message says why."""
