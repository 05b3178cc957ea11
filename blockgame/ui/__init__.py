"""The window. Importing this package does not yet import arcade; calling one of its functions does."""

import contextlib
import gc
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..authoring.live import LiveRules
from ..engine.game import Game
from ..engine.rules.rules import Rules
from ..play.versus.lineup import Bot, Lineup
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document
    from .window import GameWindow


_STDERR = 2


class NoWindowError(Exception):
    """The message is one sentence that says what to do."""


def menu() -> None:
    with _running() as window:
        window.go.menu()


def play(live: LiveRules, seed: int | None, level: int | None) -> None:
    with _running() as window:
        if live.names_a_skin:
            window.skin.step_aside()
        window.go.play(live, window.go.menu, seed=seed, level=level)


def versus(lineup: Lineup, seed: int | None) -> None:
    with _running() as window:
        window.go.versus(lineup, window.go.menu, seed)


def practice(game: Game) -> None:
    with _running() as window:
        window.go.practice(game.rules, window.go.menu, game)


def edit(document: "Document") -> None:
    with _running() as window:
        window.go.workshop(document, window.go.menu)


def replay(recorded: Replay | MatchReplay) -> None:
    with _running() as window:
        window.go.replay(recorded, window.close)


def watch_bot(rules: Rules, seed: int, level: int | None, pieces: int | None, bot: Bot) -> None:
    with _running() as window:
        window.go.bot(rules, seed, level, pieces, bot, window.close)


def open_window() -> "GameWindow":
    try:
        # Importing arcade opens the audio device. Without one, the system's libraries print a page of errors.
        with _muted_stderr():
            import pyglet

            pyglet.options.debug_gl = False  # it checks for an error after every OpenGL call, which is slow
            from .window import GameWindow
    except (ImportError, OSError) as error:
        raise _lacking_libraries(error) from None
    from .navigator import Navigator

    try:
        return GameWindow(Navigator())
    except ImportError as error:
        raise _lacking_libraries(error) from None
    except Exception as error:  # pyglet's and arcade's failures have no other base in common
        name = type(error).__name__
        if name == "NoSuchDisplayException":
            raise NoWindowError("there is no display to open a window on; run it in a desktop session") from None
        if type(error).__module__.startswith(("pyglet", "arcade")) or "OpenGL" in str(error):
            raise NoWindowError("OpenGL 3.3 is not available; install or update your graphics driver") from None
        raise


def _lacking_libraries(error: Exception) -> NoWindowError:
    cause = str(error).rstrip(".")
    advice = "install or update your graphics driver"
    if sys.platform == "linux":
        advice = "on Debian, install libgl1 and libfontconfig1"
    return NoWindowError(f"a graphics library is missing ({cause}); {advice}")


@contextlib.contextmanager
def _muted_stderr() -> Iterator[None]:
    terminal = os.dup(_STDERR)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(terminal, _STDERR)
        os.close(terminal)
        os.close(nowhere)


@contextlib.contextmanager
def _running() -> Iterator["GameWindow"]:
    """Open the window, let the caller show a view, and run until it closes."""
    gc.disable()  # starting makes many objects and no garbage
    try:
        window = open_window()
        yield window
    finally:
        gc.freeze()  # or each full collection walks all that arcade imported, and a frame is late
        gc.enable()
    window.play_until_closed()
