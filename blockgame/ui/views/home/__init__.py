"""The home screen, its pages of cards (called shelves), and search."""
