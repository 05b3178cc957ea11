"""Measurements inside the real window. Each runs in a process of its own, and prints JSON."""

import gc
import importlib
import json
import math
import multiprocessing
import random
import statistics
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from blockgame import paths, ui
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.authoring.workshop.document import Document
from blockgame.bot.player import choose
from blockgame.engine.board.board import Block
from blockgame.engine.game import Game
from blockgame.engine.rules.rules import Rules
from blockgame.loader.campaign.reading import default_campaign
from blockgame.play.campaign.targets import targets_of
from blockgame.play.versus.lineup import Bot, Lineup, Person, mix_of_bots
from blockgame.storage.replay_file import load_replay

from . import history
from .engine import full_color_board
from .resident import cpu_seconds, resident_mb

# As the game does it: the window first, which configures arcade as it imports it.
WINDOW = ui.open_window()

import arcade  # noqa: E402

from blockgame.ui.audio import device  # noqa: E402
from blockgame.ui.views.campaign.view import open_campaign  # noqa: E402
from blockgame.ui.views.play.view import PlayView  # noqa: E402
from blockgame.ui.views.replay import ReplayView  # noqa: E402
from blockgame.ui.views.review.view import ReviewView  # noqa: E402
from blockgame.ui.views.versus.playing import VersusView  # noqa: E402
from blockgame.ui.views.workshop.view import WorkshopView  # noqa: E402

_KEYS = {
    "left": arcade.key.LEFT,
    "right": arcade.key.RIGHT,
    "down": arcade.key.DOWN,
    "cw": arcade.key.X,
    "ccw": arcade.key.Z,
    "half": arcade.key.A,
    "hold": arcade.key.C,
    "button_1": arcade.key.W,
    "hard_drop": arcade.key.SPACE,
}
_KEYS_OF_MODERN = ("left", "right", "down", "cw", "ccw", "hold", "hard_drop")
_FRAMES_PER_KEY = 6
_FRAMES_PER_QUICK_KEY = 2
_FRAMES_PER_BUTTON = 500
_FRAMES_TO_DRAW_ALL = 45
_GAME_FRAMES = 900
_OPENING_FRAMES = 600
_UPDATES_PER_FRAME = 4
_FRAMES_A_MINUTE = 60 * 60
_BOARD_PIXELS = (310, 50, 260, 580)


class Bench:
    def __init__(self, *names: str, settings: tuple[str, ...] = ()) -> None:
        self.window = WINDOW
        self.now = 0.0
        self.window.now = lambda: self.now
        self.window.change_settings("display", countdown=False)
        self.view = PlayView(LiveRules(names, settings, inspect(names, settings)), seed=1)
        self.window.push(self.view)
        self.frame()
        gc.freeze()

    def frame(self, *keys: str, draw: bool = True, flip: bool = True) -> float:
        """The CPU time of this thread for the keys, the updates and the drawing, without the buffer swap."""
        began = time.thread_time()
        for key in keys:
            self.view.on_key_press(_KEYS[key], 0)
            self.view.on_key_release(_KEYS[key], 0)
        for _ in range(_UPDATES_PER_FRAME):
            self.now += 1 / 60 / _UPDATES_PER_FRAME
            self.view.on_update(1 / 60 / _UPDATES_PER_FRAME)
        if draw:
            self.view.on_draw()
            self.window.on_draw()
        spent = time.thread_time() - began
        if draw and flip:
            self.window.flip()
        return spent


def keys_by_frame(game: Game) -> Iterator[list[str]]:
    """Ten key presses a second, where the bot would put the pieces: about two and a half pieces a second."""
    while True:
        choice = choose(game)
        assert choice
        steps = choice.search.steps_to(choice.placement)
        if choice.holds:
            name = "hold"
        elif steps:
            name = steps[0].name.removeprefix("slide_")
        else:
            name = "hard_drop"
        yield [name]
        yield from [[]] * (_FRAMES_PER_KEY - 1)


