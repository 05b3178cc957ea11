"""One game: the round of spawning, falling, locking and clearing."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from . import events
from .active import ActivePiece
from .board import Block, Board
from .clearing import clear_lines
from .controls import Controls
from .garbage import Garbage
from .inputs import Action, Button, Handling
from .piece import Piece
from .progress import Progress
from .randomizer import Queue
from .referee import Ending, Referee
from .rules import INSTANT, Rules
from .shape import Cell
from .spins import judge_spin

Listener = Callable[[events.Event], None]


@dataclass(frozen=True)
class Position:
    """Where a game starts from, if not from the beginning."""

    board: Board | None = None
    queue: tuple[Piece, ...] = ()
    held: Piece | None = None
    piece: Piece | None = None
    state: int = 0
    place: Cell | None = None
    """Of the piece's pivot. Without one it spawns as in play."""
    progress: Progress | None = None
    frame: int = 0
    dealt: int = 0
    """Pieces to skip at the start of the randomizer's order."""


_BEGINNING = Position()
_DEFAULT_HANDLING = Handling()


class Game:
    """A game in progress. The same rules, seed and inputs always give the same game."""

    def __init__(
        self,
        rules: Rules,
        seed: int = 0,
        *,
        level: int | None = None,
        handling: Handling = _DEFAULT_HANDLING,
        listener: Listener | None = None,
        position: Position = _BEGINNING,
    ) -> None:
        if not rules.pieces:
            raise ValueError("these rules have no pieces; get them from blockgame.load")
        if level is None:
            level = rules.levels.start
        elif not 0 <= level <= rules.levels.max:
            raise ValueError(f"level {level} is not between 0 and this ruleset's highest, {rules.levels.max}")
        self.rules = rules
        self.seed = seed = operator.index(seed)  # None would seed from the clock
        self.handling = handling
        self.listener = listener
        self.frame = position.frame
        self.ending: Ending | None = None
        self.progress = position.progress or Progress(rules, level)
        self.speed = rules.speed(self.progress.level)
        self.board = position.board or Board(rules.board.width, rules.board.ceiling)
        self.queue = Queue(rules, seed, position.queue)
        self.active: ActivePiece | None = None
        self.held = position.held
        self.may_hold = rules.queue.hold
        self.clear_frames_left = 0
        self._entry_frames_left = 0
        self._referee = Referee(rules)
        self._controls: Controls | None = None  # made at the first press: bots and scripts never need them
        self.garbage = Garbage(rules, seed) if rules.garbage_rows else None
        self._begin(position)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def won(self) -> bool:
        return self.ending is Ending.GOAL

    @property
    def lines(self) -> int:
        return self.progress.lines

    @property
    def score(self) -> int:
        return self.progress.score

    @property
    def level(self) -> int:
        return self.progress.level

    @property
    def placed(self) -> int:
        return self.progress.placed

    @property
    def previews(self) -> list[Piece]:
        return self.queue.peek(self.rules.queue.previews)

    @property
    def shows_ghost(self) -> bool:
        drop = self.rules.drop
        return drop.ghost and (drop.ghost_below is None or self.level < drop.ghost_below)

    def do(self, action: Action | str) -> bool:
        """Act at once. Returns False if the action is blocked, or if the ruleset lacks it."""
        active = self.active
        if active is None or self.ending:
            Action(action)  # a misspelt action is an error at any time
            return False
        match action:
            case "left" | "right":
                return bool(self.shift(-1 if action == "left" else 1, 1))
            case "cw" | "ccw" | "half":
                turned = action in self.rules.rotation.turns and active.turn(action)
                if turned and self.listener:
                    self.listener(events.Turned())
                return turned
            case "hard_drop":
                return self._hard_drop(active)
            case "down":
                return bool(active.fall(1))
            case "hold":
                return self._hold(active)
            case "place":
                active.fall(INSTANT)
                self.lock(active)
                self.wait_for_piece()
                return True
        raise ValueError(f"{action!r} is not a valid Action")

    def press(self, button: Button | str) -> None:
        button = Button(button)
        if not self.ending:
            self._controls = self._controls or Controls(self, self.handling)
            self._controls.press(button)

    def release(self, button: Button | str) -> None:
        button = Button(button)
        if self._controls:
            self._controls.release(button)

    def tick(self) -> None:
        """Run one frame."""
        if self.ending:
            return
        self.frame += 1
        active, controls = self.active, self._controls
        began_grounded = active is not None and active.grounded
        soft_rows = controls.tick() if controls and controls.held else 0
        if active is None:
            self._wait()
        else:
            speed = self.speed
            active.gravity_owed += speed.rows
            if soft_rows or began_grounded or active.gravity_owed >= speed.frames:
                self._fall(active, soft_rows, began_grounded)
        if self.frame >= self._referee.last_frame:
            self._end(Ending.GOAL)

    def wait_for_piece(self) -> None:
        """Run frames until a piece is in play or the game is over."""
        while self.active is None and not self.ending:
            self.tick()

    def shift(self, direction: int, steps: int) -> int:
        moved = self.active.shift(direction, steps) if self.active else 0
        if moved and self.listener:
            self.listener(events.Shifted())
        return moved

    def entering(self, piece: Piece, turn: str | None = None) -> ActivePiece:
        """The piece as it would enter the board now. The game is not changed."""
        rules, board = self.rules, self.board
        x, y = rules.spawn_places[piece.name]
        transition = piece.transitions[0][turn] if turn else None
        state = transition.state if transition and board.fits(transition.shape, x, y) else 0
        active = ActivePiece(piece, board, rules.lock, x, y, state)
        if board.fits(active.shape, x, y):
            active.fall(rules.spawn.drop + (self.speed.rows // self.speed.frames if rules.spawn.gravity else 0))
        return active

    def _begin(self, position: Position) -> None:
        rules = self.rules
        for _ in range(position.dealt):
            self.queue.take()
        if position.board is None:
            if rules.board.start:
                self.board.place(rules.board.start, 0, 0, Block())
            self._end(self._refill_garbage())
        piece = position.piece or self._deal()
        if piece and position.place:
            self.active = ActivePiece(piece, self.board, rules.lock, *position.place, position.state)
        else:
            self._spawn(piece)

    def _fall(self, active: ActivePiece, soft_rows: int, began_grounded: bool) -> None:
        speed = self.speed
        rows, active.gravity_owed = divmod(active.gravity_owed, speed.frames)
        if soft_rows > rows:
            rows, active.gravity_owed = soft_rows, 0
        fallen = active.fall(rows)
        controls = self._controls
        soft = controls is not None and controls.soft_dropping
        if controls and soft and fallen:
            controls.count_soft_rows(fallen)
        if not active.grounded:
            return
        if began_grounded and not fallen:
            active.ground_frames += 1
        timed_out = active.ground_frames >= speed.lock_frames if speed.lock_frames else rows and not fallen
        if timed_out or active.out_of_moves or (soft and self.rules.drop.soft_locks):
            self.lock(active)

    def _hard_drop(self, active: ActivePiece) -> bool:
        kind = self.rules.drop.hard
        if kind == "none":
            return False
        rows = active.fall(INSTANT)
        active.hard_rows += rows
        self.progress.add_points(rows * self.rules.scoring.hard_drop)
        if self.listener:
            self.listener(events.HardDropped(active.piece, active.cells, rows))
        if kind == "sonic":
            return rows > 0
        self.lock(active)
        return True

    def _hold(self, active: ActivePiece) -> bool:
        piece = self._swap(active.piece)
        if piece:
            self._spawn(piece)
        return piece is not None

    def _swap(self, piece: Piece) -> Piece | None:
        """Put a piece in the hold slot and return the one to play instead; None if that cannot be done."""
        other = (self.held or self._deal()) if self.may_hold else None
        if other:
            self.held, self.may_hold = piece, False
            if self.listener:
                self.listener(events.Held())
        return other

    def lock(self, active: ActivePiece) -> None:
        rules, board, progress = self.rules, self.board, self.progress
        level = progress.level
        top_out = self._referee.at_lock(board, active)
        spin = judge_spin(rules.spins, board, active)
        if self._controls:
            self._controls.on_lock()
        board.place(active.shape, active.x, active.y, Block(active.piece.name, self.frame))
        clear = clear_lines(board, rules.board.collapse) if board.full in board.masks else None
        perfect = not board.rows
        progress.count_lock(active, spin, clear, perfect)
        self.active = None
        self.may_hold = rules.queue.hold
        self.clear_frames_left = self.speed.clear_frames if clear else 0
        self._entry_frames_left = rules.entry_frames(level, active.y + active.piece.pivot_row, clear is not None)
        if self.listener:
            combo, back_to_back = max(0, progress.streak - 1), bool(clear) and progress.difficult_streak > 1
            self.listener(events.Locked(active.piece, active.cells, spin, clear, perfect, combo, back_to_back))
            if progress.level > level:
                self.listener(events.LevelRose(progress.level))
        if clear:
            self.speed = rules.speed(progress.level)
        ending = self._judge_progress() or top_out or self._refill_garbage()
        if ending:
            self._end(ending)
        elif not self.clear_frames_left and not self._entry_frames_left:
            self._next_piece(waited=False)

    def _wait(self) -> None:
        if self.clear_frames_left:
            self.clear_frames_left -= 1
        else:
            self._entry_frames_left -= 1
        if not self.clear_frames_left and not self._entry_frames_left:
            self._next_piece(waited=True)

    def _next_piece(self, *, waited: bool) -> None:
        piece = self._deal()
        if piece is None:
            piece, self.held = self.held, None
        if self.rules.levels.per_piece:
            self.progress.count_new_piece()
            self.speed = self.rules.speed(self.progress.level)
            self._end(self._judge_progress())
        hold, turn = self._controls.initial_actions(waited=waited) if self._controls else (False, None)
        if hold and piece:
            piece = self._swap(piece) or piece
        self._spawn(piece, turn)

    def _deal(self) -> Piece | None:
        piece = self.queue.take()
        if piece and self.listener:
            self.listener(events.Dealt(piece))
        return piece

    def _spawn(self, piece: Piece | None, turn: str | None = None) -> None:
        if piece is None:
            self._end(Ending.OUT_OF_PIECES)
        if piece is None or self.ending:
            return
        self.active = active = self.entering(piece, turn)
        if ending := self._referee.at_spawn(self.board, active):
            self._end(ending)
            return
        if self.listener:
            self.listener(events.Spawned(piece))
        if self._controls:
            self._controls.on_spawn()

    def _judge_progress(self) -> Ending | None:
        return self._referee.on_progress(self.progress, self.frame) if self._referee.watches_progress else None

    def _refill_garbage(self) -> Ending | None:
        buried = self.garbage and not self.garbage.refill(self.board, self.progress.garbage, self.frame)
        return Ending.BURIED if buried else None

    def _end(self, ending: Ending | None) -> None:
        if ending and not self.ending:
            self.ending = ending
            if self.listener:
                self.listener(events.Ended(ending))
