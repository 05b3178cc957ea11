"""What a ruleset's triggers remember from one event to the next: their counters and their random numbers."""

from dataclasses import dataclass, field, replace

from ..rules.formula import Number
from ..rules.rules import Rules
from .dice import Dice


@dataclass(slots=True)
class TriggerState:
    """The counters' values, and how near each trigger with `every` is to firing."""

    dice: Dice
    counters: dict[str, Number] = field(default_factory=dict)
    """The counters that triggers can set, by their names in lower case."""
    counts: dict[str, int] = field(default_factory=dict)
    """For each trigger with `every`, the events since it last fired."""
    drawn_periods: dict[str, Number] = field(default_factory=dict)
    """For each trigger with a random `every`, the count that it is waiting for."""
    end_message: str = ""
    """The `say` text of the trigger that ended the game."""

    @classmethod
    def seeded(cls, seed: int) -> "TriggerState":
        # Triggers have their own random numbers, so that `random` does not change the deal.
        return cls(Dice(f"triggers {seed}"))

    def copy(self) -> "TriggerState":
        return replace(
            self,
            dice=self.dice.copy(),
            counters=self.counters.copy(),
            counts=self.counts.copy(),
            drawn_periods=self.drawn_periods.copy(),
        )

    def follow(self, rules: Rules) -> None:
        """Adapt to new rules: add their new counters, and forget the counters and triggers that they lack."""
        self.counters = {name: self.counters.get(name, start) for name, start in rules.starting_counters.items()}
        self.counts = {name: count for name, count in self.counts.items() if name in rules.triggers}
        self.drawn_periods = {name: count for name, count in self.drawn_periods.items() if name in rules.triggers}
