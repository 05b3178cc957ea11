"""Campaigns: files that list games for a player to complete, step by step."""
