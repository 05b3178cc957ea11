"""Every size, count, rate and wait of network play. `docs/protocol.md` explains them."""

KIB = 1024

# Sizes
RULES_BYTES = 128 * KIB
CLIENT_MESSAGE_BYTES = 160 * KIB
SERVER_MESSAGE_BYTES = 512 * KIB
INPUTS_CHARACTERS = 16 * KIB
"""The most text of one seat's input stream in one message from a client."""
NAME_CHARACTERS = 24
CHAT_CHARACTERS = 200

# Online rules
BOARD_CELLS = 2400
FPS = 240
WORK_A_FRAME = 4000
WORK_A_ROTATION = 4000

# A room
WATCHERS = 50
KNOCKS = 5
WINS = 99
ROUNDS = 1000
ENTRIES_A_ROUND = 120_000
"""The most entries in one seat's input stream: 200 a second for ten minutes."""
MATCH_BYTES = 16 * KIB * KIB
"""The total size of the input streams that a room keeps for members who join late."""
CPU_SHARE = 0.05
CPU_SHARE_A_SEAT = 0.005
CPU_BURST_SECONDS = 1
LAG_SECONDS = 30
"""How far the server's copy of a game may be behind its client, before the room counts as too costly."""

# A connection
MESSAGES_A_SECOND = 100
INPUTS_A_SECOND = 1000
CHATS_A_SECOND = 1
RULES_A_SECOND = 0.5
BURST_SECONDS = 10
"""Unused allowance of any rate accumulates for this long, so that delayed messages do not count as a flood."""
BACKLOG_BYTES = 256 * KIB
BACKLOG_SECONDS = 10
"""How long a client may have more than `BACKLOG_BYTES` waiting for it, as a late joiner does."""

# A server
ROOMS = 1000
CONNECTIONS = 5000
TOTAL_BACKLOG_BYTES = 64 * KIB * KIB
CONNECTIONS_AN_ADDRESS = 160
ROOMS_AN_ADDRESS = 16
WRONG_CODES_A_MINUTE = 20
HELLOS_A_MINUTE = 300
LOADING_SHARE = 0.1
LOADING_BURST_SECONDS = 10
"""One address may keep the server loading rules for this long, and then for its share of the time."""

# Waits, in seconds
TICK_SECONDS = 0.05
BATCH_SECONDS = 0.125
"""How often inputs are sent, by a client and by the server. An attack or a loss is sent at once."""
IDLE_SECONDS = 0.25
"""How often a client with no new inputs says which frame it has reached."""
KNOCK_SECONDS = 90
COUNTDOWN_SECONDS = 3
BETWEEN_ROUNDS_SECONDS = 2
BEHIND_SECONDS = 3
AHEAD_SECONDS = 1
RETURN_SECONDS = 30
HELLO_SECONDS = 5
SILENCE_SECONDS = 20
IDLE_ROOM_SECONDS = 1800
DRAIN_SECONDS = 60
