"""The program's entry point. It makes sure that the player sees a failure, whether or not there is a terminal."""

import sys
import traceback

from .. import desktop, paths
from ..config.problems import RulesetError, printable
from ..language import tr
from ..ui import NoWindowError
from . import dropped, log, main
from .output import complain

_MOST_PROBLEMS = 5
"""The most ruleset problems to list in an error dialog, which cannot scroll."""


def launch() -> int:
    is_from_desktop = _is_from_desktop(sys.argv[1:])
    if is_from_desktop:
        log.stand_in_for_terminal()
    try:
        return main(on_failure=_show_failure if is_from_desktop else None)
    except Exception as error:
        traceback.print_exception(error)
        message = _crash_message(error)
        complain(message.replace("\n\n", " "))
        if is_from_desktop:
            desktop.show_error(message)
        return 1


def _is_from_desktop(arguments: list[str]) -> bool:
    """Whether the game was started from the desktop. A script has no terminal either, but it names a command."""
    if sys.stderr is None:
        return True
    names_a_command = bool(arguments) and dropped.command_for(arguments[0]) is None
    return not names_a_command and not sys.stderr.isatty()


def _show_failure(error: Exception) -> None:
    if isinstance(error, RulesetError):
        headlines = [problem.headline for problem in error.problems[:_MOST_PROBLEMS]]
        desktop.show_error("\n\n".join([tr("This ruleset cannot be played."), *headlines]))
    elif isinstance(error, NoWindowError):
        reason = tr("The game cannot open its window: {reason}.", reason=tr(str(error)))
        desktop.show_error(f"{reason}\n\n{_logged(error)}")
    else:
        desktop.show_error(printable(str(error)))


def _crash_message(error: Exception) -> str:
    stopped = tr("The game has stopped because of a bug ({kind}).", kind=type(error).__name__)
    return f"{stopped}\n\n{_logged(error)}"


def _logged(error: Exception) -> str:
    """Log the error, and return a sentence that says where it is."""
    try:
        log.record(error)
    except OSError as refusal:
        return tr("No log could be written to {file}: {reason}.", file=paths.log(), reason=refusal.strerror)
    return tr("If you report this, please attach {file}", file=paths.log())
