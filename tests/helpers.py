import random
import textwrap
import wave
from functools import cache
from pathlib import Path

from PIL import Image

import blockgame
from blockgame import Button, Handling
from blockgame.authoring import scenario
from blockgame.authoring.lint import inspect
from blockgame.bot.player import choose
from blockgame.engine.seat import Seat
from blockgame.loader import catalog
from blockgame.play.run import Run

ROOT = Path(__file__).resolve().parent.parent
DOT = '\n[pieces.Dot]\nshape = "#"\n'
PUZZLES = [name for name, path in catalog.bundled_files().items() if catalog.pack_folder(path)]
# Of the puzzles, which are all alike to the loader, one stands for the rest.
BUNDLED = [name for name in catalog.bundled_files() if name not in PUZZLES or name == "puzzle-clean"]
GAMES, PIECE_SETS, MODES = (
    [name for name, path in catalog.bundled_files().items() if path.parent.name == folder]
    for folder in ("games", "pieces", "modes")
)
WITHOUT_LINES = ("hoard", "sweep")
"""Games in which only triggers take cells away."""


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(textwrap.dedent(text).lstrip("\n").encode())
    return path


def write_picture(name, color="red", size=(8, 8), mode="RGB"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new(mode, size, color).save(name)


def write_sound(name, seconds=0.1, sample=b"\x01\x02"):
    """A WAV file that repeats one 16-bit sample."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(name), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(sample * round(8000 * seconds))


def rules_from(text):
    return inspect(["mine.toml"], unsaved={Path("mine.toml"): textwrap.dedent(text)}).rules


def problems_in(text):
    return inspect([str(write("mine.toml", text))]).problems


@cache
def bundled(stack):
    """As on the command line, but with bare settings: "nes pentomino board.width=12"."""
    words = stack.split()
    return blockgame.load(*(word for word in words if "=" not in word), settings=[w for w in words if "=" in w])


def sim(rules, *steps, **fields):
    rules = bundled(rules) if isinstance(rules, str) else rules
    return scenario.play(rules, scenario.read_scenario(fields | {"do": list(steps)}))


def tick(game, frames):
    for _ in range(frames):
        game.tick()


def left_edge(game):
    return min(x for x, _ in game.active.cells)


def mash(game, seed, count, after_each=lambda: None):
    """Random presses, releases and waits."""
    roll = random.Random(seed)
    for _ in range(count):
        roll.choice([game.press, game.release])(roll.choice(list(Button)))
        after_each()
        for _ in range(roll.choice([0, 1, 1, 9])):
            game.tick()
            after_each()


def snapshot(game):
    active = game.active and (game.active.piece.name, game.active.orientation, sorted(game.active.cells))
    return list(game.board.masks), active, game.score, game.lines, game.level, game.frame, game.ending


def new_run(rules, seed=1, handling=None, *, countdown=False):
    return Run(Seat(rules, handling or Handling()), seed, countdown=countdown)


def play_to_the_end(stack, seed=1):
    """A person's run, with key presses at uneven times: some sensible placing, then hard drops."""
    session = new_run(bundled(stack), seed, Handling(das_ms=90, arr_ms=7, guard_ms=20))
    game = session.game
    roll = random.Random(seed)
    now = 0.0
    while not game.over:
        choice = choose(game) if game.placed < 25 else None
        steps = choice.search.steps_to(choice.placement) if choice else []
        name = "hold" if choice and choice.holds else steps[0].name if steps else "hard_drop"
        if name == "down" or (name == "hard_drop" and game.rules.drop.hard != "lock"):
            name = "soft_drop"
        button = Button(name.removeprefix("slide_"))
        session.controls[0].press(button, now)
        now += 0.45 if name.startswith("slide") else roll.uniform(0.001, 0.08)
        session.controls[0].release(button, now)
        now += roll.uniform(0.001, 0.05)
    return session
