import random

import pytest

from blockgame.net.client import round as client_round
from blockgame.net.server import series, turns
from tests.net.processes import Processes
from tests.net.world import World


@pytest.fixture
def world(monkeypatch):
    """The real clock and the system's randomness are kept out, so that each test plays the same game every time."""
    monkeypatch.setattr(turns, "perf_counter", lambda: 0.0)
    monkeypatch.setattr(turns, "thread_time", lambda: 0.0)
    monkeypatch.setattr(client_round, "perf_counter", lambda: 0.0)
    monkeypatch.setattr(series.secrets, "randbits", random.Random(1).getrandbits)
    return World()


@pytest.fixture
def processes():
    started = Processes()
    yield started
    started.end_all()
