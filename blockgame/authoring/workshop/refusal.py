"""Apart from the document, so that a screen can refuse an answer without importing the TOML editor."""


class Refused(Exception):
    """An edit or a save was not made. The message says why."""
