from functools import partial

import pytest

import blockgame
from blockgame.authoring import fumen
from blockgame.config.problems import Invalid
from blockgame.play.practice import arranging
from blockgame.play.practice.drill import Drill
from blockgame.play.practice.incoming import read_rate
from blockgame.play.practice.practice import Practice
from blockgame.play.practice.queue_pattern import read_pattern
from tests.helpers import bundled


def under_fire(rate, stack="modern"):
    practice = Practice(blockgame.Game(bundled(stack), 1))
    practice.garbage_rate = rate
    return practice


def wait(practice, seconds):
    for _ in range(round(seconds * practice.rules.timing.fps)):
        practice.tick()


def received(practice):
    return practice.game.state.garbage_queue.received


@pytest.mark.parametrize(("stack", "per_row"), [("modern", 1), ("modern timing.fps=30", 1), ("blobs", 6)])
def test_the_rate_is_in_rows_a_minute(stack, per_row):
    practice = under_fire(300, f"{stack} attack.delay=9999")
    practice.switch_gravity()
    wait(practice, 10)
    assert 47 <= received(practice) / per_row <= 50


def test_without_gravity_thinking_is_free():
    practice = under_fire(300)
    wait(practice, 2)
    sent = received(practice)
    wait(practice, 20)
    assert received(practice) == sent > 0
    practice.do("place")
    assert practice.game.state.garbage_queue.entered > 0
    wait(practice, 2)
    assert received(practice) > sent


def test_an_attack_cancels_it():
    practice = under_fire(300)
    practice.edit(partial(arranging.show_page, page=fumen.Page(["####..####", "####..####"])))
    practice.set_queue(read_pattern("O", practice.rules))
    wait(practice, 2)
    practice.do("place")
    garbage = practice.game.state.garbage_queue
    assert garbage.cancelled == garbage.received > 0
    assert garbage.entered == 0


def test_undo_redo_and_retry_bring_the_same_garbage():
    def play(pieces):
        for _ in range(pieces):
            wait(practice, 1)
            practice.do("place")
        return practice.game.board.masks.copy(), practice.game.state.garbage_queue.attacks

    practice = under_fire(120)
    first = play(4)
    assert practice.game.state.garbage_queue.entered
    practice.undo()
    practice.undo()
    assert play(2) == first
    practice.retry()
    assert received(practice) == 0
    practice.redo()
    assert play(3) == first


def test_the_drill_has_no_garbage():
    practice = under_fire(600)
    wait(practice, 2)
    practice.do("place")
    assert practice.game.state.garbage_queue.pending
    Drill(practice, 1)
    wait(practice, 2)
    assert practice.game.state.garbage_queue.pending == 0


def test_a_typed_rate():
    assert [read_rate(text) for text in ("", " 45 ", "６０")] == [0, 45, 60]
    for text in ("601", "-1", "fast", "1.5"):
        with pytest.raises(Invalid, match="0 to 600"):
            read_rate(text)
