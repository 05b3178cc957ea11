"""Editions of play. A correction that changes how games go starts a new one, and a replay keeps its own."""

FIRST = 1
"""A piece from the hold slot enters unturned, and instant moves pass over wells and nooks."""

SECOND = 2

CURRENT = SECOND
