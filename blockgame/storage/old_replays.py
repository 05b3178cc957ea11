"""Converting replay formats 1 to 3 to the current layout. Those formats stored games and matches differently."""

from typing import Any

from ..engine.versus.lockstep import places_by_ending

MATCH_SIGNATURE = "blockgame match"

_Data = dict[str, Any]


def upgraded(data: _Data) -> _Data:
    """An old replay's data in the current layout. Raises KeyError, TypeError or ValueError if it is damaged."""
    data = {"edition": data["format"]} | data  # up to format 2, the format's number was also the edition
    if data["type"] != MATCH_SIGNATURE:
        return _game(data)
    return _lockstep_match(data) if data["format"] == 2 else data


def _game(data: _Data) -> _Data:
    seat = {"rules": 0, "handling": data.pop("handling"), "level": data.pop("level")}
    result = data.pop("result")
    round_ = {"frames": result["frames"], "inputs": [data.pop("inputs")], "results": [result]}
    return data | {"seats": [seat], "wins_needed": 1, "rounds": [round_]}


def _lockstep_match(data: _Data) -> _Data:
    """Convert a format 2 match, where each of two seats held its ruleset's text and the endings gave the ranks."""
    left, right = data["seats"]
    rounds = [
        round_ | {"places": places_by_ending([result["ending"] for result in round_["results"]])}
        for round_ in data["rounds"]
    ]
    seats = [left | {"rules": 0}, right | {"rules": 1}]
    return data | {"rules": [left["rules"], right["rules"]], "seats": seats, "rounds": rounds}
