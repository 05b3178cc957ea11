import io
import json

import pytest

from blockgame import Game
from blockgame.bot.choice import all_choices
from blockgame.bot.protocol.moves import SuggestedMove
from blockgame.cli import main
from blockgame.engine.steps.opening import Setup
from tests.helpers import bundled

DOUBLE_SLOT = ["####.#####", "###...####", "...#......"]


def start(queue, rows=(), **fields):
    board = [[None if mark == "." else "G" for mark in row] for row in [*rows, *["." * 10] * (40 - len(rows))]]
    usual = {"hold": None, "combo": 0, "back_to_back": False}
    return {"type": "start", "queue": list(queue), "board": board, **usual, **fields}


@pytest.fixture
def engine(monkeypatch, capsys):
    def converse(*messages):
        lines = [message if isinstance(message, str) else json.dumps(message) for message in messages]
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        status = main(["engine", "--strength", "4"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return converse


def test_it_greets_and_passes_over_what_it_does_not_know(engine):
    status, answers, _ = engine({"type": "rules"}, "", {"type": "novelty"}, {"type": "suggest"}, {"type": "quit"}, "?")
    assert status == 0
    assert [answer["type"] for answer in answers] == ["info", "ready"]


def test_it_suggests_a_spin_with_the_held_piece(engine):
    _, (_, suggestion), _ = engine(start("O", DOUBLE_SLOT, hold="T"), {"type": "suggest"})
    location = {"type": "T", "orientation": "south", "x": 4, "y": 1}
    assert suggestion["moves"][0] == {"location": location, "spin": "full"}


def test_it_suggests_no_piece_that_it_has_not_been_shown(engine):
    _, (_, suggestion), _ = engine(start("S"), {"type": "suggest"})
    assert {move["location"]["type"] for move in suggestion["moves"]} == {"S"}


def test_a_first_hold_uses_up_two_pieces(engine):
    play = {"type": "play", "move": SuggestedMove("O", "north", 0, 0).to_data()}
    _, (_, suggestion), _ = engine(start("SO"), play, {"type": "new_piece", "piece": "L"}, {"type": "suggest"})
    assert {move["location"]["type"] for move in suggestion["moves"]} == {"L", "S"}


@pytest.mark.parametrize(
    "last",
    [
        "hello",
        "[]",
        start("Q"),
        start("T", board=[[None] * 12]),
        start("T", combo=None),
        {"type": "new_piece"},
        {"type": "play", "move": SuggestedMove("I", "north", 4, 0).to_data()},
        {"type": "play", "move": SuggestedMove("T", "north", 0, 0).to_data()},
    ],
)
def test_nonsense_ends_it_with_a_sentence(engine, last):
    status, _, err = engine(start("T"), last)
    assert status == 1
    assert "the front end sent what the protocol does not allow" in err


@pytest.mark.parametrize("piece", bundled("modern").pieces, ids=lambda piece: piece.name)
def test_every_placement_is_written_as_its_own_cells(piece):
    choices = all_choices(Game(bundled("modern"), setup=Setup(piece=piece)))
    assert [SuggestedMove.of(choice).cells for choice in choices] == [set(choice.placement.cells) for choice in choices]


@pytest.mark.parametrize(
    ("move", "cells"),
    [
        (SuggestedMove("I", "east", 0, 2), {(0, 0), (0, 1), (0, 2), (0, 3)}),
        (SuggestedMove("I", "south", 2, 0), {(0, 0), (1, 0), (2, 0), (3, 0)}),
        (SuggestedMove("O", "south", 1, 1), {(0, 0), (1, 0), (0, 1), (1, 1)}),
        (SuggestedMove("L", "west", 1, 1), {(1, 0), (1, 1), (1, 2), (0, 2)}),
    ],
)
def test_coordinates_are_the_protocols(move, cells):
    assert move.cells == cells
