"""Converting a replay to and from the plain data that its file holds. The data refers to no other file."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ..config.problems import Invalid, printable
from ..engine.rules import editions
from ..engine.rules.inputs import Handling
from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_SEATS
from ..engine.seat import Seat
from ..engine.stream import Reload
from ..engine.versus.match import MIN_SEATS, has_sides
from ..language import tr
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from . import StorageError, old_replays
from .replay import Replay, Result, RoundReplay, SeatReplay
from .stream_text import read_stream, stream_text

FORMAT = 4
SIGNATURE = "blockgame replay"
MAX_FRAMES = 5_184_000
"""A day at 60 frames a second."""
MAX_RELOADS = 50
MAX_WINS = 1000
MAX_ROUNDS = 100_000
MAX_SEED = 2**64

Data = dict[str, Any]


class FromNewerRelease(Invalid):
    """A newer release wrote the file. It may be valid, and will open after an upgrade."""


class _Seat(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    rules: Annotated[int, Meta(ge=0)]
    """An index into the replay's `rules`."""
    handling: Handling
    name: str = ""
    level: Annotated[int, Meta(ge=0)] | None = None
    team: Annotated[int, Meta(ge=0, lt=MAX_SEATS)] | None = None
    wins: Annotated[int, Meta(ge=0, le=MAX_WINS)] = 0


class _Round(msgspec.Struct, forbid_unknown_fields=True):
    """Each list has one item for each seat, except that `checksums` and `places` may be empty."""

    frames: Annotated[int, Meta(ge=0, le=MAX_FRAMES)]
    inputs: list[str]
    results: list[Result]
    checksums: list[str] = []
    places: list[int] = []


class _Contents(msgspec.Struct, forbid_unknown_fields=True):
    type: str
    format: int
    edition: Annotated[int, Meta(ge=1)]
    rules: Annotated[list[str], Meta(min_length=1, max_length=MAX_RELOADS + 1)]
    """Each seat's ruleset as TOML, without repeats. In a single-player game, reloaded rulesets follow."""
    seats: Annotated[list[_Seat], Meta(min_length=1, max_length=MAX_SEATS)]
    seed: int
    wins_needed: Annotated[int, Meta(ge=1, le=MAX_WINS)]
    rounds: Annotated[list[_Round], Meta(min_length=1, max_length=MAX_ROUNDS)]


def to_data(replay: Replay) -> Data:
    """A replay as plain data. Raises StorageError if it exceeds the reader's limits, as it could not be read back."""
    data = opening_data(replay)
    data["rules"] += [text for round_ in replay.rounds for text in reloaded_rules(round_)]
    check_limits(replay, len(data["rules"]))
    return data | {"rounds": [round_data(round_) for round_ in replay.rounds]}


def check_limits(replay: Replay, rulesets: int) -> None:
    if rulesets > MAX_RELOADS + 1:
        raise StorageError(tr("There is no replay: the rules were reloaded more than {most} times.", most=MAX_RELOADS))
    if not 1 <= len(replay.rounds) <= MAX_ROUNDS or replay.rounds[-1].frames > MAX_FRAMES:
        raise StorageError(tr("The replay was not saved: the match has no round, or is too large for one."))


def opening_data(replay: Replay) -> Data:
    """The part of a replay's data that is known before the first frame: everything but the rounds."""
    distinct = {id(seat.rules): seat.rules for seat in replay.seats}
    texts = {identity: write_rules(rules) for identity, rules in distinct.items()}
    rules = list(dict.fromkeys(texts.values()))
    seats = [_Seat(rules.index(texts[id(seat.rules)]), *seat[1:]) for seat in replay.seats]
    contents = _Contents(SIGNATURE, FORMAT, replay.edition, rules, seats, replay.seed, replay.wins_needed, [])
    return dict(msgspec.to_builtins(contents))


