"""A small outside bot: `python mock_bot.py MANNER`. It drops each piece where it leaves the lowest stack.

It shares no code with the game. It notes its process id in `pids`, and all that it is told in `heard`.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

MANNER = sys.argv[1]
NORTH = {
    "T": [(-1, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 1), (1, 1)],
    "Z": [(1, 0), (0, 1), (-1, 1)],
    "I": [(-1, 0), (1, 0), (2, 0)],
    "O": [(1, 0), (0, 1), (1, 1)],
}
TURNED = {
    "north": lambda a, b: (a, b),
    "east": lambda a, b: (b, -a),
    "south": lambda a, b: (-a, -b),
    "west": lambda a, b: (-b, a),
}


def note(name, text):
    with Path(name).open("a", encoding="utf-8") as file:
        print(text, file=file)


def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def cells_of(place):
    offsets = [TURNED[place["orientation"]](*cell) for cell in [(0, 0), *NORTH[place["type"]]]]
    return [(place["x"] + a, place["y"] + b) for a, b in offsets]


class Stack:
    def __init__(self, start):
        self.combo = start["combo"]
        self.queue = start["queue"]
        self.rows = start["board"]
        assert len(self.rows) == 40
        assert {len(row) for row in self.rows} == {10}

    def best(self):
        piece = self.queue[0]
        is_spelt_south = MANNER == "misamino" and piece in "IO"
        orientations = ["south", "west"] if is_spelt_south else TURNED
        places = [{"type": piece, "orientation": way, "x": x, "y": 19} for way in orientations for x in range(10)]
        return min((self.dropped(place) for place in places if self.fits(place)), key=self.cost, default=None)

    def fits(self, place):
        return all(0 <= x < 10 and y >= 0 and not self.rows[y][x] for x, y in cells_of(place))

    def dropped(self, place):
        while self.fits(lower := place | {"y": place["y"] - 1}):
            place = lower
        return place

    def cost(self, place):
        cells = cells_of(place)
        holes = sum(y > 0 and not self.rows[y - 1][x] and (x, y - 1) not in cells for x, y in cells)
        return 8 * holes + sum(y for _, y in cells)

    def play(self, place):
        assert self.queue.pop(0) == place["type"]
        for x, y in cells_of(place):
            self.rows[y][x] = place["type"]
        self.rows = [row for row in self.rows if not all(row)]
        self.rows += [[None] * 10 for _ in range(40 - len(self.rows))]


def suggest(stack, times_asked):
    place = stack.best()
    if MANNER == "resigning" or place is None or (MANNER == "cold-clear" and times_asked == 1):
        send("suggestion", moves=[])
    elif MANNER == "misamino":
        send("suggestion", moves=[{"location": place, "spin": "full"}])
        stack.play(place)
    elif MANNER in ("floating", "second-best"):
        moves = [{"location": place | {"y": 12}, "spin": "none"}, {"location": place, "spin": "none"}]
        send("suggestion", moves=moves[:1] if MANNER == "floating" else moves)
    else:
        print()
        send("chatter")
        send("suggestion", moves=[{"location": place, "spin": "none"}], move_info={"nodes": 1})


def misbehave():
    if MANNER == "dying":
        sys.exit("out of \x1b[31m[bold]memory")
    elif MANNER == "panicking":
        sys.exit(
            "\n".join(["loading"] * 9 + ["panicked at queue.rs:", "the queue is empty", "", "note: see a backtrace"])
        )
    elif MANNER == "slow":
        time.sleep(60)
    elif MANNER == "babbling":
        print("hello \x1b[2J{there}", flush=True)
    elif MANNER == "nesting":
        print("[" * 50_000, flush=True)
    elif MANNER == "misspelling":
        send("suggestion", moves=[{"location": {"type": "Q"}}])
    elif MANNER == "endless-line":
        while True:
            sys.stdout.write("x" * 10_000)
    elif MANNER == "flooding-stdout":
        while True:
            send("chatter", text="x" * 1000)
    elif MANNER == "flooding-stderr":
        while True:
            print("thinking " * 100, file=sys.stderr)


def converse():
    stack = None
    times_asked = 0
    for line in sys.stdin:
        note("heard", line.strip())
        message = json.loads(line)  # a blank line is a crash, as it is in Cold Clear 2
        match message["type"]:
            case "rules" if MANNER == "refusing":
                send("error", reason="unsupported_rules")
            case "rules":
                send("ready")
            case "start":
                stack = Stack(message)
                times_asked = 0
            case "suggest":
                times_asked += 1
                misbehave()
                suggest(stack, times_asked)
            case "play" if MANNER != "misamino":
                stack.play(message["move"]["location"])
            case "new_piece":
                stack.queue.append(message["piece"])
            case "quit":
                return


note("pids", os.getpid())
note("libraries", os.environ.get("LD_LIBRARY_PATH"))
if MANNER == "parent":
    note("pids", subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
send("info", name="Mock", version="1", author="blockgame", features=None if MANNER == "misamino" else [])
if MANNER == "deaf":
    send("ready")
    time.sleep(60)
converse()
if MANNER == "parent":
    time.sleep(60)
