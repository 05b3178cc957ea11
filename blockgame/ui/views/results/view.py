"""The results view: how a finished game went, and how it ranks."""

from typing import TYPE_CHECKING

from ....authoring.needs import is_lesson, is_puzzle
from ....engine.game import Game
from ....engine.rules.theme import ThemeRules
from ....language import tr
from ....play.daily import day_in
from ....play.results.archive import Outcome
from ....play.results.rival import final_gap
from ....play.results.stats import Stat, counter_stats, final_time, goal_stat
from ....play.wording import description_of, ending_of, name_of
from ...audio.music import Cue
from ...drawing import style
from ...drawing.backdrop import Scenery
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.miniature import paint_miniature
from ...drawing.text.fonts import lettering_of
from ...drawing.widgets import Item, led_by_primary, menu_height, paint_caption
from ...panels.headline import counting_up, flags_text, headline, ranking_stats
from ...posting.card import ResultCard
from ...rewards import Rewards
from ..daily.posting import copy_line, daily_title
from ..menu_view import MenuView
from ..records.view import RecordsView
from ..replay import ReplayView
from ..review.view import ReviewView
from . import confetti, honours
from .analysis import AnalysisView
from .panels import CARD_HEIGHT, paint_cards, paint_clears, paint_pace
from .sharing import offer_sharing, paint_race_verdict

if TYPE_CHECKING:
    from ..play.view import PlayView

_SUBTITLE_HEIGHT = 24
_SUMMARY_WIDTH = 240
_UPRIGHT_SUMMARY_HEIGHT = 7.5 * style.COMPACT_ROW
_HEADLINE_HEIGHT = 58
_BOARD_SHARE = 0.3
_MOST_BOARD_ROWS = 30
_LESSON_ROWS = 8
_LESSON_LINES = 3
_MOST_COUNTERS = 4
_CLEARS_HEIGHT = 112
_LEAST_PACE_HEIGHT = 80
_COUNTING_SECONDS = 0.6
_STAMPING_SECONDS = 0.2
_QUIET_SECONDS = 0.5


