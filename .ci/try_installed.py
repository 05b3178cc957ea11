"""Run with an installed blockgame: it must find its own rulesets and assets, and play."""

import arcade

from blockgame import paths, ui
from blockgame.cli import main

assert "site-packages" in paths.ASSETS.parts, paths.ASSETS
assert (paths.ASSETS / "sounds" / "lock.wav").is_file()
assert main(["check", "modern", "nes", "textbook"]) == 0

window = ui.open_window()

window.go.menu()
for key in (arcade.key.ENTER, arcade.key.SPACE):
    window.current_view.on_key_press(key, 0)
    window.current_view.on_draw()
assert window.current_view.game.placed == 1
print("the installed package plays")