def frames(*, plain: bool) -> dict[str, float]:
    from arcade.examples.tetris import GameView

    WINDOW.change_settings("display", plain=plain)
    bench = Bench("modern", settings=("levels.lines=0",))
    keys = keys_by_frame(bench.view.game)
    ours = []
    theirs = []
    for _ in range(12):
        ours += [bench.frame(*next(keys)) for _ in range(300)]
        example = GameView()
        example.setup()
        bench.window.default_camera.use()
        for _ in range(300):
            arcade.clock.GLOBAL_CLOCK.tick(1 / 60)
            began = time.thread_time()
            example.on_update(1 / 60)
            example.on_draw()
            theirs.append(time.thread_time() - began)
            bench.window.flip()
    assert bench.view.game.lines > 20
    percentiles = statistics.quantiles(ours, n=100)
    return {"median": percentiles[49], "p99": percentiles[98], "example": statistics.median(theirs)}


def game_frames(*names: str) -> list[float]:
    """Every frame of a game in which the keys put the pieces where the bot would. Its thinking is not counted."""
    bench = Bench(*names)
    times = []
    plan: list[str] = []
    for frame in range(_GAME_FRAMES):
        game = bench.view.game
        if game.over:
            return times[:-1]  # the last frame stores the record and the replay, once play is over
        if game.active and not plan:
            plan = _keys_for_a_piece(game)
        keys = [plan.pop(0)] if plan and frame % _FRAMES_PER_QUICK_KEY == 0 else []
        if frame % _FRAMES_PER_BUTTON == _FRAMES_PER_BUTTON - 1:
            keys.append("button_1")
        times.append(bench.frame(*keys))
    return times


