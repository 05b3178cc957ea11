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

# A sprint, a classic, a colour game and a puzzle, each found by a search.
home = window.top
for name in ("sprint", "gameboy", "blobs", "corkscrew"):
    window.pop_to(home)
    for letter in name:
        window.top.on_text(letter)
    window.top.on_key_press(arcade.key.ENTER, 0)
    if isinstance(window.top, OptionsView):
        window.top.on_key_press(arcade.key.ENTER, 0)
    view = window.top
    while not view.game.placed:
        view.game.tick()
        view.game.do("hard_drop")
    view.on_draw()
print("the installed package plays")
