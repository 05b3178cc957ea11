import itertools
import math
import re
import tomllib
import wave
from concurrent.futures import Future
from functools import cache
from types import SimpleNamespace

import pytest

import blockgame
from blockgame import paths
from blockgame.engine.state import events
from tests.helpers import write, write_sound

TUNES = ["menu", "calm", "driving", "8-bit"]
FULL_SCALE = 32768
SCALE = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}

pytestmark = pytest.mark.usefixtures("window")  # pyglet's players need a display to import


@cache
def layers(tune):
    from blockgame.ui.audio.music_loop import load_layers

    return load_layers(tune)


def samples(layer):
    return memoryview(layer.samples).cast("h")


def decibels(values):
    return 20 * math.log10(math.hypot(*values) / math.sqrt(len(values)) / FULL_SCALE)


def semitone(name):
    return (SCALE[name[0]] + name[1:].count("#") - name[1:].count("b")) % 12


def score(tune):
    return tomllib.loads((paths.ASSETS / "music" / f"{tune}.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("tune", TUNES)
class TestATune:
    def test_is_as_long_as_its_score_and_over_a_minute(self, tune):
        written = score(tune)
        bars = sum(len(written["sections"][name]["chords"].split()) for name in written["form"].split())
        seconds = bars * 4 * 60 / written["tempo"]
        assert seconds >= 60
        for layer in layers(tune):
            assert len(samples(layer)) == round(seconds * layer.audio_format.sample_rate)

    def test_does_not_clip_even_in_danger(self, tune):
        peaks = [max(map(abs, samples(layer))) for layer in layers(tune)]
        assert sum(peaks) < FULL_SCALE

    def test_has_no_click_at_the_loop(self, tune):
        for layer in layers(tune):
            values = samples(layer)
            usual_step = max(abs(a - b) for a, b in itertools.pairwise(values[-2000:]))
            assert abs(values[0] - values[-1]) <= max(usual_step, 0.02 * FULL_SCALE)

    def test_is_as_loud_as_the_others_throughout(self, tune):
        values = samples(layers(tune)[0])[::17]
        eighth = len(values) // 8
        for start in range(0, 8 * eighth, eighth):
            assert decibels(values[start : start + eighth]) == pytest.approx(-19, abs=1.5)

    def test_stays_in_key(self, tune):
        key = set(map(semitone, score(tune)["key"].split()))
        for section in score(tune)["sections"].values():
            assert set(map(semitone, re.findall(r"[A-G][#b]?", section["melody"]))) <= key
            for chord in section["chords"].split():
                third = 3 if chord.endswith("m") else 4
                assert {(semitone(chord) + step) % 12 for step in (0, third, 7)} <= key

    def test_has_a_full_bar_for_each_chord(self, tune):
        for section in score(tune)["sections"].values():
            bars = re.split(r"[|\n]", section["melody"].strip())
            assert [len(bar.split()) for bar in bars] == [8] * len(section["chords"].split())


def test_a_loop_has_no_gap():
    from pyglet.media.codecs.base import AudioFormat

    from blockgame.ui.audio.music_loop import Loop

    loop = Loop(b"aabbcc", AudioFormat(1, 16, 8000))
    assert [loop.get_audio_data(size).data for size in (4, 10)] == [b"aabb", b"ccaabbccaa"]


@pytest.fixture
def device(monkeypatch):
    """An audio device that lists what plays, and tunes that are decoded at once."""
    from blockgame.ui.audio import device as audio
    from blockgame.ui.audio import music, sound

    device = SimpleNamespace(playing=[], is_gone=False)

    class Player:
        def queue(self, source):
            self.source = source

        def play(self):
            if device.is_gone:
                raise OSError("no device")
            device.playing.append(self)

        def delete(self):
            device.playing.remove(self)

    def submit(_, load, tune, file):
        done = Future()
        done.set_result(load(tune, file) if file else [tune, f"{tune} danger"])
        return done

    monkeypatch.setattr(audio, "has_device", lambda: True)
    monkeypatch.setattr(music, "Player", Player)
    monkeypatch.setattr(sound, "Player", Player)
    monkeypatch.setattr(music.ThreadPoolExecutor, "submit", submit)
    device.heard = lambda: {player.source: player.volume for player in device.playing if player.volume}
    return device


@pytest.fixture
def listen(app, device):
    app.window.change_settings("sound", music=100)
    yield device.heard
    app.window.music.stop()


def test_screens_cross_fade_at_an_even_power(app, listen):
    app.menu()
    app.wait(1)
    assert listen() == {"menu": 1}
    app.play("modern", settings=["theme.tune='calm'"])
    app.wait(0.4)
    assert listen().keys() == {"menu", "calm"}
    assert math.hypot(*listen().values()) == pytest.approx(1)
    app.wait(1)
    assert listen() == {"calm": 1}


def test_a_pause_keeps_the_tune(app, listen):
    app.play("modern")
    app.tap("ESCAPE")
    app.wait(1)
    assert listen() == {"driving": 1}


def test_a_high_stack_thickens_the_tune(app, listen):
    view = app.play("modern")
    while len(view.game.board.rows) < 14:
        app.tap("SPACE")
    app.wait(1)
    assert listen().keys() == {"driving", "driving danger"}


def test_a_theme_can_be_silent(app, listen):
    app.play("modern", settings=["theme.tune='none'"])
    app.wait(1)
    assert listen() == {}


def test_a_mods_music_loops_in_place_of_the_tune_and_a_broken_file_leaves_the_tune(app, listen):
    write_sound("a.wav", seconds=0.01, sample=b"abcd")
    app.play(str(write("a.toml", "extends = 'modern'\ntheme.music = 'a.wav'")))
    app.wait(1)
    (source,) = listen()
    assert source.get_audio_data(100_000).data == b"abcd" * 25_000
    write("a.wav", "no sound")
    app.wait(2)
    assert [source.samples for source in listen()] == [layers("driving")[0].samples]


@pytest.mark.parametrize("is_guest", [False, True])
def test_events_and_triggers_play_a_mods_sounds_or_else_built_in_ones(device, is_guest):
    from blockgame.net import online_rules
    from blockgame.ui.audio.sound import Sounds

    write_sound("lock.wav", sample=b"lo")
    write_sound("bell.wav", sample=b"be")
    triggers = "a = { on = 'lock', sound = 'bell.wav' }\nb = { on = 'lock', sound = 'medal' }"
    rules = blockgame.load(
        write("a.toml", f"extends = 'modern'\ntheme.sounds.lock = 'lock.wav'\n[triggers]\n{triggers}")
    )
    if is_guest:
        rules = online_rules.rules_from(online_rules.text_of(rules))
    sounds = Sounds(lambda: 50)
    blockgame.Game(rules, listener=lambda event: sounds.on_event(event, rules, rules.theme)).press("hard_drop")
    heard = {player.source.get_queue_source().get_audio_data(1600).data for player in device.playing}

    def built_in(name):
        with wave.open(str(paths.ASSETS / "sounds" / f"{name}.wav")) as file:
            return file.readframes(800)

    own = {built_in("lock"), built_in("level")} if is_guest else {b"lo" * 800, b"be" * 800}
    assert heard == {*own, built_in("medal")}


def test_music_comes_back_with_the_device(app, device, listen):
    device.is_gone = True
    app.menu()
    device.is_gone = False
    app.wait(5)
    assert listen() == {"menu": 1}


def test_effects_come_back_with_the_device(device):
    from blockgame.ui.audio.sound import Sounds

    sounds = Sounds(lambda: 50)
    device.is_gone = True
    sounds.play("move")
    device.is_gone = False
    sounds.play("move")
    assert len(device.playing) == 1


def test_a_chain_rises_to_an_octave_and_no_further():
    from blockgame.ui.audio.sound import pitch_for

    pitches = [pitch_for(events.Cleared(None, chain, 10)) for chain in range(1, 12)]
    assert all(low < high for low, high in itertools.pairwise(pitches[:8]))
    assert max(pitches) == 2


def test_attack_and_garbage_are_heard():
    from blockgame.ui.audio.sound import effect_for

    happenings = [events.Attacked([], 2, 2), events.Attacked([], 2, 0), events.Hit(3)]
    assert [effect_for(event, blockgame.load("modern")) for event in happenings] == ["attack", None, "garbage"]
