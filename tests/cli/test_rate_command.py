import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from functools import partial

import pytest

from blockgame.cli import main
from blockgame.play.rating.rater import Rater
from tests.helpers import ROOT, write

SMALL = 'extends = "modern"\nboard.height = 5\npieces.Ring.shape = "###/#.#/###"'


def test_a_seed_gives_the_same_rating_on_any_number_of_cores(capsys):
    write("small.toml", SMALL + "\ngoal.pieces = 3")
    ratings = []
    for cores in ("1", "3"):
        assert main(["rate", "small.toml", "--games", "10", "--seed", "7", "--json", "--cores", cores]) == 0
        ratings.append(json.loads(capsys.readouterr().out))
    rating = ratings[0]
    assert ratings[1] == rating
    assert (rating["complete"], rating["games"], rating["won"]) == (True, 10, 1)
    assert rating["quartiles"][0] <= rating["median"] <= rating["quartiles"][1] < rating["baseline"]
    assert (rating["pieces"][0]["name"], rating["pieces"][0]["picture"]) == ("Ring", ["###", "#.#", "###"])
    assert list(rating["widths"]) == ["6", "8", "10", "12", "14"]


def test_a_rating_that_is_stopped_prints_what_is_known(capsys, monkeypatch):
    collect = Rater.collect

    def interrupt(rater, seconds):
        if any(blame.piece.name == "Ring" for blame in rater.rating.worst):
            raise KeyboardInterrupt
        return collect(rater, seconds)

    monkeypatch.setattr(Rater, "collect", interrupt)
    assert main(["rate", str(write("small.toml", SMALL)), "--games", "1000"]) == 130
    report = capsys.readouterr().out
    assert "what is known so far" in report
    assert "The bot lasts" in report
    assert re.search("██████ +Ring\n +██· ██ +1.+ holes a placement", report)
    assert "Nothing was found" not in report


def test_a_worker_that_dies_is_reported(capsys, monkeypatch):
    collect = Rater.collect
    before = set(multiprocessing.active_children())

    def kill(rater, seconds):
        for worker in set(multiprocessing.active_children()) - before:
            worker.kill()
        return collect(rater, seconds)

    monkeypatch.setattr(Rater, "collect", kill)
    assert main(["rate", "modern"]) == 1
    assert "The bots cannot play" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="it signals a process group, as a terminal does")
def test_ctrl_c_leaves_no_process():
    command = [sys.executable, "-m", "blockgame", "rate", "modern", "--games", "1000", "--json"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a job in the background ignores it
    with subprocess.Popen(command, env=environment, start_new_session=True, preexec_fn=heed_ctrl_c, **pipes) as process:
        assert b"%" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)  # the workers share the pipes, so this waits for them too
    assert process.returncode == 130
    assert json.loads(output)["complete"] is False
    assert errors == b""


@pytest.mark.parametrize("flags", ["--games 0", "--games 1001", "--games many", "--cores 0"])
def test_a_count_that_is_none_is_wrong_usage(flags):
    with pytest.raises(SystemExit, match="2"):
        main(["rate", "modern", *flags.split()])
