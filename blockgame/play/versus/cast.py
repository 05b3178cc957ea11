"""How each seat of a match is shown: its name and its portrait.

Replays, records and rooms store a built-in bot under its strength, such as "Casual 2". Its character is chosen here,
from the stored names alone, so a match shows the same characters live, in its replay and in the records.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...bot.paced import BOT_HANDLING
from ...bot.strengths import STRENGTHS
from ...engine.rules.inputs import Handling
from ...engine.rules.tables import MAX_SEATS
from ...engine.seat import Seat
from ...language import later, tr

PERSON, OUTSIDE_BOT, _FIRST_BOT = range(3)
"""Portraits are numbered in this order. The characters follow, in the order of their names."""
PORTRAITS = _FIRST_BOT + len(STRENGTHS) + MAX_SEATS - 1
PORTRAITS_ACROSS = 12
"""How many portraits a row of `assets/portraits.jpg` has."""

_NAMES = later(
    "Snooze Sprout Mango Ginger Zephyr Brimstone Empress "
    "Acorn Biscuit Cog Dumpling Ember Fig Gizmo Hazel Inky Jelly Kiwi Lentil Mochi Noodle Olive Pebble Quill Radish "
    "Sesame Tofu Umber Velvet Waffle Yam Zinc Almond Bolt Cocoa Dewdrop Echo Flint Gumdrop Honey Indigo Juniper Kettle "
    "Lychee Maple Nutmeg Onyx Pickle Quartz Rivet Sprocket Truffle Vanilla Walnut Yuzu Zigzag Apricot Button Cricket "
    "Doodle Elm Fennel Gravel Hiccup Icicle Jingle Kelp Lemon Marble Nickel Otter Pepper Quince Ripple Socket Thimble "
    "Turnip Wasabi Whisk Anvil Bubble Clover Drizzle Fudge Gasket Hinge Lotus Magnet Nugget Orbit Pudding Raisin "
    "Spark Toffee Wobble Bamboo Comet Dynamo Fuzz Moss Papaya Rusty Squash Tinsel Widget Cinder"
)
"""One name for the first bot of each strength, and then enough for the other bots of the largest match."""


class Character(NamedTuple):
    name: str
    portrait: int = PERSON
    strength: str = ""
    """The name of a built-in bot's strength, in the player's language."""

    @property
    def title(self) -> str:
        return f"{self.name} · {self.strength}" if self.strength else self.name


def lead_of(strength: int) -> Character:
    """The character of a strength's first bot in a match, and so the opponent in a duel."""
    return _character(strength, strength)


def cast_of(seats: Sequence[Seat], own_seats: Sequence[int] = ()) -> list[Character]:
    """The character at each seat. A bot is told by its handling, since a person may be called "Master" too."""
    bots = {number for number, seat in enumerate(seats) if _marks_of(seat.handling) == _marks_of(BOT_HANDLING)}
    return cast_by_names([seat.name for seat in seats], bots - set(own_seats), own_seats)


def cast_by_names(names: Sequence[str], bots: Collection[int], own_seats: Sequence[int] = ()) -> list[Character]:
    """The character for each stored name. Only the seats in `bots` can be bots."""
    cast = []
    led: set[int] = set()
    next_extra = len(STRENGTHS)
    for seat, name in enumerate(names):
        strength = _strength_in(name) if seat in bots else None
        if strength is None and name:
            cast.append(Character(name, OUTSIDE_BOT if seat in bots else PERSON))
        elif strength is None:
            cast.append(Character(tr("You") if list(own_seats) == [seat] else tr("Player {number}", number=seat + 1)))
        elif strength in led:
            cast.append(_character(next_extra, strength))
            next_extra += 1
        else:
            cast.append(lead_of(strength))
            led.add(strength)
    return cast


def _marks_of(handling: Handling) -> tuple[object, ...]:
    """The parts of a handling that every release's replays store."""
    return handling.das_ms, handling.arr_ms, handling.initial_rotate, handling.initial_hold


def _character(number: int, strength: int) -> Character:
    names = tr(_NAMES).split()
    number %= len(names)  # a damaged record may list more players than a match can have
    return Character(names[number], _FIRST_BOT + number, tr(STRENGTHS[strength].name))


def _strength_in(name: str) -> int | None:
    first_word, _, rest = name.partition(" ")
    found = (number for number, strength in enumerate(STRENGTHS) if strength.name == first_word)
    return next(found, None) if not rest or rest.isdecimal() else None
