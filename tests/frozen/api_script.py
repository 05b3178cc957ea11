"""Uses all of the first release's Python API. It must run unchanged in every later one."""

import dataclasses
from pathlib import Path

import blockgame
from blockgame import Action, Button, Game, Handling, Problem, Rules, RulesetError, load


def raises(kind, call):
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


rules = blockgame.load("modern", "sprint", settings=["board.width=12"])
assert isinstance(rules, Rules)
assert rules.name == "Modern · Sprint"
assert rules.board.width == 12
assert rules.goal.lines == 40
assert rules.queue.hold is True
assert rules.lock.reset == "move"
assert rules.timing.fps == 60
assert rules == load("modern", "sprint", settings="board.width=12")
TABLES = "board spawn rotation gravity timing lock drop handling levels queue randomizer spins scoring grades goal"
for table in [*TABLES.split(), "top_out", "garbage", "theme"]:
    assert hasattr(rules, table), table
raises(dataclasses.FrozenInstanceError, lambda: setattr(rules, "name", "other"))

Path("dot.toml").write_text('board.width = 2\npieces.Dot.shape = "#"\n', encoding="utf-8")
assert load(Path("dot.toml")) == load("dot.toml")

Path("bad.toml").write_text('extends = "modern"\nboard.widht = 3\n', encoding="utf-8")
(problem,) = raises(RulesetError, lambda: load("bad.toml")).problems
assert isinstance(problem, Problem)
assert problem.file == "bad.toml"
assert problem.line == 2
assert problem.column == 7
assert problem.key == "board.widht"
assert problem.severity == "error"
assert "width" in problem.message
assert str(problem).startswith("bad.toml:2:7: error: board.widht")

ACTIONS = {"left", "right", "down", "cw", "ccw", "half", "hard_drop", "hold", "place"}
BUTTONS = {"left", "right", "soft_drop", "hard_drop", "cw", "ccw", "half", "hold"}
assert set(Action) >= ACTIONS
assert set(Button) >= BUTTONS

handling = Handling(
    das_ms=100, arr_ms=0, soft_drop_factor=0, cut_ms=10, guard_ms=0, initial_rotate="hold", initial_hold="off"
)
assert handling == Handling(100, 0, 0, 10, 0, "hold", "off")
game = Game(rules, seed=1, level=3, handling=handling)
assert game.level == 3
assert game.do(Action.CW) is True
assert game.do("half") is False
game.press(Button.LEFT)
for _ in range(30):
    game.tick()
game.release("left")
assert game.do("left") is False
assert game.do("hard_drop") is True
assert game.placed == 1
assert game.frame == 30
assert game.score == 34
assert game.over is False

dots = Game(load("dot.toml", settings=["goal.lines=1"]))
for action in ("place", "right", "place"):
    dots.do(action)
assert dots.lines == 1
assert dots.over is True
assert dots.won is True

raises(ValueError, lambda: game.do("jump"))
raises(ValueError, lambda: game.press("jump"))
raises(ValueError, lambda: game.release("jump"))
raises(ValueError, lambda: Handling(das_ms=-1))
raises(ValueError, lambda: Game(rules, level=99))
