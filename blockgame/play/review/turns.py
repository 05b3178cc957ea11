"""Reading one seat of a replay as turns: the position in which each piece came, and where the player put it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...bot.choice import Choice, after_hold, kind_of, search_in
from ...bot.playout.search import pieces_in_sight
from ...bot.twists import with_best_spin
from ...engine.board.board import Board
from ...engine.game import Game
from ...engine.movement.active import ActivePiece
from ...engine.movement.finesse import Approach
from ...engine.movement.placements import Placement
from ...engine.movement.spins import judge_spin
from ...engine.state import events
from ...language import tr
from ...storage import StorageError
from ...storage.replay import Replay, Result
from ..playback import Playback

_FRAMES_A_STEP = 60


class Turn(NamedTuple):
    """One piece of a game."""

    number: int
    """Counted from 1."""
    frame: int
    """The frame of the round in which the piece entered."""
    game: Game
    """The game with the piece at its entry, and no key held."""
    played: Choice
    risen: int | None
    """The rows of garbage that have risen since the turn before. None if the board has changed in another way."""


def sequel(turns: Iterable[Turn]) -> list[Turn]:
    """The turns after the first that build on its board, with pieces that were already in sight then.

    In each of them, `risen` is counted from the first turn.
    """
    first, *others = turns
    later: list[Turn] = []
    risen = 0
    for number, turn in enumerate(others[: pieces_in_sight(first.game)], first.number + 1):
        if turn.number != number or turn.risen is None or turn.played.placement.y < risen + turn.risen:
            break
        risen += turn.risen
        later.append(turn._replace(risen=risen))
    return later


class _Entry(NamedTuple):
    frame: int
    game: Game


class TurnReader:
    """Plays one seat of one round again, and collects its turns from the events."""

    def __init__(self, replay: Replay, round_index: int = 0, seat: int = 0) -> None:
        self._seat = seat
        self._result = replay.rounds[round_index].seats[seat].result
        self._playback = Playback(replay, self._on_event, only=seat)
        if round_index:
            self._playback.go_to_round(round_index)
        self._game = self._playback.round.players[seat].game
        self._locks = self._game.placed
        self._turns: list[Turn] = []
        self._entries: list[_Entry] = []
        """The game each time that a piece entered since the last lock. There are several if the player held."""
        self._board_left = self._game.board.copy()
        self._note_entry()

    def __iter__(self) -> Iterator[Turn | None]:
        """Yield each turn, and None wherever the work can be paused.

        Raises StorageError at the end if the inputs do not give the recorded result.
        """
        playback = self._playback
        while not self._is_at_the_end and not playback.round_finished:
            playback.step()
            yield from self._turns
            self._turns.clear()
            if playback.round.frame % _FRAMES_A_STEP == 0:
                yield None
        if self._is_at_the_end and Result.of(self._game) != self._result:
            raise StorageError(tr("This replay is damaged: its inputs do not give the result that it records."))

    def verify(self) -> None:
        """Read all the turns, only to raise StorageError if the replay is damaged."""
        for _ in self:
            pass

    @property
    def _is_at_the_end(self) -> bool:
        """Whether the seat's own game has ended. In a room, that may be before or after the end of the round."""
        return self._game.over or self._game.frame >= self._result.frames

    def _on_event(self, seat: int, event: events.Event) -> None:
        if seat != self._seat:
            return
        if isinstance(event, events.Spawned):
            self._note_entry()
        elif isinstance(event, events.LockScored):
            self._board_left = event.board
        elif isinstance(event, events.PieceLocked):
            self._locks += 1
            for frame, game in self._entries:
                if played := _as_choice(game, event.approach):
                    self._turns.append(Turn(self._locks, frame, game, played, _risen(self._board_left, game.board)))
                    break
            self._entries = []

    def _note_entry(self) -> None:
        active = self._game.active
        if active is None or self._game.placed != self._locks:  # it locked within the step in which it entered
            return
        game = self._game.copy()
        game.state.controls = None
        game.state.active = ActivePiece.at(active.piece, *active.entry)
        self._entries.append(_Entry(self._playback.round.frame, game))


def _risen(before: Board, after: Board) -> int | None:
    rows = len(after.rows) - len(before.rows)
    return rows if rows >= 0 and after.masks[rows : len(after.rows)] == before.masks[: len(before.rows)] else None


def _as_choice(game: Game, approach: Approach) -> Choice | None:
    """A locked piece as a choice in `game`, whose board is brought up to date with what rose while the piece fell.

    Returns None if the piece was not in sight in `game`, or the rules changed while it fell.
    """
    assert game.active
    locked = approach.active
    if approach.rules is not game.current_rules or not game.active.fits(approach.board):
        return None
    game.state.board = approach.board
    holds = kind_of(locked.piece) != kind_of(game.active.piece)
    playing = after_hold(game) if holds else game
    if playing is None or playing.active is None or kind_of(playing.active.piece) != kind_of(locked.piece):
        return None
    shape = locked.shape
    placement = Placement(locked.x + shape.left, locked.y + shape.bottom, shape, locked.orientation, locked.presses)
    choice = Choice(search_in(playing), placement, holds)
    spin = judge_spin(approach.rules.spins, approach.board, locked)
    if spin and (twist := with_best_spin(game, choice).twist):
        return choice._replace(twist=twist._replace(spin=spin))
    return choice
