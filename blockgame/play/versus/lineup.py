"""The line-up of a match: who plays at each seat, and by which rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...bot.choice import Chooser
from ...bot.fighter import varied
from ...bot.paced import BOT_HANDLING, DEFAULT_PACE, PacedPlayer
from ...bot.protocol.fit import check_fit
from ...bot.protocol.process import split_command
from ...bot.protocol.runner import Report, Runner, program_name
from ...bot.strengths import STRENGTHS
from ...config.problems import Invalid
from ...engine.rules.inputs import Handling
from ...engine.rules.rules import Rules
from ...engine.rules.tables import MAX_SEATS
from ...engine.seat import Seat, SeatGame
from ...engine.versus.match import MIN_SEATS, can_make_teams
from ...language import tr

_MIX = (2, 1, 3, 2, 1, 2, 4, 1, 2, 3, 1, 2, 1, 3, 2, 1)
"""The strengths given in turn to a mix of bots. Strong bots are few, as among people, and cost the most to run."""
_CHAMPION = 5
_CROWD_FOR_A_CHAMPION = 40
_PACE_STRIDE = 38
"""Steps through the 101 racing paces so that neighbouring seats get very different ones, and no two get the same."""
_SEATS_STARTING_TOGETHER = 4
DEFAULT_THINK_MS = 50


def start_delay(seat: int) -> int:
    """The frames that a bot waits at the start. Without it, a crowd of one pace would lock in the same slow frame."""
    return seat // _SEATS_STARTING_TOGETHER


@dataclass(frozen=True)
class Person:
    """A human player at this machine."""

    name: str = ""


class Bot(NamedTuple):
    """A seat played by the built-in bot."""

    strength: int
    pace: Fraction | None = None
    """Pieces per second. None means the usual pace of this strength."""
    is_twin: bool = False
    """Whether this is the second seat, and the first is a bot of the same strength."""

    @property
    def pps(self) -> Fraction:
        return self.pace or STRENGTHS[self.strength].pace

    @property
    def name(self) -> str:
        return STRENGTHS[self.strength].name

    def style(self, rules: Rules, seat: int) -> tuple[Fraction, Chooser]:
        """The pace of this bot at one seat, and the function that chooses its placements.

        All seats get the same pieces, so bots of one strength would otherwise play the same game. The two seats of
        a duel play exactly as their strength was measured, unless one is the other's twin. In a race, each seat's
        pace is also up to 5% off.
        """
        chooser = STRENGTHS[self.strength].chooser
        if rules.has_attacks:
            return self.pps, varied(chooser, seat) if seat >= MIN_SEATS or self.is_twin else chooser
        thousandths = 950 + (50 + seat * _PACE_STRIDE) % 101
        return self.pace or self.pps * Fraction(thousandths, 1000), varied(chooser, seat) if seat else chooser

    def in_this_process(self, player: SeatGame, seat: int = 0) -> PacedPlayer:
        return PacedPlayer(player.game, *self.style(player.game.rules, seat), player.send, start_delay(seat))


@dataclass(frozen=True)
class OutsideBot:
    """A program that speaks the Tetris Bot Protocol. Raises Invalid if the command cannot name one.

    The command is run, so it must come from the command line or the user's own settings, and never from a shared file.
    """

    command: str
    pps: Fraction = DEFAULT_PACE
    think_ms: int = DEFAULT_THINK_MS
    """The least time that the program gets for a move. Some bots keep searching until they are asked."""

    def __post_init__(self) -> None:
        try:
            words = split_command(self.command)
        except ValueError:
            raise Invalid(tr("The outside bot's command has a quote that is not closed.")) from None
        if not words or "\0" in self.command:
            raise Invalid(tr("The outside bot's command names no program."))

    @property
    def name(self) -> str:
        return program_name(self.command)

    def start(self, rules: Rules, report: Report) -> Runner:
        return Runner(self.command, rules, self.think_ms / 1000, report)


Entrant = Person | Bot | OutsideBot


@dataclass(frozen=True)
class Lineup:
    """Who plays in a match, and by which rules. Raises Invalid, worded for the player, if they cannot play."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    other_rules: Rules
    """The rules of every seat but the first."""
    wins_needed: int

    def __post_init__(self) -> None:
        check_seats(len(self.entrants), self.rules)
        for number in self.outside_bots:
            check_fit(self.rules_of(number))

    @property
    def outside_bots(self) -> dict[int, OutsideBot]:
        """The entrants that are outside programs, by seat number."""
        return {number: entrant for number, entrant in enumerate(self.entrants) if isinstance(entrant, OutsideBot)}

    def rules_of(self, seat: int) -> Rules:
        return self.other_rules if seat else self.rules

    def start_outside_bots(self, report: Report) -> dict[int, Runner]:
        """Start the outside bots, and return their runners by seat number. Close each when the match is over."""
        return {number: bot.start(self.rules_of(number), report) for number, bot in self.outside_bots.items()}

    def seats(self, handlings: Sequence[Handling] = ()) -> list[Seat]:
        """The engine's `Seat` for each entrant. `handlings` are the human players' settings, in seat order."""
        left = iter(handlings)
        return [self._seat(number, entrant, left) for number, entrant in enumerate(self.entrants)]

    def _seat(self, number: int, entrant: Entrant, handlings: Iterator[Handling]) -> Seat:
        rules = self.rules_of(number)
        if isinstance(entrant, Person):
            return Seat(rules, next(handlings, Handling()), entrant.name)
        is_only_bot = sum(not isinstance(other, Person) for other in self.entrants) == 1
        return Seat(rules, BOT_HANDLING, entrant.name if is_only_bot else f"{entrant.name} {number + 1}")


def check_seats(count: int, rules: Rules) -> None:
    """Raise Invalid if these rules do not allow a match of `count` seats."""
    if not MIN_SEATS <= count <= MAX_SEATS:
        message = tr("A match has {least} to {most} seats, and this has {count}.")
        raise Invalid(message.format(least=MIN_SEATS, most=MAX_SEATS, count=count))
    teams = rules.versus.teams
    if teams == 1:
        raise Invalid(tr("One team has nobody to play against. Set versus.teams to 0, or to 2 or more."))
    if not can_make_teams(teams, count):
        message = tr("{count} seats cannot make {teams} teams. Add seats, or lower versus.teams.")
        raise Invalid(message.format(count=count, teams=teams))


def mix_of_bots(count: int, pace: Fraction | None = None, teams: int = 0) -> list[Bot]:
    """`count` bots of mixed strengths, for the seats after a person's.

    Seats join teams in turn, so each strength is given to all `teams` before the next. The person counts as a bot of
    the first strength.
    """
    if teams:
        return [Bot(_MIX[seat // teams % len(_MIX)], pace) for seat in range(1, count + 1)]
    strengths = [_MIX[number % len(_MIX)] for number in range(count)]
    if count >= _CROWD_FOR_A_CHAMPION:
        strengths[-1] = _CHAMPION
    return [Bot(strength, pace) for strength in strengths]
