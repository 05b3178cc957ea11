from pathlib import Path

from blockgame.storage.replay_file import load_replay
from tests.net.processes import wait_until
from tests.net.world import verifies


def test_a_host_that_is_killed_in_mid_round_leaves_the_match_so_far(processes):
    path = Path("host.replay")
    host = processes.blockgame(
        "host", "modern", "duel", "--bot", 0, "--bind", "127.0.0.1", "--port", 0, "--replay", path
    )
    processes.blockgame("join", host.stdout.readline().strip(), "--bot", 0)
    wait_until(lambda: path.exists() and all(seat.result.pieces > 2 for seat in load_replay(path).rounds[0].seats))
    host.kill()
    host.wait()
    replay = load_replay(path)
    assert [round_.places for round_ in replay.rounds] == [()]
    assert verifies(replay)
