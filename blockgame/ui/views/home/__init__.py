"""The home view, its shelves of cards, and search."""
