"""A stack as one file, fit to share."""

from dataclasses import replace

from ..config.problems import printable
from ..engine.piece import Piece
from ..loader.build import Loaded
from ..loader.write import write_rules
from .drift import in_oversized_box, recentered, steadied


def export(loaded: Loaded, *, tables: bool = False, steady: bool = False) -> str:
    """`tables` writes matrix pieces out as states. `steady` does so too, and removes their drift."""
    rules = loaded.rules

    def converted(piece: Piece) -> Piece:
        if steady:
            return steadied(recentered(piece) if in_oversized_box(loaded, piece) else piece)
        return replace(piece, method="table") if tables else piece

    allow: set[str] = {name for layer in loaded.stack.layers for name in layer.header.allow}
    allow -= {"nothing-removed", "unused-kicks", "shadowed", "tile", "unsuited"}  # what causes these is not exported
    if tables or steady:
        allow.discard("drift")
    uncolored = {name for name, spec in loaded.merged["pieces"].items() if "color" not in spec}
    text = write_rules(replace(rules, pieces=tuple(map(converted, rules.pieces))), allow=allow, uncolored=uncolored)
    if rules.theme.tile:
        tile = printable(loaded.stack.origin(("theme", "tile"))[0].values["theme"]["tile"])
        text += f"\n# Left out, because it is another file: theme.tile, {tile}\n"
    return text
