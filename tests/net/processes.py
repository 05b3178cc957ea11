"""Real servers and clients, each in a process of its own, on 127.0.0.1."""

import json
import subprocess
import sys
import time
import urllib.request

from blockgame.net.links import read_server

PATIENCE_SECONDS = 120
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Processes:
    def __init__(self):
        self._started = []

    def run(self, *command):
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
        )
        self._started.append(process)
        return process

    def blockgame(self, *words):
        return self.run(sys.executable, "-m", "blockgame", *map(str, words))

    def serve(self, *words):
        process = self.blockgame("serve", "--port", 0, *words)
        first_line = process.stdout.readline()
        assert first_line.startswith("listening on ws://127.0.0.1:")
        return process, read_server(first_line.split()[-1])

    def end_all(self):
        for process in self._started:
            process.kill()
            process.communicate()


def health(server):
    with _NO_PROXY.open(f"http://{server.host}:{server.port}/health", timeout=PATIENCE_SECONDS) as response:
        return json.load(response)


def wait_until(is_done):
    until = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        assert time.monotonic() < until, "it did not happen in time"
        time.sleep(0.05)


def last_json(process):
    out, errors = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 0, errors
    return json.loads(out.splitlines()[-1])
