"""The way to attach something to a game view without changing the view."""

from ...engine.state.events import Event


class Plugin:
    """Something that happens beside a game. A subclass overrides the methods that it needs."""

    def on_event(self, event: Event) -> None:
        """The engine has reported something, such as a lock."""

    def on_action(self, action: str) -> None:
        """A key was pressed that is bound to something other than a button, such as "hint"."""

    def update(self, seconds: float) -> None:
        """Time has passed, and the session has advanced."""

    def on_stop(self) -> None:
        """Play has stopped, for now or for good."""
