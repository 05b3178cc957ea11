"""What comes of a game: its stats, its medal and its record."""
