"""Our side of the conversation with an outside bot. Every call here waits for the bot's answer."""

import time

from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...language import tr
from ..twists import with_best_spin
from .messages import MessageError
from .moves import LETTERS, SuggestedMove, choices_by_cells, letter_of
from .position import ROWS, Position
from .program import Program, nonsense

STARTING_SECONDS = 10.0
ANSWER_SECONDS = 5.0
FIRST_MOVE_SECONDS = 2.0
"""How long to keep asking a bot that suggests no move. One that searches in the background has none at first."""
_ASKING_GAP_SECONDS = 0.01


class MoveError(Exception):
    """The bot has no move that can be played, and loses the round. The message is a sentence for the player."""


class FrontEnd:
    """Asks an outside bot for moves, giving it `think_seconds` per position. Its methods raise ProgramError."""

    def __init__(self, program: Program, think_seconds: float) -> None:
        self._program = program
        self._think_seconds = think_seconds
        self._told: Position | None = None
        """The game as the bot believes it to be."""
        self._thinking_since = 0.0

    def greet(self, rules: Rules) -> None:
        self._program.receive("info", STARTING_SECONDS)
        self._program.send("rules", randomizer=_randomizer_of(rules))
        self._program.receive("ready", STARTING_SECONDS)

    def next_move(self, game: Game) -> SuggestedMove:
        """The first of the bot's suggested moves that the piece can reach. Raises MoveError if there is none."""
        position = Position.of(game)
        self._tell(position, game)
        time.sleep(max(0, self._thinking_since + self._think_seconds - time.monotonic()))
        self._told = None  # some bots play what they suggest, so a refusal calls for a fresh start
        try:
            move = _first_reachable(self._suggested(), game)
        except MessageError as error:
            raise nonsense(error) from None
        except MoveError:
            self._program.send("stop")
            raise
        # Confirm the move at once, so that the bot can think while the keys are pressed.
        self._program.send("play", move=move.to_data())
        self._thinking_since = time.monotonic()
        self._told = position.after(move)
        return move

    def stop(self) -> None:
        """End the bot's search. It gets a fresh start when it is next asked."""
        if self._told:
            self._program.send("stop")
            self._told = None

    def _tell(self, position: Position, game: Game) -> None:
        """Send the bot the position: just the new pieces if only the queue grew, and otherwise a fresh `start`."""
        if self._told:
            new_pieces = position.queue[len(self._told.queue) :]
            if position == self._told._replace(queue=self._told.queue + new_pieces):
                for letter in new_pieces:
                    self._program.send("new_piece", piece=letter)
                return
        self.stop()
        self._program.send("start", **position.to_data(), randomizer=_randomizer_state(game))
        self._thinking_since = time.monotonic()

    def _suggested(self) -> list[object]:
        deadline = time.monotonic() + FIRST_MOVE_SECONDS
        while time.monotonic() < deadline:
            self._program.send("suggest")
            suggestion = self._program.receive("suggestion", ANSWER_SECONDS)
            moves = suggestion.get("moves")
            if not isinstance(moves, list):
                raise MessageError(suggestion)
            if moves:
                return moves
            time.sleep(_ASKING_GAP_SECONDS)
        raise MoveError(tr("It has no move."))


def _first_reachable(suggested: list[object], game: Game) -> SuggestedMove:
    """The first reachable suggestion, with the spin that our rules give it. Some bots call every clear a spin."""
    choices = choices_by_cells(game)
    for move in map(SuggestedMove.from_data, suggested):
        choice = choices.get(move.cells)
        if choice and all(y < ROWS for _, y in move.cells):
            return move._replace(spin=with_best_spin(game, choice).spin)
    best = SuggestedMove.from_data(suggested[0])
    place = f"{best.letter} {best.orientation} ({best.x}, {best.y})"
    raise MoveError(tr("Its move cannot be reached: {place}.", place=place))


def _randomizer_of(rules: Rules) -> str:
    if rules.has_changing_deal or len(rules.deck) != len(LETTERS) or len(set(rules.deck)) != len(LETTERS):
        return "unknown"
    return {"bag": "seven_bag", "uniform": "uniform"}.get(rules.randomizer.kind, "unknown")


def _randomizer_state(game: Game) -> dict[str, object]:
    """The randomizer's state for `start`. For a 7-bag, the pieces left after the previews, sorted to hide the order."""
    kind = _randomizer_of(game.current_rules)
    if kind != "seven_bag":
        return {"type": kind}
    queue = game.state.queue
    previews = len(game.previews)
    left = len(LETTERS) - (queue.taken + previews) % len(LETTERS)
    unseen = queue.peek(game.current_rules, previews + left)[previews:]
    return {"type": kind, "bag_state": sorted(map(letter_of, unseen))}
