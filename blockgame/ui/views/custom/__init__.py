"""The Custom view, where a game, a piece set, a mode and a level are put together."""
