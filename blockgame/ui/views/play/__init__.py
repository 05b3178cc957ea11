"""The views of a single-player game: ordinary play, puzzles, trainers and races against a challenge."""
