"""The picture of one game: sprites, layout and effects."""
