"""Files that make the loader load many stacks. Loads are counted, so none of this is timed."""

import sys

import pytest

from blockgame import paths
from blockgame.cli import main
from blockgame.config import budget
from tests.helpers import write

POWERS = "(level + 2)" + "**.9" * 100
SLOW = f"""
extends = "modern"
allow = ["unused-stage"]
levels.max = 255
gravity.frames_per_row = 60
stages.a.lock.delay = "{POWERS}"
"""


@pytest.fixture
def loads(monkeypatch):
    monkeypatch.setattr(budget, "LIMIT_OF_MANY", budget.LIMIT // 2)
    stacks = []
    build = sys.modules["blockgame.loader.build"]
    merge = build.merge
    monkeypatch.setattr(build, "merge", lambda stack: stacks.append(stack) or merge(stack))
    return stacks


def campaign(folder, names):
    for name in set(names):
        write(folder / name, SLOW)
    steps = "".join(f'steps.s{number}.play = "{name}"\n' for number, name in enumerate(names))
    return str(write(folder / "path.toml", f'kind = "campaign"\n{steps}'))


def test_listing_a_campaign_loads_none_of_its_steps(loads):
    campaign(paths.user_rulesets(), ["slow.toml"] * 200)
    assert main(["list"]) == 0
    assert len(loads) == 1, "slow.toml is listed itself"


def test_steps_that_are_alike_are_loaded_once(loads, tmp_path):
    assert main(["check", campaign(tmp_path, ["slow.toml"] * 200)]) == 0
    assert len(loads) == 1


def test_a_campaign_of_many_costly_steps_is_refused(loads, tmp_path, capsys):
    assert main(["check", campaign(tmp_path, [f"slow-{number}.toml" for number in range(200)])]) == 1
    assert "path.toml:4:" in capsys.readouterr().out
    assert len(loads) == 2


def test_the_options_of_costly_rules_are_tried_only_in_part(loads, capsys):
    write("slow.toml", f'{SLOW}\noptions.lines = {{ key = "goal.lines", values = {list(range(1, 21))} }}')
    assert main(["check", "slow.toml"]) == 0
    assert "too large to be tried with every value" in capsys.readouterr().out
    assert len(loads) == 3
