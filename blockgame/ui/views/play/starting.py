"""Starting a game from a menu, or continuing one that was saved."""

from functools import partial
from pathlib import Path
from typing import Any

from .... import paths
from ....authoring.live import LiveRules
from ....authoring.needs import is_puzzle
from ....engine.rules.clock_text import clock
from ....language import tr
from ....play.saving import origin_of, rules_for
from ....storage import StorageError
from ....storage.saved_games import SavedGame, discard, latest_saved_from, load_saved
from ...window import GameWindow
from ..dialogs import Answers, Question
from ..results.onward import FindOnward, nowhere
from .intro import introduce
from .puzzle import PuzzleView
from .trainer import TrainerView
from .view import PlayView


def play_view(live: LiveRules, **options: Any) -> PlayView:
    """Make the right view for some rules: a trainer, a puzzle or ordinary play. `options` go to `PlayView`."""
    board = live.rules.board
    if board.trainer and board.guide and not options.get("saved"):  # older releases saved trainer games
        return TrainerView(live, **options)
    return PuzzleView(live, **options) if is_puzzle(live.rules) else PlayView(live, **options)


def start_game(
    window: GameWindow,
    live: LiveRules,
    *,
    seed: int | None = None,
    level: int | None = None,
    daily: bool = False,
    onward: FindOnward = nowhere,
) -> None:
    """Start a new game. If there is an unfinished one with the same setup, first ask whether to continue it."""

    def play() -> None:
        introduce(
            window, live, lambda: window.push(play_view(live, seed=seed, level=level, daily=daily, onward=onward))
        )

    path = latest_saved_from(paths.saved_games(), origin_of(live, level, seed))
    saved = read_saved(window, path) if path else None
    if saved is None:
        play()
        return

    def replace_it() -> None:
        discard(saved.path)
        play()

    answers: Answers = {
        tr("Continue it"): partial(continue_game, window, saved, onward),
        tr("Throw it away, and start again"): replace_it,
        tr("Keep it, and start another"): play,
        tr("Back"): None,
    }
    window.push(Question(tr("This game is unfinished: {progress}.", progress=progress_of(saved)), answers))


def continue_game(window: GameWindow, saved: SavedGame, onward: FindOnward) -> None:
    origin = saved.origin
    daily = "daily" in saved.flags
    try:
        view = play_view(
            rules_for(saved), seed=origin.seed, level=origin.level, daily=daily, onward=onward, saved=saved
        )
    except StorageError as error:
        window.report_loss(str(error))
        window.pop_to(window.top)  # show the menu again, so that it stops offering this game
    else:
        window.push(view)


def read_saved(window: GameWindow, path: Path) -> SavedGame | None:
    """Load a saved game. If it cannot be read, show the player why and return None."""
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
