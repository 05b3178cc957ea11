"""A game's introduction: the `[[tests]]` that are marked `intro`, played slowly enough to be watched."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..authoring.ruleset_tests import passes
from ..authoring.scenario import Step, begin, read_steps
from ..engine.game import Game, Listener
from ..engine.rules.inputs import TENTHS_PER_FRAME, Action
from ..engine.rules.rules import Rules
from ..loader.layers import Layer
from ..loader.spec import TestSpec

MOST_SECONDS = 15
_MOST_TESTS = 3
_LOOK_SECONDS = 1.5
"""How long a test's position is shown before its first step, and after its last."""
_STEP_SECONDS = 0.1
_FALL_SECONDS = 0.3
_LIFT_ROWS = 4
_DROPS = (Action.PLACE, Action.HARD_DROP)


class Intro(NamedTuple):
    layer: Layer
    """The file that has the tests."""
    tests: Sequence[TestSpec]


def intro_in(layers: Sequence[Layer], rules: Rules, seen: Collection[str] = ()) -> Intro | None:
    """The introduction of the topmost file that has one, unless that file's title is among those `seen`.

    A test that fails under these rules, as with other pieces, is left out.
    """
    for layer in reversed(layers):
        if marked := [test for test in layer.header.tests if test.intro]:
            tests = [] if layer.title in seen else [test for test in marked[:_MOST_TESTS] if passes(test, rules)]
            return Intro(layer, tests) if tests else None
    return None


def frames_of(intro: Intro, rules: Rules, listener: Listener) -> Iterator[Game]:
    """Yield the game to show in each frame."""
    frames = (game for test in intro.tests for game in _played(test, rules, listener))
    return islice(frames, round(MOST_SECONDS * rules.timing.fps))


def _played(test: TestSpec, rules: Rules, listener: Listener) -> Iterator[Game]:
    game = begin(rules, test)
    game.listener = listener
    steps = read_steps(test, game.board.width)
    if steps and steps[0].action in _DROPS:
        _lift(game)
    yield from _still(game, _LOOK_SECONDS)
    for step in steps:
        for _ in range(step.tenths // TENTHS_PER_FRAME):
            game.tick()
            yield game
        for _ in range(step.times):
            yield from _acted(game, step)
    yield from _still(game, _LOOK_SECONDS)


def _lift(game: Game) -> None:
    """Raise a piece that a test puts right on the stack, so that it can be seen to fall."""
    active = game.active
    if active is None:
        return
    top = min(game.rules.board.height - active.shape.top - 1, active.landing(game.board) + _LIFT_ROWS)
    while active.y < top and game.board.fits(active.shape, active.x, active.y + 1):
        active.y += 1


def _acted(game: Game, step: Step) -> Iterator[Game]:
    if game.over or step.act is None:
        return
    if step.action == Action.PLACE and (active := game.active):
        # `place` itself would skip the fall and the delays, which are what there is to see.
        top, floor = active.y, active.landing(game.board)
        frames = max(1, round(_FALL_SECONDS * game.rules.timing.fps)) if top > floor else 0
        for frame in range(frames):
            active.y = top - round((top - floor) * ((frame + 1) / frames) ** 2)
            yield game
        active.y = top
        game.lock_piece()
    else:
        step.act(game)
    while game.active is None and not game.over:
        game.tick()
        yield game
    yield from _still(game, _STEP_SECONDS)


def _still(game: Game, seconds: float) -> Iterator[Game]:
    for _ in range(max(1, round(seconds * game.rules.timing.fps))):
        yield game
