"""Campaigns: files that list steps to be played, where a ruleset lists rules."""
