"""The functions that change the state: each frame, each input and each lock."""
