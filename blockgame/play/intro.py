"""A game's introduction: the `[[tests]]` that are marked `intro`, played slowly enough to be watched."""

from collections.abc import Iterator, Sequence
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
_FEWEST_SECONDS = 4.5
"""A shorter introduction is played again, which gives time to read its words."""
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


def intro_in(layers: Sequence[Layer]) -> Intro | None:
    """The introduction of the topmost file that has one."""
    marked = (Intro(layer, [test for test in layer.header.tests if test.intro]) for layer in reversed(layers))
    return next((Intro(layer, tests[:_MOST_TESTS]) for layer, tests in marked if tests), None)


def frames_of(intro: Intro, rules: Rules, listener: Listener) -> Iterator[Game]:
    """Yield the game to show in each frame. A test that fails under these rules, as with other pieces, is left out."""
    tests = [test for test in intro.tests if passes(test, rules)]
    return islice(_repeated(tests, rules, listener), round(MOST_SECONDS * rules.timing.fps))


def _repeated(tests: Sequence[TestSpec], rules: Rules, listener: Listener) -> Iterator[Game]:
    frames = 0
    while tests and frames < _FEWEST_SECONDS * rules.timing.fps:
        for test in tests:
            for game in _played(test, rules, listener):
                frames += 1
                yield game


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
