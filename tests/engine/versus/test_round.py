import random
from fractions import Fraction
from itertools import pairwise

import pytest

from blockgame import Button, Game
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.engine.rules import editions
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.engine.seat import STALL_SECONDS, Seat
from blockgame.engine.stream import Aim, Cursor, Forfeit, Receive
from blockgame.engine.versus.match import Match
from blockgame.engine.versus.round import Round
from tests.helpers import bundled

FIGHTERS = [
    "modern attack.clear=[0,1,2,3,4]",
    "nes attack.clear=[0,2] attack.delay=0 attack.cancel=false",
    "modern pentomino attack.total=lines*1.5 attack.carry=true attack.cap=2 attack.enters=lock",
    "cascade tiny board.width=5 attack.clear=[0,1] attack.messiness=0.5 timing.round_delay=3",
    "blobs match.size=3 attack.total=cells",
    "modern royale attack.clear=[0,2] versus.target=attackers",
]


def round_of(*stacks, seed=1):
    return Round([Seat(bundled(stack)) for stack in stacks], seed)


def attack(round_, seat, rows):
    """As if the seat's game had just cleared lines for this much."""
    queue = round_.games[seat].state.garbage_queue
    queue.send(rows - queue.cancel(rows))


def pending(round_):
    return [game.state.garbage_queue.pending for game in round_.games]


def run(round_, frames):
    for _ in range(frames):
        round_.tick()


def tap(player, button):
    player.send(ButtonEvent(button, True))
    player.send(ButtonEvent(button, False))


def top_out(player):
    while not player.game.over:
        tap(player, Button.HARD_DROP)


def aim(round_, seat, target):
    player = round_.players[seat]
    player.apply(Aim(player.game.frame, target))
    round_.review()


def fight(seed, order_seed):
    """Bots of several games, with stray keys and choices of target. `order_seed` shuffles who goes first."""
    roll = random.Random(seed)
    stacks = [FIGHTERS[0], *roll.choices(FIGHTERS, k=roll.randint(1, 4))]
    seats = [Seat(bundled(stack), BOT_HANDLING) for stack in stacks]
    round_ = Round(seats, seed)
    bots = [PacedPlayer(player.game, Fraction(roll.randint(3, 6)), send=player.send) for player in round_.players]
    strays = [random.Random(f"{seed} {seat}") for seat in range(len(seats))]
    order = list(range(len(seats)))
    shuffler = random.Random(order_seed)
    while not round_.over and round_.frame < 420:
        shuffler.shuffle(order)
        for seat in order:
            player = round_.players[seat]
            if strays[seat].random() < 0.01:
                player.apply(Aim(player.game.frame, strays[seat].choice(["weakest", "leader", "all", 0, 1])))
            bots[seat].act()
        shuffler.shuffle(order)
        round_.tick(order)
    return seats, round_


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_the_seats_changes_nothing_and_each_stream_alone_gives_its_game(seed):
    seats, one = fight(seed, order_seed=1)
    _, other = fight(seed, order_seed=2)
    assert [player.stream for player in one.players] == [player.stream for player in other.players]
    assert (one.places, one.knockouts) == (other.places, other.knockouts)
    assert any(isinstance(entry, Receive) for player in one.players for entry in player.stream)
    for seat, player in zip(seats, one.players, strict=True):
        alone = seat.new_game(seed)
        alone.play_to(player.game.frame, Cursor(player.stream))
        assert alone.game.checksum() == player.game.checksum()


def test_looking_at_a_game_leaves_its_checksum_alone():
    looked, unseen = (Game(bundled("blobs blitz"), 3) for _ in range(2))
    for _ in range(5):
        looked.state.queue.peek(looked.rules, 30)
        assert looked.counters and looked.ghost
        looked.do("place")
        unseen.do("place")
    assert looked.checksum() == unseen.checksum()


@pytest.mark.parametrize("change", [Game.tick, lambda game: game.press("left"), lambda game: game.receive(1)])
def test_a_change_to_a_game_changes_its_checksum(change):
    game = Game(bundled("modern"))
    before = game.checksum()
    change(game)
    assert game.checksum() != before


