"""Rules sent over the network: one exported file, loaded under the usual limits and a few tighter ones."""

import hashlib

from ..config.problems import Invalid, RulesetError
from ..engine.rules.costs import frame_cost, rotation_cost
from ..engine.rules.rules import Rules
from ..engine.rules.sized_cache import SizedCache
from ..language import tr
from ..loader.build import build
from ..loader.layers import gather_text
from ..loader.write import write_rules
from . import limits
from .messages import encode

_DIGEST_BYTES = 8
_REMEMBERED_CHARACTERS = 4 * limits.RULES_BYTES
_ENTRY_CHARACTERS = 1000


def text_of(rules: Rules) -> str:
    """A ruleset as the text to send to a server. Raises Invalid if a server would refuse it."""
    text = write_rules(rules)
    rules_from(text)
    return text


def rules_from(text: str) -> Rules:
    """Load rules received over the network. Raises Invalid. The text cannot make the loader open a file."""
    loaded = load_once(text)
    if isinstance(loaded, str):
        raise Invalid(loaded)
    return loaded


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=_DIGEST_BYTES).hexdigest()


def _load(text: str) -> Rules | str:
    """The rules, or what is wrong with them."""
    if len(encode(text)) > limits.RULES_BYTES:
        return tr("As one file they are larger than {limit} KiB.", limit=limits.RULES_BYTES // limits.KIB)
    try:
        rules = build(gather_text("the room's rules", text)).rules
    except RulesetError as error:
        return next(problem for problem in error.problems if problem.severity == "error").headline
    return _past_a_limit(rules) or rules


load_once = SizedCache(_load, _REMEMBERED_CHARACTERS, lambda _, text: _ENTRY_CHARACTERS + len(text))
"""`_load` with a cache. A server first calls this on a thread, so that no room waits for rules to load."""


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
