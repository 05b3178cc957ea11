"""Rules sent over the network: one exported file, loaded under the usual limits and a few tighter ones."""

import hashlib
from weakref import WeakValueDictionary

from ..config.problems import Invalid, RulesetError
from ..engine.rules.costs import frame_cost, rotation_cost
from ..engine.rules.rules import Rules
from ..language import tr
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from . import limits
from .messages import encode

_DIGEST_BYTES = 8
_in_use: WeakValueDictionary[str, Rules] = WeakValueDictionary()
"""Rules by their text, for as long as anything else holds them. So rooms with the same rules share them."""


def text_of(rules: Rules) -> str:
    """A ruleset as the text to send to a server. Raises Invalid if a server would refuse it."""
    text = write_rules(rules)
    rules_from(text)
    return text


def rules_from(text: str) -> Rules:
    """Load rules received over the network. Raises Invalid. The text cannot make the loader open a file."""
    rules = _in_use.get(text) or _load(text)
    _in_use[text] = rules
    return rules


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=_DIGEST_BYTES).hexdigest()


def _load(text: str) -> Rules:
    if len(encode(text)) > limits.RULES_BYTES:
        raise Invalid(tr("As one file they are larger than {limit} KiB.", limit=limits.RULES_BYTES // limits.KIB))
    try:
        rules = build(gather_text("the room's rules", text)).rules
    except RulesetError as error:
        raise Invalid(next(problem for problem in error.problems if problem.severity == "error").headline) from None
    if problem := _past_a_limit(rules):
        raise Invalid(problem)
    return rules


def _past_a_limit(rules: Rules) -> str | None:
    if rules.board.width * rules.board.height > limits.BOARD_CELLS:
        return tr("The board has more than {limit} cells.", limit=limits.BOARD_CELLS)
    if rules.timing.fps > limits.FPS:
        return tr("timing.fps is above {limit}.", limit=limits.FPS)
    if frame_cost(rules) > limits.WORK_A_FRAME:
        return tr("The triggers of one frame can cost more than {limit} units of work.", limit=limits.WORK_A_FRAME)
    if rotation_cost(rules) > limits.WORK_A_ROTATION:
        return tr("The kick conditions of one rotation cost more than {limit} units.", limit=limits.WORK_A_ROTATION)
    return None
