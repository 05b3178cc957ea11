"""Building `Rules` from a ruleset's layers: merge them, build the pieces, and check the result as a whole."""

from dataclasses import dataclass
from itertools import product

from ..config.budget import OverLoadBudget, spend
from ..config.notation import lookalike_error
from ..config.problems import Problem, RulesetError, printable, quoted, suggestion
from ..config.schema import keys_of, walk_keys
from ..config.validate import Table, instantiate
from ..engine.rules.declare import PieceChoice, PieceNames
from ..engine.rules.kicks import TURN_STEPS
from ..engine.rules.rules import Rules, Tables
from ..language import tr
from .art import MAX_ART_FILES, art_in
from .checks.curve_names import check_curve_names
from .checks.deal import check_deal
from .checks.merged import check_rules
from .checks.options import check_options
from .checks.theme import check_theme
from .checks.triggers import check_reactions
from .checks.work import check_work
from .color_match import settle_colors
from .files import data_cost, text_cost
from .layers import Stack
from .merge import merge
from .own_folder import located_art, located_tile
from .pieces import build_pieces

_MOST_UNKNOWN_NAMES = 5
_STAGE_COST = 100
_NAMING_PIECES = [name for name, key in walk_keys(Tables) if key.type in (PieceNames, PieceChoice)]
PIECE_LISTS = [name.split(".") for name in _NAMING_PIECES if not name.startswith("stages.")]


@dataclass(frozen=True)
class Loaded:
    """The result of loading a ruleset's layers, whether or not the rules can be played."""

    stack: Stack
    merged: Table
    """The layers' keys after merging."""
    draft: Rules | None
    """The rules without their invalid parts, which the workshop can still show. None if a whole layer is missing."""

    @property
    def problems(self) -> list[Problem]:
        files = list(dict.fromkeys(problem.file for problem in self.stack.problems))
        return sorted(self.stack.problems, key=lambda problem: (files.index(problem.file), problem.line))

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def rules(self) -> Rules:
        """The rules, ready to play. Raises RulesetError if there is any error."""
        if self.errors or self.draft is None:
            raise RulesetError(self.problems)
        return self.draft


def build(stack: Stack) -> Loaded:
    """Merge the layers into rules, and check the rules. Problems are added to `stack`."""
    if any(stack.in_doubt(name) for name in ("extends", "kind", "without")):
        return Loaded(stack, {}, None)
    try:
        with stack.budget.in_force():
            return _assemble(stack)
    except OverLoadBudget as error:
        stack.refuse(error)
        return Loaded(stack, {}, None)


def rebuild(stack: Stack) -> Loaded:
    """Build a variation of the layers, to test for a warning. Raises OverLoadBudget if the current budget runs out."""
    spend(sum(text_cost(layer.source.text) + data_cost(layer.source) for layer in stack.layers))
    return _assemble(stack)


def _assemble(stack: Stack) -> Loaded:
    merged = merge(stack)
    spend(_STAGE_COST * len(merged.get("stages", ())), ("stages",))
    pieces = build_pieces(stack, merged)
    _drop_removed_pieces(stack, merged, {piece.name for piece in pieces})
    if "turns" in merged["rotation"]:
        merged["rotation"]["turns"] = tuple(turn for turn in TURN_STEPS if turn in merged["rotation"]["turns"])
    if "tile" in merged.get("theme", ()):
        merged["theme"]["tile"] = located_tile(merged["theme"]["tile"], stack.origin(("theme", "tile"))[0].path)
    _locate_art(stack, merged)
    settle_colors(stack, merged, {piece.name for piece in pieces})
    tables = instantiate(Tables, merged)
    rules = Rules(**{name: getattr(tables, name) for name in keys_of(Tables)}, pieces=pieces, **_credits(stack))
    check_reactions(stack, rules)
    check_curve_names(stack, rules)
    check_deal(stack, rules)
    check_work(stack, rules)
    check_rules(stack, rules)
    check_theme(stack, rules)
    check_options(stack)
    return Loaded(stack, merged, rules)


def _locate_art(stack: Stack, merged: Table) -> None:
    """Give each art file its path, which starts from the folder of the layer that names it."""
    for count, (key_path, file) in enumerate(list(art_in(merged))):
        if count == MAX_ART_FILES:
            stack.error(key_path, tr("the ruleset names more files than the limit of {limit}", limit=MAX_ART_FILES))
            return
        table = merged
        for name in key_path[:-1]:
            table = table[name]
        table[key_path[-1]] = located_art(file, stack.origin(key_path)[0].path)


def _credits(stack: Stack) -> Table:
    """The name, description and author of the rules. They come from the files that the player named, or from --set."""
    settings = {name: value for layer in stack.layers if layer.is_setting for name, value in layer.values.items()}
    named = [layer for layer in stack.named if layer.header.kind != "skin"]
    named = named or [layer for layer in stack.layers if layer.header.kind == "game"][-1:]
    headers = [layer.header for layer in named]
    return {
        "name": printable(settings.get("name", " · ".join(layer.title for layer in named))),
        "description": settings.get("description", " ".join(h.description for h in headers if h.description)),
        "author": settings.get("author", ", ".join(dict.fromkeys(h.author for h in headers if h.author))),
    }


def _drop_removed_pieces(stack: Stack, merged: Table, present: set[str]) -> None:
    """Take removed pieces out of the lists that name them. A name that no layer ever had is an error."""
    known = dict.fromkeys(name for layer in stack.layers for name in layer.values.get("pieces", ()))
    folded = set(map(str.casefold, known))
    holders: dict[tuple[str, ...], Table] = {(): merged} | {
        ("stages", name): stage for name, stage in merged.get("stages", {}).items()
    }
    for (prefix, holder), (table, key) in product(holders.items(), PIECE_LISTS):
        names = holder.get(table, {}).get(key)
        if isinstance(names, tuple):
            layer, path = stack.origin((*prefix, table, key))
            unknown = [name for name in dict.fromkeys(names) if name not in known and not stack.in_doubt("pieces")]
            if layer.header.kind == "mode":  # a mode suits many piece sets, so only wrong letter case is surely a typo
                unknown = [name for name in unknown if name.casefold() in folded]
            for name in unknown[:_MOST_UNKNOWN_NAMES]:
                advice = lookalike_error(name) or suggestion(name, known)
                stack.error(path, tr("there is no piece {name}; {advice}", name=quoted(name), advice=advice))
            holder[table][key] = tuple(name for name in names if name in present)
