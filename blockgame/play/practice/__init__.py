"""Practice: a game with undo, whose board and queue can be edited."""
