"""The practice view: a game with undo, and the tools that rearrange it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import arcade

from ...authoring import fumen
from ...authoring.workshop.refusal import Refused
from ...bot.choice import Choice
from ...config.problems import Invalid
from ...engine.game import Game
from ...engine.rules.pattern import PLAIN
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ...engine.state import events
from ...engine.state.state import State
from ...language import later, tr
from ...play.advice import Advice, SolverAdvice, advice_for
from ...play.practice import arranging
from ...play.practice.drill import Drill
from ...play.practice.incoming import WEIGHTLESS_SECONDS, read_rate
from ...play.practice.practice import Practice
from ...play.practice.probe import read_probe
from ...play.practice.puzzle_export import check_keepable, keep_puzzle
from ...play.practice.queue_pattern import MAX_CHARACTERS, BadPattern, read_pattern, read_pieces
from ...play.results.finesse import Fault
from ...play.seeds import new_seed
from ...play.wording import name_of
from ...solver.search import perfect_clear_solver
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..window import the_window
from .dialogs import Prompt, Question
from .field_view import MARGIN
from .game import GameView

_TOOL_ROW = 24
_WORDS_HEIGHT = 40
_PIECES_IN_EXAMPLE = 4
_WELCOME = later("Play as usual. Click or drag in the well to paint; the right button erases.")


class _Tool(NamedTuple):
    cap: str
    meaning: str
    key: str
    use: Callable[[], object]


class PracticeView(GameView):
    """A game with undo and editing tools, used by key or click. A key bound to a game button goes to the game."""

    def __init__(self, rules: Rules, game: Game | None = None, faults: Sequence[Fault] = ()) -> None:
        """If finesse `faults` are given, the view is only a drill of those placements."""
        handling = the_window().settings.handling
        self.practice = Practice(game or Game(rules, new_seed(), handling=handling), handling)
        super().__init__(self.practice)
        self.canvas = Canvas()
        self.words = tr(_WELCOME)
        self.drill: Drill | None = None
        self._advice: Advice | None = None
        self._brush = PLAIN
        self._formula = ""
        self._queue_text = ""
        self._stroke: list[Cell] = []
        self._stroke_brush: str | None = None
        self._pages: list[fumen.Page] = []
        self._page = 0
        self._is_only_drill = bool(faults)
        if faults:
            self.drill = Drill(self.practice, new_seed(), faults)
            self.words = self.drill.words

    @property
    def field_area(self) -> Box:
        area = super().field_area
        return area._replace(height=self._footer.y - area.y - style.SMALL_GAP)

    def set_queue(self, text: str) -> None:
        """Play the pieces or the pattern that `text` names. Raises Invalid."""
        pattern = read_pattern(text, self.practice.rules)
        self._travel(partial(self.practice.set_queue, pattern))
        self._queue_text = text
        if pattern.is_random:
            self._say(tr("The queue is drawn. {key} draws it again.", key=self.window.bindings.key_label("restart")))

    def on_game_event(self, seat: int, event: events.Event) -> None:
        super().on_game_event(seat, event)
        if isinstance(event, events.PieceLocked) and self._advice:
            self._advice = None
            self._say("")

    def on_interrupted(self) -> None:
        self.stop()

    def on_input(self, name: str, pressed: bool) -> None:
        action = self.buttons.pass_on(name, pressed, self.window.bindings, self.window.input_time())
        if pressed and (action or not self.window.bindings.action(name)):
            for tool in self._tools():
                if tool.key == (action or name):
                    self._use(tool)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._stroke = []
        cell = self._cell_at(x, y)
        if cell is None or self.is_over_key_sheet(x, y):
            super().on_mouse_press(x, y, button, modifiers)
            return
        erases = button != arcade.MOUSE_BUTTON_LEFT or self.game.board.blocked(cell)
        self._stroke_brush = None if erases else self._brush
        self._paint_cell(cell)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int) -> None:
        cell = self._cell_at(x, y)
        if cell and self._stroke:
            for passed in _between(self._stroke[-1], cell):
                self._paint_cell(passed)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.drill and self.drill.follow():
            self._say(self.drill.words)
        if self._advice and not self._advice.is_ready:
            self._advice.think()
            self._say(self._advice.words)

    def draw_under(self) -> None:
        self.field.draw(self.game, self.field_area, self._outline)

    def paint(self, canvas: Canvas) -> None:
        title = tr("Practice  ·  {name}", name=name_of(self.game.rules))
        if rate := self.practice.garbage_rate:
            title += "  ·  " + tr("Garbage: {rate} rows a minute", rate=rate)
        self.paint_frame(canvas, title, [])
        theme = self.game.current_rules.theme
        words, tools = self._footer.split_top(_WORDS_HEIGHT)
        canvas.paragraph(self.words, words, color=theme.accent, align="center")
        hints = self.button_hints()
        hints += [(tool.cap, tool.meaning, partial(self._use, tool)) for tool in self._tools()]
        self.paint_footer(canvas, tools, hints, style.muted(theme))

    @property
    def _footer(self) -> Box:
        screen = self.window.metrics.box.inset(MARGIN, style.SMALL_GAP)
        return screen.bottom_strip(_WORDS_HEIGHT + _TOOL_ROW)

    @property
    def _outline(self) -> Choice | None:
        if self.drill:
            return self.drill.target
        return self._advice.choice if self._advice else None

    def _tools(self) -> list[_Tool]:
        practice = self.practice
        label = self.window.bindings.key_label
        gravity = _Tool(
            "G", tr("Gravity is on") if practice.has_gravity else tr("Gravity is off"), "G", practice.switch_gravity
        )
        brush = arranging.brush_name(practice.rules, self._brush)
        back = _Tool(label("pause") or "Esc", tr("Leave"), "pause", self._ask_to_leave)
        if self._is_only_drill:
            return [gravity, back._replace(use=self.leave)]
        if self.drill:
            return [_Tool("D", tr("End the drill"), "D", self._switch_drill), gravity, back]
        tools = [
            _Tool("U", tr("Undo"), "U", partial(self._travel, practice.undo)),
            _Tool(label("restart"), tr("Retry"), "restart", partial(self._travel, practice.retry)),
            back,
            _Tool(label("hint"), tr("Hint"), "hint", self._show_hint),
            _Tool("Y", tr("Redo"), "Y", partial(self._travel, practice.redo)),
            _Tool("N", tr("New game"), "N", self._begin_again),
            gravity,
            _Tool("Q", tr("Type a queue"), "Q", self._ask_for_queue),
            _Tool("I", tr("Incoming garbage"), "I", self._ask_for_garbage),
            _Tool("S", tr("Set hold"), "S", self._ask_for_hold),
            _Tool(
                "B",
                tr("Brush: grey") if self._brush == PLAIN else tr("Brush: {brush}", brush=brush),
                "B",
                self._next_brush,
            ),
            _Tool("M", tr("Mirror"), "M", partial(self._travel, practice.mirror)),
            _Tool("V", tr("Paste a fumen"), "V", self._paste),
            _Tool("F", tr("Copy as a fumen"), "F", self._copy),
            _Tool("P", tr("Is there a perfect clear?"), "P", self._seek_perfect_clear),
            _Tool("D", tr("Finesse drill"), "D", self._switch_drill),
            _Tool("K", tr("Keep as a puzzle"), "K", self._ask_for_name),
            _Tool(label("trace"), tr("Triggers and places"), "trace", self._switch_trace),
        ]
        if self.trace.is_shown:
            tools.insert(0, _Tool("Enter", tr("Type a place formula"), "ENTER", self._ask_for_probe))
        if len(self._pages) > 1:
            tools.append(_Tool("PgUp", tr("Page back"), "PAGEUP", lambda: self._show_page(self._pages, self._page - 1)))
            tools.append(_Tool("PgDn", tr("Page on"), "PAGEDOWN", lambda: self._show_page(self._pages, self._page + 1)))
        return tools

    def _use(self, tool: _Tool) -> None:
        with self._telling_errors():
            tool.use()

    @contextlib.contextmanager
    def _telling_errors(self) -> Iterator[None]:
        self.stale = True
        try:
            yield
        except Invalid as error:
            self._say(str(error))

    def _say(self, words: str) -> None:
        self.stale |= words != self.words
        self.words = words

    def _travel(self, go: Callable[[], None]) -> None:
        go()
        self._advice = None
        self.field.forget()
        self._say("")

    def _edit(self, change: Callable[[State], None], *, same_stroke: bool = False) -> None:
        self._travel(partial(self.practice.edit, change, same_stroke=same_stroke))

    def _ask_to_leave(self) -> None:
        if not self.practice.was_edited:
            self.leave()
            return
        answers = {tr("Leave"): self.leave, tr("Go on"): None}
        self.window.push(Question(tr("Leave, and lose this position?"), answers))

    def _begin_again(self) -> None:
        self._travel(partial(self.practice.begin_again, new_seed()))

    def _switch_drill(self) -> None:
        self._advice = None
        self.drill = None if self.drill else Drill(self.practice, new_seed())
        self._say(self.drill.words if self.drill else "")

    def _switch_trace(self) -> None:
        self.trace.is_shown = not self.trace.is_shown
        self.field.probe = None
        self._say("")

    def _ask_for_probe(self) -> None:
        self._ask(tr("A place formula, like {example}", example="filled and y < 3"), self._take_probe, self._formula)

    def _take_probe(self, formula: str) -> None:
        self._formula = formula.strip()
        self.field.probe = read_probe(self._formula, self.practice.rules) if self._formula else None
        self._say(tr("Outlined in white: {formula}", formula=self._formula) if self._formula else "")

    def _seek_perfect_clear(self) -> None:
        self._follow(SolverAdvice(perfect_clear_solver(self.game)))

    def _show_hint(self) -> None:
        self._follow(advice_for(self.game, attacking=self.window.settings.display.attacking_hint))

    def _follow(self, advice: Advice) -> None:
        self._advice = advice
        self._say(advice.words)

    def _next_brush(self) -> None:
        brushes = arranging.brushes(self.practice.rules)
        self._brush = brushes[(brushes.index(self._brush) + 1) % len(brushes)]

    def _cell_at(self, x: int, y: int) -> Cell | None:
        point = self.window.to_units(x, y)
        if self.drill or not self.field.layout.well.contains(*point):
            return None
        return self.field.layout.grid.cell_at(*point)

    def _paint_cell(self, cell: Cell) -> None:
        with self._telling_errors():
            self._edit(partial(arranging.paint, cell=cell, brush=self._stroke_brush), same_stroke=bool(self._stroke))
            self._stroke.append(cell)

    def _ask(self, title: str, take: Callable[[str], None], text: str = "", note: str = "") -> None:
        def answer(text: str) -> None:
            try:
                take(text)
            except Invalid as error:
                if isinstance(error, BadPattern):  # select the wrong character
                    prompt.entry.move_to(error.index)
                    prompt.entry.move_to(error.index + 1, selecting=True)
                raise Refused(str(error)) from None

        # The text may pass the limit, so that a long paste is refused and not silently cut short.
        prompt = Prompt(title, text, answer, note=note, longest=2 * MAX_CHARACTERS)
        self.window.push(prompt)

    def _ask_for_queue(self) -> None:
        names = [piece.name for piece in self.practice.rules.pieces[:3]]
        note = tr(
            "Or a pattern: * is any piece, [{some}] one of those, and [^{one}] any other. "
            "Add p4 to draw four different ones, or ! for all, as in {one},*p4. Retry draws again.",
            some=" ".join(names[:2]),
            one=names[-1],
        )
        has_example = len(set(self.practice.rules.deck)) >= _PIECES_IN_EXAMPLE
        title = tr("The pieces to play, like {example}", example=" ".join(names))
        self._ask(title, self.set_queue, self._queue_text, note if has_example else "")

    def _ask_for_hold(self) -> None:
        self._ask(tr("The held piece, or nothing"), self._take_hold)

    def _take_hold(self, text: str) -> None:
        self._edit(partial(arranging.set_hold, pieces=read_pieces(text, self.practice.rules)))

    def _ask_for_garbage(self) -> None:
        note = tr(
            "0 turns it off. Your attacks cancel it, as in a match. "
            "While gravity is off, only the first {seconds} seconds of each piece count, so you can stop and think.",
            seconds=WEIGHTLESS_SECONDS,
        )
        title = tr("Incoming garbage, in rows a minute")
        self._ask(title, self._take_garbage_rate, str(self.practice.garbage_rate), note)

    def _take_garbage_rate(self, text: str) -> None:
        self.practice.garbage_rate = read_rate(text)
        self.stale = True

    def _ask_for_name(self) -> None:
        check_keepable(self.practice.since_last_edit)
        self._ask(tr("A name for the puzzle"), self._keep)

    def _keep(self, name: str) -> None:
        path = keep_puzzle(self.practice.rules, self.practice.since_last_edit, name)
        self._say(tr("It is in the menu. To share it, pass on this one file: {path}", path=path))

    def _paste(self) -> None:
        try:
            pages = fumen.decode(self.window.get_clipboard_text() or "")
        except UnicodeDecodeError:
            raise Invalid(tr("The clipboard holds no text that can be read.")) from None
        except Invalid as error:
            raise Invalid(tr("Nothing was pasted: {error}.", error=error)) from None
        self._show_page(pages, 0)

    def _show_page(self, pages: list[fumen.Page], index: int) -> None:
        index %= len(pages)
        self._edit(partial(arranging.show_page, page=pages[index]))
        self._pages = pages
        self._page = index
        comment = "" if pages[index].quiz else pages[index].comment
        self._say(tr("Page {number} of {count}  {comment}", number=index + 1, count=len(pages), comment=comment))

    def _copy(self) -> None:
        try:
            self.window.set_clipboard_text(fumen.encode([fumen.page_of(self.game)]))
        except Invalid as error:
            raise Invalid(tr("Nothing was copied: {error}.", error=error)) from None
        self._say(tr("The position is on the clipboard, as a fumen."))


def _between(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells on the line from `start` (excluded) to `end`, since a fast mouse drag skips cells."""
    across = end[0] - start[0]
    up = end[1] - start[1]
    steps = max(abs(across), abs(up))
    return [(start[0] + round(across * n / steps), start[1] + round(up * n / steps)) for n in range(1, steps + 1)]