def _keys_for_a_piece(game: Game) -> list[str]:
    choice = choose(game)
    if choice is None:
        return ["hard_drop"]
    if choice.holds:
        return ["hold"]
    keys = []
    for step in choice.search.steps_to(choice.placement):
        name = step.name.removeprefix("slide_")
        keys += [name] * (1 if name == step.name else game.board.width // 2)
    return [*keys, "hard_drop"]


def opening(name: str) -> dict[str, float]:
    """Wall times, since music is decoded on another thread. Without a sound card, pyglet's silent driver plays it."""
    device.has_device = lambda: True
    WINDOW.sounds.prepare()
    WINDOW.change_settings("display", countdown=False)
    WINDOW.top.show()  # a game is opened from the menu
    WINDOW.draw(0)
    began = time.perf_counter()
    bench = Bench(name)
    WINDOW.ctx.finish()
    opened = time.perf_counter() - began
    keys = keys_by_frame(bench.view.game)
    times = []
    for _ in range(_OPENING_FRAMES):
        pressed = next(keys)
        began = time.perf_counter()
        bench.frame(*pressed, flip=False)
        times.append(time.perf_counter() - began)
        WINDOW.flip()
        time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
    WINDOW.music.stop()
    return {"opening": opened, "worst": max(times), "median": statistics.median(times)}


def duel() -> dict[str, float]:
    return _match(inspect(["modern"], ["levels.lines=0"]).rules, [Person(), Bot(5)], wins=99)


def duel_of_bots() -> dict[str, float]:
    """Both sides spin, attack and are in danger, so this has the most effects."""
    return _match(inspect(["modern", "duel"]).rules, [Bot(5), Bot(5)], wins=99)


def royale() -> dict[str, float]:
    return _match(inspect(["modern", "royale"]).rules, [Person(), *mix_of_bots(98)], wins=1)


def _match(rules: Rules, seats: list[Person | Bot], wins: int) -> dict[str, float]:
    """In real time, because the bots think in processes of their own. Strength 0 presses the player's keys."""
    view = VersusView(Lineup(tuple(seats), rules, rules, wins), seed=1)
    WINDOW.push(view)
    gc.freeze()
    while not view.round.frame:  # the bots' processes start during the countdown
        view.on_update(1 / 60)
        view.on_draw()
        time.sleep(1 / 60)
    times = []
    started = time.perf_counter()
    thought = _bots_cpu_seconds()
    for frame in range(_FRAMES_A_MINUTE // 2):
        game = view.round.games[0]
        is_due = isinstance(seats[0], Person) and frame % _FRAMES_PER_KEY == 0
        keys = next(keys_by_frame(game)) if is_due and game.active and not game.over else []
        began = time.perf_counter()
        spent = time.thread_time()
        for key in keys:
            view.on_key_press(_KEYS[key], 0)
            view.on_key_release(_KEYS[key], 0)
        view.on_update(1 / 60)
        view.on_draw()
        times.append(time.thread_time() - spent)
        WINDOW.flip()
        time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
    cores = (_bots_cpu_seconds() - thought) / (time.perf_counter() - started)
    assert view.session.match.scores[1].pieces + view.round.games[1].placed > 10
    WINDOW.close()
    percentiles = statistics.quantiles(times, n=100)
    return {"median": percentiles[49], "p99": percentiles[98], "bot_cores": cores}


def _bots_cpu_seconds() -> float:
    return sum(cpu_seconds(child.pid) for child in multiprocessing.active_children() if child.pid)


def review(file: str) -> dict[str, float]:
    """In real time: the seconds until the first mistake is shown and until the last piece, and the worst frame."""
    replay = load_replay(Path(file))
    WINDOW.push(ReplayView(replay))  # as after a game, whose tiles and fonts are ready
    WINDOW.current_view.on_draw()
    WINDOW.flip()
    gc.freeze()
    started = time.perf_counter()
    view = ReviewView(replay)
    WINDOW.push(view)
    view.on_draw()
    first = math.inf
    times = []
    while not view.review.is_done:
        times.append(_frame_in_real_time(view))
        if view.mistake:
            first = min(first, time.perf_counter() - started)
    return {"first": first, "all": time.perf_counter() - started, "frame": max(times)}


def rate_page() -> dict[str, float]:
    """In real time: the seconds until the pentominoes' first figures and until the last, and the worst frame."""
    # A worker first imports the main module. That must be the game's, and not this one, which opens a window.
    sys.modules["__main__"] = importlib.import_module("blockgame.cli.launch")
    view = WorkshopView(Document.open("pentomino"))
    WINDOW.push(view)
    _frame_in_real_time(view)
    gc.freeze()
    started = time.perf_counter()
    while not view.rate.live.rating:
        view.on_key_press(arcade.key.TAB, arcade.key.MOD_SHIFT)
        view.on_update(0)
    opening = _frame_in_real_time(view)
    first = math.inf
    times = []
    while not view.rate.live.rating.is_complete:
        times.append(_frame_in_real_time(view))
        if first == math.inf and any("The bot lasts" in label.text for label in view.canvas.texts):
            first = time.perf_counter() - started
    return {"first": first, "all": time.perf_counter() - started, "frame": max(times), "opening": opening}


def _frame_in_real_time(view: arcade.View) -> float:
    """Run a frame, and wait out the rest of its sixtieth of a second. Returns the main thread's CPU time."""
    began = time.perf_counter()
    spent = time.thread_time()
    for _ in range(_UPDATES_PER_FRAME):
        view.on_update(1 / 60 / _UPDATES_PER_FRAME)
    view.on_draw()
    spent = time.thread_time() - spent
    WINDOW.flip()
    time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
    return spent


def clear() -> float:
    """Four lines go from under a stack that fills three quarters of the board: the worst of five such clears."""
    WINDOW.change_settings("display", plain=False)
    bench = Bench(
        "modern", settings=("board.width=100", "board.height=200", 'randomizer.kind="sequence"', 'randomizer.order="I"')
    )
    game = bench.view.game
    roll = random.Random(0)
    blocks = [Block(piece.name) for piece in game.rules.pieces]
    # A shaft for the I; above the twenty rows that it will clear, each row has a second gap.
    for y in reversed(range(170)):
        game.board.push_up({x: roll.choice(blocks) for x in range(100) if x != 50 and (y < 20 or x)})
    for _ in range(_FRAMES_TO_DRAW_ALL):
        bench.frame()
    worsts = []
    for _ in range(5):
        for key in ("left", "right", "cw"):  # with presses for the finesse count to judge
            bench.frame(key)
        lines = game.lines
        worsts.append(max(bench.frame("hard_drop"), *(bench.frame() for _ in range(_FRAMES_TO_DRAW_ALL))))
        assert game.lines == lines + 4
    return max(worsts)


def chain(*names: str) -> float:
    """The worst frame, drawing included, of the chain that a full board sets off."""
    bench = Bench(*names, settings=("board.width=100", "board.height=200"))
    game = bench.view.game
    full_color_board(game)
    for _ in range(_FRAMES_TO_DRAW_ALL):
        bench.view.on_draw()
        bench.window.flip()
    gc.freeze()
    game.press("soft_drop")
    worst = 0.0
    while not game.placed or game.state.lock:
        worst = max(worst, bench.frame())
    return worst


def latency() -> int:
    """The most frames drawn, for any key, until the picture of the board differs."""
    WINDOW.change_settings("display", motion=False)  # or the backdrop alone would change the picture
    bench = Bench("modern", "zen", settings=('randomizer.first="T"',))
    worst = 0

    def picture() -> bytes:
        bench.view.on_draw()
        image: bytes = arcade.get_image(*_BOARD_PIXELS).tobytes()
        return image

    for name in _KEYS_OF_MODERN:
        symbol = _KEYS[name]
        before = picture()
        drawn = 1
        bench.view.on_key_press(symbol, 0)
        while picture() == before and drawn < 60:
            drawn += 1
            bench.frame()
        bench.view.on_key_release(symbol, 0)
        worst = max(worst, drawn)
    return worst


def memory() -> dict[str, list[float]]:
    file = Path(paths.home() / "bench.toml")
    file.write_text('extends = "modern"\nlevels.lines = 0\n')
    WINDOW.change_settings("display", motion=True, plain=False)
    bench = Bench(str(file))
    keys = keys_by_frame(bench.view.game)
    sizes = {"hour": [], "reloads": []}
    for frame in range(1, 60 * _FRAMES_A_MINUTE + 1):
        bench.frame(*next(keys), draw=frame % 20 == 0)
        if frame % (6 * _FRAMES_A_MINUTE) == 0:
            sizes["hour"].append(resident_mb())
    for count in range(1, 1001):
        file.write_text(
            f'extends = "zen"\nkind = "mode"\npieces.T.color = "#f0{count:04x}"\nboard.width = {10 + count % 3}\n'
        )
        before = bench.view.game.rules
        while bench.view.game.rules is before:
            bench.frame(draw=False)
        bench.frame()
        if count % 100 == 0:
            sizes["reloads"].append(resident_mb())
    return sizes


def opening_map(count: str) -> float:
    """The CPU time to the first frame of the map, the first time that it is opened. Every step has records."""
    tables = [target.fingerprints[0] for target in targets_of(default_campaign()).values()]
    WINDOW.records.path.unlink(missing_ok=True)
    history.fill(WINDOW.records.path, int(count), tables)
    WINDOW.top.show()
    for _ in range(_UPDATES_PER_FRAME):
        WINDOW.current_view.on_update(0)
        WINDOW.draw(0)
    gc.freeze()
    began = time.thread_time()
    open_campaign(WINDOW)
    WINDOW.current_view.on_draw()
    return time.thread_time() - began


def map_frames() -> float:
    """The CPU time of the map's slowest frame after its first, while its covers are made."""
    opening_map("1")
    spent = []
    for _ in range(_OPENING_FRAMES):
        began = time.thread_time()
        for _ in range(_UPDATES_PER_FRAME):
            WINDOW.current_view.on_update(1 / 60 / _UPDATES_PER_FRAME)
        WINDOW.current_view.on_draw()
        spent.append(time.thread_time() - began)
        WINDOW.flip()
    return max(spent)


if __name__ == "__main__":
    measures = {
        "frames": partial(frames, plain=False),
        "plain-frames": partial(frames, plain=True),
        "game": game_frames,
        "opening": opening,
        "duel": duel,
        "duel-of-bots": duel_of_bots,
        "royale": royale,
        "review": review,
        "rate-page": rate_page,
        "chain": chain,
        "clear": clear,
        "map": opening_map,
        "map-frames": map_frames,
        "latency": latency,
        "memory": memory,
    }
    print(json.dumps(measures[sys.argv[1]](*sys.argv[2:])))
