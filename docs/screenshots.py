"""Makes the manual's pictures from the real window: `uv run python docs/screenshots.py`."""

import os
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path

import arcade
from PIL import Image, ImageDraw

import blockgame
from blockgame import ui
from blockgame.authoring.workshop.document import Document
from blockgame.bot.paced import BOT_HANDLING
from blockgame.engine.game import Game
from blockgame.engine.state import events
from blockgame.play.bot_session import BotSession
from blockgame.play.playback import Playback
from blockgame.play.stretch import Stretch
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup
from blockgame.play.wording import name_of
from blockgame.storage.replay import Replay
from blockgame.ui.clear_size import size_of
from blockgame.ui.drawing import style
from blockgame.ui.drawing.backdrop import Scenery
from blockgame.ui.drawing.canvas import Canvas
from blockgame.ui.drawing.geometry import Metrics
from blockgame.ui.drawing.text.fonts import lettering_of
from blockgame.ui.field.field import Field
from blockgame.ui.posting.film import Film
from blockgame.ui.posting.studio import Studio
from blockgame.ui.views.workshop.view import TABS, WorkshopView
from blockgame.ui.window import GameWindow

IMAGES = Path(__file__).parent / "images"
SEED = 3

DUELLISTS = (Bot(5, Fraction(3)), Bot(4, Fraction(5, 2)))
DUEL_SEED = 1
DUEL_SECONDS = 6
SECONDS_AFTER_A_CLEAR = 1.5

GALLERY = {
    **{"blobs": "", "modern sprint": "Sprint", "fighter": ""},
    **{"nes": "", "bakery": "", "blast": ""},
    **{"icefall": "", "capsules levels.start=10": "", "modern pentomino zen": "Pentominoes"},
}
"""Each stack with any settings, and its caption if that is not its name."""
SKINS = {f"modern {skin.lower()}": skin for skin in ("8-bit", "Handheld", "Jelly", "Paper")}
CELLS = dict.fromkeys(("blast", "tally", "fighter", "icefall"), "")
TILE = Metrics(520, 400, 1)
TILE_GAP = 12
STACKER = Bot(2, Fraction(3))
MOST_PIECES = 60
TALLEST_STACK = 0.7

FRAME = 1 / 60
WORKSHOP_FRAMES = 60


def duel(window: GameWindow) -> None:
    """Film the liveliest seconds of a duel."""
    rules = blockgame.load("modern", "duel")
    _, replay = play_bots(Lineup(DUELLISTS, rules, rules, wins_needed=1), DUEL_SEED, 1, after_round=lambda _: None)
    _, stretch = max(_rated_stretches(replay), key=lambda rated: rated[0])
    window.change_settings("display", spring=0)  # a board that bounces changes most of the picture, and swells the file
    film = Film(window, stretch)
    for _ in film.work():
        pass
    (IMAGES / "play.gif").write_bytes(film.content)


def _rated_stretches(replay: Replay) -> Iterator[tuple[int, Stretch]]:
    """Each stretch that ends soon after a clear, rated by the size of its clears."""
    playback = Playback(replay)
    clears: list[tuple[float, int]] = []

    def note(_seat: int, event: events.Event) -> None:
        if isinstance(event, events.LockScored) and event.rounds:
            clears.append((playback.round.frame / float(playback.round.fps), size_of(event, replay.rules)))

    playback.listen(note)
    while not playback.round_finished:
        playback.step()
    for last, _ in clears:
        if (start := last + SECONDS_AFTER_A_CLEAR - DUEL_SECONDS) > 0:
            rating = sum(size**2 for at, size in clears if start < at <= last)
            yield rating, Stretch.of(replay, start, start + DUEL_SECONDS)


