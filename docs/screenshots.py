"""Makes the manual's pictures from the real window: `uv run python docs/screenshots.py`."""

import os
import tempfile
from pathlib import Path

import arcade

import blockgame
from blockgame import ui
from blockgame.authoring.workshop.document import Document
from blockgame.bot.paced import DEFAULT_PACE
from blockgame.engine import events
from blockgame.ui.views.bot import BotView
from blockgame.ui.window import GameWindow
from blockgame.ui.workshop.view import WorkshopView

IMAGES = Path(__file__).parent / "images"
OPENING_PIECES = 20
FRAMES_AFTER_COMBO = 18


def capture(window: GameWindow, name: str) -> None:
    assert window.current_view
    window.current_view.on_draw()
    arcade.get_image().convert("RGB").save(IMAGES / name, optimize=True)


def play(window: GameWindow) -> None:
    """The bot digs until a moment just after a combo."""
    now = 0.0
    locks: list[events.Locked] = []
    window.now = lambda: now
    view = BotView(blockgame.load("modern", "dig"), 3, None, None, DEFAULT_PACE, 0, window.close)

    def listen(event: events.Event) -> None:
        view.on_game_event(event)
        if isinstance(event, events.Locked):
            locks.append(event)

    view.game.listener = listen
    view.show()
    frames_since_combo = 0
    while frames_since_combo < FRAMES_AFTER_COMBO:
        now += 1 / 60
        view.on_update(1 / 60)
        if any(lock.combo for lock in locks[OPENING_PIECES:]):
            frames_since_combo += 1
    capture(window, "play.png")


def workshop(window: GameWindow) -> None:
    view = WorkshopView(Document.open("pentomino"), window.close)
    view.editor.select(6)
    view.show()
    capture(window, "workshop.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCKGAME_HOME"] = home
        window = ui.open_window()
        play(window)
        workshop(window)


if __name__ == "__main__":
    main()
