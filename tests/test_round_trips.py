"""Whatever loads is the same game when it is saved, continued, replayed, sent as a challenge, exported or hosted."""

import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from blockgame import Button, Handling, paths
from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.config.problems import Invalid
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.loader.options import choose, options_of
from blockgame.net import messages, online_rules
from blockgame.play.challenge import open_challenge
from blockgame.play.playback import Playback
from blockgame.play.saving import RunSaver, continued
from blockgame.storage import challenge
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.replay_file import load_replay, write_replay
from blockgame.storage.saved_games import Origin, load_saved, saved_files
from tests.helpers import GAMES, MODES, PIECE_SETS, PUZZLES, new_run, write
from tests.net.world import World, verifies

SEEDS = range(600 if os.environ.get("HYPOTHESIS_PROFILE") == "deep" else 40)
SKINS = [path.stem for path in sorted((paths.BUNDLED_RULESETS / "skins").glob("*.toml"))]
SETTINGS = [
    *("board.width=12", "board.width=7", "board.height=26", "board.collapse=cascade", "board.hidden=8"),
    *("queue.hold=false", "queue.previews=0", "randomizer.kind=history", "levels.start=3", "timing.fps=59.94"),
    *(
        "gravity.rows_per_frame=1/7",
        "rotation.method=table",
        "rotation.kicks=none",
        "garbage.rows=3",
        "spins.corners=true",
    ),
    *('without=["pieces.T"]', 'without=["pieces.I"]', 'without=["goal"]', 'without=["triggers"]', 'without=["cells"]'),
    *('without=["match"]', 'pieces.Dot.shape="#"', 'pieces.i.shape="##"', 'cells.stone.mark="L"', "match.size=3"),
    *('name="我的 \\"游戏\\""', 'board.start="IO.LJ."', 'theme.accent="gold"', 'garbage.pattern="T.T##"'),
]
MODE_OF_ONES_OWN = """
kind = "mode"
counters.bars = { show = "Bars" }
triggers.count_bars = { on = "lock", if = 'piece("I") or piece("P")', set.bars = "bars + 1", say = "{bars} bars" }
spins.corners = ["T", "P"]
"""


def random_stack(roll):
    """Draws until a stack loads, with its options and settings."""
    while True:
        names = [roll.choice(GAMES if roll.random() < 0.9 else PUZZLES)]
        for choices, chance in ((PIECE_SETS, 0.5), (MODES, 0.6), (MODES, 0.2), (["./own.toml"], 0.2), (SKINS, 0.2)):
            if roll.random() < chance:
                names.append(roll.choice(choices))
        loaded = inspect(names)
        if loaded.errors:
            continue
        choices = [(option, roll.choice(option.values)) for option in options_of(loaded) if roll.random() < 0.6]
        chosen = choose(names, loaded, choices)
        origin = Origin(chosen.names, (*chosen.settings, *roll.sample(SETTINGS, roll.randint(0, 3))))
        loaded = inspect(origin.names, origin.settings)
        if not loaded.errors:
            return origin, loaded


def play_on(session, roll, pieces):
    game = session.game
    goal = game.placed + pieces
    for _ in range(300):
        if game.over or game.placed >= goal:
            return
        session.player.send(ButtonEvent(roll.choice(list(Button)), roll.random() < 0.6), roll.randrange(10))
        for _ in range(roll.choice([0, 1, 2, 12])):
            game.tick()


def checksum_at_the_end(replay):
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    return playback.game.checksum()


def check_stack(origin, loaded, roll):
    rules = loaded.rules
    handling = Handling(
        das_ms=roll.randint(0, 200), arr_ms=roll.choice([0, 10, 33]), soft_drop_factor=roll.choice([0, 6, 20])
    )
    session = new_run(rules, roll.getrandbits(32), handling)
    saver = RunSaver(session, origin, pytest.fail)
    play_on(session, roll, 2)
    session.player.release_all()
    saver.save()
    if session.game.placed and not session.game.over:
        (path,) = saved_files(paths.saved_games())
        taken_up = continued(load_saved(path))
        assert taken_up.game.checksum() == session.game.checksum()
        state = roll.getstate()
        play_on(taken_up, roll, 4)
        roll.setstate(state)
        play_on(session, roll, 4)
        assert taken_up.game.checksum() == session.game.checksum()

    replay = session.replay()
    write_replay(replay, Path("game.replay"))
    exported = inspect([str(write("exported.toml", export_game(loaded).text))])
    assert exported.errors == []
    ways = {
        "replay": load_replay(Path("game.replay")),
        "challenge": open_challenge(challenge.write_line(replay)),
        "export": replace(replay, seats=(replay.seats[0]._replace(rules=exported.rules),)),
    }
    for way, other in ways.items():
        assert fingerprint(other.rules, replay.level) == fingerprint(rules, replay.level), way
        assert checksum_at_the_end(other) == session.game.checksum(), way
    check_hosting(rules, roll)


def check_hosting(rules, roll):
    try:
        text = online_rules.text_of(rules)
    except Invalid as error:
        assert "more than" in str(error), "only a room's own limits may refuse rules that load"
        return
    world = World()
    host = world.join("Host", rules=text, options=messages.Options(wins=1))
    guests = [world.join() for _ in range(max(1, rules.versus.teams - 1))]
    host.client.send(messages.Start())
    world.run_until(lambda: host.client.finished or (world.referee and world.referee.seconds(world.now) > 0.5))
    for _ in range(10):
        if guests[0].controls:
            guests[0].tap(roll.choice(list(Button)))
        world.run(0.05)
    (match,) = [*guests[0].client.matches, *guests[0].client.finished]
    assert fingerprint(match.match.seats[0].rules, 1) == fingerprint(rules, 1)
    for guest in guests:
        guest.client.leave()
    assert verifies(world.result_of(host).replay)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_stack(seed):
    write("own.toml", MODE_OF_ONES_OWN)
    roll = random.Random(seed)
    origin, loaded = random_stack(roll)
    print(origin)
    check_stack(origin, loaded, roll)


@pytest.mark.parametrize("stack", ["bakery srs", "nes tiny ./own.toml"])
def test_a_stack_whose_formulas_name_a_piece_that_it_lacks(stack):
    write("own.toml", MODE_OF_ONES_OWN)
    check_stack(Origin(tuple(stack.split())), inspect(stack.split()), random.Random(1))
