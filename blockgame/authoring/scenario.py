"""Playing a scripted position, for `sim` and for a ruleset's own tests."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..config.locate import fold
from ..config.problems import Invalid, quoted, suggestion
from ..config.schema import keys_of
from ..config.validate import instantiate, validate
from ..engine.board.board import Board
from ..engine.game import Game, Listener
from ..engine.rules.cell_tables import NO_KINDS, Kinds
from ..engine.rules.formula import Number, simplest
from ..engine.rules.inputs import TENTHS_PER_FRAME, Action, Button, Handling
from ..engine.rules.pattern import EMPTY
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Cell, Shape, neighbours
from ..engine.state import events
from ..engine.state.randomizer import Queue
from ..engine.steps.opening import Setup
from ..engine.steps.saying import filled_in
from ..engine.steps.stacking import board_with
from ..language import tr
from ..loader.color_match import mark_error
from ..loader.kinds import kinds_error
from ..loader.marks import knowing
from ..loader.spec import Scenario
from .tracing import as_data, plain_number

_WAIT = re.compile(r"(\d{0,19})(?:\.(\d)0*)?")
MAX_STEPS = 5_000_000
MAX_LINES = 100_000
"""The most lines kept in a scenario's `said` list and in its trace. Later lines are dropped."""
Outcome = dict[str, Any]


class _HandlingInFrames(Handling):
    """The default handling, with DAS 10 and ARR 2 frames at any frame rate."""

    def in_tenths(self, milliseconds: int, fps: Fraction) -> int:
        return super().in_tenths(milliseconds, Fraction(60))


class Step(NamedTuple):
    """One line of a scenario's `do`: something to do several times over, or else a wait."""

    act: Callable[[Game], object] | None = None
    times: int = 0
    tenths: int = 0
    action: str = ""
    """The name of the `Action` that `act` carries out, if it is one."""


def read_scenario(data: object, kinds: Kinds = NO_KINDS) -> Scenario:
    """Read a scenario from a JSON object, ignoring unknown fields. `kinds` are the cell kinds of its rules."""
    if not isinstance(data, dict):
        raise Invalid(tr("a scenario is a JSON object"))
    known = {name: value for name, value in data.items() if name in keys_of(Scenario) and value is not None}
    with knowing(kinds.by_mark):
        validated = validate(Scenario, known)
    for path, message in validated.errors:
        raise Invalid(message, *path)
    return instantiate(Scenario, validated.values)


def begin(rules: Rules, scenario: Scenario, listener: Listener | None = None, *, traces: bool = False) -> Game:
    """Create a game at the scenario's starting position, before any of its steps."""
    if scenario.level is not None and scenario.level > rules.levels.max:
        raise Invalid(
            tr("level {level} is above the highest, {max}", level=scenario.level, max=rules.levels.max), "level"
        )
    setup = _setup(rules, scenario)
    return Game(
        rules,
        scenario.seed,
        level=scenario.level,
        handling=_HandlingInFrames(),
        listener=listener,
        setup=setup,
        traces=traces,
    )


def play(rules: Rules, scenario: Scenario, *, trace: bool = False) -> Outcome:
    """Play a scenario, and return how it ended. Raises Invalid, naming the wrong field, if it cannot be played."""
    dealt: list[str] = []
    said: list[str] = []
    traced: list[dict[str, object]] = []
    failing: dict[str, object] = {}
    spin = None
    chain = 0

    def listen(event: events.Event) -> None:
        nonlocal spin, chain
        if isinstance(event, events.Dealt):
            dealt.append(event.piece.name)
        elif isinstance(event, events.LockScored):
            spin = event.spin
            chain = len(event.rounds)
        elif isinstance(event, events.TriggerSaid) and len(said) < MAX_LINES:
            said.append(filled_in(event.text, event.values))
        elif isinstance(event, events.Fired | events.NotFired) and trace and len(traced) < MAX_LINES:
            # A trigger on `frame` that keeps failing in the same way is listed once.
            reason = (event.part, bool(event.error)) if isinstance(event, events.NotFired) else None
            if event.moment != "frame" or reason is None or reason != failing.get(event.trigger):
                traced.append(as_data(event, rules))
            failing[event.trigger] = reason

    game = begin(rules, scenario, listen, traces=trace)
    run_steps(game, scenario)
    active = game.active
    outcome = {
        "board": board_rows(game.board, game.rules.kinds),
        "piece": active.piece.name if active else None,
        "state": active.orientation if active else None,
        "cells": sorted(active.cells) if active else None,
        "hold": game.held.name if game.held else None,
        "next": [piece.name for piece in game.previews],
        "dealt": dealt,
        "placed": game.placed,
        "lines": game.lines,
        "score": game.score,
        "level": game.level,
        "frame": game.frame,
        "spin": spin,
        "over": game.over,
        "won": game.won,
        "counters": {name: None if value is None else plain_number(value) for name, value in game.counters.items()},
        "chain": chain,
        "colors": (active.piece.colors or None) if active else None,
        "attack": game.state.garbage_queue.made,
        "sent": game.state.garbage_queue.sent,
        "pending": game.state.garbage_queue.pending,
        "said": said,
        "stage": game.state.stage,
        "risen": game.state.garbage.risen,
    }
    return outcome | {"trace": traced} if trace else outcome


