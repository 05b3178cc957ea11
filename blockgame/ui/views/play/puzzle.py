"""The view of a puzzle, which adds undo and skips the countdown before each try."""

from functools import cached_property

from ....authoring.packs import place_in_pack
from ....engine.game import Game
from ....engine.state import events
from ....language import ruleset_text, tr
from ....play.run import Run
from ...drawing.widgets import Hint
from .view import PlayView

_UNDO_KEYS = ("U", "BACKSPACE")


class PuzzleView(PlayView):
    _last_lock: events.LockScored | None = None

    @property
    def is_long(self) -> bool:
        """Always False, so restarting needs no confirmation: a puzzle's few pieces are quickly played again."""
        return False

    def undo(self) -> None:
        if not self.game.won and (earlier := self.run.without_last_piece()):
            self.restart(earlier)

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _UNDO_KEYS and not self.window.bindings.action(name):
            self.undo()
        else:
            super().on_input(name, pressed)

    def on_game_event(self, seat: int, event: events.Event) -> None:
        super().on_game_event(seat, event)
        if isinstance(event, events.LockScored):
            self._last_lock = event
            self.stale |= self.game.placed == 1  # `key_hints` reorders now

    def last_position(self) -> Game:
        """A solved puzzle is shown just before its last clear, as its final board is usually empty."""
        lock = self._last_lock
        if not (self.game.won and lock and lock.rounds and (earlier := self.run.without_last_piece())):
            return self.game
        earlier.game.wait_for_piece()
        cleared = lock.rounds[0].cleared
        earlier.game.board.put({(x, y): block for y, row in cleared.items() for x, block in row.items()})
        return earlier.game

    @property
    def waits_when_over(self) -> bool:
        return not self.game.won

    def title(self) -> str:
        title = super().title()
        if self._place is None:
            return title
        pack, number, count = self._place
        place = tr("{pack} {number} of {count}", pack=ruleset_text(pack), number=number, count=count)
        return f"{place}  ·  {title}"

    @cached_property
    def _place(self) -> tuple[str, int, int] | None:
        return next(filter(None, map(place_in_pack, self.live.names)), None)

    def key_hints(self) -> list[Hint]:
        """List the key hints. The movement keys come first until a piece is placed, and then Undo and Retry do."""
        key = self.window.bindings.key_label
        usual = super().key_hints()
        own: list[Hint] = [(_UNDO_KEYS[0], tr("Undo"), self.undo), (key("restart"), tr("Retry"), self.restart)]
        if self.game.over:
            return [*own, (key("pause"), tr("Results"), self.show_results)]
        own.append((key("hint"), tr("Hint")))
        others = [hint for hint in usual if hint[0] not in (key("restart"), key("hint"))]
        return [*own, *others] if self.game.placed else [*others, *own]

    def new_run(self) -> Run:
        run = super().new_run()
        run.countdown.skip()
        return run
