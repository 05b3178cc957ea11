"""The Versus view, where a match at this machine is set up."""

from ....bot.paced import DEFAULT_PACE
from ....bot.strengths import STRENGTHS
from ....config.problems import Invalid, printable, quoted
from ....language import tr
from ....play.versus.lineup import Bot, Entrant, Lineup, OutsideBot, Person, mix_of_bots
from ...drawing import style
from ...drawing.widgets import Item
from .ready import match_view
from .setup import SetupView

_NO_ONE_STRENGTH = 0
"""The strength setting for "a friend" in a duel, or "a mix of bots" in a larger match. Real strengths start at 1."""
_OUTSIDE_BOT = len(STRENGTHS)
"""The menu value, after the last strength, that selects the external bot program named in the settings."""
_SEAT_COUNTS = (2, 3, 4, 6, 8, 12, 16, 25, 50, 99)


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

    def items(self) -> list[Item]:
        choice = self.choice
        return [
            Item(tr("Start"), self._start, color=style.ACCENT),
            choice.mode_item(),
            Item(tr("Players"), value=str(self._seats), adjust=self._change_seats),
            Item(tr("Against"), value=self._opponents(), adjust=self._change_strength),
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
        return f"{self._strength}  {tr(strength.name)}"

    def note(self) -> str:
        if self._strength == _OUTSIDE_BOT:
            command = quoted(printable(self.window.settings.versus.engine))
            return tr("Runs {command}, at {pps} PPS.", command=command, pps=f"{float(DEFAULT_PACE):.1f}")
        if self._strength != _NO_ONE_STRENGTH:
            strength = STRENGTHS[self._strength]
            values = {"name": tr(strength.name), "pps": f"{float(strength.pace):.1f}", "apm": strength.apm()}
            return tr("{name}: {pps} PPS and about {apm} APM.", **values)
        if self._seats == 2:
            return tr("Two people share this keyboard, or use gamepads.")
        strengths = [STRENGTHS[bot.strength] for bot in mix_of_bots(self._seats - 1)]
        return tr(
            "Bots of {slowest} to {fastest} PPS, and {weakest} to {strongest} APM.",
            slowest=f"{float(min(strength.pace for strength in strengths)):.1f}",
            fastest=f"{float(max(strength.pace for strength in strengths)):.1f}",
            weakest=min(strength.apm() for strength in strengths),
            strongest=max(strength.apm() for strength in strengths),
        )

    def _change_seats(self, step: int) -> None:
        further = [count for count in _SEAT_COUNTS[::step] if (count - self._seats) * step > 0]
        self.window.change_settings("versus", seats=next(iter(further), self._seats))

    def _change_strength(self, step: int) -> None:
        places = _OUTSIDE_BOT + 1 if self._offers_outside_bot else len(STRENGTHS)
        strength = (self._strength + step) % places
        if strength == _OUTSIDE_BOT:
            self.window.change_settings("versus", against_engine=True)
        elif self._seats == 2:
            self.window.change_settings("versus", opponent=strength, against_engine=False)
        else:
            self.window.change_settings("versus", crowd=strength)

    def _others(self) -> list[Entrant]:
        if self._strength == _OUTSIDE_BOT:
            return [OutsideBot(self.window.settings.versus.engine)]
        if self._strength != _NO_ONE_STRENGTH:
            return [Bot(self._strength)] * (self._seats - 1)
        return [Person()] if self._seats == 2 else [*mix_of_bots(self._seats - 1)]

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
