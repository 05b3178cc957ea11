"""The home screen: the campaign's next step, and a few cards that lead to everything else."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import arcade

from .... import paths
from ....authoring import library
from ....config.problems import Invalid
from ....language import tr
from ....loader.art import built_in_picture
from ....net import links
from ....play.wording import name_of
from ....storage.saved_games import saved_files
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.logo import paint_logo
from ...drawing.widgets import Hint
from ...input.clipboard import clipboard_text
from ...input.navigation import Nav
from ..base import BaseView
from ..campaign.goal import Overview, overview
from ..campaign.view import open_campaign
from ..daily.view import DailyView
from ..play.race import race_challenge
from ..play.starting import read_saved
from ..records.view import RecordsView
from ..settings.view import SettingsView
from ..versus.lobby import LobbyView
from .card import Card
from .cursor import Cursor
from .launching import Launcher
from .next_step import paint_goal, paint_progress
from .samples import Samples
from .saved_boards import SavedBoards
from .shelves import Shelves

if TYPE_CHECKING:
    from ....authoring.workshop.document import Document

_LOGO_HEIGHT = 50
_BUTTON_HEIGHT = 38
_GOAL_HEIGHT = 176
_MAP_SHARE = 1 / 3
_COLUMNS = 4
_UPRIGHT_COLUMNS = 2


class HomeView(BaseView):
    least_width = NARROW_WIDTH
    takes_text = True

    def __init__(self) -> None:
        super().__init__()
        self._launcher = Launcher(self.window)
        self._shelves = Shelves(self.window)
        self._samples = Samples(self.window)
        self.cursor = Cursor(self._samples, SavedBoards(self.window.now))
        self._main_cards: list[Card] = []
        self._lately: list[Card] = []
        self._overview: Overview | None = None
        self._is_overview_due = False
        self._has_offered_edits = False

    def on_show_view(self) -> None:
        self._main_cards = self._make_main_cards()
        before = self._outline_of_lately()
        self._lately = self._make_lately()
        if self._outline_of_lately() != before:
            self.cursor.row = 1 if self._can_continue else 0
            self.cursor.column = 0
        self.cursor.favourites = self.window.settings.cards.favourites
        self._is_overview_due = True
        self._samples.forget_results()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.V and modifiers & arcade.key.MOD_ACCEL:
            self._paste()
        else:
            super().on_key_press(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if text.isalnum():
            self._shelves.search(text)

    def navigate(self, nav: Nav) -> None:
        self.cursor.navigate(nav, self._rows())

    def update(self, seconds: float) -> None:
        if self._is_overview_due and not self.stale:  # the first frame does not wait for the records
            self._read_overview()
        elif self._overview and not self._has_offered_edits:
            self._has_offered_edits = True
            self._offer_unsaved_edits()
        else:
            self.stale |= self._samples.make_one()

    def paint(self, canvas: Canvas) -> None:
        logo, rest = self.page(canvas).split_top(_LOGO_HEIGHT, style.NARROW_GUTTER)
        paint_logo(canvas, logo)
        rest, footer = rest.split_bottom(style.HINT_HEIGHT, style.WIDE_GAP)
        self.paint_footer(canvas, footer, self._hints())
        rest, buttons = rest.split_bottom(_BUTTON_HEIGHT, style.WIDE_GAP)
        top, rest = rest.split_top(_GOAL_HEIGHT, style.WIDE_GAP)
        campaign, *rows = self._rows()
        self._paint_campaign(canvas, top, campaign)
        strips = []
        if self._lately:
            strip, rest = rest.split_top(_BUTTON_HEIGHT, style.WIDE_GAP)
            strips.append(strip)
        strips += [*rest.rows(len(rows) - len(strips) - 1, style.WIDE_GAP), buttons]
        for number, (strip, cards) in enumerate(zip(strips, rows, strict=True), 1):
            boxes = self._lately_boxes(strip) if cards is self._lately else strip.columns(len(cards), style.WIDE_GAP)
            self.cursor.paint_row(canvas, boxes, number, cards)

    @property
    def _can_continue(self) -> bool:
        return any(card.saved for card in self._lately)

    def _outline_of_lately(self) -> tuple[bool, bool]:
        """Whether the row of recent games exists, and has a Continue card. A change shifts the other cards."""
        return bool(self._lately), self._can_continue

    def _paint_campaign(self, canvas: Canvas, box: Box, cards: list[Card]) -> None:
        goal_box, map_box = box.split_left(box.width * (1 - _MAP_SHARE), style.WIDE_GAP)
        for column, (room, card) in enumerate(zip((goal_box, map_box), cards, strict=True)):
            self.cursor.paint_plate(canvas, room, 0, column, card)
        if self._overview:
            paint_goal(canvas, goal_box, self._overview.goal)
            paint_progress(canvas, map_box, self._overview)

    def _lately_boxes(self, strip: Box) -> list[Box]:
        """Split the row of recent games into boxes. Continue gets a double one, since it also names its game."""
        boxes = strip.columns(_COLUMNS, style.WIDE_GAP)
        if self._can_continue:
            return [boxes[0]._replace(width=boxes[1].right - strip.x), *boxes[2:]]
        return boxes

    def _hints(self) -> list[Hint]:
        return [
            ("Enter", tr("Select")),
            ("A–Z", tr("Search")),
            ("Ctrl+V", tr("Paste a link or a challenge"), self._paste),
        ]

    def _rows(self) -> list[list[Card]]:
        campaign = [Card(tr("Next step"), self._take_next_step), Card(tr("Map"), partial(open_campaign, self.window))]
        columns = _UPRIGHT_COLUMNS if self.window.metrics.box.is_upright else _COLUMNS
        main = [self._main_cards[first : first + columns] for first in range(0, len(self._main_cards), columns)]
        buttons = [
            Card(tr("Host"), self._host),
            Card(tr("Join"), self._join),
            Card(tr("Records"), partial(self._open, RecordsView)),
            Card(tr("Settings"), partial(self._open, SettingsView)),
            Card(tr("Quit"), self.window.close),
        ]
        return [row for row in (campaign, self._lately, *main, buttons) if row]

    def _read_overview(self) -> Overview:
        self._overview = overview(self.window)
        self._is_overview_due = False
        self.stale = True
        return self._overview

    def _take_next_step(self) -> None:
        if goal := self._read_overview().goal:
            goal.start()
        else:
            open_campaign(self.window)

    def _open(self, make_view: Callable[[], BaseView]) -> None:
        self.window.push(make_view())

    # The online and workshop views are imported only when opened, because their libraries would slow the start.

    def _host(self) -> None:
        from ..online.hosting import HostView

        self._open(HostView)

    def _join(self) -> None:
        from ..online.joining import JoinView

        self._open(JoinView)

    def _paste(self) -> None:
        text = clipboard_text(self.window)
        if not links.has_link(text):
            race_challenge(self.window)
            return
        from ..online.room import RoomView

        try:
            self._open(partial(RoomView, links.read_link(text)))
        except Invalid as error:
            self.window.notify(str(error))

    def _offer_unsaved_edits(self) -> None:
        def edit(document: "Document") -> None:
            from ..workshop.view import WorkshopView

            self.window.push(WorkshopView(document))

        from ..workshop.recovery import offer_unsaved_edits

        offer_unsaved_edits(self.window, edit)

    def _make_main_cards(self) -> list[Card]:
        def card(title: str, note: str, activate: Callable[[], None], picture: str) -> Card:
            return Card(title, activate, note, picture=built_in_picture(picture), has_large_title=True)

        return [
            card(tr("Play"), tr("Modes, classics, puzzles"), partial(self._shelves.open, "play"), "card-play"),
            card(tr("Versus"), tr("The bot, or a friend"), partial(self._open, LobbyView), "card-versus"),
            card(tr("Daily"), tr("The same for everyone"), partial(self._open, DailyView), "card-daily"),
            card(tr("Create"), tr("Your own pieces and games"), self._shelves.open_create, "card-create"),
        ]

    def _make_lately(self) -> list[Card]:
        """Make the row of recent games: Continue, the favourites, the last played, and "More…" for the rest."""
        remembered = self.window.settings.cards
        names = list(dict.fromkeys([*remembered.favourites, *remembered.recent]))
        cards = self._launcher.unrelated_cards(library.entries_named(names[:_COLUMNS]), "")
        more = Card(tr("More…"), self._shelves.open_lately)
        files = saved_files(paths.saved_games())
        latest = next(filter(None, map(partial(read_saved, self.window), files)), None)
        if latest:
            resume = partial(self._launcher.resume, latest)
            return [Card(tr("Continue"), resume, name_of(latest.replay.rules), saved=latest), *cards[:1], more]
        if len(names) > _COLUMNS:
            return [*cards[: _COLUMNS - 1], more]
        return cards
