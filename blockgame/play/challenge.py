"""Opening a challenge, whose result is recomputed and never trusted."""

from pathlib import Path

from ..authoring.live import LiveRules
from ..config.problems import RulesetError
from ..config.source import read_file
from ..language import tr
from ..loader import catalog
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from ..storage import StorageError, challenge
from ..storage.replay import Replay
from ..storage.replay_file import load_replay
from .verify import rerun


def open_replay(given: str) -> Replay:
    """Load a replay from a challenge's text, a challenge file or a replay file. Raises StorageError."""
    return open_challenge(given) if is_challenge(given) else load_replay(Path(given))


def is_challenge(given: str) -> bool:
    """Whether `given` is a challenge's line of text, or the name of a challenge file."""
    if given.lower().endswith(challenge.ENDING):
        return True
    return challenge.holds_line(given) and not catalog.exists(Path(given))


def open_challenge(given: str) -> Replay:
    """Load a challenge from its text or a file, and verify its result by playing it. Raises StorageError."""
    return _verified(challenge.read_line(line_in(given)))


def line_in(given: str) -> str:
    """The challenge text for `given`: read from the file that it names, or else `given` itself. Raises StorageError."""
    path = Path(given)
    if challenge.holds_line(given) and not catalog.exists(path):
        return given
    if path.suffix.lower() == ".replay":
        return challenge.write_line(load_replay(path))
    is_file = path.suffix.lower() == challenge.ENDING or (given and catalog.exists(path))
    return _text_of(path) if is_file else given


def rules_of(replay: Replay) -> LiveRules:
    """The rules stored in a challenge, as `LiveRules` that watch no file."""
    return LiveRules((), (), build(gather_text("the challenge", write_rules(replay.rules))), follow=False)


def _verified(replay: Replay) -> Replay:
    if rerun(replay) != replay.result:
        raise StorageError(tr("This challenge has been altered: its inputs do not give the result that it claims."))
    return replay


def _text_of(path: Path) -> str:
    try:
        return read_file(path)
    except RulesetError as error:
        raise StorageError(f"{path}: {error.problems[0].summary}") from None
