"""The view of a puzzle, which has undo, and no wait before another try."""

from functools import cached_property

from ....authoring.packs import place_in_pack
from ....engine.state import events
from ....language import ruleset_text, tr
from ....play.practice.undo import without_last_piece
from ....play.session import Session
from ...drawing.widgets import Hint
from .view import PlayView

_UNDO_KEYS = ("U", "BACKSPACE")


class PuzzleView(PlayView):
    @property
    def is_long(self) -> bool:
        """Thinking takes time, but a few pieces are soon played again."""
        return False

    def undo(self) -> None:
        earlier = None if self.game.won else without_last_piece(self.session)
        if earlier:
            self._keep()
            self._adopt(earlier)
            self.on_show_view()

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _UNDO_KEYS and not self.window.bindings.action(name):
            self.undo()
        else:
            super().on_input(name, pressed)

    def on_game_event(self, event: events.Event) -> None:
        super().on_game_event(event)
        self.stale |= isinstance(event, events.Locked) and self.game.placed == 1  # the hints change their order

    @property
    def _waits_when_over(self) -> bool:
        return not self.game.won

    def _title(self) -> str:
        title = super()._title()
        if self._place is None:
            return title
        pack, number, count = self._place
        place = tr("{pack} {number} of {count}", pack=ruleset_text(pack), number=number, count=count)
        return f"{place}  ·  {title}"

    @cached_property
    def _place(self) -> tuple[str, int, int] | None:
        return next(filter(None, map(place_in_pack, self.live.names)), None)

    def _hints(self) -> list[Hint]:
        """The keys that move come first only until a piece is placed."""
        key = self.window.bindings.key_label
        usual = super()._hints()
        own: list[Hint] = [
            (_UNDO_KEYS[0], tr("Undo"), self.undo),
            (key("restart"), tr("Retry"), self._restart_in_place),
        ]
        if self.game.over:
            return [*own, (key("pause"), tr("Results"), self._show_results)]
        own.append((key("hint"), tr("Hint")))
        others = [hint for hint in usual if hint[0] not in (key("restart"), key("hint"))]
        return [*own, *others] if self.game.placed else [*others, *own]

    def _new_session(self) -> Session:
        session = super()._new_session()
        session.countdown.skip()
        return session
