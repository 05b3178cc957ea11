"""Fonts, and the two ways to draw text: as labels and as sprites."""
