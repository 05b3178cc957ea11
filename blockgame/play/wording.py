"""A ruleset's texts, translated and made printable for display. Stored files keep the original wording."""

from collections.abc import Mapping

from ..config.problems import printable
from ..engine.game import Game
from ..engine.rules.inputs import RULESET_BUTTONS, Button
from ..engine.rules.rules import Rules
from ..engine.state.endings import ENDINGS, Ending
from ..engine.steps.saying import filled_in
from ..language import ruleset_description, ruleset_name, ruleset_text, tr


def name_of(rules: Rules) -> str:
    return printable(ruleset_name(rules.name, rules.translations))


def description_of(rules: Rules) -> str:
    return ruleset_description(rules.description, rules.translations)


def text_of(rules: Rules, text: str, values: Mapping[str, str] | None = None) -> str:
    """One of a ruleset's texts, translated. `values` fill in the {names} in a trigger's message."""
    words = {name: ruleset_text(value, rules.translations) for name, value in (values or {}).items()}
    return printable(filled_in(ruleset_text(text, rules.translations), words))


def ending_of(game: Game) -> str:
    """Why a game ended. A won game names the goal that it reached, as in "40 lines cleared!"."""
    state, goal = game.state, game.rules.goal
    if said := state.trigger_state.end_message:
        return text_of(game.rules, said, state.end_values)
    if game.ending is Ending.GOAL:
        if goal.garbage and game.progress.garbage >= goal.garbage:
            return tr("You dug all the way down!")
        if goal.lines and game.lines >= goal.lines > 1 and not game.rules.match:
            return tr("{count} lines cleared!", count=f"{goal.lines:,}")
        if goal.level and game.level >= goal.level:
            return tr("Level {level} reached!", level=goal.level)
        if goal.seconds and game.frame >= goal.seconds * game.rules.timing.fps:
            return tr(ENDINGS[Ending.TIME_UP])
    return tr(game.why_it_ended)


def button_labels(rules: Rules) -> dict[Button, str]:
    """The label of each of a ruleset's special buttons. A button with a trigger but no label gets a default one."""
    written = dict(zip(RULESET_BUTTONS, rules.buttons.labels, strict=False))
    moments = {moment for trigger in rules.triggers.values() for moment in trigger.on}
    labels = {}
    for number, button in enumerate(RULESET_BUTTONS, 1):
        if written.get(button):
            labels[button] = text_of(rules, written[button])
        elif button in moments:
            labels[button] = tr("Button {number}", number=number)
    return labels
