"""The game's screens, each an arcade View. They turn input into calls and state into sprites, and hold no rules."""
