"""How the game went."""

from ...play.archive import Outcome
from ...play.readings import Reading, clock, counter_readings
from ...storage.records import Record
from ..destinations import Playing
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.plot import Plot, Point
from ..drawing.widgets import Item, paint_caption
from .headline import headline, ranking_figures
from .menu_screen import MenuScreen

_PADDING = 10
_SUBTITLE_HEIGHT = 26
_SUMMARY_WIDTH = 250
_MENU_HEIGHT = 4 * style.ROW
_HEADLINE_MIDDLE = 20
_HEADLINE_HEIGHT = 48

_FIGURES_HEIGHT = 128
_CARD_ROWS = 2
_CARD_COLUMNS = 4
_MOST_COUNTERS = 6
_CARD_CAPTION_MIDDLE = 17
_CARD_VALUE_MIDDLE = 41

_Y_AXIS_WIDTH = 52
_X_AXIS_HEIGHT = 18
_LONGEST_PLAIN_NUMBER = 100_000
_LONGEST_IN_THOUSANDS = 100_000_000

_CLEARS_HEIGHT = 104
_CLEAR_ROWS = 4
_CLEAR_COLUMNS = 3
_CLEAR_ROW_HEIGHT = 17
_FIRST_CLEAR_MIDDLE = 7
_CLEAR_COUNT_WIDTH = 26


