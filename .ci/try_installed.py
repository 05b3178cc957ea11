"""Run with an installed blockgame: it must find its own rulesets and assets, and play."""

import arcade

from blockgame import paths, ui
from blockgame.cli import main
from blockgame.ui.views.home.options import OptionsView

assert "site-packages" in paths.ASSETS.parts, paths.ASSETS
assert (paths.ASSETS / "sounds" / "lock.wav").is_file()
assert any((paths.ASSETS / "earlier-rulesets").iterdir())
assert (paths.ASSETS / "campaigns.json").is_file()
assert not any(paths.ASSETS.glob("*.py")), "the scripts that make the assets are shipped"
assert main(["check", "modern", "nes", "textbook"]) == 0

window = ui.open_window()

# The keys of the home screen's cards: a sprint, a classic, a colour game and a puzzle.
for card in "1345":
    window.go.menu()
    window.current_view.on_text(card)
    window.current_view.on_key_press(arcade.key.ENTER, 0)
    if isinstance(window.current_view, OptionsView):
        window.current_view.on_key_press(arcade.key.ENTER, 0)
    view = window.current_view
    while not view.game.placed:
        view.game.tick()
        view.game.do("hard_drop")
    view.on_draw()
print("the installed package plays")
