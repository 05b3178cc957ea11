"""The Tetris Bot Protocol, in both directions: seating an outside program, and offering our bot as one."""
