"""The view of a replay."""