class ResultsView(MenuView):
    least_width = NARROW_WIDTH

    def __init__(self, playing: "PlayView", outcome: Outcome) -> None:
        self._playing = playing
        self._run = playing.run
        self.outcome = outcome
        self._is_solved = is_puzzle(self._run.game.rules) and self._run.game.won
        self._position = playing.last_position()
        self._day = day_in(self._run.flags)
        self._onward = playing.onward(playing.game)
        items = led_by_primary(self._items())
        super().__init__(items, {"restart": playing.restart})
        self._menu_height = menu_height(items, style.COMPACT_ROW)
        self._age = 0.0 if self.window.settings.display.motion else _COUNTING_SECONDS + _STAMPING_SECONDS
        self._dropped_at = playing.dropped_at
        self.honours = honours.Honours.of(outcome, self._run.game)
        is_first_medal = self.honours.is_new_medal and not self.honours.medal_before
        self._reward = Rewards.of(self.window).news if is_first_medal else ""
        self._honours_box = Box(0, 0, 0, 0)
        self._confetti = Canvas(smooth=True)
        self._is_fanfare_due = self.honours.is_an_occasion

    @property
    def cue(self) -> Cue:
        return Cue.of(self._playing.theme) if self._playing.theme.music else Cue(self.theme.tune)

    @property
    def theme(self) -> ThemeRules:
        """The menu theme, with the game's accent colour if that is legible. Its other colours may not suit a page."""
        accent = self._playing.theme.accent
        return ThemeRules(accent=accent) if style.stands_out(accent, style.BACKGROUND) else super().theme

    @property
    def scenery(self) -> Scenery:
        return Scenery.behind_page(self.theme, self._playing.theme)

    def leave(self) -> None:
        self._playing.leave()

    def on_input(self, name: str, pressed: bool) -> None:
        # Ignore the hard drop key while the player is still hammering it, or it would select a menu item.
        if pressed and self.window.bindings.action(name) == "hard_drop":
            is_still_dropping = self.window.now() < self._dropped_at + _QUIET_SECONDS
            if is_still_dropping:
                self._dropped_at = self.window.now()
                return
        super().on_input(name, pressed)

    def update(self, seconds: float) -> None:
        self.stale |= self._age < _COUNTING_SECONDS + _STAMPING_SECONDS
        self._age += seconds
        if self._is_fanfare_due and self._age >= _COUNTING_SECONDS:
            self._is_fanfare_due = False
            self.window.sounds.play("medal", own=self._playing.theme.sounds)
        if self._playing.files.follow(seconds) and self._playing.live.broken:
            self.window.notify(self._playing.live.problems[0].headline)

    def draw_all(self) -> None:
        super().draw_all()
        age = self._age - _COUNTING_SECONDS - _STAMPING_SECONDS
        if self.honours.is_an_occasion and self.window.settings.display.motion and 0 <= age < confetti.SECONDS:
            with self._confetti.painting(self.window.metrics):
                confetti.paint_confetti(self._confetti, self._honours_box, self.honours.color, age)
            self._confetti.draw()

    def paint(self, canvas: Canvas) -> None:
        game = self._run.game
        canvas.lettering = lettering_of(self._playing.theme)
        hints = [("↑ ↓", tr("Choose")), ("Enter", tr("Select")), ("Esc", tr("Menu"))]
        body = self.paint_page(canvas, self._title(), hints)
        subtitle = f"{name_of(game.rules)}  ·  {ending_of(game)}"
        canvas.text(subtitle, body.x, body.y, color=style.MUTED, width=body.width)
        body = body.below(_SUBTITLE_HEIGHT)
        first, second = body.split_page(_SUMMARY_WIDTH, _UPRIGHT_SUMMARY_HEIGHT, style.NARROW_GUTTER)
        if body.is_upright:
            summary, menu = first.columns(2, style.NARROW_GUTTER)
        else:
            summary, menu = first.split_bottom(self._menu_height, style.GAP)
        self._paint_summary(canvas, summary)
        self.menu.paint(canvas, menu, style.COMPACT_ROW)
        if self.honours.tiers or self.honours.is_an_occasion:
            self._honours_box, second = second.split_top(honours.HEIGHT, style.SMALL_GAP)
            stamped = (self._age - _COUNTING_SECONDS) / _STAMPING_SECONDS
            honours.paint_honours(canvas, self._honours_box, self.honours, stamped)
        self._paint_details(canvas, second)

    def cards(self) -> tuple[list[Stat], list[Stat]]:
        """Return the standard stats, and the ruleset's counters. A counter replaces a stat with the same caption."""
        record = self.outcome.record
        run = self._run
        if is_lesson(run.game.rules):
            basics = {tr("Lines"): f"{record.lines:,}", tr("Pieces"): f"{record.pieces:,}"}
            return [], [Stat(*stat) for stat in basics.items()]
        faults = tr("{faults} of {pieces}", faults=f"{run.finesse.faults:,}", pieces=f"{record.pieces:,}")
        stats = {
            tr("Time"): final_time(record.seconds),
            tr("Score"): f"{record.score:,}",
            tr("Matches") if run.game.rules.match else tr("Lines"): f"{record.lines:,}",
            **_progress_stat(run.game),
            tr("Pieces a second"): f"{record.pieces / record.seconds:.2f}" if record.seconds else "–",
            tr("Keys a piece"): f"{run.keys / record.pieces:.2f}" if record.pieces else "–",
            tr("Finesse faults"): faults,
            tr("Best combo"): str(run.statistics.best_combo),
        }
        if is_puzzle(run.game.rules) and not run.game.rules.goal.score:
            del stats[tr("Score")]
            stats.pop(tr("Level"), None)
        counters = counter_stats(run.game, aside=False) + counter_stats(run.game, aside=True)
        by_caption = {stat.caption: stat for stat in counters}
        usual = [by_caption.get(caption, Stat(caption, value)) for caption, value in stats.items()]
        return usual, [stat for stat in counters if stat not in usual][:_MOST_COUNTERS]

    def leading_stats(self) -> list[Stat]:
        """Return the stats that the game is ranked by. An unfinished race is unranked, so it gets its progress."""
        record = self.outcome.record
        game = self._run.game
        if not record.ranks and (reached := goal_stat(game)):
            return [reached]
        return ranking_stats(record, game.rules.translations)

    def card(self) -> ResultCard:
        """The card to post. A won game is shown before its last piece, as its final board is often empty."""
        record = self.outcome.record
        game = self._run.game
        if self._is_solved:
            game = Game(game.rules, game.seed)
        elif game.won and (earlier := self._run.without_last_piece()):
            game = earlier.game
            game.wait_for_piece()
        result, *others = self.leading_stats()
        usual, own = self.cards()
        stats = {
            stat.caption: stat for stat in (*others, *own, *usual) if stat.caption not in (result.caption, tr("Level"))
        }
        day = daily_title(self._day) if self._day else record.played_at.partition("T")[0]
        note = "  ·  ".join(filter(None, (day, "" if self._day else flags_text(record))))
        honour = tr("A new record!") if self.honours.is_new_record else ""
        return ResultCard(game, result, list(stats.values()), self.honours.medal, honour, note)

    def _items(self) -> list[Item]:
        outcome = self.outcome
        window = self._playing.window
        items = self._onward.items(self.leave)
        rules = self._run.game.rules
        if (day := self._day) and outcome.record.ranks and not outcome.no_record_because:
            items.append(Item(tr("Copy the result"), lambda: copy_line(window, day)))
        items.append(Item(tr("Play again"), self._playing.restart))
        if is_lesson(rules):
            return [*items, Item(tr("Menu"), self.leave)]
        items.append(Item(tr("Watch the replay"), lambda: window.push(ReplayView(outcome.replay))))
        items.append(Item(tr("Review"), lambda: window.push(ReviewView(outcome.replay))))
        if not is_puzzle(rules):
            items.append(Item(tr("Splits and finesse"), lambda: window.push(AnalysisView(self._run, outcome))))
        return [
            *items,
            Item(tr("Share"), lambda: offer_sharing(window, outcome, self.card)),
            Item(tr("Records"), lambda: window.push(RecordsView(outcome.record.fingerprint))),
            Item(tr("Menu"), self.leave),
        ]

    def _title(self) -> str:
        if self._day:
            return daily_title(self._day)
        if is_lesson(self._run.game.rules):
            return tr("Well done!") if self._run.game.won else tr("Try again")
        if self._is_solved:
            return tr("Solved")
        return tr("Finished") if self._run.game.won else tr("Game over")

    def _paint_summary(self, canvas: Canvas, box: Box) -> None:
        outcome = self.outcome
        record = outcome.record
        best = outcome.earlier_best
        first, *others = self.leading_stats()
        line, box = paint_caption(canvas, box, first.caption).split_top(_HEADLINE_HEIGHT)
        size = canvas.size_to_fit(f"{first.value} {first.target}".strip(), line.width, style.HEADLINE, bold=True)
        value = f"{counting_up(first.value, self._age / _COUNTING_SECONDS)} {first.target}".strip()
        canvas.text(value, line.x, line.center_y, size, self.theme.accent, bold=True, width=line.width)
        for other in others:
            box = canvas.paragraph(f"{other.caption}  {other.value}", box, style.LARGE)
        box = paint_race_verdict(canvas, box, record, self._run.ghost)
        if record.grade:
            box = canvas.paragraph(tr("Grade {grade}", grade=record.grade), box, style.LARGE)
        if self.honours.is_new_record:
            box = canvas.paragraph(tr("A new record!"), box, style.LARGE, style.GOOD)
        elif outcome.rank and first.value != "0":
            standing = tr("Number {rank} of your best", rank=outcome.rank) if best else tr("Your first record!")
            box = canvas.paragraph(standing, box)
        if best:
            gap = final_gap(record, best)
            result = headline(best) + (f"  ({gap.text})" if gap else "")
            text = tr("Your record: {result}", result=result)
            if self.honours.is_new_record:
                text = tr("Old record: {result}", result=result)
            box = canvas.paragraph(text, box, color=style.MUTED)
        if record.flags and outcome.rank:
            box = canvas.paragraph(flags_text(record), box, color=style.MUTED)
        if self._reward:
            box = canvas.paragraph(self._reward, box.below(style.GAP), color=style.WARNING)
        if self._onward.note:
            box = canvas.paragraph(self._onward.note, box.below(style.GAP), color=style.WARNING)
        for note in outcome.notes:
            box = canvas.paragraph(note, box.below(style.GAP), style.SMALL, style.WARNING)

    def _paint_details(self, canvas: Canvas, box: Box) -> None:
        usual, own = self.cards()
        half = len(usual) // 2
        for stats in filter(None, (usual[:half], usual[half:], own)):
            row, box = box.split_top(CARD_HEIGHT, style.SMALL_GAP)
            paint_cards(canvas, row, stats, least=half)
        game = self._run.game
        record = self.outcome.record
        board = box.below(style.SMALL_GAP)
        rows = min(game.rules.board.height, _MOST_BOARD_ROWS)
        if is_lesson(game.rules):
            for text in canvas.even_lines_of(description_of(game.rules), board.width, style.CARD_TITLE)[:_LESSON_LINES]:
                board = canvas.paragraph(text, board, style.CARD_TITLE, align="center")
            board = board.below(style.SECTION_GAP)
            rows = min(rows, _LESSON_ROWS) if game.won else rows
        if record.lines and not self._is_solved and not is_lesson(game.rules):  # otherwise the panels tell nothing
            board, panels = board.split_left(box.width * _BOARD_SHARE, style.WIDE_GAP)
            pace, clears = panels.split_bottom(_CLEARS_HEIGHT, style.SMALL_GAP)
            if pace.height < _LEAST_PACE_HEIGHT:
                clears = panels
            else:
                paint_pace(canvas, pace, record, self.outcome.earlier_best, self.theme.accent)
            paint_clears(canvas, clears, self._run.statistics.clears)
        paint_miniature(canvas, board, self._position, self._playing.theme, rows, piece=False)


def _progress_stat(game: Game) -> dict[str, str]:
    """Return the garbage rows cleared if the goal is to clear garbage, and otherwise the level."""
    if game.rules.goal.garbage:
        return {tr("Garbage"): f"{game.progress.garbage:,}"}
    return {tr("Level"): str(game.level)}
