"""Seats. A game alone has one, and a match has several. This is the only code that records or applies a stream.

A seat's game follows from its rules, seed, handling and stream, and needs no other seat.
"""

import copy
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple, Self

from .game import Game
from .rules import editions
from .rules.button_event import ButtonEvent
from .rules.inputs import Handling
from .rules.rules import Rules
from .rules.tables import Targeting
from .state.events import Event
from .stream import Aim, Cursor, Forfeit, Input, Receive, Reload, StreamEntry

STALL_SECONDS = 8
"""Ready garbage waits this long for a lock. Then it enters anyway, or a player could keep it out for ever."""

SeatListener = Callable[[int, Event], None]
"""Hears each event, with the number of its seat."""


class Seat(NamedTuple):
    """Who sits at one board, and by which rules they play."""

    rules: Rules
    handling: Handling = Handling()
    name: str = ""
    level: int | None = None
    """The starting level, if it is not the ruleset's own."""
    team: int | None = None
    """The team that the player chose, from 0. Without a choice, the seats go to the teams in turn."""
    wins: int = 0
    """The rounds won before this match's first. A room carries wins over when its players or its rules change."""

    def new_game(self, seed: int, edition: int = editions.CURRENT, *, in_match: bool = True) -> "SeatGame":
        game = Game(self.rules, seed, level=self.level, handling=self.handling, edition=edition, in_match=in_match)
        return SeatGame(game)


class SeatGame:
    """One seat's game, and the stream of all that went into it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.seat = Seat(game.rules, game.handling, level=game.progress.start_level)
        """How the game began. A reload does not change this."""
        self.fps = game.rules.timing.fps
        self.stream: list[StreamEntry] = []
        self.aim: Targeting | int = game.rules.versus.target
        self.end_time: Fraction | None = None
        """When the game ended, in seconds of game time."""
        may_stall = game.state.garbage_queue.outbox is None or game.state.edition.allows_stalling
        self._stall_frames = None if may_stall else game.rules.frames_in(STALL_SECONDS)
        self._forced_at = 0
        self._note_end(0)

    def copy(self) -> "SeatGame":
        other = copy.copy(self)
        other.game = self.game.copy()
        other.stream = self.stream.copy()
        return other

    def send(self, event: ButtonEvent, tenth: int = 0) -> None:
        """Press or release a button, at a tenth of the frame that is about to run."""
        state = self.game.state
        is_timed = tenth and state.effective_handling.is_timed
        self.apply(Input(state.frame, *event, tenth=max(tenth if is_timed else 0, state.tenth)))

    def release_all(self) -> None:
        controls = self.game.state.controls
        for button in controls.down.copy() if controls else ():
            self.send(ButtonEvent(button, pressed=False))

    def apply(self, entry: StreamEntry) -> None:
        """Act on an entry of this frame, and add it to the stream. A game that is over takes no more."""
        game = self.game
        if game.over:
            return
        self.stream.append(entry)
        match entry:
            case Input():
                if entry.tenth:
                    game.run_to_tenth(entry.tenth)
                game.send(entry.event)
            case Receive():
                game.receive(entry.rows, entry.sender)
            case Aim():
                self.aim = entry.target
            case Forfeit():
                game.forfeit()
            case Reload():
                self.reload(entry.rules)
        self._note_end(game.frame + 1)  # an input belongs to the frame that is about to run

    def reload(self, rules: Rules) -> bool:
        """Go on under other rules, without recording that. Returns False if the board no longer fits."""
        reloaded = self.game.reloaded(rules)
        if reloaded is None:
            return False
        listener = self.game.listener
        self.game.state = reloaded.state
        self.game.listener = listener
        self.fps = rules.timing.fps
        return True

    def run_to(self, frame: int) -> None:
        """Run frames, with the keys as they are, until this one or the end."""
        game = self.game
        state = game.state
        while state.frame < frame and not state.ending:
            game.tick()
            if state.garbage_queue.attacks:
                self._force_stalled_garbage()
            if state.ending:
                self._note_end(state.frame)

    def play_to(self, frame: int, cursor: Cursor) -> None:
        """Run to a frame, and apply a recorded stream on the way."""
        for entry in cursor.due(frame):
            self.run_to(entry.frame)
            self.apply(entry)
        self.run_to(frame)

    def time_of(self, frame: int) -> Fraction:
        """When a frame ends. Seats at different frame rates meet a time limit at the same moment."""
        rules = self.game.rules
        limits = [seconds for seconds in (rules.goal.seconds, rules.top_out.seconds) if seconds]
        return min([frame / self.fps, *limits])

    def take_attacks(self) -> tuple[int, ...]:
        """The attacks that the game has sent since this was last called."""
        queue = self.game.state.garbage_queue
        attacks = queue.outbox
        if not attacks:
            return ()
        queue.outbox = ()
        return attacks

    def _force_stalled_garbage(self) -> None:
        state = self.game.state
        if self._stall_frames is None or state.active is None or state.ending:
            return
        waiting_since = max(state.garbage_queue.attacks[0].ready_frame, state.entered_at, self._forced_at)
        if state.frame - waiting_since >= self._stall_frames:
            self._forced_at = state.frame
            self.game.let_garbage_enter()

    def _note_end(self, frame: int) -> None:
        if self.game.over:
            self.end_time = self.time_of(frame)


def new_games(seats: Sequence[Seat], seed: int, edition: int) -> list[SeatGame]:
    """A match's game for each seat. An opening can be costly and does not depend on the handling, so it is copied."""
    openings: dict[tuple[int, int | None], Game] = {}
    players = []
    for seat in seats:
        key = id(seat.rules), seat.level
        if key not in openings:
            openings[key] = seat.new_game(seed, edition).game
        game = openings[key].copy()
        game.state.handling = seat.handling
        players.append(SeatGame(game))
    return players


class Seats:
    """Games that run on one clock. `versus/round.py` adds what passes between them in a match."""

    def __init__(self, players: Sequence[SeatGame]) -> None:
        self.players = list(players)
        self.frame = players[0].game.frame

    @property
    def games(self) -> list[Game]:
        return [player.game for player in self.players]

    @property
    def fps(self) -> Fraction:
        return self.players[0].fps

    @property
    def over(self) -> bool:
        return all(player.game.over for player in self.players)

    def copy(self) -> Self:
        other = copy.copy(self)
        other.players = [player.copy() for player in self.players]
        return other

    def listen(self, listener: SeatListener | None) -> None:
        for seat, game in enumerate(self.games):
            game.listener = listener and partial(listener, seat)

    def frame_of(self, seat: int) -> int:
        """The frame that a seat's own game should have reached."""
        return self.frame

    def tick(self, order: Sequence[int] = ()) -> None:
        """Run one frame of each seat, or only of those in `order`."""
        if self.over:
            return
        self.frame += 1
        for seat in order or range(len(self.players)):
            self.players[seat].run_to(self.frame_of(seat))
