"""Going on with a game under changed rules."""

import copy
from dataclasses import replace

from .board import Board
from .game import Game, Position
from .rules import Rules


def carried_over(game: Game, rules: Rules) -> Game | None:
    """The same board, score and pieces under new rules; None if the board no longer fits."""
    rows = game.board.rows
    board = Board(rules.board.width, rules.board.ceiling)
    if len(rows) > board.ceiling or max(game.board.masks) > board.full:
        return None
    board.replace([dict(row) for row in rows])
    progress = copy.copy(game.progress)
    progress.rules, progress.level = rules, min(game.level, rules.levels.max)
    held = rules.pieces_by_name.get(game.held.name) if game.held and rules.queue.hold else None
    dealt = game.placed + bool(game.held) + bool(game.active)
    position = Position(board, held=held, progress=progress, frame=game.frame, dealt=dealt)
    if (active := game.active) and (piece := rules.pieces_by_name.get(active.piece.name)):
        position = replace(position, piece=piece)
        state = active.state % len(piece.states)
        if board.fits(piece.states[state], active.x, active.y):
            position = replace(position, state=state, place=(active.x, active.y))
    carried = Game(rules, game.seed, handling=game.handling, position=position)
    if carried.garbage:
        on_board = {block for row in rows for block in row.values() if block.garbage}
        carried.garbage.made = progress.garbage + len(on_board)
    carried.may_hold &= game.may_hold or not game.held
    carried.listener = game.listener
    return None if carried.over else carried
