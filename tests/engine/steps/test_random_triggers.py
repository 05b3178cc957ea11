"""Random counters, triggers and stages are refused with a place, or play and replay exactly."""

import json
import random
from pathlib import Path

import pytest

from blockgame import Button, Game
from blockgame.authoring.lint import inspect
from blockgame.config.toml_text import pairs_text
from blockgame.engine.rules import variables
from blockgame.play.playback import Playback
from blockgame.play.results import stats
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.replay_file import load_replay, save_replay
from tests.helpers import new_run

SEEDS = range(150)
COUNTERS = ["a", "b", "c"]
SLIP = 0.006
STAGE_KEYS = [
    {"gravity": {"frames_per_row": 0}},
    {"board": {"start": "#.#/##."}},
    {"board": {"start": "/".join(["##"] * 11)}},
    {"board": {"start": "", "fade_after": 5}},
    {"randomizer": {"kind": "sequence", "order": ["O1", "I2"], "repeat": False}},
    {"randomizer": {"kind": "pool"}},
    {"timing": {"round_delay": 3, "settle_delay": "level", "entry_delay": 2}},
    {"lock": {"delay": 0}, "drop": {"hard": "sonic"}},
    {"theme": {"accent": "red"}},
]


def choose(roll, sound, wrong):
    return wrong if roll.random() < SLIP else roll.choice(sound)


def formula(roll, names, depth=2):
    if not depth or roll.random() < 0.3:
        return choose(roll, [*names, "1", "2", "7", "0.5", "10**14"], "nonsense")
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} / {}", "{} % {}", "{} > {}", "{} or not {}", "pick({}, 3, {})"]
    if variables.RANDOM in names:
        forms.append("random({}, {})")
    parts = (f"({formula(roll, names, depth - 1)})" for _ in range(2))
    return roll.choice(forms).format(*parts).replace(variables.RANDOM, "random(0, 3)")


def trigger(roll):
    on = [choose(roll, ["start", "frame", "spawn", "lock", "clear"], "lok") for _ in range(roll.choice([1, 1, 2]))]
    at_lock = set(on) <= {"lock", "clear"}
    names = [*COUNTERS, *(variables.IN_LOCK_TRIGGERS if at_lock else variables.IN_TRIGGERS)]

    def value():
        return formula(roll, names).replace(variables.RANDOM, "random(0, 3)")

    keys = {
        "if": (0.6, value()),
        "every": (0.4, roll.choice([2, 30, value()])),
        "set": (0.7, {choose(roll, ["a", "b", "level", "score"], "c"): value()}),
        "garbage": (0.15, roll.choice([1, value()])),
        "stage": (0.3, [choose(roll, ["x", "y"], "z") for _ in range(roll.choice([1, 2]))]),
        "say": (0.3, "Hello"),
        "end": (0.05, roll.choice(["win", "lose"])),
    }
    return {"on": on} | {key: written for key, (chance, written) in keys.items() if roll.random() < chance}


def ruleset(seed):
    roll = random.Random(seed)
    names = ["a", "b", *variables.IN_GAME]
    counters = {
        "a": {"start": roll.choice([0, -2, 0.25]), "show": "A", "format": roll.choice(["number", "clock", "meter"])},
        "b": {"show": "B", "names": ["no", "yes"], "of": formula(roll, names)},
        "c": {"value": formula(roll, [*names, choose(roll, ["a"], "c")]), "show": "C"},
    }
    tables = {
        "extends": ["modern", "tiny"],
        "board": {"width": 4, "height": 12, "hidden": 3, "collapse": roll.choice(["rows", "cascade"])},
        "garbage": {"holes": roll.choice(["random", "bottom", "scatter"]), "rows": roll.choice([0, 2])},
        "scoring": {"multiplier": formula(roll, [*COUNTERS, "level"])},
        "goal": {"rank": [formula(roll, names)]},
        "counters": counters,
        "triggers": {f"t{number}": trigger(roll) for number in range(roll.randint(1, 6))},
        "stages": {name: roll.choice(STAGE_KEYS) | roll.choice(STAGE_KEYS) for name in ("x", "y")},
    }
    return inspect(["random.toml"], unsaved={Path("random.toml"): pairs_text(tables)})


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_refused_with_a_place_or_plays_and_replays_exactly(seed):
    loaded = ruleset(seed)
    if loaded.errors:
        assert all(error.file == "random.toml" and error.line and error.key for error in loaded.errors)
        return
    roll = random.Random(seed)
    session = new_run(loaded.rules, seed)
    for step in range(150):
        roll.choice([session.controls[0].press, session.controls[0].release])(roll.choice(list(Button)), step / 25)
        assert stats.panel(session.game)
    replay = load_replay(save_replay(session.replay(), Path()))
    assert replay.rules == loaded.rules
    assert fingerprint(replay.rules, 1) == fingerprint(loaded.rules, 1)
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    assert playback.game.board == session.game.board
    assert playback.game.progress == session.game.progress
    assert playback.game.state.trigger_state == session.game.state.trigger_state
    assert stats.standings(playback.game) == stats.standings(session.game)
    assert Game.from_data(loaded.rules, json.loads(json.dumps(session.game.to_data()))).state == session.game.state


def test_many_of_them_are_refused_and_many_are_not():
    refused = sum(bool(ruleset(seed).errors) for seed in SEEDS)
    assert len(SEEDS) / 10 < refused < len(SEEDS) / 2
