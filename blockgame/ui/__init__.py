"""The game's window. Importing this package does not import arcade; calling one of its functions does."""

import contextlib
import gc
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import language
from ..authoring.live import LiveRules
from ..engine.game import Game
from ..language import later
from ..play.bot_session import WatchedBot
from ..play.stretch import Stretch
from ..play.versus.lineup import Lineup
from ..storage.replay import Replay

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document
    from ..net.links import Link
    from ..net.visit import Hosting
    from .window import GameWindow


_STDERR = 2
_NO_DISPLAY = "there is no display to open a window on; run it in a desktop session"
_NO_OPENGL = later("OpenGL 3.3 is not available; install or update your graphics driver")
_NOT_SOUGHT = "not looked for, because that needs a window"


class NoWindowError(Exception):
    """The window cannot be opened. The message is one sentence that tells the player what to do."""


class Devices(NamedTuple):
    graphics: str
    sound: str
    gamepads: str
    can_draw: bool


# Each of these opens the window on a view, and returns when it is closed. A view's module imports arcade, so it can be
# imported only once the window is open.


def menu() -> None:
    with _running() as window:
        window.top.show()


def play(live: LiveRules, seed: int | None, level: int | None) -> None:
    with _running() as window:
        from .views.play.starting import play_view

        if live.names_a_skin:
            window.skin.step_aside()
        window.push(play_view(live, seed=seed, level=level))


def race(challenge: Replay) -> None:
    with _running() as window:
        from .views.play.race import RaceView

        window.push(RaceView(challenge))


def campaign(path: Path) -> None:
    with _running() as window:
        from .views.campaign.view import open_campaign

        window.top.show()  # in case the campaign cannot be opened
        open_campaign(window, path)


def versus(lineup: Lineup, seed: int | None) -> None:
    with _running() as window:
        from .views.versus.ready import match_view

        window.push(match_view(lineup, seed))


def room(where: "Link | Hosting", name: str | None, watches: bool) -> None:
    with _running() as window:
        from .views.online.room import RoomView

        window.push(RoomView(where, name, watches))


def practice(game: Game, queue: str = "", garbage_rate: int = 0) -> None:
    with _running() as window:
        from .views.practice import PracticeView

        view = PracticeView(game.rules, game)
        view.practice.garbage_rate = garbage_rate
        if queue:
            view.set_queue(queue)
        window.push(view)


def edit(name: str) -> "Document":
    """Run the workshop on a ruleset. The window opens first, as it sets the language of the document's texts."""
    with _running() as window:
        from ..authoring.workshop.document import Document
        from .views.workshop.view import WorkshopView

        document = Document.open(name)
        window.push(WorkshopView(document))
    return document


def replay(recorded: Replay, bot: WatchedBot | None = None) -> None:
    """Show a replay. No menu lies under it, so leaving the replay closes the window."""
    with _running() as window:
        from .views.replay import ReplayView

        window.replace(window.top, ReplayView(recorded, bot))


def review(recorded: Replay, round_index: int, seat: int) -> None:
    with _running() as window:
        from .views.review.view import ReviewView

        window.replace(window.top, ReviewView(recorded, round_index, seat))


def gif(stretch: Stretch, on_progress: Callable[[float], None]) -> bytes:
    """Film a stretch of a replay, in a window that is never shown. `on_progress` gets the share that is done."""
    with contextlib.closing(open_window(visible=False)) as window:
        from .posting.film import Film

        film = Film(window, stretch)
        for share in film.work():
            on_progress(share)
    return film.content


def open_window(*, visible: bool = True) -> "GameWindow":
    """Open the window, with the home view on its stack of views but not yet shown."""
    _import_arcade()
    from . import systems
    from .dropping import take_dropped
    from .views.home.view import HomeView
    from .window import GameWindow

    language.choose(systems.current.language())  # for the error message, if the window fails to open
    with _explaining_failure():
        window = GameWindow(visible=visible)
    window.views.append(HomeView())
    window.push_handlers(on_file_drop=lambda _x, _y, files: take_dropped(window, files))
    return window


def find_devices() -> Devices:
    """Find the graphics, sound and gamepad devices that the game would use, without showing a window."""
    try:
        _import_arcade()
        import arcade

        with _explaining_failure():
            window = arcade.Window(visible=False, antialiasing=False)
    except NoWindowError as error:
        return Devices(f"{error} ({error.__cause__})", _NOT_SOUGHT, _NOT_SOUGHT, can_draw=False)
    from . import devices

    with contextlib.closing(window):
        return Devices(devices.graphics(window), devices.sound(), devices.gamepads(), can_draw=True)


def _import_arcade() -> None:
    try:
        # Importing arcade opens the audio device. Without one, the system's libraries print a page of errors.
        with _muted_stderr():
            import pyglet

            pyglet.options.debug_gl = False  # it checks for an error after every OpenGL call, which is slow
            from . import window  # noqa: F401
    except (ImportError, OSError) as error:
        raise _lacking_libraries(error) from error


@contextlib.contextmanager
def _explaining_failure() -> Iterator[None]:
    """Turn a failure to open the window into a NoWindowError that gives advice."""
    try:
        yield
    except ImportError as error:
        raise _lacking_libraries(error) from error
    except Exception as error:  # pyglet's and arcade's failures have no other base in common
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoWindowError(_NO_DISPLAY) from error
        if type(error).__module__.startswith(("pyglet", "arcade")) or "OpenGL" in str(error):
            raise NoWindowError(_NO_OPENGL) from error
        raise


def _lacking_libraries(error: Exception) -> NoWindowError:
    cause = str(error).rstrip(".")
    advice = "install or update your graphics driver"
    if sys.platform == "linux":
        advice = "on Debian, install libgl1 and libfontconfig1"
    return NoWindowError(f"a graphics library is missing ({cause}); {advice}")


@contextlib.contextmanager
def _muted_stderr() -> Iterator[None]:
    if sys.__stderr__ is None:  # with no console there is nothing to mute
        yield
        return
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
        gc.freeze()  # or each full collection would scan all of arcade's objects, and delay a frame
        gc.enable()
    window.play_until_closed()
