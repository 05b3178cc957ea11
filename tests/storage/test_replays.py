import gzip
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import blockgame
from blockgame import Button, Handling
from blockgame.cli import main
from blockgame.engine.seat import Seat
from blockgame.engine.steps import phases
from blockgame.play.playback import Playback
from blockgame.play.verify import rerun
from blockgame.storage import StorageError
from blockgame.storage.replay import Replay, Result, SeatReplay
from blockgame.storage.replay_file import load_replay, save_replay
from tests.helpers import DOT, ROOT, bundled, new_run, play_to_the_end, snapshot, write

ROUND = {"frames": 9, "inputs": [""], "results": [{}]}


@pytest.fixture(scope="module")
def replay():
    return play_to_the_end("modern dig").replay()


def mash_session(session, seconds, start=0):
    roll = random.Random(start)
    for step in range(seconds * 10):
        roll.choice([session.controls[0].press, session.controls[0].release])(
            roll.choice(list(Button)), start + step / 10
        )


def edited(path, **changes):
    path.write_bytes(gzip.compress(json.dumps(json.loads(gzip.decompress(path.read_bytes())) | changes).encode()))
    return path


def test_a_saved_replay_is_the_same_replay(replay):
    path = save_replay(replay, Path("replays"))
    assert load_replay(path) == replay
    assert rerun(replay) == replay.result
    assert path.stat().st_size < 3000


def test_five_minutes_end_alike_however_they_are_watched():
    session = new_run(bundled("modern tiny board.height=200 board.width=4"), 1)
    mash_session(session, 301)
    playback = Playback(session.replay())
    roll = random.Random(0)
    assert session.game.frame >= 18_000
    for _ in range(2):
        for _ in range(8):
            playback.seek(roll.randrange(18_000))
            playback.step()
        while not playback.finished:
            playback.step()
        assert snapshot(playback.game) == snapshot(session.game)


def test_a_replay_needs_neither_the_ruleset_nor_the_settings(home):
    ruleset = write("mine.toml", f'board.width = 4\ntheme.tile = "t.png"{DOT}')
    session = new_run(blockgame.load(ruleset), 1, Handling(das_ms=20, arr_ms=0))
    mash_session(session, 20)
    path = save_replay(session.replay(), Path())
    write(home / "settings.toml", "handling.das_ms = 900")
    write(ruleset, f"board.width = 9{DOT}")
    assert main(["replay", str(path), "--verify"]) == 0
    ruleset.unlink()
    assert rerun(load_replay(path)) == Result.of(session.game)


def test_a_game_that_was_reloaded_replays_too():
    session = new_run(bundled("modern dig"), 1)
    mash_session(session, 3)
    assert session.reload(bundled("nes tiny dig board.hidden=20"))
    mash_session(session, 30, start=3)
    playback = Playback(load_replay(save_replay(session.replay(), Path())))
    playback.seek(10**6)
    assert snapshot(playback.game) == snapshot(session.game)


@pytest.mark.parametrize("field", ["score", "lines", "pieces", "frames"])
def test_verify_fails_on_another_result(replay, field, capsys):
    wrong = replace(replay.result, **{field: getattr(replay.result, field) + 1})
    assert (
        main(
            [
                "replay",
                str(save_replay(Replay.alone(replay.seats[0], replay.seed, SeatReplay(replay.stream, wrong)), Path())),
                "--verify",
            ]
        )
        == 1
    )
    assert f"{field} is" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "cut short"),
        (lambda path: path.write_bytes(b""), "not a blockgame replay"),
        (lambda path: path.write_bytes(b"\x89PNG"), "not a blockgame replay"),
        (lambda path: path.write_bytes(gzip.compress(b"[" * 99_999)), "not a blockgame replay"),
        (lambda path: path.write_bytes(gzip.compress(b" " * 2**26, 1)), "32 MiB"),
        (lambda path: path.write_bytes(b" " * (2**25 + 1)), "32 MiB"),
        (lambda path: path.unlink(), "no such file"),
        (lambda path: edited(path, format=9, unheard_of=1), "format 9 is newer"),
        (lambda path: edited(path, edition=9), "edition 9 is newer"),
        (lambda path: edited(path, rounds=[ROUND | {"frames": 10**12}]), "5184000"),
        (lambda path: edited(path, rounds=[ROUND | {"inputs": ["1+left 2+jump"]}]), "input 2"),
        (lambda path: edited(path, rounds=[ROUND | {"inputs": ["1*1"]}]), "input 1"),
        (lambda path: edited(path, seed=None), "seed"),
        (lambda path: edited(path, seats=[{"rules": 0, "handling": {}, "level": 99}]), "highest level"),
        (lambda path: edited(path, rules=['extends = "modern"']), "another file"),
    ],
)
def test_a_bad_replay_is_refused(replay, spoil, cause):
    path = save_replay(replay, Path())
    spoil(path)
    with pytest.raises(StorageError, match=cause):
        load_replay(path)


@pytest.mark.parametrize("name", ["../../up", "a/b\\c:d", "\x1b[2J", "角" * 300, ""])
def test_a_rulesets_name_cannot_steer_the_file_name(replay, name):
    path = save_replay(replace(replay, seats=(Seat(replace(replay.rules, name=name)),)), Path("replays"))
    assert path.parent == Path("replays")
    assert path.stem.replace("-", "").isalnum() is True
    assert path.is_file() is True


@pytest.mark.parametrize(
    "stack", ["nes", "master dig", "cascade", "cascade timing.round_delay=9 timing.settle_delay=5"]
)
def test_a_seek_shows_what_playing_to_that_frame_shows(stack):
    recorded = play_to_the_end(stack).replay()
    watched = Playback(recorded)
    scenes = {}
    while not watched.finished:
        watched.step()
        if watched.game.scene:
            scenes[watched.game.frame] = watched.game.scene
    assert len(scenes) > 30
    for frame in list(reversed(scenes))[::7]:
        watched.seek(frame)
        assert watched.game.scene == scenes[frame]


def test_a_step_back_runs_few_frames_however_long_the_replay(monkeypatch):
    frames = 60_000
    playback = Playback(Replay.alone(Seat(bundled("modern zen")), 1, SeatReplay((), Result(frames))))
    playback.seek(frames)
    ticks = []
    tick = phases.tick
    monkeypatch.setattr(phases, "tick", lambda state: ticks.append(tick(state)))
    playback.seek(frames - 1)
    assert playback.game.frame == frames - 1
    assert len(ticks) < 1200


def test_a_first_edition_replay_stays_one_when_saved_again():
    old = load_replay(ROOT / "tests/frozen/release-1/reloaded/instant-same.replay")
    assert load_replay(save_replay(old, Path())) == old
