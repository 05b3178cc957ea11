"""The bot: a computer player for any ruleset. Nothing here is written for a particular piece or board."""
