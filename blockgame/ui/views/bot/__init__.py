"""The view of the bot at play."""
