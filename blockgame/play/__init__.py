"""A game in real time, with no window: its clock, its recording, its playback and its outcome."""
