"""The view of a finished game's results."""
