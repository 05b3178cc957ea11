"""A game in the window: its clock, its picture and its outcome."""
