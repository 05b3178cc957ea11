"""The front door: the home screen, its shelves of cards, and search."""
