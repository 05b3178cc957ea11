import random

import pytest

from blockgame import Button
from blockgame.bot.player import play_piece
from blockgame.engine.versus.match import Match, Round, Seat
from tests.helpers import bundled, sim

QUADS = {"board": ["#.........", *["#########."] * 8], "queue": ["I", "I", "O", "O"]}
QUAD = ["cw", "right 5", "place"]
FIGHTERS = [
    "modern attack.clear=[0,1,2,3,4]",
    "nes attack.clear=[0,2] attack.delay=0 attack.cancel=false",
    "modern pentomino attack.total=lines*1.5 attack.carry=true attack.cap=2 attack.enters=lock",
    "cascade tiny board.width=5 attack.clear=[0,1] attack.messiness=0.5 timing.round_delay=3",
    "blobs match.size=3 attack.total=cells",
]


def holes(outcome):
    return [row.index(".") for row in outcome["board"] if row.count(".") == 1]


def test_an_attack_cancels_the_oldest_garbage_first():
    outcome = sim("modern zen", "receive 3", "wait 20", "receive 3", *QUAD, "place", **QUADS)
    assert outcome["sent"] == 0
    assert outcome["pending"] == 2
    assert outcome["risen"] == 0


@pytest.mark.parametrize(("carry", "attack"), [("true", 3), ("false", 2)])
def test_a_fraction_is_carried_if_asked(carry, attack):
    assert sim(f"modern zen attack.total=1.5 attack.carry={carry}", *QUAD, *QUAD, **QUADS)["attack"] == attack


@pytest.mark.parametrize(("enters", "risen"), [("miss", 0), ("lock", 2)])
def test_whether_garbage_enters_after_a_clear(enters, risen):
    assert sim(f"modern zen attack.enters={enters}", "receive 6", "wait 20", *QUAD, **QUADS)["risen"] == risen


def test_one_attack_has_one_hole_even_across_the_cap_and_the_next_has_another():
    steps = ["receive 5", "receive 2", "wait 20", "place 3"]
    found = holes(sim("modern zen tiny attack.cap=3", *steps, queue=["O1"] * 4))
    assert len(found) == 7
    assert len(set(found[:5])) == 1
    assert found[5] == found[6] != found[4]


def test_with_full_messiness_every_row_has_a_new_hole():
    found = holes(sim("modern zen attack.messiness=1", "receive 8", "wait 20", "place"))
    assert all(map(int.__ne__, found, found[1:]))


def test_garbage_from_above_lands_in_whole_rows_and_then_in_different_columns():
    board = sim("blobs", "receive 8", "wait 20", "place", colors="RG")["board"]
    columns = ["".join(column).count("#") for column in zip(*board, strict=True)]
    assert sorted(columns) == [1, 1, 1, 1, 2, 2]


def act(game, roll):
    if game.over or roll.random() < 0.9:
        return
    if game.rules.drop.hard == "lock" and not game.speed.clear_frames and roll.random() < 0.7:
        play_piece(game)
    else:
        game.press(roll.choice(list(Button)))
        game.release(roll.choice(list(Button)))
        game.do(roll.choice(["left", "right", "place"]))


def fight(stacks, styles, seed):
    """Each seat's inputs follow from its style alone."""
    round_ = Round(tuple(Seat(bundled(stack)) for stack in stacks), seed)
    rolls = [random.Random(style) for style in styles]
    while not round_.over and round_.frame < 1500:
        for game, roll in zip(round_.games, rolls, strict=True):
            act(game, roll)
        round_.tick()
        for sender, receiver in zip(round_.games, reversed(round_.games), strict=True):
            garbage_queue = receiver.state.garbage_queue
            waiting = sum(packet.rows for packet in garbage_queue.attacks)
            assert (
                sender.state.garbage_queue.sent == garbage_queue.cancelled + waiting + receiver.state.garbage.risen
                or receiver.over
            )
            assert garbage_queue.made == garbage_queue.sent + garbage_queue.cancelled
    return round_


@pytest.mark.parametrize("seed", range(20))
def test_every_row_sent_is_accounted_for_and_swapping_the_seats_swaps_the_result(seed):
    roll = random.Random(seed)
    stacks = [FIGHTERS[0], roll.choice(FIGHTERS)]
    styles = [roll.random(), roll.random()]
    one = fight(stacks, styles, seed)
    other = fight(stacks[::-1], styles[::-1], seed)
    assert [game.state for game in one.games] == [game.state for game in reversed(other.games)]
    assert one.winner == {0: 1, 1: 0, None: None}[other.winner]


def test_those_fights_do_send_garbage_and_have_winners():
    rounds = [fight([FIGHTERS[0], stack], [1, 2], 3) for stack in FIGHTERS]
    assert all(round_.games[1].state.garbage_queue.received for round_ in rounds)
    assert any(round_.winner is not None for round_ in rounds)


def test_a_match_goes_to_the_first_with_enough_wins():
    match = Match((Seat(bundled("modern")), Seat(bundled("modern"))), 1, wins_needed=2)
    for losers in ([0], [0, 1], [1], [0]):
        assert match.winner is None
        for loser in losers:
            while not match.round.games[loser].over:
                match.round.games[loser].do("hard_drop")
        match.tick()
        match.next_round()
    assert match.wins == (1, 2)
    assert match.winner == 1
