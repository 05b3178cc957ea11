"""The built-in bot as a program that speaks the Tetris Bot Protocol, for any front end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from ...engine.board.board import Block, Board, Row
from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...engine.steps.opening import Setup
from ..choice import Chooser, all_choices
from ..evaluate import Evaluator
from .messages import Message, read_message
from .moves import SuggestedMove, letter_of
from .position import COLUMNS, ROWS, Position, read_letter

_MOST_PREVIEWS = 12


def serve(lines: Iterable[bytes], rules: Rules, chooser: Chooser) -> Iterator[Message]:
    """The answers to a front end's lines, up to its `quit`. Raises MessageError at a line that makes no sense.

    The protocol does not say how pieces turn or what clears pay, so the bot assumes `rules`.
    """
    adviser = _Adviser(rules, chooser)
    position: Position | None = None
    placed = 0
    for message in map(read_message, filter(bytes.strip, lines)):
        match message["type"]:
            case "rules":
                yield {"type": "ready"}
            case "start":
                position = Position.from_data(message)
            case "suggest" if position:
                yield {"type": "suggestion", "moves": [move.to_data() for move in adviser.moves(position, placed)]}
            case "play" if position:
                position = position.after(SuggestedMove.from_data(message.get("move")))
                placed += 1
            case "new_piece" if position:
                position = position.with_new_piece(read_letter(message.get("piece")))
            case "stop":
                position = None
            case "quit":
                return


class _Adviser:
    def __init__(self, rules: Rules, chooser: Chooser) -> None:
        self._rules = rules
        self._chooser = chooser
        self._pieces = {letter_of(piece): piece for piece in rules.pieces}
        self._rules_showing = cache(self._with_previews)

    def moves(self, position: Position, placed: int) -> list[SuggestedMove]:
        """The bot's best move and then all the others, in case the front end's rules make the best unreachable."""
        if not position.queue:
            return []
        game = self._as_game(position, placed)
        best = self._chooser(game)
        if best is None:
            return []
        others = [choice for choice in all_choices(game) if choice.marked != best.marked]
        evaluator = Evaluator(game.board, game.rules.board.height, max(piece.span for piece in game.rules.pieces))
        others.sort(key=lambda choice: evaluator.score(choice.placement), reverse=True)
        return [SuggestedMove.of(choice) for choice in (best, *others)]

    def _as_game(self, position: Position, placed: int) -> Game:
        current, *previews = (self._pieces[letter] for letter in position.queue[: 1 + _MOST_PREVIEWS])
        held = self._pieces[position.hold] if position.hold else None
        setup = Setup(_as_board(position), tuple(previews), held, current)
        game = Game(self._rules_showing(len(previews)), setup=setup)
        game.progress.placed = placed
        game.progress.streak = position.combo
        game.progress.difficult_streak = int(position.back_to_back)
        return game

    def _with_previews(self, count: int) -> Rules:
        """The rules with exactly `count` previews. More would show pieces from our randomizer that are not coming."""
        return replace(self._rules, queue=replace(self._rules.queue, previews=count))


def _as_board(position: Position) -> Board:
    rows: list[Row] = [{x: Block() for x, cell in enumerate(row) if cell} for row in position.board]
    while rows and not rows[-1]:
        rows.pop()
    return Board(COLUMNS, ROWS, rows)
