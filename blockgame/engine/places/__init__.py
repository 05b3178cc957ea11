"""Formulas about places on the board, worked out for all places at once on bitboards."""
