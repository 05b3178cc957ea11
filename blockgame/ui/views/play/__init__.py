"""The view of a game in play, and its pause."""
