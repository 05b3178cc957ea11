"""Starting a game from a menu, or continuing one that was saved."""

from functools import partial
from pathlib import Path
from typing import cast

from .... import paths
from ....authoring.live import LiveRules
from ....language import tr
from ....play.results.readings import clock
from ....play.saving import origin_of, rules_for
from ....storage import StorageError
from ....storage.saved_games import SavedGame, discard, latest_saved_from, load_saved
from ...destinations import Answers, Backdrop, Leave
from ...window import GameWindow


def start_game(
    window: GameWindow,
    live: LiveRules,
    leave: Leave,
    *,
    seed: int | None = None,
    level: int | None = None,
    daily: bool = False,
    following: Leave | None = None,
) -> None:
    """Start a new game. If one of the same kind is unfinished, the player first chooses between them."""
    play = partial(window.go.play, live, leave, seed=seed, level=level, daily=daily, following=following)
    path = latest_saved_from(paths.saved_games(), origin_of(live, level, seed))
    saved = read_saved(window, path) if path else None
    if saved is None:
        play()
        return

    def replace_it() -> None:
        discard(saved.path)
        play()

    menu = cast(Backdrop, window.current_view)
    answers: Answers = {
        tr("Continue it"): partial(continue_game, window, saved, leave, following),
        tr("Throw it away, and start again"): replace_it,
        tr("Keep it, and start another"): play,
        tr("Back"): menu.show,
    }
    window.go.question(menu, tr("This game is unfinished: {progress}.", progress=progress_of(saved)), answers)


def continue_game(window: GameWindow, saved: SavedGame, leave: Leave, following: Leave | None) -> None:
    origin = saved.origin
    daily = "daily" in saved.flags
    live = rules_for(saved)
    try:
        window.go.play(live, leave, seed=origin.seed, level=origin.level, daily=daily, following=following, saved=saved)
    except StorageError as error:
        window.report_loss(str(error))
        leave()


def read_saved(window: GameWindow, path: Path) -> SavedGame | None:
    """A saved game, or None once the player has been told why it cannot be read."""
    try:
        saved = load_saved(path)
    except StorageError as error:
        window.report_loss(str(error))
        return None
    if saved.damage:
        window.report_loss(saved.damage)
    return saved


def progress_of(saved: SavedGame) -> str:
    result = saved.replay.result
    time = clock(result.frames / float(saved.replay.rules.timing.fps), 0)
    if result.pieces == 1:
        return tr("1 piece in {time}", time=time)
    return tr("{pieces} pieces in {time}", pieces=f"{result.pieces:,}", time=time)
