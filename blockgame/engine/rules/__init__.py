"""What never changes in a game: the ruleset's tables, its pieces and its formulas."""
