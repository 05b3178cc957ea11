"""One round of a match: a game for each seat. The round keeps the clock, routes attacks and ranks seats."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from ..rules import editions
from ..rules.formula import Number, simplest
from ..rules.tables import MAX_COUNT
from ..seat import Seat, Seats, new_games
from ..stream import Receive
from . import ranking
from .routing import Attack, after_meeting, converted
from .targeting import UPDATES_A_SECOND, Targets


class Round(Seats):
    """One round: a game for each seat, and the targets, knockouts and places among them.

    At one machine, give the seats their inputs and call `tick`. A server runs each seat from its stream instead,
    and calls `review` to bring the rest up to date.
    """

    def __init__(self, seats: Sequence[Seat], seed: int, edition: int = editions.CURRENT) -> None:
        # The seats share a seed, so all get the same pieces where their rules allow.
        super().__init__(new_games(seats, seed, edition))
        self.teams = teams_of(seats)
        self._fps = max(seat.rules.timing.fps for seat in seats)
        self.targets = Targets(self.teams, seed)
        self.knockouts: list[ranking.Knockout] = []
        self.badges = [0] * len(seats)
        self.alive = len(seats)
        self.closing_time = Fraction(ranking.ROUND_SECONDS)
        """The time in seconds at which the round ends, unless another seat's game ends before that."""
        self.places: list[int] = []
        """Each seat's place, once the round is over."""
        self.delivers = True
        """Whether `tick` delivers attacks. In a replay, the streams already hold them."""
        self._rules = [seat.rules for seat in seats]
        self._rates = [(seat.rules.timing.fps / self.fps).as_integer_ratio() for seat in seats]
        self._frames_a_beat = math.ceil(self.fps / UPDATES_A_SECOND)
        self._closing_frame = math.floor(self.closing_time * self.fps)
        self._carried: list[Number] = [0] * len(seats)
        """For each target, the fraction of a row that is left over from converting attacks to its units."""
        self._end_times: list[Fraction | None] = [None] * len(seats)
        self._reviewed: object = None
        self.review()

    @property
    def fps(self) -> Fraction:
        """The frames a second of the round's own clock, which are those of the fastest seat."""
        return self._fps

    @property
    def over(self) -> bool:
        return bool(self.places)

    @property
    def winners(self) -> list[int]:
        return winners_by(self.places, self.teams)

    @property
    def seconds(self) -> Fraction:
        return self.closing_time if self.over else self.frame / self.fps

    def copy(self) -> Self:
        other = super().copy()
        other.targets = self.targets.copy()
        other._carried = self._carried.copy()
        return other

    def tick(self, order: Sequence[int] = ()) -> None:
        """Run a frame. Nothing is delivered or judged until all seats have run, so their `order` does not matter."""
        if self.over:
            return
        super().tick(order)
        self._exchange_attacks()
        self.review()

    def frame_of(self, seat: int) -> int:
        """The frame that a seat should have reached by now, at the seat's own frame rate."""
        numerator, denominator = self._rates[seat]
        return self.frame * numerator // denominator

    def review(self) -> None:
        """Update the knockouts and the targets from the seats' games. If the round is decided, set the places too."""
        if self.over:
            return
        self.follow()
        if self._is_decided():
            self.places = self.places_so_far()

    def follow(self) -> None:
        """Update the knockouts and the targets, but not the places. A client gets the places from its server."""
        end_times = [player.end_time for player in self.players]
        if end_times != self._end_times:
            self._end_times = end_times
            self._count_losses()
        beat = self.frame // self._frames_a_beat
        reviewed = beat, self.alive, [player.aim for player in self.players]
        if reviewed != self._reviewed:
            self._reviewed = reviewed
            self.targets.update(beat, self.players, self.badges)

    def places_so_far(self) -> list[int]:
        """Each seat's place. The seats that are still playing share a place. The place of a seat that lost is final."""
        return ranking.places_at(self.closing_time, self.players, self.teams)

    def knockouts_by(self, seat: int) -> int:
        return sum(knockout.by == seat for knockout in self.knockouts)

    def aimed(self, sender: int, rows: int) -> list[Attack]:
        """An attack that a seat has sent, once for each of its targets."""
        return [Attack(sender, target, rows) for target in self.targets.of[sender]]

    def as_delivered(self, attack: Attack) -> int:
        """The garbage that the target receives, in rows or in cells as its rules count it, with the sender's bonus."""
        sender, target, rows = attack
        variables = {
            "attack": simplest(rows),
            "attackers": len(self.targets.attackers[sender]),
            "badges": self.badges[sender],
            "knockouts": self.knockouts_by(sender),
            "alive": self.alive,
            "seats": len(self.players),
            "seconds": simplest(self.players[sender].game.frame / self.players[sender].fps),
        }
        with_bonus = math.floor(self._rules[sender].versus.bonus.value(variables, fallback=rows))
        total = self._carried[target] + converted(with_bonus, self._rules[sender], self._rules[target])
        whole, self._carried[target] = divmod(total, 1)
        return min(whole, MAX_COUNT)

    def _exchange_attacks(self) -> None:
        attacks: list[Attack] = []
        for seat, player in enumerate(self.players):
            for rows in player.take_attacks():
                attacks += self.aimed(seat, rows)
        if not attacks or not self.delivers:
            return
        for attack in after_meeting(attacks, self._rules):
            target = self.players[attack.target]
            if rows := self.as_delivered(attack):
                target.apply(Receive(target.game.frame, rows, attack.sender))

    def _count_losses(self) -> None:
        self.alive = self._end_times.count(None)
        self.closing_time = ranking.closing_time(self.players, self.teams)
        self._closing_frame = math.floor(self.closing_time * self.fps)
        self.knockouts = ranking.knockouts_until(self.closing_time, self.players)
        self.badges = ranking.badges_from(self.knockouts, len(self.players))

    def _is_decided(self) -> bool:
        if self.frame < max(1, self._closing_frame):  # even a round that its rules end at once takes a frame
            return False
        return all(ranking.has_passed(player, self.closing_time) for player in self.players)


def teams_of(seats: Sequence[Seat]) -> list[int]:
    """Each seat's team, of as many as the first seat's rules say. Without teams, each seat is a team by itself."""
    count = seats[0].rules.versus.teams
    if not count:
        return list(range(len(seats)))
    return [(number if seat.team is None else seat.team) % count for number, seat in enumerate(seats)]


def winners_by(places: Sequence[int], teams: Sequence[int]) -> list[int]:
    """The seats in first place; none if two teams share it, which is a draw."""
    first = [seat for seat, place in enumerate(places) if place == 1]
    return first if len({teams[seat] for seat in first}) == 1 else []
