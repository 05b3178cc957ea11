"""A game's stats in words: for the side panel, the results and the records."""

import re
from typing import NamedTuple

from ...authoring.needs import is_puzzle
from ...config.problems import printable
from ...engine.game import Game
from ...engine.rules.clock_text import clock
from ...engine.rules.formula import Formula, Number
from ...engine.rules.rules import Rules
from ...engine.rules.theme import StatName
from ...engine.rules.trigger_tables import Counter
from ...engine.steps.game_over import counted_goals
from ...engine.steps.scope import Scope
from ...language import Translations, later, ruleset_text, tr
from ...storage.records import Standing
from ...storage.settings import Panel
from ..wording import text_of
from .statistics import RESULT_DECIMALS, seconds_played

_MOST_IN_PANEL = 17
_USUAL_IN_PANEL = 6
_ALWAYS_IN_PANEL = 2
_STATS_BESIDE_COUNTERS = 5
_NO_VALUE = "–"
COMPARISON = re.compile(r"(?P<won>won and )?(?P<name>\w+) *(?P<sign>[<>]=) *(?P<number>[0-9][0-9_]{0,14})")
_LIMITS = {"<=": later("{what} {number} or less"), ">=": later("{what} {number} or more")}
_CAPTIONS = {
    "score": later("Score"),
    "level": later("Level"),
    "seconds": later("Time"),
    "frames": later("Frames"),
    "placed": later("Pieces"),
    "total_lines": later("Lines"),
    "risen": later("Rows risen"),
    "dug": later("Rows dug"),
    "stack": later("Height"),
    "total_attack": later("Attack"),
}


class Stat(NamedTuple):
    """One stat as it is shown."""

    caption: str
    value: str
    target: str = ""
    share: float | None = None
    """How full the stat's meter is, from 0 to 1; None if it has no meter."""


class Effort(NamedTuple):
    """The key presses and finesse faults of a game. The session counts these, and the engine does not."""

    keys: int
    faults: int


def final_time(seconds: float) -> str:
    """A result's time, as 1:05.302."""
    return clock(seconds, RESULT_DECIMALS)


def panel(game: Game) -> list[Stat]:
    """The stats beside the well. The ruleset's own counters come first."""
    rules = game.current_rules
    counters = counter_stats(game, aside=False)
    names = rules.theme.panel
    if is_puzzle(rules) and not rules.goal.score:
        names = tuple(name for name in names if name not in ("score", "level"))
    if not names:
        names = _usual_stats(rules)[: max(0, _STATS_BESIDE_COUNTERS - len(counters))] or ("score", "time")
    own = {stat.caption for stat in counters}
    usual = [stat for stat in (_read(name, game) for name in names) if stat.caption not in own]
    shown = [*counters, *usual, *counter_stats(game, aside=True)][:_MOST_IN_PANEL]
    if counters and (name := _goal_stat(rules)):  # a game's counters must not crowd out the goal of a mode on it
        aim = _read(name, game)
        if all(stat.caption != aim.caption for stat in shown[:_USUAL_IN_PANEL]):
            return [aim, *(stat for stat in shown if stat.caption != aim.caption)][:_MOST_IN_PANEL]
    return shown


def chosen_panel(game: Game, choice: Panel, effort: Effort | None) -> list[Stat]:
    """The side panel with the extra stats that the player chose. KPP and finesse faults need `effort`."""
    chosen = []
    if choice.pps:
        chosen.append(_read("pace", game))
    if choice.kpp and effort:
        chosen.append(Stat(tr("KPP"), f"{effort.keys / game.placed:.2f}" if game.placed else _NO_VALUE))
    if choice.apm:
        chosen.append(_attack_per_minute(game))
    if choice.finesse and effort:
        chosen.append(_counted(tr("Faults"), effort.faults))
    captions = {stat.caption for stat in chosen}
    usual = [stat for stat in panel(game) if stat.caption not in captions]
    room = max(_USUAL_IN_PANEL, len(usual)) - len(chosen) if choice.usual else _ALWAYS_IN_PANEL
    return [*usual[:room], *chosen] or panel(game)


def match_panel(game: Game) -> list[Stat]:
    """A seat's stats in a match, whose heading has the clock. A race leads with its goal, and a fight with APM."""
    goal = _goal_stat(game.rules)
    stats = [_read(goal, game)] if goal else []
    stats += counter_stats(game, aside=False)[:1]
    if game.rules.has_attacks:
        stats += [_attack_per_minute(game), _read("attack", game)]
    return [*stats, _read("pace", game)]


