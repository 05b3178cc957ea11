"""The Versus view, where a match at this machine is set up."""

from fractions import Fraction

from ....bot.paced import DEFAULT_PACE
from ....bot.strengths import STRENGTHS
from ....config.problems import Invalid, printable, quoted
from ....language import tr
from ....play.versus.cast import OUTSIDE_BOT, PERSON, cast_by_names, lead_of
from ....play.versus.lineup import Bot, Entrant, Lineup, OutsideBot, Person, mix_of_bots
from ...drawing.widgets import Item
from .ready import match_view
from .setup import SetupView

_NO_ONE_STRENGTH = 0
"""The strength setting for "a friend" in a duel, or "a mix of bots" in a larger match. Real strengths start at 1."""
_OUTSIDE_BOT = len(STRENGTHS)
"""The menu value, after the last strength, that selects the external bot program named in the settings."""
_SEAT_COUNTS = (2, 3, 4, 6, 8, 12, 16, 25, 50, 99)
_MOST_PORTRAITS = 3
_PACES = tuple(Fraction(tenths, 10) for tenths in (1, 3, 5, 7, 10, 12, 15, 20, 25, 30, 35, 40, 50))


class LobbyView(SetupView):
    def __init__(self) -> None:
        super().__init__(tr("Versus"))

    @property
    def _seats(self) -> int:
        return self.window.settings.versus.seats

    @property
    def _offers_outside_bot(self) -> bool:
        return self._seats == 2 and bool(self.window.settings.versus.engine)

    @property
    def _strength(self) -> int:
        choice = self.window.settings.versus
        if self._offers_outside_bot and choice.against_engine:
            return _OUTSIDE_BOT
        return choice.opponent if self._seats == 2 else choice.crowd

    @property
    def _is_against_a_friend(self) -> bool:
        return self._seats == 2 and self._strength == _NO_ONE_STRENGTH

    @property
    def _pace(self) -> Fraction | None:
        """The pace that the player chose for the bots. None leaves them their usual one."""
        return Fraction(self.window.settings.versus.pace_tenths, 10) or None

    @property
    def _usual_pace(self) -> Fraction:
        """The opponents' own pace; 0 for a mix, in which each bot has another."""
        if self._strength == _OUTSIDE_BOT:
            return DEFAULT_PACE
        return Fraction(0) if self._strength == _NO_ONE_STRENGTH else STRENGTHS[self._strength].pace

    @property
    def _teams(self) -> int:
        draft = self.choice.loaded.draft
        return draft.versus.teams if draft else 0

    def items(self) -> list[Item]:
        choice = self.choice
        return [
            Item(tr("Start"), self._start, is_primary=True),
            choice.mode_item(),
            Item(tr("Players"), value=str(self._seats), adjust=self._change_seats),
            Item(tr("Against"), value=self._opponents(), adjust=self._change_strength),
            *(
                []
                if self._is_against_a_friend
                else [Item(tr("Their pace"), value=self._pace_text(), adjust=self._change_pace)]
            ),
            choice.wins_item(),
            choice.game_item(tr("Your game"), "left"),
            choice.game_item(tr("Their game"), "right"),
            *choice.option_items(),
        ]

    def _opponents(self) -> str:
        if self._strength == _OUTSIDE_BOT:
            return tr("Outside bot")
        if self._strength == _NO_ONE_STRENGTH:
            return tr("A friend") if self._seats == 2 else tr("A mix of bots")
        strength = STRENGTHS[self._strength]
        return f"{tr(strength.name)}  ({self._strength}/{len(STRENGTHS) - 1})"

    def _pace_text(self) -> str:
        pace = self._pace or self._usual_pace
        if not pace:
            return tr("Usual")
        pps = f"{float(pace):.1f}"
        return tr("{pps} PPS (usual)", pps=pps) if pace == self._usual_pace else tr("{pps} PPS", pps=pps)

    def note(self) -> str:
        if self._strength == _OUTSIDE_BOT:
            command = quoted(printable(self.window.settings.versus.engine))
            return tr("Runs {command}, at {pps} PPS.", command=command, pps=f"{float(self._pace or DEFAULT_PACE):.1f}")
        if self._is_against_a_friend:
            return tr("Two people share this keyboard, or use gamepads.")
        bots = self._bots()
        paces = [f"{float(pace):.1f}" for pace in sorted(bot.pps for bot in bots)]
        attacks = sorted(STRENGTHS[bot.strength].apm(bot.pps) for bot in bots)
        if self._strength == _NO_ONE_STRENGTH:
            values = {"slowest": paces[0], "fastest": paces[-1], "weakest": attacks[0], "strongest": attacks[-1]}
            return tr(
                "Bots place {slowest}–{fastest} pieces a second, and attack {weakest}–{strongest} rows a minute.",
                **values,
            )
        character = lead_of(self._strength)
        name = character.name if self._seats == 2 else character.strength
        return tr(
            "{name} places {pps} pieces a second, and attacks about {apm} rows a minute.",
            name=name,
            pps=paces[0],
            apm=attacks[0],
        )

    def portraits(self) -> list[int]:
        if self._strength == _OUTSIDE_BOT:
            return [OUTSIDE_BOT]
        if self._is_against_a_friend:
            return [PERSON]
        names = [bot.name for bot in self._bots()[:_MOST_PORTRAITS]]
        return [character.portrait for character in cast_by_names(names, range(len(names)))]

    def _change_seats(self, step: int) -> None:
        even = [count for count in _SEAT_COUNTS if count % (self._teams or 1) == 0] or _SEAT_COUNTS
        further = [count for count in even[::step] if (count - self._seats) * step > 0]
        self.window.change_settings("versus", seats=next(iter(further), self._seats))

    def _change_pace(self, step: int) -> None:
        usual = self._usual_pace
        present = self._pace or usual
        pace = next((pace for pace in sorted({usual, *_PACES})[::step] if (pace - present) * step > 0), present)
        self.window.change_settings("versus", pace_tenths=0 if pace == usual else int(pace * 10))

    def _change_strength(self, step: int) -> None:
        places = _OUTSIDE_BOT + 1 if self._offers_outside_bot else len(STRENGTHS)
        strength = (self._strength + step) % places
        if strength == _OUTSIDE_BOT:
            self.window.change_settings("versus", against_engine=True)
        elif self._seats == 2:
            self.window.change_settings("versus", opponent=strength, against_engine=False)
        else:
            self.window.change_settings("versus", crowd=strength)

    def _bots(self) -> list[Bot]:
        if self._strength == _NO_ONE_STRENGTH:
            return mix_of_bots(self._seats - 1, self._pace, self._teams)
        return [Bot(self._strength, self._pace)] * (self._seats - 1)

    def _others(self) -> list[Entrant]:
        if self._strength == _OUTSIDE_BOT:
            return [OutsideBot(self.window.settings.versus.engine, self._pace or DEFAULT_PACE)]
        return [Person()] if self._is_against_a_friend else [*self._bots()]

    def _start(self) -> None:
        left, right = self.choice.load("left"), self.choice.load("right")
        if errors := left.errors + right.errors:
            self.window.notify(errors[0].headline)
            return
        try:
            lineup = Lineup((Person(), *self._others()), left.rules, right.rules, self.window.settings.versus.wins)
        except Invalid as error:
            self.window.notify(str(error))
            return
        self.window.push(match_view(lineup))
