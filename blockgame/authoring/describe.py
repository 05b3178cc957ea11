"""The description of a ruleset that `blockgame show` prints, as text or JSON."""

import math
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from ..config.problems import counted, printable
from ..config.toml_text import value_text
from ..engine.rules.kicks import KickTable, runs_in
from ..engine.rules.piece import Piece
from ..engine.rules.rules import INSTANT, Rules
from ..engine.rules.shape import Shape, bounds
from ..loader.build import Loaded
from ..loader.colors import hex_color
from ..loader.options import options_of
from ..loader.write import as_toml, used_kick_tables
from .warnings.drift import drift_text, drifts, in_oversized_box, looks

_MAX_GRAVITY_ROWS = 40
_CHART_WIDTH = 30
_REACTIONS = ("cells", "boxes", "tints", "counters", "triggers", "stages")


def as_json(loaded: Loaded) -> dict[str, Any]:
    rules = loaded.rules
    return {
        "name": rules.name,
        "board": {"width": rules.board.width, "height": rules.board.height, "hidden": rules.board.hidden},
        "pieces": {
            piece.name: {
                "color": hex_color(piece.color),
                "weight": piece.weight if isinstance(piece.weight, int) else weight_text(piece),
                "method": piece.method,
                "kicks": piece.kicks.name,
                "pivot": [piece.half_pivot / 2] * 2,
                "states": [sorted(shape.cells) for shape in piece.states],
                "marks": [
                    [shape.marked[cell] for cell in sorted(shape.cells)] for shape in piece.states if shape.marks
                ],
                "looks": looks(piece),
                "drift": [
                    {"state": state, "like": first, "offset": offset}
                    for state, (first, offset) in drifts(piece).items()
                ],
                "oversized_box": in_oversized_box(loaded, piece),
            }
            for piece in rules.pieces
        },
        "kicks": {table.name: _kicks_as_json(table) for table in used_kick_tables(rules)},
        "match": as_toml(rules.match),
        "gravity": [{"level": level, "rows_per_frame": speed} for level, speed in gravity_steps(rules)],
        **{table: _reactions(rules, table) for table in _REACTIONS},
        "options": {option.name: [value.label for value in option.values] for option in options_of(loaded)},
    }


def _kicks_as_json(table: KickTable) -> dict[str, object]:
    fields = {key: as_toml(items) for key, items in table.entries}
    fields["base"] = table.base.name if table.base else None
    fields["center_column"] = table.center_column
    if table.mirror:
        fields["mirror"] = table.mirror.name
    return fields


def as_text(loaded: Loaded, width: int) -> Iterator[Text]:
    rules = loaded.rules
    yield Text.assemble((rules.name, "bold"), f"  {rules.board.width}×{rules.board.height}")
    if rules.board.clears:
        yield Text(printable(f"clears where {rules.board.clears.text}"))
    if match := rules.match:
        letters = [(f" {letter}", f"bold {hex_color(color)}") for letter, color in match.colors.items()]
        verb = "matches" if rules.board.clears else "clears"
        yield Text.assemble(f"{verb} by {match.by}, {match.size} of one colour:", *letters)
    for option in options_of(loaded):
        labels = " | ".join(value.label for value in option.values)
        yield Text(printable(f"--option {option.name}={labels}"))
    for piece in rules.pieces:
        yield Text()
        yield _piece_heading(loaded, piece)
        yield from _states(piece, width)
    for table in used_kick_tables(rules):
        yield Text()
        yield from _kicks(table)
    yield Text()
    yield from _gravity(rules)
    for heading in _REACTIONS:
        if entries := _reactions(rules, heading):
            yield Text()
            yield Text(heading, "bold")
            yield from (Text(printable(f"  {name}  {text}")) for name, text in entries.items())


def _reactions(rules: Rules, table: str) -> dict[str, str]:
    """Return each entry of one table, such as the counters or triggers, as TOML with all layers merged."""
    return {name: value_text(as_toml(entry)) for name, entry in getattr(rules, table).items()}


def gravity_steps(rules: Rules) -> list[tuple[int, float]]:
    """List each level at which gravity changes, with its new rows per frame. A long curve is only sampled."""
    levels = range(rules.levels.start, max(rules.levels.start, rules.levels.max) + 1)
    written = [level for level, _ in rules.gravity_curve[1].entries if level in levels]
    steps: list[tuple[int, float]] = []
    for level in sorted({*levels[:: math.ceil(len(levels) / _MAX_GRAVITY_ROWS)], *written, levels[-1]}):
        speed = float(rules.rows_per_frame(level))
        if not steps or speed != steps[-1][1]:
            steps.append((level, speed))
    return steps


