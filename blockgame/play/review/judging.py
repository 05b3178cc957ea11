"""Judging one turn: how much it lost, and whether that makes it a mistake."""

from collections.abc import Generator, Sequence
from statistics import median
from typing import NamedTuple

from ...bot.choice import Choice, all_choices
from ...bot.planner import route_of
from ...bot.rehearsal import InputStyle, Rehearsal
from ...bot.twists import with_best_spin
from ...engine.game import Game
from .aims import Aim, Style, styles_for
from .mistakes import Effect, Kind, Mistake, covered_cells, is_slip, kind_of_mistake
from .setups import is_setup, may_be_an_opener, spin_cells
from .turns import Turn
from .weighing import Weight, weigh

_NOISE = 0.15
"""A loss this small is within the error of the search, and does not count."""
_AT_ONCE = 1.5
"""A mistake must lose this much before any look-ahead too, so that a player can see what was wrong."""
_SHARE_AT_ONCE = 0.2
"""How much of the loss of a new hole is what it costs before any look-ahead."""
_VAGUE = 3
"""The least loss of a mistake whose kind is vague."""
_SLIP_SHARE = 0.8
"""A mistake is a misdrop if a placement that is one press away would have saved this share of the loss."""
_INPUT_STYLES = (InputStyle(), InputStyle(taps_down=True))


class Verdict(NamedTuple):
    loss: float
    mistake: Mistake | None = None


SOUND = Verdict(0)
Judging = Generator[None, None, Verdict | None]
"""A generator that yields where it can pause, and returns a verdict, or None if the turn cannot be judged."""


def judge(turn: Turn, later: Sequence[Turn], aim: Aim) -> Judging:
    """Judge a turn. `later` is its `sequel`, which can only excuse it."""
    game = turn.game
    choices = all_choices(game)
    yield
    if len(choices) < 2 or any(choice.search.work_left < 0 for choice in choices):
        return None
    effect = Effect.of(game, turn.played)
    if not effect.is_lost and (may_be_an_opener(turn, effect, aim) or is_setup(turn, later, effect)):
        return SOUND
    yield
    choices = [with_best_spin(game, choice) for choice in choices]
    verdict = yield from _judge_among(turn, later, effect, aim, choices)
    if verdict.mistake and not _is_in_reach(game, verdict.mistake.better):
        in_reach = []
        for choice in choices:
            yield
            if _is_in_reach(game, choice):
                in_reach.append(choice)
        return (yield from _judge_among(turn, later, effect, aim, in_reach)) if in_reach else None
    return verdict


def _judge_among(
    turn: Turn, later: Sequence[Turn], effect: Effect, aim: Aim, choices: list[Choice]
) -> Generator[None, None, Verdict]:
    styles = styles_for(turn.game, aim)
    adds_holes = not turn.game.current_rules.match and len(effect.covered) > len(covered_cells(turn.game.board))
    weights: list[Weight] = []
    for style in styles:
        weights.append((yield from weigh(turn, later, choices, style)))
        if weights[-1].loss <= _NOISE and not adds_holes:
            return SOUND
    for style, weight in zip(styles, weights, strict=True):
        yield
        kind = kind_of_mistake(turn, effect, weight.best, aim) if weight.at_once > 0 else None
        if kind is None or not (loss := _loss_to_mark(kind, weights)):
            continue
        puts_off_a_spin = kind is Kind.SPIN and weight.best.holds != turn.played.holds
        if (kind.is_vague or puts_off_a_spin) and spin_cells(turn, later, effect):  # waiting for a spin is sound
            continue
        if kind is not Kind.SPIN and (slip := (yield from _better_by_a_slip(turn, later, choices, style, weight))):
            return Verdict(loss, Mistake(turn, Kind.MISDROP, slip))
        return Verdict(loss, Mistake(turn, kind, weight.best))
    return Verdict(max(0, min(1, *(weight.loss for weight in weights)) - _NOISE))


def _loss_to_mark(kind: Kind, weights: list[Weight]) -> float:
    """The loss of a mistake, or 0 if it is too small to mark.

    One style that approves is enough to excuse a placement. A new hole is plainer, and needs most styles to approve.
    """
    losses = [weight.loss for weight in weights]
    at_once = [weight.at_once for weight in weights]
    least = _VAGUE if kind.is_vague else 1
    if min(losses) >= least and min(at_once) >= max(least, _AT_ONCE):
        return min(losses)
    loss = _SHARE_AT_ONCE * median(at_once) + (1 - _SHARE_AT_ONCE) * median(losses)
    return loss if kind in (Kind.HOLE, Kind.WELL) and min(loss, median(at_once)) >= _AT_ONCE else 0


def _better_by_a_slip(
    turn: Turn, later: Sequence[Turn], choices: list[Choice], style: Style, best: Weight
) -> Generator[None, None, Choice | None]:
    """A placement that is one press from the played one, and nearly as good as the best. None if there is none."""
    slips = [choice for choice in choices if is_slip(turn.played, choice)]
    if not slips:
        return None
    slip = yield from weigh(turn, later, slips, style)
    return slip.best if slip.loss >= _SLIP_SHARE * best.loss and slip.at_once >= _SLIP_SHARE * best.at_once else None


def _is_in_reach(game: Game, choice: Choice) -> bool:
    """Whether the player's handling gets the piece there before gravity stops it. The search ignores time."""
    return any(Rehearsal(game, route_of(choice), style).is_on_target for style in _INPUT_STYLES)
