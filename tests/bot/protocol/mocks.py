import json
import shlex
import subprocess
import sys
import time
from pathlib import Path


def command(*words):
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def mock(manner):
    return command(sys.executable, str(Path(__file__).with_name("mock_bot.py")), manner)


def heard():
    return [json.loads(line) for line in Path("heard").read_text(encoding="utf-8").splitlines()]


def wait_for(is_done):
    for _ in range(3000):
        if is_done():
            return True
        time.sleep(0.01)
    return False


def all_have_ended():
    """The processes that mock bots have noted. Another process reaps a bot's child, which may take a moment."""
    pids = Path("pids").read_text(encoding="utf-8").split()
    return wait_for(lambda: not any(map(is_running, pids)))


def is_running(pid):
    if sys.platform == "win32":
        return pid in subprocess.run(["tasklist", "/FI", f"PID eq {pid}"], capture_output=True, text=True).stdout
    status = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(status) and not status.startswith("Z")
