"""The views of network play: hosting, joining, a room's lobby, and a match in it."""