class ResultsView(MenuScreen):
    def __init__(self, playing: Playing, outcome: Outcome) -> None:
        self._playing = playing
        self._session = playing.session
        self.outcome = outcome
        items = [Item("Play again", playing.restart)]
        if replay := outcome.replay:
            items.append(Item("Watch the replay", lambda: self.window.go.replay(replay, self.show)))
        items.append(Item("Records", lambda: self.window.go.records(self.show, outcome.record.fingerprint)))
        items.append(Item("Menu", playing.leave))
        super().__init__(items, playing.leave, {"restart": playing.restart})

    def update(self, seconds: float) -> None:
        if self._playing.follow_files(seconds) and self._playing.live.broken:
            self.window.notify(self._playing.live.problems[0].headline)

    def paint(self, canvas: Canvas) -> None:
        game = self._session.game
        hints = [("↑ ↓", "Choose"), ("Enter", "Select"), ("Esc", "Menu")]
        body = self.paint_page(canvas, "Finished" if game.won else "Game over", hints)
        canvas.text(f"{game.rules.name}  ·  {game.why_it_ended}", body.x, body.y, color=style.MUTED, width=body.width)
        left, right = body.below(_SUBTITLE_HEIGHT).split_left(_SUMMARY_WIDTH, style.WIDE_GUTTER)
        summary, menu = left.split_bottom(_MENU_HEIGHT, style.GAP)
        self._paint_summary(canvas, summary, self.outcome)
        self.menu.paint(canvas, menu)
        figures, rest = right.split_top(_FIGURES_HEIGHT, style.WIDE_GAP)
        usual, own = self.cards()
        rest = _paint_counters(canvas, rest, own)
        pace, clears = rest.split_bottom(_CLEARS_HEIGHT, style.WIDE_GAP)
        for card, reading in zip(figures.table(_CARD_ROWS, _CARD_COLUMNS, style.TILE_GAP), usual, strict=True):
            _paint_card(canvas, card, reading)
        self._paint_pace(canvas, pace, self.outcome.record, self.outcome.earlier_best)
        self._paint_clears(canvas, clears)

    def _paint_summary(self, canvas: Canvas, box: Box, outcome: Outcome) -> None:
        record = outcome.record
        best = outcome.earlier_best
        first, *others = ranking_figures(record)
        box = paint_caption(canvas, box, first.caption)
        middle = box.y + _HEADLINE_MIDDLE
        canvas.text(first.value, box.x, middle, style.TITLE, style.ACCENT, bold=True, width=box.width)
        box = box.below(_HEADLINE_HEIGHT)
        for figure in others:
            box = canvas.paragraph(f"{figure.caption}  {figure.value}", box, style.LARGE)
        if record.grade:
            box = canvas.paragraph(f"Grade {record.grade}", box, style.LARGE)
        if outcome.rank == 1 and best:
            box = canvas.paragraph("A new record", box, style.LARGE, style.GOOD)
        elif outcome.rank and best:
            box = canvas.paragraph(f"Number {outcome.rank} in your records", box)
        elif outcome.rank:
            box = canvas.paragraph("Your first record here", box)
        if best:
            box = canvas.paragraph(f"Best before: {headline(best)}", box, color=style.MUTED)
        for note in outcome.notes:
            box = canvas.paragraph(note, box.below(style.GAP), style.SMALL, style.WARNING)

    def cards(self) -> tuple[list[Reading], list[Reading]]:
        """The usual figures, and the ruleset's own. A counter with the caption of a usual one takes its place."""
        record = self.outcome.record
        session = self._session
        figures = {
            "Time": clock(record.seconds),
            "Score": f"{record.score:,}",
            "Matches" if session.game.rules.match else "Lines": f"{record.lines:,}",
            "Level": str(session.game.level),
            "Pieces a second": f"{record.pieces / record.seconds:.2f}" if record.seconds else "–",
            "Keys a piece": f"{session.tally.keys / record.pieces:.2f}" if record.pieces else "–",
            "Finesse faults": f"{session.finesse.faults:,} of {record.pieces:,}",
            "Best combo": str(session.tally.best_combo),
        }
        counters = counter_readings(session.game)
        by_caption = {reading.caption: reading for reading in counters}
        usual = [by_caption.get(caption, Reading(caption, value)) for caption, value in figures.items()]
        return usual, [reading for reading in counters if reading not in usual][:_MOST_COUNTERS]

    def _paint_pace(self, canvas: Canvas, box: Box, record: Record, best: Record | None) -> None:
        canvas.rect(box, style.PANEL)
        inner = paint_caption(canvas, box.inset(_PADDING), "Lines over time" if record.race else "Score over time")
        runs = [(_pace_points(record, record.race), "This game", style.ACCENT)]
        if best:  # first, so that it lies underneath
            runs.insert(0, (_pace_points(best, record.race), "Your best", style.MUTED))
        points = [point for line, _, _ in runs for point in line]
        longest = max(1, *(seconds for seconds, _ in points))
        highest = max(1, *(value for _, value in points))
        chart = inner.beside(_Y_AXIS_WIDTH).above(_X_AXIS_HEIGHT).inset(0, style.TILE_GAP)
        plot = Plot(chart, (0, 0), (longest, highest))
        plot.paint_axes(canvas, lambda seconds: clock(seconds, 0), [(0, "0"), (highest, _shortened(highest))])
        legend_x = inner.right
        legend_y = box.y + _PADDING + style.CAPTION_MIDDLE
        for line, name, color in runs:
            plot.paint_steps(canvas, line, color)
            legend_x -= canvas.text(name, legend_x, legend_y, style.SMALL, color, align="right") + style.SECTION_GAP

    def _paint_clears(self, canvas: Canvas, box: Box) -> None:
        canvas.rect(box, style.PANEL)
        inner = paint_caption(canvas, box.inset(_PADDING, style.GAP), "Clears")
        clears = self._session.tally.clears.most_common()
        if not clears:
            canvas.paragraph("None this time.", inner, color=style.MUTED)
        room = _CLEAR_ROWS * _CLEAR_COLUMNS
        if len(clears) > room:
            others = sum(count for _, count in clears[room - 1 :])
            clears = [*clears[: room - 1], ("Others", others)]
        columns = inner.columns(_CLEAR_COLUMNS, style.NARROW_GUTTER)
        for index, (kind, count) in enumerate(clears):
            column = columns[index // _CLEAR_ROWS]
            y = inner.y + _FIRST_CLEAR_MIDDLE + index % _CLEAR_ROWS * _CLEAR_ROW_HEIGHT
            canvas.text(kind, column.x, y, style.SMALL, width=column.width - _CLEAR_COUNT_WIDTH)
            canvas.text(f"{count:,}", column.right, y, style.SMALL, align="right", bold=True)


def _paint_counters(canvas: Canvas, box: Box, readings: list[Reading]) -> Box:
    """One row, if there are any. Returns the room under it."""
    if not readings:
        return box
    row, rest = box.split_top(_FIGURES_HEIGHT / _CARD_ROWS, style.WIDE_GAP)
    for card, reading in zip(row.columns(len(readings), style.TILE_GAP), readings, strict=True):
        _paint_card(canvas, card, reading)
    return rest


def _paint_card(canvas: Canvas, card: Box, reading: Reading) -> None:
    canvas.rect(card, style.PANEL)
    left = card.x + _PADDING
    room = card.width - _PADDING - style.TILE_GAP
    value = f"{reading.value} {reading.target}".strip()
    if canvas.width_of(value, style.LARGE, bold=True) > room:  # better without its target than cut off
        value = reading.value
    canvas.text(reading.caption, left, card.y + _CARD_CAPTION_MIDDLE, style.SMALL, style.MUTED, width=room)
    canvas.text(value, left, card.y + _CARD_VALUE_MIDDLE, style.LARGE, bold=True, width=room)


def _pace_points(record: Record, by_lines: bool) -> list[Point]:
    points = [(seconds, lines if by_lines else score) for seconds, lines, score in record.pace]
    return [(0, 0), *points]


def _shortened(number: float) -> str:
    """To fit beside the plot."""
    if number < _LONGEST_PLAIN_NUMBER:
        return f"{number:,.0f}"
    if number < _LONGEST_IN_THOUSANDS:
        return f"{number / 1000:,.0f}k"
    return f"{number:.0e}"
