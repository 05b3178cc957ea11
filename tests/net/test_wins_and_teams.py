"""Wins and teams stay with their players while people come and go."""

import random

import pytest

from blockgame import Handling
from blockgame.engine.seat import Seat, new_games
from blockgame.net import messages
from blockgame.play.playback import Playback
from blockgame.play.versus.record import online_record
from blockgame.storage.replay_layout import from_data, to_data
from tests.helpers import GAMES, bundled
from tests.net.world import DUEL, verifies

TEAMS = DUEL + " board.height=6 versus.teams=2"


def play_a_round(world, losers):
    world.run_until(lambda: world.referee and world.referee.seconds(world.now) > 0.2)
    referee = world.referee
    world.top_out(*losers)
    world.run_until(lambda: referee.end)
    world.run(0.3)
    return referee


def wins_in(player):
    return {entry.name: entry.wins for entry in player.client.lobby.entries}


def test_a_new_player_joins_a_match_that_goes_on_from_its_score(world):
    host, guest, _ = world.duel(wins=2)
    third = world.join("Third")
    play_a_round(world, [guest])
    world.run_until(lambda: world.referee)
    play_a_round(world, [guest, third])
    first, second = host.client.finished
    assert "The match goes on. Everyone keeps their wins." in host.notices
    assert (first.is_carried_on, second.match.wins, second.match.winners) == (True, (2, 0, 0), [0])
    replay = from_data(to_data(second.replay))
    assert (Playback(replay).wins, verifies(replay)) == ((1, 0, 0), True)
    record = online_record(second.match, 0, was_ended_by_room=True)
    assert (record.won, record.rounds_won, record.rounds_lost) == (True, 1, 0)


@pytest.mark.parametrize(("fresh", "wins"), [(False, 1), (True, 0)])
def test_a_loser_cannot_wipe_the_score_by_leaving_and_coming_back(world, fresh, wins):
    host, guest, _ = world.duel(wins=2)
    play_a_round(world, [guest])
    guest.client.leave()
    world.run(3)
    world.join("Another name")
    world.run(0.3)
    assert host.client.lobby.undecided
    host.client.send(messages.Start(fresh))
    world.run(0.5)
    assert host.client.matches[-1].match.wins == (wins, 0)
    assert host.notices[-1] == ("A new match begins." if fresh else "The match goes on. Everyone keeps their wins.")


def test_after_a_decided_match_the_next_is_from_no_wins(world):
    host, guest, _ = world.duel()
    play_a_round(world, [guest])
    world.start(host)
    assert wins_in(host) == {"Host": 0, "Guest": 0}


def test_everyone_on_one_team_cannot_start_and_nobody_moves_another(world):
    host = world.host(TEAMS)
    guest = world.join()
    host.client.send(messages.Team(guest.client.member, 0))
    world.run(0.3)
    assert [entry.team for entry in host.client.lobby.entries] == [0, 1]
    guest.client.send(messages.Team(guest.client.member, 0))
    world.run(0.3)
    host.client.send(messages.Start())
    world.run(0.3)
    assert host.notices[-1].startswith("Everyone is on the same team.")


@pytest.mark.parametrize("seed", range(8))
def test_wins_and_sides_change_only_by_play_or_by_choice(world, seed):
    roll = random.Random(seed)
    host = world.host(TEAMS, wins=99)
    present = {"Host": host}
    wins, teams = {"Host": 0}, {}
    played = 0

    def stir():
        name = roll.choice(["A", "B", "C", "D", "Host"])
        player = present.get(name)
        action = roll.choice(["leave", "watch", "play", "team", "team"])
        if player is None:
            present[name] = world.join(name, address=name, watch=action == "watch")
            wins.setdefault(name, 0)
        elif action == "leave" and player is not host:
            present.pop(name).client.leave()
        elif action == "team":
            teams[name] = roll.randrange(2)
            player.client.send(messages.Team(player.client.member, teams[name]))
        else:
            player.client.send(messages.Watch(action == "watch"))
        world.run(0.2)

    def check():
        assert wins_in(host) == {name: wins[name] for name in present}
        for entry in host.client.lobby.entries:
            if not entry.watches:
                assert entry.team == teams.setdefault(entry.name, entry.team)

    while played < 6:
        for _ in range(3):
            stir()
            check()
        if not world.room.series.is_running:
            host.client.send(messages.Start())
        world.run(2.2)
        if referee := world.referee:
            names = [seated.name for seated in referee.begin.seats]
            assert referee.round.teams == [teams[name] for name in names]
            losing = roll.randrange(2)
            play_a_round(world, [present[name] for name in names if teams[name] == losing])
            for name in names:
                wins[name] += teams[name] != losing
            played += 1
            check()
            assert host.client.matches[-1].match.wins == tuple(wins[name] for name in names)
    host.client.leave()
    assert all(verifies(from_data(to_data(match.replay))) for match in host.client.finished)


@pytest.mark.parametrize("game", GAMES)
def test_a_copied_opening_is_the_game_that_the_seat_would_have_opened(game):
    seats = [Seat(bundled(game)), Seat(bundled(game), Handling(das_ms=50, initial_rotate="hold"))]
    copied = new_games(seats, 7, 4)
    for seat, player in zip(seats, copied, strict=True):
        own = seat.new_game(7)
        for one in (own, player):
            one.game.press("left")
            one.run_to(200)
        assert (player.game.checksum(), player.seat) == (own.game.checksum(), own.seat)
