"""The base class of plugins, which add features to a game view without changing the view."""

from ...engine.state.events import Event


class Plugin:
    """A feature that runs alongside a game, such as hints or saving. Subclasses override the methods they need."""

    def on_event(self, event: Event) -> None:
        """Called for each event from the engine, such as a piece locking."""

    def on_action(self, action: str) -> None:
        """Called when a key is pressed that is bound to an action other than a game button, such as "hint"."""

    def update(self, seconds: float) -> None:
        """Called on every update, after the game has advanced."""

    def on_stop(self) -> None:
        """Called when play stops, whether for a pause or for good."""
