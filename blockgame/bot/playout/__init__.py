"""Choosing by playouts: trying each placement on a copy of the game, for rules that the fast models get wrong."""
