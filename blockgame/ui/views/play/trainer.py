"""The view of a trainer, in which the player builds a guide shape from one deal of pieces after another."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ....authoring.live import LiveRules
from ....engine.rules.clock_text import clock
from ....engine.rules.shape import Cell
from ....engine.state import events
from ....language import later, tr
from ....play.practice.trainer import Trainer
from ....play.results.statistics import seconds_played
from ....play.results.stats import Stat
from ....play.run import Run
from ....play.seeds import new_seed
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from .view import PlayView

_MARK_SECONDS = 1.2
_CROSS_INSET = 0.28
_PAUSE_SECONDS = 0.9
_MISTAKES = {
    "misplaced": later("That piece does not go there."),
    "dead end": later("That fits, but the rest could not follow it. Try hold."),
}


@dataclass
class _Attempt:
    """The state of the player's attempt at one deal of pieces."""

    is_judged: bool
    judged: int = 0
    """How many placed pieces have been judged. `built_at` is also a count of pieces."""
    built_at: int | None = None
    deal_at: float = math.inf
    seconds_taken_back: float = 0
    last_cells: Sequence[Cell] = ()
    wrong_cells: Sequence[Cell] = ()
    unmark_at: float = 0
    words: str = ""


class TrainerView(PlayView):
    """Judges each piece against the guide, and takes back wrong ones. Its games have no end, so set no records."""

    is_saved = False
    _attempt: _Attempt

    def __init__(self, live: LiveRules, **options: Any) -> None:
        self.trainer = Trainer(live.rules)
        self._next_seed = new_seed(options.get("seed"))
        super().__init__(live, **options)

    @property
    def is_long(self) -> bool:
        return False

    def on_input(self, name: str, pressed: bool) -> None:
        super().on_input(name, pressed)
        self._judge()

    def on_game_event(self, seat: int, event: events.Event) -> None:
        super().on_game_event(seat, event)
        if isinstance(event, events.PieceLocked):
            self._attempt.last_cells = event.approach.active.cells

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.window.current_view is not self:
            return
        self._judge()
        now = self.window.now()
        if self._attempt.wrong_cells and now >= self._attempt.unmark_at:
            self._attempt.wrong_cells = []
            self.stale = True
        has_new_rules = self.live.rules is not self.trainer.rules and self.live.rules.board.guide
        if now >= self._attempt.deal_at or has_new_rules:
            self.restart()

    def draw_under(self) -> None:
        if self._attempt.is_judged:
            self.field.guide = self.trainer.guide
            self.field.stats = self._stats()
        super().draw_under()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if not self._attempt.words:
            return
        layout = self.field.layout
        color = style.legible(style.DANGER if self._attempt.built_at is None else style.GOOD, self.theme)
        for cell in self._attempt.wrong_cells:
            _paint_cross(canvas, layout.grid.box(*cell))
        room = layout.well.inset(style.GAP).below(layout.well.height / 4)
        canvas.paragraph(self._attempt.words, room, style.LARGE, color, align="center")

    def on_action(self, action: str) -> None:
        self.hints.builders = [self.trainer.builder, *self.trainer.builders]
        super().on_action(action)

    def key_hints(self) -> list[Hint]:
        key = self.window.bindings.key_label
        first: list[Hint] = [
            (key("hold"), tr("Hold")),
            (key("hint"), tr("Hint")),
            (key("restart"), tr("Another deal")),
            (key("pause"), tr("Pause")),
        ]
        return [hint for hint in first if hint[0]]

    def _stats(self) -> list[Stat]:
        trainer = self.trainer
        seconds = self._seconds if self._attempt.built_at is None else trainer.last_seconds or 0
        return [
            Stat(tr("Time"), clock(seconds, 1)),
            Stat(tr("Built"), f"{trainer.built:,}"),
            Stat(tr("Flawless"), f"{trainer.flawless:,}"),
            Stat(tr("Your best"), "–" if trainer.best_seconds is None else clock(trainer.best_seconds)),
        ]

    @property
    def _seconds(self) -> float:
        return seconds_played(self.game) + self._attempt.seconds_taken_back

    def new_run(self) -> Run:
        rules = self.live.rules
        if rules is not self.trainer.rules and rules.board.guide:
            self.trainer = Trainer(rules)
        seed = self.trainer.deal(self._next_seed)
        self._attempt = _Attempt(is_judged=seed is not None)
        if seed is None:
            self.window.notify(tr("No deal was found that builds this guide, so nothing is judged."))
            seed = self._next_seed
        self._next_seed = seed + 1
        return Run(self.seat(), seed)

    def _judge(self) -> None:
        attempt = self._attempt
        game = self.game
        if not attempt.is_judged or game.placed == attempt.judged:
            return
        attempt.judged = game.placed
        attempt.words = ""
        attempt.wrong_cells = []
        self.stale = True
        if attempt.built_at is None:
            verdict = self.trainer.judge(game)
            if verdict in _MISTAKES:
                self._take_back(tr(_MISTAKES[verdict]))
            elif verdict == "built":
                attempt.built_at = game.placed
                self.trainer.count_success(self._seconds)
                attempt.words = tr("Built in {time}", time=clock(self._seconds))
                self.window.sounds.play("clear", own=self.theme.sounds)
        if attempt.built_at is not None and game.placed >= attempt.built_at + game.rules.board.follow_up:
            attempt.deal_at = min(attempt.deal_at, self.window.now() + _PAUSE_SECONDS)

    def _take_back(self, why: str) -> None:
        attempt = self._attempt
        attempt.words = why
        attempt.wrong_cells = attempt.last_cells
        attempt.unmark_at = self.window.now() + _MARK_SECONDS
        if earlier := self.run.without_last_piece():
            attempt.seconds_taken_back += seconds_played(self.game) - seconds_played(earlier.game)
            attempt.judged = earlier.game.placed
            self.begin(earlier)
            self.on_show_view()


def _paint_cross(canvas: Canvas, cell: Box) -> None:
    """Mark a wrong cell with a cross on red. Red alone would be lost among the guide's colours."""
    canvas.rect(cell, style.DANGER)
    cross = cell.inset(cell.width * _CROSS_INSET)
    canvas.line([(cross.x, cross.y), (cross.right, cross.bottom)], style.WHITE)
    canvas.line([(cross.right, cross.y), (cross.x, cross.bottom)], style.WHITE)