def test_a_checksum_is_the_same_everywhere():
    game = Game(bundled("modern"), 7, edition=editions.THIRD)
    game.do("place")
    assert game.checksum() == "2ef6e61fb77e5f64"


@pytest.mark.parametrize(("rows", "left"), [((4, 4), [0, 0]), ((4, 1), [0, 3])])
@pytest.mark.parametrize("frames_apart", [0, 1])
def test_attacks_cancel_on_one_frame_as_they_do_a_frame_apart(rows, left, frames_apart):
    round_ = round_of("modern", "modern")
    attack(round_, 0, rows[0])
    run(round_, frames_apart)
    attack(round_, 1, rows[1])
    round_.tick()
    assert pending(round_) == left


def test_an_attack_is_converted_between_rows_and_cells():
    round_ = round_of("modern", "blobs")
    attack(round_, 0, 2)
    round_.tick()
    assert pending(round_) == [0, 12]
    for _ in range(2):
        round_.games[1].state.garbage_queue.send(9)
        round_.tick()
    assert pending(round_)[0] == 3


def test_each_seat_runs_at_its_own_rate():
    round_ = round_of("modern", "modern timing.fps=240")
    run(round_, 240)
    assert [game.frame for game in round_.games] == [60, 240]


def first_hole(game):
    game.receive(1)
    for _ in range(20):
        game.tick()
    game.do("place")
    return game.board.marks()[0].index(".")


def test_the_first_hole_of_a_match_can_be_in_any_column():
    assert {first_hole(Seat(bundled("modern")).new_game(seed).game) for seed in range(100)} == set(range(10))


def test_a_game_alone_keeps_its_first_hole():
    for seed in range(20):
        assert first_hole(Game(bundled("modern"), seed)) == first_hole(
            Game(bundled("modern"), seed, edition=editions.SECOND)
        )


@pytest.mark.parametrize("stack", ["modern zen", "blobs gravity.rows_per_frame=0"])
def test_garbage_cannot_be_kept_out_by_never_locking(stack):
    round_ = round_of(stack, stack)
    attack(round_, 0, 3)
    run(round_, STALL_SECONDS * 60)
    assert pending(round_)[1] == 3
    run(round_, round_.games[1].rules.attack.delay + 1)
    assert pending(round_)[1] == 0
    assert round_.games[1].board.rows


def test_in_a_timed_mode_the_better_score_wins():
    round_ = round_of(*["modern goal.seconds=1"] * 2, "modern goal.seconds=1 timing.fps=59.5")
    tap(round_.players[1], Button.HARD_DROP)
    run(round_, 62)
    assert round_.places == [2, 1, 2]


def test_a_goals_own_rank_goes_before_the_score():
    round_ = round_of(*['modern goal.seconds=1 goal.rank=["-placed"]'] * 2)
    tap(round_.players[1], Button.HARD_DROP)
    run(round_, 60)
    assert round_.winners == [0]


def test_what_is_still_equal_is_drawn():
    round_ = round_of(*["modern goal.seconds=1"] * 2)
    run(round_, 60)
    assert round_.places == [1, 1]
    assert round_.winners == []


def test_a_race_goes_on_until_every_place_is_known():
    round_ = round_of(*["modern goal.pieces=1"] * 4)
    finishes = {2: 10, 0: 20}
    round_.players[3].apply(Forfeit(0))
    while not round_.over:
        for seat, frame in finishes.items():
            if round_.frame == frame:
                tap(round_.players[seat], Button.HARD_DROP)
        round_.tick()
    assert round_.places == [2, 3, 1, 4]


def test_places_go_by_game_time_and_not_by_who_is_heard_of_first():
    round_ = round_of("modern", "modern")
    early, late = round_.players
    round_.frame = 500
    late.run_to(300)
    top_out(late)
    round_.review()
    assert not round_.over
    early.run_to(100)
    top_out(early)
    round_.review()
    assert round_.places == [2, 1]