def read_steps(scenario: Scenario, width: int) -> list[Step]:
    return [_read_step(step, index, width) for index, step in enumerate(scenario.do)]


def run_steps(game: Game, scenario: Scenario) -> None:
    steps = read_steps(scenario, game.board.width)
    if sum(step.times + step.tenths // TENTHS_PER_FRAME for step in steps) > MAX_STEPS:
        raise Invalid(tr("there are more steps than the limit of {limit}", limit=f"{MAX_STEPS:,}"), "do")
    tenth = 0
    for step in steps:
        frames, tenth = divmod(tenth + step.tenths, TENTHS_PER_FRAME)
        _repeat(Game.tick, frames, game)
        if step.act:  # only now does a slice end, so that two waits in a row are the same as one
            game.run_to_tenth(tenth)
            frame = game.frame
            _repeat(step.act, step.times, game)
            if game.frame != frame:
                tenth = 0
    game.run_to_tenth(tenth)


def _repeat(act: Callable[[Game], object], times: int, game: Game) -> None:
    for _ in range(times):
        if game.over:
            return
        act(game)


def board_rows(board: Board, kinds: Kinds = NO_KINDS) -> list[str]:
    """Return a board as rows of text, from the top. With `kinds`, cells of a special kind show that kind's mark."""
    if not kinds.by_mark:
        return board.marks()[::-1]
    marked = ({x: kinds.mark_of(block.kind, block.mark) for x, block in row.items()} for row in reversed(board.rows))
    return ["".join(marks.get(x, EMPTY) for x in range(board.width)) for marks in marked]


def _read_step(text: str, index: int, width: int) -> Step:
    word, *rest = map(fold, text.split() or [""])
    if word in ("press", "release"):
        if len(rest) != 1 or rest[0] not in tuple(Button):
            raise Invalid(
                tr("{word} takes one button; {advice}", word=word, advice=suggestion(" ".join(rest), Button)),
                "do",
                index,
            )
        return Step(partial(Game.press if word == "press" else Game.release, button=rest[0]), 1)
    if word == "wait":
        time = _WAIT.fullmatch(" ".join(rest) or "1")
        if time is None:
            raise Invalid(
                tr('{text}: wait takes frames, down to tenths, like "wait 2.5"', text=quoted(text)), "do", index
            )
        return Step(tenths=int(time[1] or 0) * TENTHS_PER_FRAME + int(time[2] or 0))
    if word not in ("receive", "rise") and word not in tuple(Action):
        advice = suggestion(word, [*Action, "wait", "receive", "rise", "press", "release"])
        raise Invalid(tr("{word} is not a step; {advice}", word=quoted(word), advice=advice), "do", index)
    if len(rest) > 1 or not all(count.isdecimal() and len(count) < 20 for count in rest):
        raise Invalid(tr('{text}: a step takes one count, like "{word} 3"', text=quoted(text), word=word), "do", index)
    count = int(rest[0]) if rest else 1
    if word == "receive":
        return Step(partial(Game.receive, rows=count), 1)
    if word != "rise":
        return Step(partial(Game.do, action=word), count, action=word)
    if not rest or count >= width:
        raise Invalid(
            tr("{text}: rise takes the hole's column, from 0 to {last}", text=quoted(text), last=width - 1), "do", index
        )
    return Step(partial(Game.raise_row, hole=count), 1)


def _setup(rules: Rules, scenario: Scenario) -> Setup:
    def named(name: str, field: str) -> Piece:
        if name not in rules.pieces_by_name:
            raise Invalid(
                tr(
                    "there is no piece {name}; {advice}",
                    name=quoted(name),
                    advice=suggestion(name, rules.pieces_by_name),
                ),
                field,
            )
        return rules.pieces_by_name[name]

    queue = tuple(named(name, "queue") for name in scenario.queue)
    held = None if scenario.hold is None else named(scenario.hold, "hold")
    piece = None if scenario.piece is None else named(scenario.piece, "piece")
    counters = _counters(rules, scenario)
    board, marked = _board(rules, scenario)
    if marked and scenario.cells and sorted(marked) != sorted(scenario.cells):
        raise Invalid(tr("these are not the cells marked @ on the board; give only one of the two"), "cells")
    cells = marked or list(scenario.cells or ())
    placed = piece or next(iter(queue), None) or _first_piece(rules, scenario, Setup(board, counters=counters))
    colors = _colors(rules, placed, scenario.colors)
    if scenario.kinds and (cause := kinds_error(scenario.kinds, placed, rules.cells)):
        raise Invalid(cause, "kinds")
    if not cells and not (scenario.state or 0) % len(placed.states):
        return Setup(board, queue, held, piece, counters=counters, colors=colors, kinds=scenario.kinds)
    state, place = _locate(rules, placed, scenario.state, cells)
    if not (board or Game(rules, scenario.seed).board).fits(placed.states[state], *place):
        raise Invalid(tr("the piece would overlap the stack or leave the board"), "cells")
    return Setup(board, queue, held, piece, state, place, counters, colors, scenario.kinds)


def _first_piece(rules: Rules, scenario: Scenario, setup: Setup) -> Piece:
    """The piece that the randomizer begins with. With a deal that changes, only starting a game can tell."""
    active = Game(rules, scenario.seed, level=scenario.level, setup=setup).active if rules.has_changing_deal else None
    return rules.pieces_by_name[active.piece.name] if active else Queue.seeded(scenario.seed).peek(rules, 1)[0]


def _counters(rules: Rules, scenario: Scenario) -> dict[str, Number]:
    values = {}
    for name, value in (scenario.counters or {}).items():
        counter = rules.counters_by_variable.get(name.lower())
        if counter is None:
            raise Invalid(
                tr("there is no counter {name}; {advice}", name=quoted(name), advice=suggestion(name, rules.counters)),
                "counters",
                name,
            )
        if counter.value:
            raise Invalid(tr("{name} has a `value`, so it cannot be set", name=quoted(name)), "counters", name)
        values[name.lower()] = simplest(value)
    return values


def _board(rules: Rules, scenario: Scenario) -> tuple[Board | None, list[Cell]]:
    """Return the scenario's starting board, if it has one, and the cells marked @, which give the piece's position."""
    picture = scenario.board
    if picture is None:
        if scenario.links:
            raise Invalid(tr("links join the cells of a `board`; give one"), "links")
        return None, []
    width = rules.board.width
    if picture.width not in (0, width) or picture.height > rules.board.ceiling:
        size = tr("{width} wide and at most {ceiling} high", width=width, ceiling=rules.board.ceiling)
        raise Invalid(
            tr(
                "the picture is {width}×{height}; draw it {size}", width=picture.width, height=picture.height, size=size
            ),
            "board",
        )
    stack = {cell: mark for cell, mark in picture.marks.items() if mark != "@"}
    if rules.match and (cause := mark_error(set(stack.values()) - rules.kinds.by_mark.keys(), rules.match.colors)):
        raise Invalid(cause, "board")
    board = board_with(rules, stack)
    _link(board, scenario)
    return board, picture.marked("@")


def _link(board: Board, scenario: Scenario) -> None:
    """Join the cells that `links` names, by giving them one serial number."""
    joined: dict[Cell, list[Cell]] = {}
    for index, (x1, y1, x2, y2) in enumerate(scenario.links):
        are_filled = all(y < len(board.rows) and x in board.rows[y] for x, y in ((x1, y1), (x2, y2)))
        if not are_filled or (x2, y2) not in neighbours((x1, y1)):
            raise Invalid(tr("a link joins two filled cells that touch"), "links", index)
        smaller, larger = sorted((joined.setdefault(cell, [cell]) for cell in ((x1, y1), (x2, y2))), key=len)
        if smaller is not larger:
            larger += smaller
            joined.update(dict.fromkeys(smaller, larger))
    serials = {group[0]: board.new_serial() for group in joined.values()}
    board.put({(x, y): board.rows[y][x]._replace(serial=serials[group[0]]) for (x, y), group in joined.items()})


def _colors(rules: Rules, piece: Piece, written: str | None) -> str:
    if written is None:
        return ""
    if rules.match is None:
        raise Invalid(tr("these rules have no [match] table, so their pieces are dealt no colours"), "colors")
    colors = "".join(written.split()).upper()
    if len(colors) != piece.parts or not set(colors) <= set(rules.match.colors):
        letters = ", ".join(rules.match.colors)
        count = tr("1 letter") if piece.parts == 1 else tr("{count} letters", count=piece.parts)
        raise Invalid(
            tr("{name} takes {count} from {letters}", name=quoted(piece.name), count=count, letters=letters), "colors"
        )
    return colors


def _locate(rules: Rules, piece: Piece, state: int | None, cells: list[Cell]) -> tuple[int, Cell]:
    """The state and pivot position at which a piece covers `cells`."""
    states = range(len(piece.states)) if state is None else [state % len(piece.states)]
    if not cells:
        return states[0], rules.spawn_positions[piece.name]
    wanted = Shape.from_cells(cells)
    for index in states:
        shape = piece.states[index]
        if shape.masks == wanted.masks and shape.count == len(cells):
            return index, (wanted.left - shape.left, wanted.bottom - shape.bottom)
    which = tr("any state") if state is None else tr("state {states}", states=states[0])
    raise Invalid(tr("the cells are not the shape of {name} in {which}", name=quoted(piece.name), which=which), "cells")