def gallery(window: GameWindow, name: str, captions: dict[str, str], columns: int) -> None:
    width, height = TILE.pixel_width + TILE_GAP, TILE.pixel_height + TILE_GAP
    rows = len(captions) // columns
    sheet = Image.new("RGBA", (columns * width - TILE_GAP, rows * height - TILE_GAP))
    rounded = Image.new("L", (TILE.pixel_width, TILE.pixel_height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *rounded.size), TILE_GAP, fill=255)
    for index, (stack, caption) in enumerate(captions.items()):
        row, column = divmod(index, columns)
        sheet.paste(_poster(window, _fullest_position(stack), caption), (column * width, row * height), rounded)
    sheet.save(IMAGES / name, optimize=True)


def _fullest_position(stack: str) -> Game:
    """The position with the most cells, among those of a bot's game that leave room for the piece to be seen."""
    names = [word for word in stack.split() if "=" not in word]
    rules = blockgame.load(*names, settings=[word for word in stack.split() if "=" in word])
    game = Game(rules, SEED, handling=BOT_HANDLING)
    session = BotSession(game, MOST_PIECES, STACKER.in_this_process)
    positions: dict[int, Game] = {}
    while not session.finished:
        if game.active and game.placed not in positions:
            positions[game.placed] = game.copy()
        session.tick()
    tallest = game.rules.board.height * TALLEST_STACK
    low = [position for position in positions.values() if len(position.board.rows) <= tallest]
    return max(low or [positions[0]], key=lambda position: sum(map(len, position.board.rows)))


def _poster(window: GameWindow, game: Game, caption: str) -> Image.Image:
    """A game's well in front of its scene, with a caption."""
    theme = game.current_rules.theme
    field, canvas = Field(window, panels=False), Canvas(smooth=True)
    area, foot = TILE.box.inset(style.GAP).split_bottom(style.CAPTION_HEIGHT * 2, style.SMALL_GAP)

    def draw() -> None:
        field.draw(game, area)
        with canvas.painting(TILE):
            canvas.lettering = lettering_of(theme)
            text = caption or name_of(game.rules)
            canvas.text(text, foot.center_x, foot.center_y, style.STAT, theme.text, align="center", bold=True)
        canvas.draw()

    return Studio(window, TILE).picture(Scenery.of(theme, game.level), draw)


def example_mod(window: GameWindow) -> None:
    game = _fullest_position("lanterns")
    metrics = window.metrics
    draw = partial(Field(window).draw, game, metrics.box.inset(style.GUTTER))
    Studio(window, metrics).picture(Scenery.of(game.rules.theme), draw).save(IMAGES / "lanterns.jpg", quality=85)


def workshop(window: GameWindow) -> None:
    view = WorkshopView(Document.open("pentomino"))
    view.editor.select(6)
    _workshop_page(window, view, "Pieces", "workshop.png")

    view = WorkshopView(Document.open("modern"))
    view.editor.select([piece.name for piece in view.document.rules.pieces].index("T"))
    for _ in range(view.document.rules.board.height):
        view.kicks.lab.move(0, -1)
    view.kicks.lab.try_turn("cw")
    _workshop_page(window, view, "Kick lab", "workshop-kicks.png")

    _workshop_page(window, WorkshopView(Document.open("twists")), "Triggers", "workshop-triggers.png")


def _workshop_page(window: GameWindow, view: WorkshopView, page: str, name: str) -> None:
    view.tab = TABS.index(page)
    window.push(view)
    for _ in range(WORKSHOP_FRAMES):
        window.now = partial(float, window.now() + FRAME)
        view.on_update(FRAME)
    view.on_draw()
    arcade.get_image().convert("RGB").save(IMAGES / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCKGAME_HOME"] = home
        window = ui.open_window()
        window.now = lambda: 0.0  # so that every run gives the same pictures
        duel(window)
        gallery(window, "gallery.png", GALLERY, columns=3)
        gallery(window, "skins.png", SKINS, columns=2)
        gallery(window, "cells.png", CELLS, columns=2)
        example_mod(window)
        workshop(window)


if __name__ == "__main__":
    main()
