"""Weighing the placement that was played against the others, by searching on from each through the previews."""

from collections.abc import Generator, Sequence
from operator import attrgetter
from statistics import fmean
from typing import Any, NamedTuple

from ...bot.beam import Beam
from ...bot.choice import Choice
from ...bot.playout.search import pieces_in_sight
from .aims import Style
from .turns import Turn

_WORTH = attrgetter("worth")
_CONVINCING_DEPTH = 2
"""A placement that is the best this far ahead is searched no further."""
MOST_LOSS = 8
"""The most that one depth of the search counts. A top-out that only one depth foresees must not swamp the others."""


class Weight(NamedTuple):
    loss: float
    """How much worse the placement is than the best, where 1 is the smallest mistake worth a mark."""
    at_once: float
    """The same without any look-ahead."""
    best: Choice


def weigh(turn: Turn, later: Sequence[Turn], choices: list[Choice], style: Style) -> Generator[None, None, Weight]:
    """Compare the best line that begins with the played placement and the best that begins with one of `choices`.

    The loss is the mean over the depths of the search, since any one depth may stop just before a reward. What the
    player did in the `later` turns counts as one more line, so that the search does not overlook their plan.
    """
    search = style.search()
    *others, plan = yield from search.begin(choices, turn.played)
    own = [plan]
    at_once = _loss(others, own, style)
    losses = []
    for layer in range(1, min(style.effort.depth, pieces_in_sight(turn.game)) + 1):
        others = yield from search.deepen(others, layer, style.effort.positions)
        own = yield from search.deepen(own, layer, style.effort.positions / 2)
        if plan and isinstance(search, Beam) and layer <= len(later):
            plan = search.follow(plan, layer, _without_garbage(later[layer - 1]))
            own += filter(None, [plan])
        losses.append(max(-MOST_LOSS, min(_loss(others, own, style), MOST_LOSS)))
        if layer == _CONVINCING_DEPTH and sum(losses) <= 0:
            break
    return Weight(fmean(losses or [at_once]), at_once, max(others, key=_WORTH).first)


def _without_garbage(turn: Turn) -> Choice:
    """A later turn's placement, where it would have been if no garbage had risen."""
    placement = turn.played.placement
    return turn.played._replace(placement=placement._replace(y=placement.y - (turn.risen or 0)))


def _loss(others: list[Any], own: list[Any], style: Style) -> float:
    loss: float = (max(map(_WORTH, others)) - max(map(_WORTH, own))) / style.unit
    return loss
