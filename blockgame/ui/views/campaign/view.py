"""A campaign's page: its map, and what the chosen step asks for."""

from pathlib import Path

from ....authoring import library
from ....config.problems import RulesetError
from ....language import tr
from ....loader import catalog
from ....loader.campaign.reading import Campaign, Step, default_campaign, read_campaign
from ....play.campaign.targets import targets_of
from ....play.results.medals import MEDAL_NAMES
from ....play.wording import description_of
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.medal import paint_medal
from ...drawing.widgets import Hint
from ...input.navigation import DIRECTIONS, Nav
from ...rewards import Rewards
from ...window import GameWindow
from ..base import BaseView
from .covers import Covers
from .map import Map, branch_color
from .steps import read_progress, start_step, task_of

_DETAILS_HEIGHT = 84
_TITLE_HEIGHT = 26
_STRIPE = 4
_MEDAL = 44
_METER_WIDTH = 150
_METER_HEIGHT = 5
_METER_TOP = 26


def open_campaign(window: GameWindow, path: Path | None = None, instead_of: BaseView | None = None) -> None:
    """Show a campaign's map, or report the error in its file. Without a `path`, open the bundled campaign."""
    try:
        view = CampaignView(read_campaign(path) if path else default_campaign())
    except RulesetError as error:
        window.notify(error.problems[0].headline)
        return
    if instead_of:
        window.replace(instead_of, view)
    else:
        window.push(view)


class CampaignView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, campaign: Campaign) -> None:
        """Raises RulesetError if a ruleset of the campaign does not load."""
        super().__init__()
        self._campaign = campaign
        self.progress = read_progress(self.window, campaign, targets_of(campaign))
        self._covers = Covers(campaign)
        self._may_work = False
        self._is_outdated = False
        self._next_reward: str | None = None
        self._map: Map | None = None
        self._has_played = False
        self._choose(self.progress.next_step or next(iter(campaign.steps.values())))

    def navigate(self, nav: Nav) -> None:
        if nav in DIRECTIONS and self._map:
            right, up = DIRECTIONS[nav]
            self._choose(self._map.layout.beside(self.chosen, right, -up))
        elif nav is Nav.ACCEPT:
            self._play(self.chosen)
        elif nav is Nav.NEXT_TAB:
            self._choose_another_campaign()
        elif nav is Nav.BACK:
            self.leave()

    def update(self, seconds: float) -> None:
        """Do one piece of the slow work in a frame, so that the map opens at once and its covers follow."""
        if self.stale or not self._may_work:
            return
        self._may_work = False
        if self._next_reward is None:
            self._next_reward = Rewards.of(self.window).next_text
            self._is_outdated = True
        elif self._is_outdated:  # painting is a piece of work too
            self._is_outdated = False
            self.stale = True
        else:
            self._is_outdated = self._covers.work()

    def draw_all(self) -> None:
        super().draw_all()
        self._may_work = True  # there are several updates in a frame

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [
            ("Enter", tr("Play"), lambda: self._play(self.chosen)),
            ("Tab", tr("Another campaign"), self._choose_another_campaign),
            ("Esc", tr("Back"), self.leave),
        ]
        body = self.paint_page(canvas, self._campaign.shown(self._campaign.title), hints)
        self._paint_meter(canvas, self.page(canvas))
        area, details = body.split_bottom(_DETAILS_HEIGHT + style.CAPTION_HEIGHT * body.is_upright, style.GAP)
        self._covers.wanted.clear()
        self._map = Map(self.progress, area, self.chosen, self._map.first_row if self._map else 0, self._covers.of)
        self._map.paint(canvas, self._choose, self._play)
        self._paint_details(canvas, details)

    def _paint_meter(self, canvas: Canvas, page: Box) -> None:
        passed = len(self.progress.passed)
        count = len(self._campaign.steps)
        meter = Box(page.right - _METER_WIDTH, page.y + _METER_TOP, _METER_WIDTH, _METER_HEIGHT)
        text = tr("{passed} of {count} steps", passed=passed, count=count)
        canvas.text(text, meter.right, meter.y - style.BODY, color=style.MUTED, align="right")
        reward = self._next_reward or ""
        canvas.text(reward, meter.right, meter.bottom + style.WIDE_GAP, style.SMALL, style.WARNING, align="right")
        canvas.rect(meter, style.RAISED)
        if passed:
            canvas.rect(meter._replace(width=meter.width * passed / count), style.ACCENT)

    def _paint_details(self, canvas: Canvas, box: Box) -> None:
        step = self.chosen
        color = branch_color(self.progress, step.branch)
        canvas.plate(box, style.PANEL)
        canvas.plate(box._replace(width=_STRIPE), color)
        box = box.inset(style.SECTION_GAP, style.GAP)
        if medal := self.progress.medals[step.key]:
            box, prize = box.split_left(box.width - _MEDAL - style.GUTTER, style.WIDE_GAP)
            paint_medal(canvas, prize.split_top(_MEDAL)[0], medal)
            name = tr(MEDAL_NAMES[medal])
            canvas.text(name, prize.center_x, prize.bottom - style.GAP, style.SMALL, style.MUTED, align="center")
        heading, box = box.split_top(_TITLE_HEIGHT)
        title = self._campaign.shown(step.title)
        used = canvas.text(title, heading.x, heading.center_y, style.CARD_TITLE, bold=True, width=heading.width)
        state = heading.beside(used + style.WIDE_GAP)
        canvas.text(self._state_of(step), state.x, state.center_y, style.SMALL, style.MUTED, width=state.width)
        if loaded := self._covers.loaded(step):
            rules = loaded.rules
            task, about = box.split_top(style.CAPTION_HEIGHT)
            words = task_of(self.progress, step, rules)
            size = canvas.size_to_fit(words, task.width, style.BODY)
            canvas.text(words, task.x, task.center_y, size, color, width=task.width)
            description = self._campaign.shown(step.spec.description) or description_of(rules)
            canvas.paragraph(description, about, style.SMALL, style.MUTED)

    def _state_of(self, step: Step) -> str:
        if step.key in self.progress.passed:
            return tr("Passed")
        if step == self.progress.next_step:
            return tr("Your next step")
        steps = self._campaign.steps
        waiting = [self._campaign.shown(steps[key].title) for key in step.after if key not in self.progress.passed]
        return tr("Best played after {steps}", steps=tr(", ").join(waiting)) if waiting else ""

    def _choose(self, step: Step) -> None:
        self.chosen = step

    def _play(self, step: Step) -> None:
        self._choose(step)
        self._has_played = True
        start_step(self.window, self.progress, step)

    def on_show_view(self) -> None:
        if not self._has_played:
            return
        self._next_reward = None
        passed_before = self.progress.passed
        self.progress = read_progress(self.window, self._campaign, self.progress.targets)
        if self.chosen.key in self.progress.passed - passed_before:
            self._choose(self.progress.step_after(self.chosen) or self.chosen)

    def _choose_another_campaign(self) -> None:
        own = [entry.path for entry in library.entries() if entry.kind == "campaign"]
        files = [*catalog.bundled_campaigns().values(), *own]
        if files == [self._campaign.path]:
            self.window.notify(tr("There is no other campaign yet. Drop one's folder on the window to install it."))
            return
        place = files.index(self._campaign.path) if self._campaign.path in files else -1
        open_campaign(self.window, files[(place + 1) % len(files)], instead_of=self)
