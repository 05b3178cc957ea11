import base64
import random
import textwrap
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import blockgame
from blockgame import Button, Handling
from blockgame.bot.choice import all_choices
from blockgame.bot.evaluate import Evaluator
from blockgame.cli import main
from blockgame.engine.rules import editions
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.engine.stream import Input
from blockgame.play.challenge import open_challenge
from blockgame.storage import StorageError, challenge, packed_inputs
from blockgame.storage.replay import Replay, SeatReplay
from blockgame.storage.replay_file import write_replay
from tests.helpers import new_run


def with_result(replay, result):
    return Replay.alone(replay.seats[0], replay.seed, SeatReplay(replay.stream, result))


def best_drop(game):
    """With no tuck or spin."""
    evaluator = Evaluator(game.board, 20, 4)
    choices = sorted(all_choices(game), key=lambda choice: -evaluator.score(choice.placement))
    for choice in choices:
        if not any(game.board.blocked((x, over)) for x, y in choice.placement.cells for over in range(y, 20)):
            return choice
    return choices[0]


@cache
def human_sprint(*stack, settings=()):
    """A clumsy player: taps in place of DAS, wasted presses, and uneven timing."""
    dice = random.Random(1)
    tenths = random.Random(2)
    rules = blockgame.load(*stack, "sprint", settings=settings)
    session = new_run(rules, 4_000_000_001, Handling(das_ms=400))
    game = session.game

    def wait(frames):
        for _ in range(frames):
            game.tick()

    def tap(button):
        session.player.send(ButtonEvent(button, True), tenths.randrange(10))
        wait(dice.randint(2, 8))
        session.player.send(ButtonEvent(button, False), tenths.randrange(10))
        wait(dice.randint(1, 10))

    while not game.over:
        game.wait_for_piece()
        wait(int(dice.expovariate(1 / 12)))
        choice = best_drop(game)
        if choice.holds:
            tap(Button.HOLD)
        if dice.random() < 0.3:
            tap(Button.LEFT)
            tap(Button.RIGHT)
        wanted = choice.placement
        for _ in range(3):
            if game.active and game.active.orientation != wanted.orientation:
                tap(Button.CCW if (wanted.orientation - game.active.orientation) % 4 == 3 else Button.CW)
        for _ in range(9):
            if game.active and (gap := wanted.x - game.active.x - game.active.shape.left):
                tap(Button.LEFT if gap < 0 else Button.RIGHT)
        tap(Button.HARD_DROP)
    return session.replay()


@pytest.fixture
def line():
    return challenge.write_line(human_sprint("modern"))


def refusal(text):
    with pytest.raises(StorageError) as caught:
        open_challenge(text)
    return str(caught.value)


@pytest.mark.parametrize("game", ["modern", "modern-plus"])
def test_a_clumsy_sprint_fits_a_chat_message_and_comes_back_whole(game):
    replay = human_sprint(game)
    assert replay.result.lines >= 40
    assert len(replay.stream) > 2 * 4.5 * replay.result.pieces
    line = challenge.write_line(replay)
    assert len(line) <= challenge.LONGEST_MESSAGE
    assert open_challenge(line) == replay


@pytest.mark.parametrize("game", ["nes", "gameboy", "master", "master-2", "arcade-88", "aqua", "birs", "overdrive"])
def test_other_bundled_rules_leave_room_for_as_many_inputs(game):
    sprint = human_sprint("modern")
    replay = replace(sprint, seats=(sprint.seats[0]._replace(rules=blockgame.load(game, "sprint")),))
    assert len(challenge.write_line(replay)) <= challenge.LONGEST_MESSAGE


def test_a_line_that_was_sent_keeps_opening():
    sent = Path(__file__).with_name("format-1.challenge")
    assert open_challenge(str(sent)).result.lines >= 40


