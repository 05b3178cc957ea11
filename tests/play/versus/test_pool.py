import multiprocessing
import time
from contextlib import closing
from fractions import Fraction

import pytest

from blockgame import Button
from blockgame.play import workers
from blockgame.play.verify import rerun_match
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.session import MatchSession
from tests.helpers import bundled

MOST_STEPS = 30_000


@pytest.fixture
def session():
    rules = bundled("modern attack.clear=[0,3,4,5,6] attack.cancel=false")
    bots = [Bot(strength, Fraction(5)) for strength in (1, 2, 3)]
    before = set(multiprocessing.active_children())
    session = MatchSession(Lineup((Person(), *bots), rules, rules, 1), 1)
    session.workers = set(multiprocessing.active_children()) - before
    session.now = 0
    yield session
    session.close()


def run_until(session, is_done):
    for _ in range(MOST_STEPS):
        if is_done():
            return
        session.now += 1 / 60
        session.advance(session.now)
        time.sleep(0.002)
    pytest.fail("it never came to that")


def test_bots_play_from_the_pool_to_the_end_and_leave_no_process(session):
    bots = session.match.round.games[1:]
    run_until(session, lambda: all(game.placed >= 3 for game in bots))
    while not session.people_are_out:
        session.controls[0].press(Button.HARD_DROP, session.now)
    session.skip_to_the_end()
    run_until(session, lambda: session.finished)
    assert session.match.round.places[0] == 4
    assert sum(game.lines for game in bots) > 0
    assert rerun_match(session.replay)[1] == []
    assert session.workers
    run_until(session, lambda: not any(worker.is_alive() for worker in session.workers))


def test_a_round_that_is_left_once_out_is_kept(session):
    run_until(session, lambda: session.match.round.frame > 30)
    while not session.people_are_out:
        session.controls[0].press(Button.HARD_DROP, session.now)
    session.close()
    assert len(session.replay.rounds) == 1
    assert rerun_match(session.replay)[1] == []


def test_a_worker_that_dies_is_reported(session):
    for worker in session.workers:
        worker.kill()
    run_until(session, lambda: session.failure)
    assert "The bots cannot play" in session.failure


def test_a_pool_that_cannot_start_is_reported(monkeypatch):
    def refuse(*_):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr(workers, "ProcessPoolExecutor", refuse)
    rules = bundled("modern")
    session = MatchSession(Lineup((Person(), Bot(5)), rules, rules, 1), 1)
    assert "Too many open files" in session.failure


def test_a_gem_fighter_in_the_pool_sends_timed_gems_to_a_person():
    rules = bundled("fighter")
    session = MatchSession(Lineup((Person(), Bot(2, Fraction(3))), rules, rules, 1), 1)
    session.now = 0
    person = session.match.round.games[0]
    with closing(session):
        run_until(session, lambda: person.state.garbage_queue.pending)
        run_until(session, lambda: any(block.kind == "timed" for row in person.board.rows for block in row.values()))
    assert not session.failure
