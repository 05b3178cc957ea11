"""Targeting: which seats each seat's attacks go to."""

import copy
from collections.abc import Sequence
from fractions import Fraction

from ..rules.tables import Targeting
from ..seat import SeatGame
from ..state.dice import Dice
from .routing import garbage_per_row

CYCLE: tuple[Targeting, ...] = ("random", "attackers", "weakest", "leader")
"""The targeting modes that a player steps through with a key."""
UPDATES_A_SECOND = 2
_UPDATES_A_RANDOM_TARGET_LASTS = 8


class Targets:
    """Every seat's targets. If a seat's targeting mode finds nobody, the seat attacks a random target."""

    def __init__(self, teams: Sequence[int], seed: int) -> None:
        self.of: list[tuple[int, ...]] = [() for _ in teams]
        """For each seat, the seats that it aims at."""
        self.attackers: list[list[int]] = [[] for _ in teams]
        """For each seat, the seats that aim at it."""
        self._teams = teams
        self._dice = Dice(f"targeting {seed}")
        self._random: list[int | None] = [None] * len(teams)
        self._beat = 0

    def copy(self) -> "Targets":
        other = copy.copy(self)  # `update` replaces the lists, and never changes them
        other._dice = self._dice.copy()
        return other

    def update(self, beat: int, players: Sequence[SeatGame], badges: Sequence[int]) -> None:
        """Choose every seat's targets again.

        `beat` is the number of the latest regular update. Extra updates come when a game ends or a seat changes aim.
        """
        alive = [seat for seat, player in enumerate(players) if not player.game.over]
        self._draw_random_targets(beat, alive)
        self._beat = beat
        aims = {players[seat].aim for seat in alive}
        orders: dict[Targeting, list[int]] = {"all": alive}
        if "weakest" in aims:
            orders["weakest"] = sorted(alive, key=lambda seat: -_danger(players[seat]))
        if "leader" in aims:
            orders["leader"] = sorted((seat for seat in alive if badges[seat]), key=lambda seat: -badges[seat])
        self.of = [() for _ in players]
        for seat in alive:
            self.of[seat] = self._chosen(seat, players[seat].aim, orders)
        aimed_at = self._attackers()
        for seat in alive:
            if players[seat].aim == "attackers":
                self.of[seat] = tuple(aimed_at[seat]) or self._random_target(seat)
        self.attackers = self._attackers()

    def _chosen(self, seat: int, aim: Targeting | int, orders: dict[Targeting, list[int]]) -> tuple[int, ...]:
        if aim == "attackers":  # it follows from the others' choices
            return ()
        candidates = [other for other in orders["all"] if other == aim] if isinstance(aim, int) else orders.get(aim, [])
        enemies = self._enemies(seat, candidates)
        return tuple(enemies if aim == "all" else enemies[:1]) or self._random_target(seat)

    def _draw_random_targets(self, beat: int, alive: list[int]) -> None:
        living = set(alive)
        self._random = self._random.copy()
        for seat in alive:
            # The seats take turns, so that not every target changes at once.
            has_expired = beat != self._beat and (beat + seat) % _UPDATES_A_RANDOM_TARGET_LASTS == 0
            if has_expired or self._random[seat] not in living:
                enemies = self._enemies(seat, alive)
                self._random[seat] = self._dice.pick(enemies) if enemies else None

    def _random_target(self, seat: int) -> tuple[int, ...]:
        target = self._random[seat]
        return () if target is None else (target,)

    def _enemies(self, seat: int, among: Sequence[int]) -> list[int]:
        teams = self._teams
        own = teams[seat]
        return [other for other in among if teams[other] != own]

    def _attackers(self) -> list[list[int]]:
        attackers: list[list[int]] = [[] for _ in self.of]
        for seat, targets in enumerate(self.of):
            for target in targets:
                attackers[target].append(seat)
        return attackers


def _danger(player: SeatGame) -> Fraction:
    """The share of the board's height that the stack and the pending garbage take."""
    game = player.game
    per_row = garbage_per_row(game.rules)
    garbage = len(game.board.rows) * per_row + game.state.garbage_queue.pending
    return Fraction(garbage, per_row * game.rules.board.height)
