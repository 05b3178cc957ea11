"""Deciding whether to press one of the ruleset's special buttons.

What a button brings may come much later, so the bot plays on quickly for a while, once with the press and once without.
"""

from collections.abc import Generator

from ...engine.game import Game
from ...engine.rules.inputs import Button
from ..choice import all_choices
from .copies import imagined, played_out
from .judge import Outcome, PlayoutJudge
from .search import tidiest

_BUTTONS = (Button.BUTTON_1, Button.BUTTON_2)
_PIECES_BETWEEN_TRIES = 8
_PIECES_AHEAD = 24
_SECONDS_A_PIECE = 0.5
_MOST_FRAMES_A_PIECE = 60


def helpful_button(game: Game) -> Generator[None, None, Button | None]:
    """Find a special button worth pressing now. Tried only every few pieces, as it costs several placements' time."""
    answered = [button for button in _BUTTONS if button.value in game.current_rules.triggers_on]
    if not answered or game.active is None or game.placed % _PIECES_BETWEEN_TRIES:
        return None
    start = imagined(game)
    pressed = {button: after_press(start, button) for button in answered}
    tries = {button: after for button, after in pressed.items() if _differ(start, after)}
    if not tries:
        return None
    judge = PlayoutJudge(start, attacks=False)
    without = None
    for button, begun in tries.items():
        if _costs(judge.outcome(begun), judge.start):
            continue
        without = without or judge.outcome((yield from _played_on(start)))
        if _is_better(judge.outcome((yield from _played_on(begun))), without):
            return button
    return None


def _is_better(outcome: Outcome, other: Outcome) -> bool:
    """Whether `outcome` beats `other`. A short trial is partly luck, so it must gain in some stat and lose in none."""
    if outcome.is_lost != other.is_lost:
        return other.is_lost
    if outcome.game.won != other.game.won and not outcome.game.rules.goal.rank:
        return outcome.game.won
    return outcome.stats != other.stats and not _costs(outcome, other)


def _costs(outcome: Outcome, other: Outcome) -> bool:
    return any(stat < rival for stat, rival in zip(outcome.stats, other.stats, strict=True))


def after_press(game: Game, button: Button) -> Game:
    later = game.copy()
    later.do(button)
    return later


def _differ(one: Game, other: Game) -> bool:
    return one.checksum() != other.checksum()


def _played_on(game: Game) -> Generator[None, None, Game]:
    frames = min(_MOST_FRAMES_A_PIECE, round(_SECONDS_A_PIECE * game.rules.timing.fps))
    for _ in range(_PIECES_AHEAD):
        yield
        choices = all_choices(game)
        if not choices:
            break
        game = played_out(game, tidiest(game, choices, 1)[0])
        for _ in range(frames):
            yield
            if game.active:  # time passes for the triggers, but the piece waits for its turn
                game.active.gravity_owed = 0
                game.active.ground_frames = 0
            game.tick()
    return game
