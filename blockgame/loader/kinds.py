"""Kinds of cell in the drawings of pieces."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..config.problems import quoted, suggestion
from ..config.validate import Table, instantiate
from ..engine.rules.cell_tables import NO_KIND, CellKind, Kinds
from ..engine.rules.pattern import EMPTY
from ..engine.rules.piece import Piece
from ..language import tr
from .layers import Layer, Stack
from .spec import PieceSpec


def kinds_in(merged: Table) -> Kinds:
    return Kinds({name: instantiate(CellKind, kind) for name, kind in merged.get("cells", {}).items()}, {})


def with_kinds(stack: Stack, piece: Piece, spec: PieceSpec, merged: Table, drawn_in: Layer) -> Piece:
    """A copy of the piece with its kinds of cell, taken from its `kinds` key or else from its first picture's marks.

    Marks are only read as kinds that the picture's own layer or a lower layer declares.
    """
    known = merged.get("cells", {})
    up_to_it = stack.layers[: stack.layers.index(drawn_in) + 1]
    declared = {name for layer in up_to_it for name in layer.values.get("cells", ())}
    kinds = kinds_in({"cells": {name: kind for name, kind in known.items() if name in declared}})
    names = spec.kinds or _as_drawn(spec, kinds)
    if spec.kinds and (error := kinds_error(names, piece, known)):
        if not stack.in_doubt("cells"):
            stack.error(("pieces", piece.name, "kinds"), error)
        return piece
    return replace(piece, kinds=names) if set(names) - {NO_KIND} else piece


def kinds_error(names: Sequence[str], piece: Piece, known: Collection[str]) -> str | None:
    """An error message if `names` is not a valid list of kinds for the cells of a piece, or None."""
    count = piece.states[0].count
    if len(names) != count:
        return tr("{name} has {count} cells; list a kind, or plain, for each", name=quoted(piece.name), count=count)
    return next(filter(None, (kind_error(name, [*known, NO_KIND]) for name in names)), None)


def kind_error(name: str, known: Collection[str]) -> str | None:
    if name in known:
        return None
    return tr("no kind {name} is declared under [cells]; {advice}", name=quoted(name), advice=suggestion(name, known))


def _as_drawn(spec: PieceSpec, kinds: Kinds) -> tuple[str, ...]:
    form = spec.states[0] if spec.states else spec.shape
    if not kinds.by_mark or form is None or form.picture is None:
        return ()
    marks = "".join(form.picture.rows).replace(EMPTY, "")
    return tuple(kinds.by_mark[mark].kind if mark in kinds.by_mark else NO_KIND for mark in marks)
