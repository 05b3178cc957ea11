"""A match in real time: its session, its recording, its playback and its bots."""