def weight_text(piece: Piece) -> str:
    """A piece's weight as a file has it: a number, a formula or a table."""
    return value_text(as_toml(piece.weight))


def _piece_heading(loaded: Loaded, piece: Piece) -> Text:
    facts = [
        piece.method,
        counted(len(piece.states), "state"),
        counted(looks(piece), "look"),
        f"kicks {printable(piece.kicks.name)}",
    ]
    if piece.weight != 1:
        facts.append(f"weight {weight_text(piece)}")
    drift = [drift_text(piece)] if drifts(piece) else []
    if in_oversized_box(loaded, piece):
        drift.append("its box is larger than it needs")
    facts.append(f"drift: {'; '.join(drift)}" if drift else "no drift")
    return Text.assemble((printable(piece.name), f"bold {hex_color(piece.color)}"), "  ", ", ".join(facts))


def _states(piece: Piece, width: int) -> Iterator[Text]:
    """A piece's states side by side, each in a box whose rows and columns count from its bottom-left cell."""
    box = bounds(piece.states)
    column_width = max(2 * box[2], len("columns 10-15")) + 3
    blocks = [_state_lines(index, shape, box) for index, shape in enumerate(piece.states)]
    across = max(1, (width - 2) // column_width)
    for start in range(0, len(blocks), across):
        title, *picture, rows, columns = (
            "  " + "".join(part.ljust(column_width) for part in parts).rstrip()
            for parts in zip(*blocks[start : start + across], strict=True)
        )
        # One style for the whole picture: a style for each cell takes seconds on a large set.
        yield Text.assemble(
            (f"{title}\n", "dim"), ("\n".join(picture), hex_color(piece.color)), (f"\n{rows}\n{columns}", "dim")
        )


def _state_lines(index: int, shape: Shape, box: tuple[int, int, int, int]) -> list[str]:
    left, bottom, _, _ = box
    rows = _extent("row", shape.bottom - bottom, shape.top - bottom)
    columns = _extent("column", shape.left - left, shape.right - left)
    return [f"state {index}", *picture_lines(shape, box), rows, columns]


def picture_lines(shape: Shape, box: tuple[int, int, int, int]) -> list[str]:
    """A shape as text for a terminal, two characters a cell. `box` is as `bounds` gives it."""
    left, bottom, width, height = box
    masks = dict(enumerate(shape.masks, shape.bottom))
    lines = []
    for y in reversed(range(bottom, bottom + height)):
        bits = f"{masks.get(y, 0) << (shape.left - left):0{width}b}"
        lines.append(bits[::-1].replace("1", "██").replace("0", "· "))  # a mask's lowest bit is its leftmost cell
    for mark in shape.marks:  # the marks are in reading order, so each takes the first block left
        row = next(number for number, line in enumerate(lines) if "██" in line)
        lines[row] = lines[row].replace("██", mark * 2, 1)
    return lines


def _extent(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first}-{last}"


def _kicks(table: KickTable) -> Iterator[Text]:
    notes = []
    if table.mirror:
        notes.append(f"mirrors {table.mirror.name}")
    if table.base:
        notes.append(f"otherwise as {table.base.name}")
    if table.center_column:
        notes.append("centre-column rule")
    remark = f"  {', '.join(notes)}" if notes else ""
    yield Text.assemble((printable(f"kicks {table.name}"), "bold"), printable(remark))
    for name, items in table.entries:
        if not items:
            yield Text(f"  {name:5}forbidden")
        for index, (condition, offsets) in enumerate(runs_in(items)):
            label = "" if index else name
            listed = " ".join(f"[{x:2},{y:2}]" for x, y in offsets)
            if condition:
                yield Text.assemble(f"  {label:5}", (printable(f"if {condition.formula.text}"), "cyan"))
                yield Text(f"  {'':7}{listed}")
            else:
                yield Text(f"  {label:5}{listed}")


def _gravity(rules: Rules) -> Iterator[Text]:
    yield Text("gravity", "bold")
    yield Text("  level  frames/row  rows/frame  (logarithmic)", "dim")
    steps = gravity_steps(rules)
    moving = [math.log(min(speed, rules.board.height)) for _, speed in steps if speed]
    for level, speed in steps:
        if not speed:
            yield Text(f"  {level:5}  {'never':>10}  {0:10}")
            continue
        share = (math.log(min(speed, rules.board.height)) - min(moving)) / (max(moving) - min(moving) or 1)
        bar = "▇" * (1 + round(share * (_CHART_WIDTH - 1)))
        columns = f"{'at once':>10}  {'':10}" if speed >= INSTANT else f"{1 / speed:10.4g}  {speed:10.4g}"
        yield Text.assemble(f"  {level:5}  {columns}  ", (bar, "cyan"))