def counter_stats(game: Game, *, aside: bool) -> list[Stat]:
    scope = Scope(game.state)
    scope.update(_counters_in_a_chain(game))
    counters = game.rules.counters.items()
    return [
        _shown_counter(_read_counter(name, counter, scope), game.rules)
        for name, counter in counters
        if counter.show and counter.aside == aside
    ]


def _counters_in_a_chain(game: Game) -> dict[str, Number]:
    """While a chain runs, the values that it has already earned for counters such as `max(best, chain)`.

    A trigger on `clear` sets them only once the chain is over, and until then they would lag behind the screen.
    """
    lock = game.state.lock
    if lock is None or not lock.rounds:
        return {}
    scope = Scope(game.state, lock)
    values = {
        name.lower(): scope.shown(formula)
        for _, trigger in game.current_rules.triggers_on.get("clear", ())
        if trigger.if_ is None and trigger.every is None
        for name, formula in trigger.set.items()
        if formula.variables == {"chain", name.lower()}
    }
    return {name: value for name, value in values.items() if value is not None}


def goal_share(game: Game) -> float | None:
    """How much of the nearest goal is done; None without a goal."""
    goal = game.rules.goal
    shares = [count / target for count, target in counted_goals(goal, game.progress)]
    if goal.seconds:
        shares.append(_tenths_played(game) / 10 / float(goal.seconds))
    return min(1, max(shares)) if shares else None


def goal_stat(game: Game) -> Stat | None:
    """How far a game came towards its goal, as in "Garbage 23 / 40". None if the goal counts nothing."""
    goal = game.rules.goal
    if goal.garbage:
        return _read("garbage", game)
    if goal.lines:
        return _read("lines", game)
    if goal.perfect_clears:
        return _counted(tr("Perfect clears"), game.progress.perfect_clears, goal.perfect_clears)
    if goal.level:
        return _counted(tr("Level"), game.level, goal.level)
    if goal.score:
        return _read("score", game)
    return _read("pieces", game) if goal.pieces else None


def race_time(game: Game) -> str:
    """A seat's finishing time as text. A seat that did not finish gets no time, or a quick loss would look best."""
    if game.won:
        return final_time(seconds_played(game))
    return tr("Out") if game.over else _NO_VALUE


def standings(game: Game) -> tuple[Standing, ...]:
    """The value of each `goal.rank` formula in this game, to be stored in its record."""
    scope = Scope(game.state)
    return tuple(_standing(formula, game.rules, scope) for formula in game.rules.goal.rank)


def shown_standing(standing: Standing, translations: Translations | None) -> Stat:
    """A record's stored `goal.rank` value, as a stat in the player's language."""
    if standing.caption in _CAPTIONS.values():
        return Stat(tr(standing.caption), standing.text)
    return Stat(ruleset_text(standing.caption, translations), ruleset_text(standing.text, translations))


def condition_text(condition: Formula, rules: Rules) -> str:
    """A medal's condition in words: `seconds <= 90` is "Time 1:30 or less". A complex one is left as written."""
    found = COMPARISON.fullmatch(condition.text)
    if found is None:
        return tr("Finish") if condition.text == "won" else printable(condition.text)
    name = found["name"]
    counter = rules.counters_by_variable.get(name)
    caption = text_of(rules, counter.show) if counter and counter.show else tr(_CAPTIONS.get(name, name))
    number = int(found["number"].replace("_", ""))
    text = tr(_LIMITS[found["sign"]], what=caption, number=clock(number, 0) if name == "seconds" else f"{number:,}")
    return tr("Finish, with {condition}", condition=text) if found["won"] else text


def _standing(formula: Formula, rules: Rules, scope: Scope) -> Standing:
    value = scope.shown(formula)
    if value is None:
        return Standing(None, printable(formula.text), _NO_VALUE)
    name = formula.text.removeprefix("-").strip()
    if name in rules.counters_by_variable:
        stat = _read_counter(name, rules.counters_by_variable[name], scope)
        return Standing(float(value), stat.caption, stat.value)
    if name == "won":  # `won` affects the order of the records, but is not shown
        return Standing(float(value), "", "")
    if name == "seconds":
        return Standing(float(value), _CAPTIONS[name], final_time(float(scope[name])))
    if name in _CAPTIONS:
        return Standing(float(value), _CAPTIONS[name], _number(scope[name]))
    return Standing(float(value), printable(formula.text), _number(value))


