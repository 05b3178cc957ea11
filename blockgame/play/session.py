"""A person's game: the engine driven by the clock and the keys, and recorded as it goes."""

from collections.abc import Sequence
from dataclasses import replace

from ..authoring.needs import is_puzzle
from ..bot.choice import Choice
from ..engine.game import Game, Listener
from ..engine.rules import editions
from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button, Handling
from ..engine.rules.rules import Rules
from ..engine.state import events
from ..engine.stream import Input
from ..solver.guide import Builder
from ..storage.fingerprint import is_same_game
from ..storage.records import Record
from ..storage.replay import Replay, Result
from ..storage.replay_file import MAX_RELOADS
from .advice import Advice, advice_for
from .clock import FrameClock
from .countdown import Countdown
from .held_buttons import CAN_BE_DOWN_AHEAD, HeldButtons
from .recording import Recording
from .results.finesse import FinesseCount
from .results.statistics import Statistics

_QUIET_AFTER_FRAMES = 3


class Session:
    """One person's game in real time.

    Every method that takes `now` first runs the frames due by then, so drawn frames do not affect handling.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int,
        level: int | None,
        handling: Handling,
        listener: Listener,
        countdown: bool,
        edition: int = editions.CURRENT,
    ) -> None:
        self.countdown = Countdown(running=countdown)
        self.statistics = Statistics()
        self.finesse = FinesseCount()
        self.hint: Choice | None = None
        self.advice: Advice | None = None
        """The search for a hint, while it goes on."""
        self.flags: set[str] = set()
        """What sets the run apart in the records: "seed", "daily", "pause", "continued", "hint" and so on."""
        self.ghost: Record | None = None
        """The game that this one races, in a challenge."""
        self.reloads = 0
        """The reloads that the replay must hold. A new colour, or a file saved as it was, is none."""
        self.rules_changed = False
        """Whether a reload has made it another game. A counter that is only shown does not."""
        self.listener = listener
        self._first_rules = rules
        self.recording = Recording()
        self.locks: list[tuple[int, int]] | None = [] if is_puzzle(rules) or rules.board.trainer else None
        """Where pieces can be taken back: the frame of each lock, and the inputs that had been made by then."""
        self._buttons = HeldButtons(self._send)
        self._clock = FrameClock()
        opening: list[events.Event] = []
        self.game = Game(rules, seed, level=level, handling=handling, listener=opening.append, edition=edition)
        self.game.listener = self._on_event
        self._opening = [event for event in opening if isinstance(event, events.Said | events.Fired)]
        """What triggers did at the start, kept until there is a frame to show it in."""

    @property
    def hinted(self) -> bool:
        return "hint" in self.flags

    def advance(self, now: float) -> None:
        if self.countdown.is_running:
            self.countdown.run(self._clock.seconds_since_last(now))
            if not self.countdown.is_running:
                self._start()
            return
        while self._opening:
            self.listener(self._opening.pop(0))
        for _ in range(self._clock.frames_due(now, float(self.game.rules.timing.fps))):
            self.game.tick()
            if self.game.frame == self.game.state.locked_at + _QUIET_AFTER_FRAMES:
                self.finesse.catch_up()

    def press(self, button: Button, now: float) -> None:
        self.release(button, now)
        if self.countdown.is_running and button not in CAN_BE_DOWN_AHEAD:
            self._start()
        self._buttons.press(button)

    def press_ahead(self, button: Button) -> None:
        self._buttons.press_ahead(button)

    def repeat(self, entry: Input) -> None:
        """Play an input of a saved game again."""
        self._buttons.repeat(entry.event)

    def release(self, button: Button, now: float) -> None:
        self.advance(now)
        self._buttons.release(button)

    def pause(self) -> None:
        """Lets go of everything. The clock starts again at the next call that takes `now`."""
        self._buttons.release_all()
        self._clock.stop()

    def show_hint(self, *, attacking: bool = False, builders: Sequence[Builder] = ()) -> None:
        """Start looking for a hint. The arguments are those of `advice_for`."""
        self.advice = self.advice or advice_for(self.game, attacking=attacking, builders=builders)
        if is_puzzle(self.game.rules):  # to hear that there is no way is a help too
            self.flags.add("hint")

    def _forget_hint(self) -> None:
        self.hint = None
        self.advice = None

    def think(self) -> str | None:
        """Work on the hint that was asked for. Returns what to tell the player, once it is ready."""
        advice = self.advice
        if advice is None:
            return None
        advice.think()
        if not advice.is_ready:
            return None
        self.advice = None
        self.hint = advice.choice
        if self.hint:
            self.flags.add("hint")
        return advice.words

    def reload(self, rules: Rules) -> bool:
        """Go on under new rules. False if the board no longer fits."""
        before = self.game
        reloaded = before.reloaded(rules)
        if reloaded is None:
            return False
        reloaded.listener = self._on_event
        self.game = reloaded
        is_other_game = not is_same_game(before.rules, rules)
        if is_other_game:
            self._forget_hint()
            self.rules_changed = True
        # A counter that is only shown now may be read by a later reload, so the replay needs it too.
        if is_other_game or (rules.counters, rules.triggers) != (before.rules.counters, before.rules.triggers):
            self.reloads += 1
            if self.reloads <= MAX_RELOADS:
                self.recording.add_reload(reloaded.frame, rules)
        return True

    def replay(self) -> Replay | None:
        """None if the rules were reloaded more often than a replay can hold."""
        if self.reloads > MAX_RELOADS:
            return None
        return replace(self.opening(), inputs=self.recording.entries(), result=Result.of(self.game))

    def opening(self) -> Replay:
        """The replay without its inputs."""
        game = self.game
        level = game.progress.start_level
        return Replay(self._first_rules, game.seed, level, game.handling, (), Result(), game.state.edition)

    def _start(self) -> None:
        self.countdown.skip()
        self._buttons.start()

    def _send(self, event: ButtonEvent) -> None:
        if self.countdown.is_running or self.game.over:
            return
        self.recording.add_input(self.game.frame, event)
        if event.pressed:
            self.statistics.keys += 1
        self.game.send(event)

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Placed):
            self.finesse.add(event.approach)
            if self.locks is not None:
                self.locks.append((self.game.frame, len(self.recording)))
            self._forget_hint()
        elif isinstance(event, events.Locked):
            self.statistics.count(event, self.game)
        self.listener(event)
