"""What changes in a game. `state.py` gathers it into one value."""