def _shown_counter(stat: Stat, rules: Rules) -> Stat:
    """A counter's stat, translated. Its value may be one of the counter's words."""
    return stat._replace(caption=text_of(rules, stat.caption), value=text_of(rules, stat.value))


def _read_counter(name: str, counter: Counter, scope: Scope) -> Stat:
    caption = printable(counter.show or name)
    value = scope[name.lower()] if counter.value is None else scope.shown(counter.value)
    target = scope.shown(counter.of) if counter.of else None
    if value is None:
        return Stat(caption, _NO_VALUE)
    share = None
    if counter.format == "meter":
        share = max(0, min(1, float(value / (target or 1))))
    if counter.names:
        word = counter.word_for(value)
        return Stat(caption, printable(word), share=share)
    if counter.format == "clock":
        return Stat(caption, clock(max(0, float(value)), 1), f"/ {clock(abs(float(target)), 0)}" if target else "")
    return Stat(caption, _number(value), f"/ {_number(target)}" if target else "", share)


def _number(value: Number) -> str:
    return f"{value.numerator:,}" if value.denominator == 1 else f"{float(value):,.2f}"


def _tenths_played(game: Game) -> int:
    fps = game.rules.timing.fps
    return game.frame * 10 * fps.denominator // fps.numerator


def _attack_per_minute(game: Game) -> Stat:
    apm = game.state.garbage_queue.made * 60 / max(1, _tenths_played(game) / 10)
    return Stat(tr("APM"), f"{apm:.0f}")


def _goal_stat(rules: Rules) -> StatName | None:
    if rules.goal.garbage:
        return "garbage"
    if rules.goal.lines:
        return "lines"
    return "time" if rules.goal.seconds else None


def _usual_stats(rules: Rules) -> tuple[StatName, ...]:
    """The panel's stats for a ruleset that sets no `theme.panel`. The goal's stat comes first."""
    if is_puzzle(rules) and not rules.goal.score:
        return ("garbage" if rules.goal.garbage else "lines"), "pieces", "time"
    if rules.goal.garbage:
        return "garbage", "time", "pace", "pieces"
    if rules.goal.pieces:
        return "pieces", "score", "lines", "time"
    if rules.goal.seconds or rules.top_out.seconds:
        return "time", "score", "lines", "pace"
    if rules.grades:
        return "grade", "level", "score", "lines", "time"
    return "score", "level", "lines", "time"


def _read(name: StatName, game: Game) -> Stat:
    goal = game.rules.goal
    levels = game.rules.levels
    match name:
        case "time" if limit := goal.seconds or game.rules.top_out.seconds:
            return Stat(tr("Time left"), clock(max(0, float(limit) - _tenths_played(game) / 10), 1))
        case "time":
            return Stat(tr("Time"), clock(seconds_played(game), 1))
        case "pace":
            # By tenths of a second, as the clock beside it is, so that the two agree.
            return Stat(tr("PPS"), f"{game.placed / max(1, _tenths_played(game) / 10):.2f}")
        case "level" if levels.per_piece and levels.stop_every:
            next_stop = (game.level // levels.stop_every + 1) * levels.stop_every
            return _counted(tr("Level"), game.level, min(levels.max, next_stop))
        case "level":
            return _counted(tr("Level"), game.level, goal.level)
        case "score":
            return _counted(tr("Score"), game.score, goal.score)
        case "lines":
            return _counted(tr("Matches") if game.rules.match else tr("Lines"), game.lines, goal.lines)
        case "garbage":
            return _counted(tr("Garbage"), game.progress.garbage, goal.garbage)
        case "pieces":
            return _counted(tr("Pieces"), game.placed, goal.pieces)
        case "attack":
            return _counted(tr("Attack"), game.state.garbage_queue.made)
        case "combo":
            return _counted(tr("Combo"), game.progress.combo)
        case _:
            return Stat(tr("Grade"), game.grade or _NO_VALUE)


def _counted(caption: str, count: int, target: int | None = None) -> Stat:
    return Stat(caption, f"{count:,}", f"/ {target:,}" if target else "")
