"""The engine and the bot, beside the peer: the PyPI package `tetris`."""

import random
import time
from collections.abc import Iterator
from functools import partial

import tetris

import blockgame
from blockgame.bot.player import play_piece
from blockgame.engine.steps.stacking import board_with

from .report import alternate, rate_row, row

_SURVIVAL_PIECES = 10_000


def blind_moves(count: int) -> list[tuple[int, int]]:
    """Up to three clockwise turns, then up to five shifts to one side; a hard drop follows each."""
    roll = random.Random(0).random
    return [(int(roll() * 4), int(roll() * 11) - 5) for _ in range(count)]


def our_placements(rules: blockgame.Rules, count: int = 20_000) -> float:
    moves = blind_moves(count)
    game = blockgame.Game(rules, 1)
    began = time.process_time()
    for turns, shift in moves:
        for _ in range(turns):
            game.do("cw")
        side = "right" if shift > 0 else "left"
        for _ in range(abs(shift)):
            game.do(side)
        game.do("hard_drop")
        if game.over:
            game = blockgame.Game(rules, game.seed + 1)
    return count / (time.process_time() - began)


def our_copies(rules: blockgame.Rules, count: int = 5000) -> float:
    """In mid-game, with a key down, a piece held and half the board filled."""
    game = blockgame.Game(rules, 1)
    game.press("hold")
    for _ in range(30):
        play_piece(game)
    began = time.process_time()
    for _ in range(count):
        game.copy()
    return count / (time.process_time() - began)


def peer_placements(count: int = 2000) -> float:
    moves = blind_moves(count)
    peer = tetris.BaseGame(seed=1)
    began = time.process_time()
    for turns, shift in moves:
        for _ in range(turns):
            peer.rotate(1)
        side = 1 if shift > 0 else -1
        for _ in range(abs(shift)):
            peer.drag(side)
        peer.hard_drop()
        if peer.lost:
            peer.reset()
    return count / (time.process_time() - began)


def our_idle_frames(rules: blockgame.Rules, games: int = 40, frames: int = 5000) -> float:
    """Pieces fall and lock meanwhile. No game lasts long enough to end, which would make its frames free."""
    began = time.process_time()
    for seed in range(games):
        game = blockgame.Game(rules, seed)
        for _ in range(frames):
            game.tick()
        assert not game.over
    return games * frames / (time.process_time() - began)


def frame_with_triggers(frames: int = 2000) -> float:
    """Seconds for a frame in which 64 triggers each test a condition and set a counter, with a listener."""
    trigger = '{{ on = "frame", if = "seconds > 0 and stack < 15 + level", set.c{0} = "c{0} + frames % 7 / 2" }}'
    settings = ["counters = {" + ", ".join(f"c{number} = {{}}" for number in range(64)) + "}"]
    settings.append("triggers = {" + ", ".join(f"t{number} = {trigger.format(number)}" for number in range(64)) + "}")
    game = blockgame.Game(blockgame.load("modern", settings=settings), listener=id)
    began = time.process_time()
    for _ in range(frames):
        game.tick()
    assert game.counters["c63"]
    return (time.process_time() - began) / frames


def full_color_board(game: blockgame.Game) -> None:
    """Random colours up to the top, which sets off a long chain at the next lock."""
    roll = random.Random(0)
    size = game.rules.board
    letters = game.rules.dealt_colors(game.level)
    marks = {(x, y): roll.choice(letters) for x in range(size.width) for y in range(size.height - 3)}
    game.state.board = board_with(game.rules, marks)


def peer_idle_ticks(count: int = 200_000) -> float:
    peer = tetris.BaseGame(seed=1)
    began = time.process_time()
    for _ in range(count):
        peer.tick()
    return count / (time.process_time() - began)


def measure() -> Iterator[str]:
    modern = blockgame.load("modern")
    huge = blockgame.load("modern", settings=["board.width=100", "board.height=200"])
    ours, peer, large = alternate(partial(our_placements, modern), peer_placements, partial(our_placements, huge))
    yield rate_row("Placements a second", ours, "the peer", peer, 30)
    yield rate_row("The same at 100×200", large, "10×20", ours, 1 / 3)
    copies, ours = alternate(partial(our_copies, blockgame.load("modern", "dig")), partial(our_placements, modern))
    yield rate_row("Copies of a game a second", copies, "placements", ours, 1 / 5)
    ours, peer = alternate(partial(our_idle_frames, modern), peer_idle_ticks)
    yield rate_row("Idle frames a second", ours, "the peer", peer, 0.3)
    (seconds,) = alternate(frame_with_triggers)
    yield row("A frame in which 64 triggers fire", f"{seconds * 1000:.2f} ms", "", "", "< 1 ms", seconds < 0.001)


def measure_bot() -> Iterator[str]:
    games: list[blockgame.Game] = []

    def bot_pieces() -> float:
        games.append(game := blockgame.Game(blockgame.load("modern"), seed=len(games)))
        began = time.process_time()
        while game.placed < _SURVIVAL_PIECES and not game.over:
            play_piece(game)
        return game.placed / (time.process_time() - began)

    ours, peer = alternate(bot_pieces, peer_placements, rounds=5)
    yield rate_row("The bot's pieces a second", ours, "the peer's blind placements", peer, 0.2)
    alive = sum(not game.over for game in games)
    yield row(f"The bot alive after {_SURVIVAL_PIECES:,} pieces", f"{alive} seeds", "", "", "5 of 5", alive == 5)
