"""Matches: several games, and the garbage between them."""
