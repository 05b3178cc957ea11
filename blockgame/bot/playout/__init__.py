"""The judge for rules that the other judges would get wrong. It plays each placement out on a copy of the game."""
