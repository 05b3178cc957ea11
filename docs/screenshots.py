"""Makes the manual's pictures from the real window: `uv run python docs/screenshots.py`."""

import os
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import cast

import arcade
from PIL import Image

import blockgame
from blockgame import ui
from blockgame.authoring.workshop.document import Document
from blockgame.bot.paced import BOT_HANDLING
from blockgame.engine.game import Game
from blockgame.play.bot_session import BotSession
from blockgame.play.versus.lineup import Bot
from blockgame.ui.drawing.canvas import Canvas
from blockgame.ui.views.field_view import FieldView
from blockgame.ui.views.workshop.view import TABS, WorkshopView
from blockgame.ui.window import GameWindow

IMAGES = Path(__file__).parent / "images"
FRAME = 1 / 60
PACE = Fraction(3)
SEED = 3
WITHOUT_TITLE_AND_KEYS = (120, 36, 760, 626)

ATTACKING = 4
OPENING_PIECES = 14
EXAMPLE_PIECES = 31
ANIMATION_SECONDS = 7
FRAMES_A_PICTURE = 3

GALLERY = {
    **{"nes": 24, "blobs": 18, "master": 26, "blast": 3},
    **{"gameboy": 20, "capsules": 4, "fighter": 16, "modern pentomino paper": 16},
}
"""Each stack, and the pieces that the bot places before its picture is taken."""
SKINS = {f"modern {skin}": 16 for skin in ("8-bit", "handheld", "jelly", "paper")}
CELLS = {"blast": 3, "gem-hunt": 3, "fighter": 22, "icefall": 26}
GALLERY_COLUMNS = 4
GALLERY_CELL = (320, 295)


class BotView(FieldView):
    """The bot thinks in this process, and plays one frame for each update, so its game is always the same."""

    def __init__(self, stack: str, bot: Bot) -> None:
        super().__init__()
        game = Game(blockgame.load(*stack.split()), SEED, handling=BOT_HANDLING)
        game.listener = partial(self.on_game_event, 0)
        self._session = BotSession(game, None, bot.in_this_process)

    @property
    def game(self) -> Game:
        return self._session.game

    def update(self, seconds: float) -> None:
        self._session.tick()

    def paint(self, canvas: Canvas) -> None:
        self.paint_frame(canvas, "", [])


class Director:
    """Runs the window by a clock of its own, so that every run gives the same pictures."""

    def __init__(self, window: GameWindow) -> None:
        self.window = window
        self.now = 0.0
        window.now = lambda: self.now

    @property
    def view(self) -> arcade.View:
        return cast(arcade.View, self.window.current_view)

    def watch(self, stack: str, strength: int, pieces: int) -> BotView:
        view = BotView(stack, Bot(strength, PACE))
        self.window.push(view)
        while view.game.placed < pieces:
            self.run(1)
        return view

    def run(self, frames: int) -> None:
        for _ in range(frames):
            self.now += FRAME
            self.view.on_update(FRAME)

    def picture(self) -> Image.Image:
        self.view.on_draw()
        return arcade.get_image().convert("RGB")


def animation(director: Director) -> None:
    view = director.watch("modern sprint", ATTACKING, OPENING_PIECES)
    pictures = list(_film(director, view))
    colors = pictures[len(pictures) // 2].quantize()
    first, *rest = (picture.quantize(palette=colors, dither=Image.Dither.NONE) for picture in pictures)
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=1000 * FRAME * FRAMES_A_PICTURE, loop=0)


def _film(director: Director, view: BotView) -> Iterator[Image.Image]:
    for _ in range(round(ANIMATION_SECONDS / FRAME / FRAMES_A_PICTURE)):
        director.run(FRAMES_A_PICTURE)
        # A backdrop that moved would change every pixel of every picture, and swell the file.
        now = director.now
        director.now = 0
        director.window.begin_frame(view.scenery)
        director.now = now
        view.draw_all()
        yield arcade.get_image().convert("RGB").crop(WITHOUT_TITLE_AND_KEYS)


def gallery(director: Director, name: str, stacks: dict[str, int]) -> None:
    width, height = GALLERY_CELL
    sheet = Image.new("RGB", (GALLERY_COLUMNS * width, len(stacks) // GALLERY_COLUMNS * height))
    for index, (stack, pieces) in enumerate(stacks.items()):
        view = director.watch(stack, 2, pieces)
        while view.game.active is None:
            director.run(1)
        picture = director.picture().crop(WITHOUT_TITLE_AND_KEYS).resize(GALLERY_CELL, Image.Resampling.LANCZOS)
        row, column = divmod(index, GALLERY_COLUMNS)
        sheet.paste(picture, (column * width, row * height))
    sheet.save(IMAGES / name, optimize=True)


def example_mod(director: Director) -> None:
    director.watch("lanterns", ATTACKING, EXAMPLE_PIECES)
    director.picture().save(IMAGES / "lanterns.jpg", quality=85)


def workshop(director: Director) -> None:
    view = WorkshopView(Document.open("pentomino"))
    view.editor.select(6)
    _workshop_page(director, view, "Pieces", "workshop.png")

    view = WorkshopView(Document.open("modern"))
    view.editor.select([piece.name for piece in view.document.rules.pieces].index("T"))
    for _ in range(view.document.rules.board.height):
        view.kicks.lab.move(0, -1)
    view.kicks.lab.try_turn("cw")
    _workshop_page(director, view, "Kick lab", "workshop-kicks.png")

    _workshop_page(director, WorkshopView(Document.open("twists")), "Triggers", "workshop-triggers.png")


def _workshop_page(director: Director, view: WorkshopView, page: str, name: str) -> None:
    view.tab = TABS.index(page)
    director.window.push(view)
    director.run(round(1 / FRAME))
    director.picture().save(IMAGES / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCKGAME_HOME"] = home
        director = Director(ui.open_window())
        animation(director)
        gallery(director, "gallery.png", GALLERY)
        gallery(director, "skins.png", SKINS)
        gallery(director, "cells.png", CELLS)
        example_mod(director)
        workshop(director)


if __name__ == "__main__":
    main()
