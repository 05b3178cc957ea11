"""What the pause and the results may ask of the play view, which they do not import."""

from collections.abc import Callable
from typing import Protocol

from ....authoring.live import LiveRules
from ....engine.rules.theme import ThemeRules
from ....play.session import Session
from ...drawing.backdrop import Scenery


class Playing(Protocol):
    """The view that a game is played on."""

    live: LiveRules
    session: Session
    leave: Callable[[], None]
    following: Callable[[], None] | None
    """Starts the next game on its shelf."""
    dropped_at: float
    """When hard drop was last pressed."""
    least_width: float
    is_saved: bool

    @property
    def theme(self) -> ThemeRules: ...

    @property
    def scenery(self) -> Scenery: ...

    @property
    def is_long(self) -> bool: ...

    def draw_all(self) -> None: ...

    def resume(self) -> None: ...

    def restart(self) -> None: ...

    def give_up(self) -> None: ...

    def follow_files(self, seconds: float) -> bool: ...
