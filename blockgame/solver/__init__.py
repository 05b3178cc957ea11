"""Searching a fixed queue for moves that win, by the ruleset's own goal and triggers."""
