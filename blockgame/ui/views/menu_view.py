"""The base of the views that the player operates through a single menu."""

from collections.abc import Callable, Mapping, Sequence

from ..drawing.widgets import Item, Menu
from ..input.navigation import NAVIGATION, Nav
from .base import BaseView


class MenuView(BaseView):
    def __init__(self, items: Sequence[Item], shortcuts: Mapping[str, Callable[[], object]] = {}) -> None:
        """`shortcuts` maps bound actions, such as "restart", to functions. Menu navigation keys take priority."""
        super().__init__()
        self.menu = Menu(lambda: items)
        self._shortcuts = shortcuts

    def on_input(self, name: str, pressed: bool) -> None:
        action = self.window.bindings.action(name) or ""
        if pressed and name not in NAVIGATION and action in self._shortcuts:
            self._shortcuts[action]()
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        else:
            self.menu.navigate(nav)
