"""The base of the views that show every seat's board, and attacks between them. One seat gives a plain field view."""

from collections.abc import Sequence
from functools import cached_property, partial

from ....engine.game import Game
from ....engine.seat import Seats
from ....engine.state import events
from ....engine.versus.round import Round
from ....engine.versus.routing import garbage_per_row
from ....play.versus.cast import Character
from ...audio.music import Cue, danger_of
from ...clear_size import size_of_attack
from ...drawing import style
from ...drawing.backdrop import Scenery
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from ...field.field import Field
from ...field.layout import lay_out as lay_out_field
from ..field_view import FieldView
from . import heading, hud, race
from .flights import Flights
from .layout import MOST_SEATS_IN_FULL, ArenaLayout, lay_out
from .small_boards import SmallBoards, shape_of
from .teams import has_teams, team_color


class ArenaView(FieldView):
    """Draws a match. `focus` is the seat whose board is large and central. In a duel, both boards are large."""

    left_seat = 0
    """The seat that is drawn on the left in a duel."""

    def __init__(self, cast: Sequence[Character], focus: int = 0) -> None:
        super().__init__()
        self._hides_queues = False
        self.canvas = Canvas(in_play=True)
        self.cast = cast
        self.names = [character.name for character in cast]
        self.focus = focus
        self.fields: dict[int, Field] = {}
        """The fields of the seats that are drawn in full detail, by seat. The rest are in `small_boards`."""
        self.small_boards = SmallBoards()
        self._flights = Flights()
        self._was_over = False
        self._arranged_for: object = None
        self._layout: ArenaLayout | None = None
        self._painted: object = None
        self._places: tuple[object, list[int]] = None, []

    @property
    def seats(self) -> Seats:
        raise NotImplementedError

    @property
    def round(self) -> Round:
        """`seats`, typed as the round of a match. Not for use with a solo game."""
        assert isinstance(self.seats, Round)
        return self.seats

    @property
    def game(self) -> Game:
        return self.seats.players[self.focus].game

    @property
    def is_alone(self) -> bool:
        return len(self.names) == 1

    @property
    def wins(self) -> Sequence[int]:
        raise NotImplementedError

    @property
    def wins_needed(self) -> int:
        raise NotImplementedError

    @cached_property
    def is_race(self) -> bool:
        return race.is_a_race(self.round)

    @property
    def cue(self) -> Cue:
        heard = {self.focus, *filter(self.is_heard, self.fields)}
        return Cue.of(self.theme, max(danger_of(self.seats.players[seat].game) for seat in heard))

    @property
    def scenery(self) -> Scenery:
        return super().scenery if self.is_alone else Scenery.of(self.theme)

    @property
    def layout(self) -> ArenaLayout:
        arranged_for = self.window.metrics, self.focus
        if self._layout is None or arranged_for != self._arranged_for:
            self._arranged_for = arranged_for
            self._layout = self._arrange()
        return self._layout

    def is_heard(self, seat: int) -> bool:
        return seat == self.focus

    def click_on(self, seat: int) -> None:
        """Handle a click on another seat's board. By default, move the focus to it."""
        self.watch(seat)

    def watch(self, seat: int) -> None:
        self.focus = seat % len(self.names)
        self.stale = True

    def watch_next(self, step: int) -> None:
        """Move the focus to the next or previous seat, skipping seats that are out unless all others are."""
        seats = [(self.focus + step * count) % len(self.names) for count in range(1, len(self.names))]
        self.watch(next((seat for seat in seats if not self.seats.players[seat].game.over), self.focus + step))

    def hide_queues(self, *, hidden: bool = True) -> None:
        self._hides_queues = hidden
        for field in self.fields.values():
            field.hides_queue = hidden

    def on_game_event(self, seat: int, event: events.Event) -> None:
        if self.is_alone:
            super().on_game_event(seat, event)
        if isinstance(event, events.GarbageReceived):
            self._launch_attack(event.sender, seat, event.rows)
        if seat not in self.fields:
            return
        game = self.round.players[seat].game
        if isinstance(event, events.Ended) and game.won:  # only the first to finish gets the full celebration
            self.fields[seat].celebrate(is_rival=self.round.places_so_far()[seat] > 1 or not self.is_heard(seat))
        self.fields[seat].on_event(event, game)
        if isinstance(event, events.Ended) and not game.won:
            self.window.sounds.play("knockout", own=self.theme.sounds)
        if self.is_heard(seat) or isinstance(event, events.Attacked):
            self.play_sound(seat, event, game)

    def draw_all(self) -> None:
        """Draw the view. The text around the boards is repainted only when it changes."""
        if not self.is_alone:
            round_ = self.round
            aims = round_.targets.of[self.focus], round_.targets.attackers[self.focus], round_.players[self.focus].aim
            beat = int(round_.seconds * (race.UPDATES_A_SECOND if self.is_race else 1))
            shown = round_, round_.alive, round_.over, beat, aims, self.window.top
            self.stale |= shown != self._painted
            self._painted = shown
        super().draw_all()

    def draw_under(self) -> None:
        if self.is_alone:
            super().draw_under()
            return
        layout = self.layout
        games = self.round.games
        for seat, field in self.fields.items():
            field.prepare(games[seat], self._area_of(seat, layout))
            field.draw_behind()
        for field in self.fields.values():
            field.draw_well()
        self.draw_in_wells()
        self._flights.draw(self.window.now(), self.window.metrics, self.window.settings.display.effects / 100)
        self.small_boards.draw(games)
        for field in self.fields.values():
            field.draw_cells()
        if self.round.over != self._was_over:
            self._was_over = self.round.over
            self._celebrate()

    def draw_in_wells(self) -> None:
        """Draw what a subclass shows over the empty wells, and under their cells."""

    def paint_arena(self, canvas: Canvas, hints: Sequence[Hint], title: str = "") -> None:
        """Paint the headings, names, results and key hints around the boards. `title` is used only in a solo game."""
        if self.is_alone:
            self.paint_frame(canvas, title, hints)
            return
        layout = self.layout
        self.paint_veil(canvas, layout.footer.y)
        round_ = self.round
        runners = race.runners_in(round_, list(map(self.place_of, range(len(self.cast))))) if self.is_race else []
        board = heading.Scoreboard(round_, self.cast, self.wins, self.wins_needed, runners, self.theme)
        if len(self.names) == 2:
            heading.paint_duel_heading(canvas, layout, board)
        else:
            heading.paint_crowd_heading(canvas, layout, board, self.focus)
            self._paint_others(canvas, board)
        for seat in layout.large:
            if round_.over or round_.players[seat].game.over:
                hud.paint_verdict(canvas, self.well_of(seat), round_, seat, self.place_of(seat), self.names)
        self.paint_footer(canvas, layout.footer, hints, style.muted(self.theme))

    def place_of(self, seat: int) -> int:
        round_ = self.round
        known_for = round_, round_.alive
        if self._places[0] != known_for:
            self._places = known_for, round_.places_so_far()
        return (round_.places or self._places[1])[seat]

    def well_of(self, seat: int) -> Box:
        layout = self.layout
        if seat not in self.fields:
            return self.small_boards.wells[seat]
        rules = self.round.players[seat].game.current_rules
        return lay_out_field(rules, self.window.metrics, self._area_of(seat, layout), panels=seat in layout.large).well

    def _area_of(self, seat: int, layout: ArenaLayout) -> Box:
        return layout.large.get(seat) or layout.others[seat].inset(style.GAP, style.FRAME)

    def _arrange(self) -> ArenaLayout:
        games = self.round.games
        screen = self.window.metrics.box.above(self.room_below)
        layout = lay_out(screen, self.round.teams, self.focus, shape_of(games[self.focus - 1].rules), self.left_seat)
        in_full = layout.others if len(games) <= MOST_SEATS_IN_FULL else {}
        self.fields = {seat: Field(self.window, in_match=True) for seat in layout.large}
        self.fields |= {seat: Field(self.window, panels=False, in_match=True) for seat in in_full}
        self.hide_queues(hidden=self._hides_queues)
        small = {seat: slot for seat, slot in layout.others.items() if seat not in in_full}
        self.small_boards.arrange(self.window.metrics, small, games, self.theme)
        return layout

    def _paint_others(self, canvas: Canvas, board: heading.Scoreboard) -> None:
        round_ = self.round
        wells = {seat: self.well_of(seat) for seat in self.layout.others}
        for seat, well in wells.items():
            canvas.spot(well, partial(self.click_on, seat))

        def paint_standings() -> None:
            for seat, well in wells.items():
                if has_teams(round_.teams) and not self.layout.banners:
                    hud.paint_frame(canvas, well, team_color(round_.teams, seat, style.LINE), 1)
                if round_.over or round_.players[seat].game.over:
                    hud.paint_small_verdict(canvas, well, round_, seat, self.place_of(seat))

        names = partial(heading.paint_small_names, canvas, self.layout, wells, board)
        canvas.part("names", (self._arranged_for, [runner.position for runner in board.runners]), names)
        canvas.part("standings", (self._arranged_for, round_, round_.alive, round_.over), paint_standings)
        for seat in self.layout.names if board.runners else ():
            race.paint_progress(canvas, wells[seat], board.runners[seat].share, self.theme.text)
        hud.paint_aim(canvas, wells, round_, self.focus)

    def _launch_attack(self, sender: int, target: int, rows: int) -> None:
        """Animate an attack, but only if its sender or its target is drawn in full detail."""
        is_shown = sender in self.fields or target in self.fields
        if is_shown and self.window.settings.display.has_effects:
            color = hud.ATTACKER_COLOR if target == self.focus else hud.TARGET_COLOR
            start = (self.fields[sender].attack_from if sender in self.fields else None) or self.well_of(sender)
            game = self.round.players[target].game
            well = self.well_of(target)
            filled = game.state.garbage_queue.pending / garbage_per_row(game.rules) / game.rules.board.height
            bar_top = Box(well.x, well.bottom - well.height * min(1, filled), 0, 0)
            self._flights.add(self.window.now(), start, bar_top, size_of_attack(rows, game.rules), color)

    def _celebrate(self) -> None:
        """Celebrate the round's winners, if it has any."""
        winners = [seat for seat in self.round.winners if seat in self.fields]
        for seat in winners:
            self.fields[seat].celebrate(is_rival=not self.is_heard(seat))
        # A game that reached its goal has played this sound already.
        if any(self.is_heard(seat) and not self.round.players[seat].game.won for seat in winners):
            self.window.sounds.play("win", own=self.theme.sounds)
