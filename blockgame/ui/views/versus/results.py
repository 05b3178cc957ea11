"""The results of a match: the verdict, a podium, and a table."""

from collections.abc import Callable, Sequence

from ....engine.rules.declare import Color
from ....language import tr
from ....play.versus.cast import cast_of
from ....play.versus.round_stats import MatchWithStats
from ....play.wording import name_of
from ....storage.replay import Replay
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, Item, led_by_primary, menu_height
from ...field.verdict import Mood, paint_stripes
from ...input.navigation import Nav
from ...window import GameWindow
from ..menu_view import MenuView
from ..replay import ReplayView
from ..review.view import ReviewView
from .podium import STEPS, Step, paint_podium
from .standings import COMPARISON_HEIGHT, Standings, paint_comparison
from .teams import has_teams, team_name

_VERDICT_HEIGHT = 92
_MENU_WIDTH = 220
_UPRIGHT_MENU_WIDTH = 300
_PODIUM_SHARE = 0.42
_NARROWEST_PODIUM = 420
_TALLEST_PODIUM = 260
_FOOTER_HEIGHT = 24
_RISE_SECONDS = 0.6
_STARS = (34, 24, 16)
_PAGING = {"PAGEUP": Nav.LEFT, "PAGEDOWN": Nav.RIGHT}


