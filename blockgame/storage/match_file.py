"""A match's replay, and its file: like a game's, with two seats and a list of rounds."""

from dataclasses import asdict, dataclass
from pathlib import Path

from ..config.problems import Invalid
from ..engine.rules import editions
from ..engine.rules.declare import key
from ..engine.rules.inputs import Handling
from ..engine.versus.match import Seat
from ..loader.write import write_rules
from .replay import MAX_FRAMES, Input, Replay, Result
from .replay_file import (
    FORMAT,
    all_rules_from,
    input_text,
    new_replay_path,
    read_contents,
    read_inputs,
    read_json,
    reading,
    replay_from,
    write_json,
)

MAX_ROUNDS = 1000
_SIGNATURE = "blockgame match"


@dataclass(frozen=True)
class RoundReplay:
    frames: int
    inputs: tuple[tuple[Input, ...], tuple[Input, ...]]
    results: tuple[Result, Result]


@dataclass(frozen=True)
class MatchReplay:
    seats: tuple[Seat, Seat]
    seed: int
    wins_needed: int
    rounds: tuple[RoundReplay, ...]
    edition: int = editions.CURRENT


@dataclass(frozen=True)
class _Seat:
    rules: str = key("", "Its ruleset, as TOML.")
    handling: Handling = key(Handling(), "The player's handling.")


@dataclass(frozen=True)
class _Round:
    frames: int = key(0, "Frames run.", 0, MAX_FRAMES)
    inputs: tuple[str, ...] = key(("", ""), "Each seat's, as in a game's replay.", 2, 2)
    results: tuple[Result, ...] = key((Result(), Result()), "How each game ended.", 2, 2)


@dataclass(frozen=True)
class _Contents:
    type: str = key(_SIGNATURE, "What the file is.")
    format: int = key(FORMAT, "The format version.", 2, FORMAT)
    edition: int = key(editions.CURRENT, "The edition of play.", editions.SECOND, editions.CURRENT)
    seats: tuple[_Seat, ...] = key((), "Left, then right.", 2, 2)
    seed: int = key(0, "The seed.", -(2**64), 2**64)
    wins_needed: int = key(1, "Rounds that win the match.", 1, MAX_ROUNDS)
    rounds: tuple[_Round, ...] = key((), "In order.", 1, MAX_ROUNDS)


def save_match(replay: MatchReplay, folder: Path) -> Path:
    path = new_replay_path(folder, f"versus {replay.seats[0].rules.name}")
    write_match(replay, path)
    return path


def write_match(replay: MatchReplay, path: Path) -> None:
    seats = tuple(_Seat(write_rules(seat.rules), seat.handling) for seat in replay.seats)
    rounds = tuple(_Round(one.frames, tuple(map(input_text, one.inputs)), one.results) for one in replay.rounds)
    contents = _Contents(_SIGNATURE, FORMAT, replay.edition, seats, replay.seed, replay.wins_needed, rounds)
    write_json(asdict(contents), path)


def load_any_replay(path: Path) -> Replay | MatchReplay:
    with reading(path):
        data = read_json(path)
        if isinstance(data, dict) and data.get("type") == _SIGNATURE:
            return _match_from(read_contents(_Contents, _SIGNATURE, data))
        return replay_from(data)


def _match_from(contents: _Contents) -> MatchReplay:
    if sum(one.frames for one in contents.rounds) > MAX_FRAMES:
        raise Invalid(f"the match is longer than the limit of {MAX_FRAMES} frames")
    rules = all_rules_from(seat.rules for seat in contents.seats)
    left, right = map(Seat, rules, (seat.handling for seat in contents.seats))
    rounds = tuple(map(_round_from, contents.rounds))
    return MatchReplay((left, right), contents.seed, contents.wins_needed, rounds, contents.edition)


def _round_from(written: _Round) -> RoundReplay:
    # With no further rulesets to name, a reload cannot be read.
    left, right = (tuple(one for one in read_inputs(text, []) if isinstance(one, Input)) for text in written.inputs)
    return RoundReplay(written.frames, (left, right), (written.results[0], written.results[1]))