def test_a_knockout_goes_to_the_last_garbage_to_enter_and_brings_the_losers_badges():
    round_ = round_of(*["modern attack.delay=0"] * 4)
    for winner, loser in ((1, 2), (0, 1)):
        for sender in (3, winner):
            aim(round_, sender, loser)
            attack(round_, sender, 1)
            round_.tick()
        top_out(round_.players[loser])
        round_.tick()
    assert round_.knockouts == [(2, 1), (1, 0)]
    assert round_.badges[0] == 2
    assert round_.places_so_far() == [1, 3, 4, 1]


def test_the_ways_to_aim():
    round_ = round_of(*["modern"] * 5)
    round_.games[3].receive(6)
    round_.badges[4] = 1
    for seat, way in enumerate(["attackers", 0, "weakest", "leader", "all"]):
        aim(round_, seat, way)
    assert round_.targets.of == [(1, 4), (0,), (3,), (4,), (0, 1, 2, 3)]


def test_a_random_target_changes_every_few_seconds():
    round_ = round_of(*["modern zen"] * 12)
    targets = []
    for _ in range(40):
        run(round_, 60)
        targets.append(round_.targets.of[0])
    changes = sum(before != after for before, after in pairwise(targets))
    assert 5 <= changes <= 10


def test_the_royales_bonus_grows_with_attackers_and_badges():
    round_ = round_of(*["modern royale"] * 5)
    for seat in range(1, 5):
        aim(round_, seat, 0 if seat < 4 else 1)
    aim(round_, 0, 4)
    round_.badges[0] = 6
    attack(round_, 0, 4)
    round_.tick()
    assert pending(round_)[4] == (4 + 3) * 3 // 2


def test_a_team_attacks_only_the_other_and_wins_together():
    round_ = round_of(*["modern teams versus.target=all"] * 4)
    aim(round_, 2, 0)
    attack(round_, 0, 2)
    attack(round_, 2, 1)
    round_.tick()
    assert pending(round_)[0::2] == [0, 0]
    assert sum(pending(round_)) == 5
    for seat in (1, 0, 3):
        assert not round_.over
        top_out(round_.players[seat])
        round_.tick()
    assert round_.places == [1, 2, 1, 2]
    assert round_.winners == [0, 2]


def test_a_match_goes_to_the_first_with_enough_wins():
    match = Match([Seat(bundled("modern"))] * 2, 1, wins_needed=2)
    for losers in ([0], [0, 1], [1], [0]):
        assert match.winners == []
        for loser in losers:
            top_out(match.round.players[loser])
        match.tick()
        match.next_round()
    assert match.wins == (1, 2)
    assert match.draws == 1
    assert match.winners == [1]


def test_in_a_duel_clearing_does_not_raise_the_gravity():
    game = Game(bundled("modern duel"))
    bot = PacedPlayer(game, Fraction(4))
    while game.lines < 12:
        bot.tick()
    assert game.level == 1


def test_stalled_garbage_is_forced_in_once_for_each_wait():
    round_ = round_of(*["modern gravity.rows_per_frame=0 attack.cap=1 attack.delay=0"] * 2)
    round_.players[1].apply(Receive(0, 3, 0))
    run(round_, STALL_SECONDS * 60 + 30)
    assert pending(round_)[1] == 2
    run(round_, STALL_SECONDS * 60)
    assert pending(round_)[1] == 1


@pytest.mark.parametrize(("rows", "knockouts"), [(2, 0), (40, 1)], ids=["the time runs out", "a top-out"])
def test_only_a_top_out_is_a_knockout(rows, knockouts):
    round_ = round_of(*["modern top_out.seconds=1 attack.delay=0 attack.cap=40"] * 2)
    round_.players[1].apply(Receive(0, rows, 0))
    tap(round_.players[1], Button.HARD_DROP)
    run(round_, 61)
    assert round_.over
    assert round_.games[1].state.garbage_queue.last_sender == 0
    assert [round_.knockouts_by(seat) for seat in (0, 1)] == [knockouts, 0]
