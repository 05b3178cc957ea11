import itertools

import pytest

from blockgame.ui.input.gamepad import Gamepad

LEFT = (-1, 0)
RIGHT = (1, 0)
UP = (0, 1)
REST = (0, 0)
DIAGONALS = [(-1, 1), (1, 1)]


def presses(path, device="dp"):
    sent = []

    def send(name, down):
        if down:
            sent.append(name)

    pad = Gamepad(send, drops=lambda name: name.endswith("up"), dpad=lambda _, vector: vector)
    for vector in path:
        if device == "dp":
            pad.on_dpad_motion(None, vector)
        else:
            pad.on_stick_motion(None, "leftstick", vector)
    return sent


@pytest.mark.parametrize("device", ["dp", "stick"])
def test_no_roll_over_the_pad_hard_drops(device):
    for start, *rest in itertools.product([LEFT, RIGHT, *DIAGONALS], *[[LEFT, RIGHT, UP, *DIAGONALS]] * 3):
        assert f"{device}up" not in presses([start, *rest], device)


def test_a_clean_push_drops_once():
    assert presses([LEFT, DIAGONALS[0], RIGHT, REST, UP, DIAGONALS[1], UP]) == ["dpleft", "dpright", "dpup", "dpright"]


def test_a_stick_near_its_threshold_does_not_chatter():
    assert presses([(0.62, 0), (0.58, 0), (0.62, 0), (0.1, 0), (0.62, 0)], "stick") == ["stickright"] * 2
