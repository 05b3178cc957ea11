"""What a session records must give the same game again."""

from pathlib import Path

from blockgame import Button
from blockgame.play.playback import Playback
from blockgame.play.verify import rerun
from blockgame.storage.replay import Result
from blockgame.storage.replay_file import load_replay, save_replay
from blockgame.ui.input.button_mapper import ButtonMapper
from tests.helpers import bundled, left_edge, new_run, rules_from

COUNTING = """
extends = "modern"
counters.locks.start = 0
triggers.count = { on = "lock", set.locks = "locks + 1" }
"""
SCORING = COUNTING + 'triggers.pay = { on = "lock", set.score = "score + 1000 * locks" }'


class TwoKeysForLeft:
    def action(self, name):
        return "left"


def new_session(countdown=False):
    return new_run(bundled("modern"), 1, countdown=countdown)


def drop(session, count):
    for _ in range(count):
        session.controls[0].press(Button.HARD_DROP, 0)


def through_a_file(session):
    return load_replay(save_replay(session.replay(), Path()))


def test_a_reload_that_only_showed_a_counter_is_in_the_replay():
    session = new_session()
    session.reload(rules_from(COUNTING))
    assert not session.rules_changed
    drop(session, 3)
    session.reload(rules_from(SCORING))
    drop(session, 2)
    assert session.game.score > 9000
    assert rerun(through_a_file(session)) == Result.of(session.game)


def test_a_replay_keeps_a_charged_press():
    session = new_session()
    session.controls[0].press_ahead(Button.LEFT)
    for frame in range(6):
        session.advance(frame / 60)
    assert left_edge(session.game) == 0
    playback = Playback(through_a_file(session))
    playback.seek(session.game.frame)
    assert left_edge(playback.game) == 0


def test_a_button_stays_down_while_either_of_its_keys_is():
    session = new_session()
    mapper = ButtonMapper(session.controls[0])
    for name, pressed in (("A", True), ("B", True), ("A", False)):
        mapper.pass_on(name, pressed, TwoKeysForLeft(), 0)
    assert session.game.state.controls.down == [Button.LEFT]
    mapper.pass_on("B", False, TwoKeysForLeft(), 0)
    assert session.game.state.controls.down == []
