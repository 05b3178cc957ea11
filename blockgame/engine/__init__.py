"""The rules of play. A game is a function of rules, seed and inputs: no clock, file or window is in here."""
