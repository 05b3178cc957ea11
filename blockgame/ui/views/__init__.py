"""One arcade View for each screen. They turn input into calls and state into sprites, and decide nothing."""