def round_data(round_: RoundReplay, earlier: RoundReplay | None = None, reloads: int = 0) -> Data:
    """A round as plain data. Given an `earlier` state of it, with `reloads` reloads, only newer inputs are included."""
    known = [seat.stream for seat in earlier.seats] if earlier else [()] * len(round_.seats)
    inputs = [
        stream_text(seat.stream[len(old) :], old[-1].frame if old else 0, reloads)
        for seat, old in zip(round_.seats, known, strict=True)
    ]
    results = [seat.result for seat in round_.seats]
    checksums = [seat.checksum for seat in round_.seats if seat.checksum]
    return dict(msgspec.to_builtins(_Round(round_.frames, inputs, results, checksums, list(round_.places))))


def reloaded_rules(round_: RoundReplay, earlier: RoundReplay | None = None) -> list[str]:
    """The rulesets that were reloaded during a round, or since an `earlier` state of it."""
    entries = round_.seats[0].stream[len(earlier.seats[0].stream) if earlier else 0 :]
    return [write_rules(entry.rules) for entry in entries if isinstance(entry, Reload)]


def from_data(data: object) -> Replay:
    """Build a replay from the data of any release. Raises Invalid, or RulesetError if its rules do not load."""
    if not isinstance(data, dict) or data.get("type") not in (SIGNATURE, old_replays.MATCH_SIGNATURE):
        raise Invalid("this is not a blockgame replay")
    for name, latest in (("format", FORMAT), ("edition", editions.CURRENT)):
        if isinstance(data.get(name), int) and data[name] > latest:
            raise FromNewerRelease(
                f"replay {name} {data[name]} is newer than this blockgame, which reads {latest}; upgrade it"
            )
    try:
        return _replay_from(
            msgspec.convert(data if data["format"] == FORMAT else old_replays.upgraded(data), _Contents)
        )
    except KeyError as error:
        raise Invalid(f"the replay is damaged: {error} is missing") from None
    except (msgspec.ValidationError, ValueError, TypeError) as error:
        raise Invalid(f"the replay is damaged: {error}") from None


def all_rules_from(texts: Iterable[str]) -> list[Rules]:
    """Load the rulesets stored in one replay. Each gets its own loading budget, as it did when it was played."""
    return [build(gather_text("its ruleset", text)).rules for text in texts]


def _replay_from(contents: _Contents) -> Replay:
    rules = all_rules_from(contents.rules)
    seats = tuple(_seat_from(seat, rules) for seat in contents.seats)
    is_alone = len(seats) == 1
    if abs(contents.seed) > MAX_SEED:
        raise ValueError("its seed is too large")
    if is_alone and len(contents.rounds) > 1:
        raise ValueError("a game alone has one round")
    is_lockstep = not is_alone and editions.Edition(contents.edition).runs_in_lockstep
    if not (is_alone or has_sides(seats)) or (is_lockstep and len(seats) != MIN_SEATS):
        raise ValueError("its seats do not suit its rules")
    rounds = tuple(_round_from(round_, len(seats), rules[1:] if is_alone else ()) for round_ in contents.rounds)
    return Replay(seats, contents.seed, rounds, contents.wins_needed, contents.edition)


def _seat_from(seat: _Seat, rules: Sequence[Rules]) -> Seat:
    if seat.rules >= len(rules):
        raise ValueError("a seat's ruleset is missing")
    if (seat.level or 0) > rules[seat.rules].levels.max:
        raise ValueError("it starts above its ruleset's highest level")
    return Seat(rules[seat.rules], seat.handling, printable(seat.name), seat.level, seat.team, seat.wins)


def _round_from(round_: _Round, seats: int, reloaded: Sequence[Rules]) -> RoundReplay:
    checksums = round_.checksums or [""] * seats
    if {len(round_.inputs), len(round_.results), len(checksums), len(round_.places) or seats} != {seats}:
        raise ValueError("a round does not have an entry for each seat")
    if not all(0 <= result.frames <= MAX_FRAMES for result in round_.results):
        raise ValueError(f"a game has more frames than the limit of {MAX_FRAMES}")
    streams = [tuple(read_stream(text, seats, reloaded=reloaded)) for text in round_.inputs]
    return RoundReplay(round_.frames, tuple(map(SeatReplay, streams, round_.results, checksums)), tuple(round_.places))
