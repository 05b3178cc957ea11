"""The piece in play: shifting, rotating, handling, and where it can be placed."""
