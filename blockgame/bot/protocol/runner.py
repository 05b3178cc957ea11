"""An outside bot for the length of a match. The talking is done in a thread, so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import takewhile
from pathlib import PurePath
from threading import Event

from ...config.problems import printable
from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...language import tr
from .front_end import FrontEnd, MoveError
from .messages import excerpt
from .moves import SuggestedMove
from .process import split_command
from .program import Program, ProgramError

Report = Callable[[str], None]

_WORDS_IN_A_NAME = 2
_LONGEST_NAME = 24
IDLE_SECONDS = 2.0
"""A bot that has not been asked for this long is stopped. Some search without end, and fill the memory."""


def program_name(command: str) -> str:
    """A short name with no folders or options, such as "python bot.py". It is all that a replay keeps of a command."""
    program, *arguments = split_command(command)
    words = [program, *takewhile(lambda word: not word.startswith("-"), arguments)]
    return printable(" ".join(PurePath(word).name for word in words[:_WORDS_IN_A_NAME]))[:_LONGEST_NAME]


class Runner:
    """Runs one outside bot. `report` gets the reason for each forfeit, in the caller's thread. `close` it when done."""

    def __init__(self, command: str, rules: Rules, think_seconds: float, report: Report) -> None:
        self._name = excerpt(program_name(command))
        self._report = report
        self._thread = ThreadPoolExecutor(1)
        self._program: Program | None = None
        self.has_lost_seat = False
        self._wait_is_over = Event()
        self._is_closed = False
        try:
            self._program = Program(command)
        except ProgramError as error:
            self._lose_seat(error)
            return
        self._front_end = FrontEnd(self._program, think_seconds)
        self._greeting = self._thread.submit(self._front_end.greet, rules)

    @property
    def was_started(self) -> bool:
        return self._program is not None

    @property
    def is_starting(self) -> bool:
        return not self.has_lost_seat and not self._greeting.done()

    def ask(self, game: Game) -> Future[SuggestedMove]:
        self._wait_is_over.set()
        self._wait_is_over = Event()
        answer = self._thread.submit(self._next_move, game.copy())
        self._thread.submit(self._stop_when_idle, self._wait_is_over)
        return answer

    def rest(self) -> None:
        """Stop the bot's search without waiting for it to be idle, because it will not be asked soon."""
        if not self.has_lost_seat and not self._is_closed:
            self._wait_is_over.set()
            self._thread.submit(self._front_end.stop)

    def move_from(self, answer: Future[SuggestedMove]) -> SuggestedMove | None:
        """Wait for an answer. None means that the bot has lost the round, or its seat."""
        try:
            return answer.result()
        except MoveError as error:
            self._report(tr("The bot {name} gives up the round. {reason}", name=self._name, reason=error))
        except ProgramError as error:
            self._lose_seat(error)
        return None

    def close(self) -> None:
        self._is_closed = True
        self._wait_is_over.set()
        if self._program:
            self._program.close()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _next_move(self, game: Game) -> SuggestedMove:
        assert self._program
        try:
            self._greeting.result()
            return self._front_end.next_move(game)
        except ProgramError:
            self._program.close()
            raise

    def _stop_when_idle(self, wait_is_over: Event) -> None:
        if not wait_is_over.wait(IDLE_SECONDS):
            self._front_end.stop()

    def _lose_seat(self, error: ProgramError) -> None:
        self.has_lost_seat = True
        self._report(tr("The bot {name} loses its seat. {reason}", name=self._name, reason=error))
