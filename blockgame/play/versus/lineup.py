"""The line-up of a match: who plays at each seat, and what they are called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...bot.paced import BOT_HANDLING, PacedPlayer
from ...bot.strengths import STRENGTHS
from ...config.problems import Invalid
from ...engine.rules.inputs import Handling
from ...engine.rules.rules import Rules
from ...engine.rules.tables import MAX_SEATS
from ...engine.versus.match import MIN_SEATS, can_make_teams
from ...engine.versus.seat import Seat, SeatGame
from ...language import tr

_MIX = (2, 1, 3, 2, 1, 2, 4, 1, 2, 3, 1, 2, 1, 3, 2, 1)
"""The strengths of a crowd, in turn. The strong ones are few, as among people, and they cost the most to run."""
_CHAMPION = 5
_CROWD_FOR_A_CHAMPION = 40


@dataclass(frozen=True)
class Person:
    """Someone at this machine."""


class Bot(NamedTuple):
    """Our own bot."""

    strength: int
    pace: Fraction | None = None
    """Pieces a second, in place of the strength's own."""

    @property
    def pps(self) -> Fraction:
        return self.pace or STRENGTHS[self.strength].pace

    def in_this_process(self, player: SeatGame) -> PacedPlayer:
        return PacedPlayer(player.game, self.pps, STRENGTHS[self.strength].chooser, player.send)


Entrant = Person | Bot


@dataclass(frozen=True)
class Lineup:
    """Raises Invalid, with a sentence for the player, if these seats cannot play a match."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    other_rules: Rules
    """For every seat but the first."""
    wins_needed: int

    def __post_init__(self) -> None:
        check_seats(len(self.entrants), self.rules)

    def seats(self, handlings: Sequence[Handling] = ()) -> list[Seat]:
        """`handlings` are those of the people, in order."""
        left = iter(handlings)
        return [self._seat(number, entrant, left) for number, entrant in enumerate(self.entrants)]

    def _seat(self, number: int, entrant: Entrant, handlings: Iterator[Handling]) -> Seat:
        rules = self.other_rules if number else self.rules
        if isinstance(entrant, Person):
            return Seat(rules, next(handlings, Handling()))
        name = STRENGTHS[entrant.strength].name
        is_only_bot = sum(not isinstance(other, Person) for other in self.entrants) == 1
        return Seat(rules, BOT_HANDLING, name if is_only_bot else f"{name} {number + 1}")


def check_seats(count: int, rules: Rules) -> None:
    """Raises Invalid if so many cannot play by these rules."""
    if not MIN_SEATS <= count <= MAX_SEATS:
        message = tr("A match has {least} to {most} seats, and this has {count}.")
        raise Invalid(message.format(least=MIN_SEATS, most=MAX_SEATS, count=count))
    teams = rules.versus.teams
    if teams == 1:
        raise Invalid(tr("One team has nobody to play against. Set versus.teams to 0, or to 2 or more."))
    if not can_make_teams(teams, count):
        message = tr("{count} seats cannot make {teams} teams. Add seats, or lower versus.teams.")
        raise Invalid(message.format(count=count, teams=teams))


def mix_of_bots(count: int, pace: Fraction | None = None) -> list[Bot]:
    """Bots of a spread of strengths."""
    strengths = [_MIX[number % len(_MIX)] for number in range(count)]
    if count >= _CROWD_FOR_A_CHAMPION:
        strengths[-1] = _CHAMPION
    return [Bot(strength, pace) for strength in strengths]


def shown_names(seats: Sequence[Seat], own_seats: Sequence[int] = ()) -> list[str]:
    """Each seat's name, in the player's language. Names are stored untranslated, and a person here has none."""
    bots = {strength.name for strength in STRENGTHS}
    names = []
    for number, seat in enumerate(seats):
        first_word, space, rest = seat.name.partition(" ")
        if first_word in bots and (not rest or rest.isdecimal()):
            names.append(tr(first_word) + space + rest)
        elif seat.name:
            names.append(seat.name)
        elif list(own_seats) == [number]:
            names.append(tr("You"))
        else:
            names.append(tr("Player {number}", number=number + 1))
    return names
