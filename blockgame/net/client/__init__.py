"""A client without its socket: its view of a room, and its own and the others' games in a round."""