@pytest.mark.parametrize(
    "mangle",
    [
        lambda line: f'"{line}"',
        lambda line: f"Beat this! “{line}” if you can",
        lambda line: f"```\r\n{line}\r\n```",
        lambda line: "\r\n> ".join(textwrap.wrap(line, 7)),
        lambda line: "\u200b".join(line),
        lambda line: line.capitalize()[:9] + line[9:],
    ],
)
def test_a_line_survives_mail_and_chat(line, mangle):
    assert open_challenge(mangle(line)) == human_sprint("modern")


def test_a_line_that_is_cut_anywhere_says_so(line):
    for length in range(len("blockgame-1"), len(line)):
        assert "cut short" in refusal(line[:length])


def test_a_changed_character_is_found(line):
    for at in range(20, len(line) - 1, 13):
        assert "altered" in refusal(line[:at] + ("B" if line[at] == "A" else "A") + line[at + 1 :])


def test_a_claimed_result_is_not_believed():
    replay = human_sprint("modern")
    boast = with_result(replay, replace(replay.result, frames=600))
    assert "do not give the result" in refusal(challenge.write_line(boast))


def test_a_newer_format_or_edition_says_so(line):
    assert "newer release" in refusal(line.replace("blockgame-1-", "blockgame-2-"))
    later = replace(human_sprint("modern"), edition=editions.CURRENT + 1)
    assert "newer release" in refusal(challenge.write_line(later))


def line_of(raw):
    packed = b"\0" + zlib.compress(raw, wbits=-zlib.MAX_WBITS)
    data = base64.b64encode(zlib.crc32(packed).to_bytes(4) + packed).decode().rstrip("=")
    return f"blockgame-1-{len(data)}-{data}"


def test_too_much_is_refused(line):
    assert "too large" in refusal(line + "A" * challenge.MAX_BYTES)
    assert "too large" in refusal(line_of(b" " * 2 * challenge.MAX_BYTES))
    assert "too large" in refusal(line_of(b'[3,1,1,[],[9999999,0,0,0,0,""],[0,0,0,0]]\n'))


@pytest.mark.parametrize("raw", [b"", b"{}", b"[3]", b'["3"]', b"[3,1.5,1,[],[],[0,0,0,0]]", b"[3,1,1,[],[],[]]"])
def test_nonsense_with_a_right_check_is_damaged(raw):
    assert "damaged" in refusal(line_of(raw))


@pytest.mark.parametrize("text", ["", "hello", "\0", "x" * 5000])
def test_other_text_is_no_challenge(text):
    assert "not a challenge" in refusal(text)


def test_any_inputs_are_packed_without_loss():
    dice = random.Random(2)
    inputs = []
    frame = 0
    for _ in range(2000):
        frame += dice.choice([0, 0, 1, 254, 255, 256, 510, 4000])
        pressed = dice.random() < 0.5
        inputs.append(Input(frame, dice.choice(list(Button)), pressed, pressed and dice.random() < 0.1))
    assert list(packed_inputs.unpack(packed_inputs.pack(inputs))) == inputs


def test_the_commands_take_a_line_wherever_a_replay_goes(tmp_path, capsys):
    write_replay(human_sprint("modern"), tmp_path / "run.replay")
    assert main(["challenge", str(tmp_path / "run.replay")]) == 0
    line = capsys.readouterr().out
    assert main(["replay", line, "--verify"]) == 0
    assert capsys.readouterr().out.startswith("Modern · Sprint: verified; ")
    assert main(["export", line]) == 0
    assert "lines = 40" in capsys.readouterr().out
    assert main(["play", "--challenge", line[:500]]) == 1
    assert "cut short" in capsys.readouterr().err


def test_a_long_challenge_is_saved_as_a_file(tmp_path, capsys):
    replay = human_sprint("modern", settings=("goal.lines=100",))
    write_replay(replay, tmp_path / "run.replay")
    assert main(["challenge", str(tmp_path / "run.replay")]) == 0
    path = capsys.readouterr().out.strip()
    assert path.endswith(".challenge")
    assert open_challenge(path) == replay
