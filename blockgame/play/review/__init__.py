"""Reviewing a replay with the bot: how accurate the play was, and which placements were mistakes."""
