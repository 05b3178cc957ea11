"""Warnings about keys that have no effect where they stand, such as `rolls` in a bag randomizer."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import paths
from ...config.problems import KeyPath, alternatives, quoted
from ...config.toml_text import value_text
from ...engine.rules.curve import Curve
from ...engine.rules.formula import Formula
from ...engine.rules.pattern import EMPTY
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Counter, Trigger
from ...language import tr
from ...loader.build import Loaded
from ...loader.layers import Layer
from .kicks import Warnings

_ZEROS = (Formula(0), Curve.flat(0))


class Setting(NamedTuple):
    """A condition on a key: that it equals `value`, or, with no `value`, that it is not off, empty or 0."""

    key: str
    value: object = None

    def __str__(self) -> str:
        return self.key if self.value is None else f"{self.key} = {value_text(self.value)}"

    @property
    def path(self) -> KeyPath:
        return tuple(self.key.split("."))

    def holds(self, rules: Rules) -> bool:
        actual = _value_of(rules, self.key)
        if self.value is not None:
            return actual == self.value
        if self.key == "board.fade_after":  # for this key 0 means "at once", and not "off"
            return actual is not None
        return bool(actual) and actual not in _ZEROS


class IdleKey(NamedTuple):
    """A key that would have no effect, if a file set it."""

    path: KeyPath
    message: str
    causes: tuple[KeyPath, ...] = ()
    """The other keys whose values make this one ineffective."""


def _kinds(*kinds: str) -> list[Setting]:
    return [Setting("randomizer.kind", kind) for kind in kinds]


_SPINS = [Setting("spins.corners"), Setting("spins.immobile")]
_RESET_BY_MOVES = [Setting("lock.reset", "move"), Setting("lock.reset", "every_move")]
_TURNS = [Setting("rotation.turns")]
_NEEDS: dict[str, list[Setting]] = {
    "attack.messiness": [Setting("attack.lands", "below")],
    "attack.mini": _SPINS,
    "attack.spin": _SPINS,
    "board.fade_frames": [Setting("board.fade_after")],
    "board.follow_up": [Setting("board.trainer", True)],
    "board.trainer": [Setting("board.guide")],
    "drop.ghost_below": [Setting("drop.ghost", True)],
    "garbage.total": [Setting("garbage.rows")],
    "handling.initial_hold": [Setting("queue.hold", True)],
    "handling.initial_rotate": _TURNS,
    "levels.first": [Setting("levels.lines")],
    "levels.stop_every": [Setting("levels.per_piece", True)],
    "lock.climbs": _TURNS,
    "lock.limit": _RESET_BY_MOVES,
    "lock.when_spent": _RESET_BY_MOVES,
    "match.target_rows": [Setting("match.targets")],
    "queue.hold_again": [Setting("queue.hold", True)],
    "randomizer.first": _kinds("bag", "uniform", "history", "reroll", "bitwise", "pool"),
    "randomizer.history": _kinds("history", "pool"),
    "randomizer.memory": _kinds("history", "pool"),
    "randomizer.order": _kinds("sequence", "bitwise", "cruel"),
    "randomizer.repeat": _kinds("sequence"),
    "randomizer.rolls": _kinds("history", "pool", "bitwise"),
    "rotation.kick_progress": _TURNS,
    "scoring.group": [Setting("scoring.round")],
    "scoring.hard_drop": [Setting("drop.hard", "lock"), Setting("drop.hard", "sonic")],
    "scoring.mini": _SPINS,
    "scoring.soft_drop_counts": [Setting("scoring.soft_drop")],
    "scoring.spin": _SPINS,
    "spins.full_kick": [Setting("spins.corners")],
    "spins.immobile_counts_as": [Setting("spins.immobile")],
    "theme.levels_each": [Setting("theme.palettes"), Setting("theme.backdrops")],
    "top_out.clear_saves": [Setting("top_out.lock_out", True)],
    "top_out.overlap": [Setting("top_out.block_out", False)],
}
"""For each key, the conditions under which it has an effect. At least one of them must hold."""


def keys_without_effect(loaded: Loaded, rules: Rules) -> Warnings:
    if loaded.errors:  # the key that would give the effect may be one of the errors
        return
    layers = loaded.stack.layers
    for path, message, causes in idle_keys(rules):
        layer, _ = loaded.stack.origin(path)
        above = layers[layers.index(layer) + 1 :]
        # Do not warn if a later file disabled the key, or if the file is bundled and so serves many stacks.
        is_overruled = any(other.header.without or any(map(other.has, causes)) for other in above)
        if layer.has(path) and not is_overruled and not _is_bundled(layer):
            yield "no-effect", (layer, path), message
    yield from _letters_in_garbage(loaded, rules)
    for layer in loaded.stack.named:
        if not _is_bundled(layer):
            yield from _replaced_test_boards(layer, rules)


def idle_keys(rules: Rules) -> Iterator[IdleKey]:
    """The keys that have no effect under these rules, whether or not any file sets them."""
    staged = {name: rules.in_stage(name) for name in rules.stages}
    yield from _unmet_needs(rules, staged)
    yield from _unused_garbage(rules)
    yield from _overridden_keys(rules, [rules, *staged.values()])
    for name, counter in rules.counters.items():
        yield from _counter_keys(rules, name, counter)
    for name, trigger in rules.triggers.items():
        yield from _trigger_keys(name, trigger)
    for name, box in rules.boxes.items():
        if box.becomes is None:
            yield IdleKey(("boxes", name, "when"), _needs("`becomes`"), (("boxes", name),))


def _is_bundled(layer: Layer) -> bool:
    return layer.path is not None and paths.is_bundled(layer.path)


def _value_of(holder: object, dotted: str) -> object:
    """The value of a dotted key; None if a table on the way is absent."""
    for name in dotted.split("."):
        holder = getattr(holder, name, None)
    return holder


def _needs(*settings: object) -> str:
    return tr("this has no effect without {needs}; set that, or take this out", needs=alternatives(map(str, settings)))


def _gives_way_to(other: str) -> str:
    return tr("this has no effect beside {other}; take one of them out", other=other)


def _unmet_needs(rules: Rules, staged: dict[str, Rules]) -> Iterator[IdleKey]:
    for key, settings in _NEEDS.items():
        path = Setting(key).path
        causes = tuple(setting.path for setting in settings)
        if path[0] == "spins" or settings is _SPINS:  # a later piece set empties the lists of pieces that spin
            causes += (("pieces",),)
        users = [rules]
        for name, in_stage in staged.items():
            if _value_of(rules.stages[name], key) is None:  # the stage inherits the key
                users.append(in_stage)
            elif not any(setting.holds(in_stage) for setting in settings):
                in_this_stage = (("stages", name, *cause) for cause in causes)
                yield IdleKey(("stages", name, *path), _needs(*settings), (*causes, *in_this_stage))
        # A mode may switch a key off, in case the game underneath has it on.
        is_off = not _value_of(rules, key) and not _value_of(Rules(), key)
        if not is_off and not any(setting.holds(user) for user in users for setting in settings):
            yield IdleKey(path, _needs(*settings), causes)


def _unused_garbage(rules: Rules) -> Iterator[IdleKey]:
    sources = [Setting("garbage.rows"), Setting("garbage.start")]
    if any(source.holds(rules) for source in sources) or any(one.garbage for one in rules.triggers.values()):
        return
    if any(stage.garbage for stage in rules.stages.values()):
        return
    gives_kinds_to_attacks = rules.attack.lands == "above" and rules.kinds.by_mark
    for key in ("holes",) if gives_kinds_to_attacks else ("holes", "pattern"):
        yield IdleKey(("garbage", key), _needs(*sources, "triggers.NAME.garbage"), (("garbage",), ("triggers",)))


def _overridden_keys(rules: Rules, variants: list[Rules]) -> Iterator[IdleKey]:
    if all(variant.theme.pictures for variant in variants):
        yield IdleKey(("theme", "style"), _gives_way_to("theme.pictures"), (("theme", "pictures"),))
    has_fixed_order = all(one.randomizer.kind == "sequence" and one.randomizer.order for one in variants)
    for piece in rules.pieces:
        if has_fixed_order:
            yield IdleKey(("pieces", piece.name, "weight"), _gives_way_to("randomizer.order"), (("randomizer",),))
        if rules.match:
            yield IdleKey(("pieces", piece.name, "color"), _gives_way_to("[match]"), (("match",),))


def _counter_keys(rules: Rules, name: str, counter: Counter) -> Iterator[IdleKey]:
    place = ("counters", name)
    is_ranked = any(name.lower() in formula.variables for formula in rules.goal.rank)  # the results show it if so
    if not counter.show:
        for key in ("aside",) if is_ranked else ("aside", "names", "format", "of"):
            yield IdleKey((*place, key), _needs("`show`"), (place, ("goal", "rank")))
    elif counter.format == "meter":
        if counter.of is None:
            yield IdleKey((*place, "format"), tr("a meter needs `of`, the value at which it is full"), (place,))
    elif counter.names:
        for key in ("format", "of"):
            yield IdleKey((*place, key), _gives_way_to("`names`"), (place,))


def _trigger_keys(name: str, trigger: Trigger) -> Iterator[IdleKey]:
    place = ("triggers", name)
    actions = ("set", *Trigger.actions(), "say", "sound")
    if not any(getattr(trigger, action) for action in actions):
        yield IdleKey((*place, "on"), _needs(*(f"`{action}`" for action in actions)), (place,))
    if trigger.receive is None:
        yield IdleKey((*place, "fuse"), _needs("`receive`"), (place,))
    if trigger.receive is None and trigger.garbage is None:
        yield IdleKey((*place, "hole"), _needs("`garbage`", "`receive`"), (place,))


def _letters_in_garbage(loaded: Loaded, rules: Rules) -> Warnings:
    layer, path = loaded.stack.origin(("garbage", "pattern"))
    if rules.garbage.pattern is None or _is_bundled(layer):
        return
    marks = set("".join(layer.values["garbage"]["pattern"].rows)) - {EMPTY, *rules.kinds.by_mark}
    if rules.match:
        colored = {mark for mark in marks if mark.upper() in rules.match.colors}
    else:
        colored = marks & rules.pieces_by_name.keys()
    if colored:
        message = tr("garbage is always grey, so {mark} gives no colour here; write #", mark=quoted(min(colored)))
        yield "no-effect", (layer, path), message


def _replaced_test_boards(layer: Layer, rules: Rules) -> Warnings:
    laying = {name for name, stage in rules.stages.items() if stage.board and stage.board.start}
    triggers = [(name, one) for name, one in rules.triggers_on.get("start", ()) if laying.intersection(one.stage)]
    for index, test in enumerate(layer.header.tests):
        given = {"stack", *(counter.lower() for counter in test.counters or ())}
        # Skip a trigger whose condition reads something that the test sets: it may leave the test's board alone.
        names = [name for name, one in triggers if one.if_ is None or one.if_.variables.isdisjoint(given)]
        if test.board is not None and names:
            message = tr(
                "the trigger {name} lays another board at the start, in place of this one; "
                'give it if = "not stack", or take this board out',
                name=quoted(names[0]),
            )
            yield "no-effect", (layer, ("tests", index, "board")), message