class MatchResultsView(MenuView):
    least_width = NARROW_WIDTH

    def __init__(
        self,
        match: MatchWithStats,
        own_seats: Sequence[int],
        replay: Replay,
        close_match: Callable[[], None],
        rematch: Callable[[], None] | None = None,
        onward: Sequence[Item] = (),
    ) -> None:
        """`close_match` closes the match's view, which lies under this one. An online match has no `rematch`."""
        watch = Item(tr("Watch the replay"), lambda: self.window.push(ReplayView(replay)))
        seat = own_seats[0] if own_seats else 0
        review = Item(tr("Review"), lambda: self.window.push(ReviewView(replay, seat=seat)))
        if rematch:
            items = [*onward, Item(tr("Rematch"), rematch), watch, review, Item(tr("Menu"), close_match)]
        else:
            items = [Item(tr("Back to the room"), close_match), watch, review]
        items = led_by_primary(items)
        super().__init__(items, {"restart": rematch} if rematch else {})
        self.canvas = Canvas(smooth=True)
        self._menu_height = menu_height(items)
        self._close_match = close_match
        self._has_rematch = rematch is not None
        self._match = match
        self._own_seats = own_seats
        self._cast = cast_of(match.seats, own_seats)
        self._places = match.final_places
        self._standings = Standings(match, self._cast, own_seats) if len(self._cast) > 2 else None
        self._rising = _RISE_SECONDS if self.window.settings.display.motion else 0

    def leave(self) -> None:
        self._close_match()

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _PAGING:
            self.stale = True
            self.navigate(_PAGING[name])
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if self._standings and nav in (Nav.LEFT, Nav.RIGHT):
            self._standings.page(1 if nav is Nav.RIGHT else -1)
        else:
            super().navigate(nav)

    def scroll(self, nav: Nav) -> None:
        if self._standings and self._standings.scrolls:
            self._standings.scroll(1 if nav is Nav.DOWN else -1)
        else:
            super().scroll(nav)

    def update(self, seconds: float) -> None:
        self.stale |= self._rising > 0
        self._rising = max(0, self._rising - seconds)

    def paint(self, canvas: Canvas) -> None:
        page = self.page(canvas)
        body, footer = page.split_bottom(_FOOTER_HEIGHT * (2 if page.is_upright else 1), style.GAP)
        verdict, body = self.paint_extras(canvas, body).split_top(_VERDICT_HEIGHT, style.GUTTER)
        podium, table, menu = self._lay_out(body, is_upright=page.is_upright)
        paint_podium(canvas, podium, self._steps(), 1 - (self._rising / _RISE_SECONDS) ** 3)
        self._paint_verdict(canvas, verdict)
        if self._standings:
            self._standings.paint(canvas, table)
        else:
            paint_comparison(
                canvas, table, self._match, *map(self._match.round.teams.index, self._teams_from_the_left())
            )
        self.menu.paint(canvas, menu)
        self.paint_footer(canvas, footer, self.hints())

    def paint_extras(self, canvas: Canvas, body: Box) -> Box:
        """Paint what a subclass adds to the page, and return the room that is left."""
        return body

    def hints(self) -> list[Hint]:
        scroll = [("← →", tr("Scroll"))] if self._standings and self._standings.scrolls else []
        rematch = [(self.window.bindings.key_label("restart"), tr("Rematch"))] if self._has_rematch else []
        return [*(scroll or [("Enter", tr("Select"))]), *rematch, ("Esc", tr("Back"))]

    def _lay_out(self, body: Box, *, is_upright: bool) -> tuple[Box, Box, Box]:
        """The boxes of the podium, the table and the menu. The podium takes the room that a short table leaves."""
        if is_upright:
            body, menu = body.split_bottom(self._menu_height, style.SECTION_GAP)
        spare = body.height - style.GAP - (self._standings.height if self._standings else COMPARISON_HEIGHT)
        podium, table = body.split_top(min(_TALLEST_PODIUM, max(body.height * _PODIUM_SHARE, spare)), style.GAP)
        if is_upright:
            return podium, table, menu.centered(_UPRIGHT_MENU_WIDTH, menu.height)
        beside = _MENU_WIDTH + style.GUTTER
        menu = Box(body.right - _MENU_WIDTH, podium.y, _MENU_WIDTH, podium.height)
        podium = (
            podium.inset(beside, 0)
            if body.width - 2 * beside >= _NARROWEST_PODIUM
            else podium.split_left(body.width - beside)[0]
        )
        if self._standings:
            return podium, table, menu.bottom_strip(min(menu.height, self._menu_height))
        menu = menu._replace(y=body.y, height=body.height).centered(menu.width, self._menu_height)
        return podium, table._replace(x=podium.x, width=podium.width), menu

    def _paint_verdict(self, canvas: Canvas, box: Box) -> None:
        verdict, mood = self._verdict()
        ink = paint_stripes(canvas, box._replace(x=-box.width, width=canvas.metrics.box.width + 2 * box.width), mood)
        upper, lower = box.above(style.TILE_GAP).split_bottom(style.CAPTION_HEIGHT)
        size = canvas.size_to_fit(verdict, box.width, style.HEADLINE, bold=True)
        canvas.text(verdict, box.center_x, upper.center_y, size, ink, align="center", bold=True, width=box.width)
        if mood == "won":
            _paint_stars(canvas, upper, canvas.width_of(verdict, size, bold=True), ink)
        facts = [name_of(self._match.seats[0].rules)]
        if len(self._own_seats) > 1:
            facts.append(tally_text(self.window))
        elif self._match.leaders and mood != "won":
            facts.append(self._winner_text())
        canvas.text("  ·  ".join(facts), box.center_x, lower.center_y, color=ink, align="center", width=box.width)

    def _verdict(self) -> tuple[str, Mood]:
        """The result for the one person who played here. Two people, or a watcher, are told who won."""
        leaders = self._match.leaders
        if len(self._own_seats) != 1:
            return (self._winner_text(), "won") if leaders else (tr("Draw"), "neither")
        place = self._places[self._own_seats[0]]
        sides = len(set(self._match.round.teams))
        if place == 1:
            return (tr("Victory"), "won") if leaders else (tr("Draw"), "neither")
        if sides == 2:
            return tr("Defeat"), "lost"
        return tr("#{place} of {count}", place=place, count=sides), "lost" if place == sides else "neither"

    def _winner_text(self) -> str:
        winner = self._match.leaders[0]
        teams = self._match.round.teams
        return tr("Winner: {name}", name=team_name(teams[winner]) if has_teams(teams) else self._cast[winner].name)

    def _teams_from_the_left(self) -> list[int]:
        """The teams on the podium. Two keep the sides that they had in play, and of more the best is in the middle."""
        teams = self._match.round.teams
        places = dict(zip(teams, self._places, strict=True))
        if len(places) == 2:
            own = teams[min(self._own_seats, default=0)]
            return sorted(places, key=lambda team: team != own)
        first, second, third = sorted(places, key=places.__getitem__)[:STEPS]
        return [second, first, third]

    def _steps(self) -> list[Step]:
        teams = self._match.round.teams
        shown = self._teams_from_the_left()
        steps = []
        for team in shown:
            seats = [seat for seat in range(len(teams)) if teams[seat] == team]
            seats.sort(key=lambda seat: seat not in self._own_seats)
            place = self._places[seats[0]]
            shows_wins = len(shown) == 2 and self._match.wins_needed > 1
            figure = str(max(self._match.wins[seat] for seat in seats)) if shows_wins else f"#{place}"
            steps.append(Step(place, [self._cast[seat] for seat in seats], team if has_teams(teams) else None, figure))
        return steps


def _paint_stars(canvas: Canvas, box: Box, words: float, color: Color) -> None:
    """Paint ever smaller stars on both sides of a text that is `words` wide, as many as fit in `box`."""
    reach = words / 2 + style.GAP
    for side in _STARS:
        reach += side + style.GAP
        if reach > box.width / 2:
            return
        for x in (box.center_x - reach + side / 2, box.center_x + reach - side / 2):
            star = Box(x, box.center_y, 0, 0).centered(side, side)
            canvas.sprite(shapes.star(round(side * canvas.metrics.scale), points=5), star, color)


def tally_text(window: GameWindow) -> str:
    left, right = window.sitting_wins
    return tr("Matches this sitting: {left} – {right}", left=left, right=right)
