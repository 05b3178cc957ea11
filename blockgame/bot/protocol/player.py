"""Playing an outside bot's moves through presses and releases, as our own bot's are played."""

from collections import deque
from concurrent.futures import Future
from fractions import Fraction

from ...engine.seat import SeatGame
from ...engine.stream import Forfeit
from ..paced import PlanFollower
from ..planner import Plan, Planner, route_of
from ..twists import with_best_spin
from .moves import SuggestedMove, choices_by_cells
from .runner import Runner


class OutsidePlayer(PlanFollower):
    """Plays one round for an outside bot. With `waits`, the game stands still while the bot thinks."""

    def __init__(self, runner: Runner, player: SeatGame, pace: Fraction, *, waits: bool) -> None:
        super().__init__(player.game, player.send)
        self._runner = runner
        self._player = player
        self._waits = waits
        self._planner = Planner(pace, player.game.frame)
        self._answer: Future[SuggestedMove] | None = None
        self._asked_about: tuple[int, list[int]] | None = None

    @property
    def is_overdue(self) -> bool:
        return self._answer is not None and not self._answer.done() and not self.game.over

    def next_plan(self) -> Plan:
        if self._runner.has_lost_seat:
            return self._forfeit()
        answer = self._answer_about_this_piece()
        if not answer.done() and not self._waits:
            return deque()
        move = self._runner.move_from(answer)
        if move is None:
            return self._forfeit()
        if self._asked_about != self._situation:
            return deque()
        # Gravity may have taken the piece past the way there while the bot thought. It is then dropped as it is.
        choice = choices_by_cells(self.game).get(move.cells)
        return self._planner.plan(self.game, route_of(choice and with_best_spin(self.game, choice)))

    @property
    def _situation(self) -> tuple[int, list[int]]:
        """The number of pieces placed, and the board. A suggested move is valid while these are unchanged."""
        return self.game.placed, self.game.board.masks.copy()

    def _answer_about_this_piece(self) -> Future[SuggestedMove]:
        """The bot's answer, asking anew if the last is stale. A pending or failed answer is returned first."""
        answer = self._answer
        is_heard = answer is not None and answer.done() and not answer.exception()
        if answer is None or (is_heard and self._asked_about != self._situation):
            answer = self._answer = self._runner.ask(self.game)
            self._asked_about = self._situation
        return answer

    def _forfeit(self) -> Plan:
        self._player.apply(Forfeit(self.game.frame))
        return deque()
