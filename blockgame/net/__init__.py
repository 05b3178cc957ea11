"""Playing over a network. `docs/protocol.md` describes what is sent.

`server/` and `client/` are plain objects: messages and the time go in, and messages come out. Only `edge/` touches
sockets, so most tests need none.
"""
