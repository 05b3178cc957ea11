"""What comes of a game: its figures, its medal and its record."""
