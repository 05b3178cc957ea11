"""The workshop's trigger editor and its formula field."""

import pytest

from blockgame.authoring.workshop import keys, trigger_words
from blockgame.authoring.workshop.document import Document, Refused
from blockgame.authoring.workshop.triggers import TriggerEditor
from tests.helpers import write


def new_trigger(event):
    editor = TriggerEditor(Document.new_game())
    editor.add(event)
    return editor


@pytest.mark.parametrize("event", ["clear", "land", "frame", "start"])
def test_every_offered_choice_can_be_taken_and_taken_out(event):
    editor = new_trigger(event)
    document = editor.document
    before = document.text
    choices = [(("if",), text) for text in trigger_words.offered_conditions(editor.trigger)]
    for key, value in [*choices, *trigger_words.offered_actions(document.rules, editor.trigger).values()]:
        editor.set(key, value)
        assert document.text != before
        assert not document.loaded.errors
        editor.remove(key)
        assert document.text == before


def test_keys_are_written_in_order_under_a_telling_name():
    editor = new_trigger("clear")
    editor.set(("say",), "Hi")
    editor.set(("set", "score"), "score + 100")
    editor.set(("if",), "lines >= 2")
    editor.set(("set", "level"), 3)
    editor.step_number(("set", "score"), -1)
    editor.step_number(("every",), 1)
    assert editor.document.text.endswith(
        '[triggers.score_on_clear]\non = "clear"\nif = "lines >= 2"\nevery = 2\n'
        'set.score = "score + 90"\nset.level = 3\nsay = "Hi"\n'
    )
    editor.rename("bonus")
    editor.set_event("lock")
    assert editor.names == ["bonus"]


def test_an_inherited_key_is_removed_in_one_step():
    write("base.toml", 'extends = "modern"\ntriggers.t = { on = "clear", if = "spin", set.score = 1 }')
    editor = TriggerEditor(Document.open(str(write("mine.toml", 'extends = "base.toml"\n'))))
    editor.set(("if",), "perfect")
    editor.remove(("if",))
    editor.remove(("set", "score"))
    assert (editor.trigger.if_, editor.trigger.set) == (None, {})
    editor.document.undo()
    editor.document.undo()
    assert editor.trigger.if_.text == "perfect"


def test_the_field_knows_the_events_names_and_changes_nothing():
    editor = new_trigger("spawn")
    editor.count_in_new_counter()
    before = editor.document.text
    field = editor.field(("if",))
    assert next(iter(field.names)) == "tally"
    assert "lines" not in field.names
    assert field.verdict("level > 5") == "With level = 1, 5, 10, 15 it gives no, no, yes, yes."
    assert "divides by zero" in field.verdict("1 / tally")
    with pytest.raises(Refused, match="known only to triggers"):
        field.verdict("lines")
    assert editor.document.text == before


@pytest.mark.parametrize("name", ["master", "drills"])
def test_every_trigger_of_a_game_is_put_in_words(name):
    triggers = Document.open(name).rules.triggers.values()
    assert triggers
    for trigger in triggers:
        assert all(map(trigger_words.event_text, trigger.on))
        assert all(map(trigger_words.action_text, trigger_words.actions_of(trigger)))


@pytest.mark.parametrize("name", ["modern", "blobs"])
def test_every_formula_of_a_game_has_a_verdict(name):
    document = Document.open(name)
    rows = [row for page in keys.page_names() for row in keys.page(document, page).rows if row.text]
    fields = [(field, row.text) for row in rows if (field := keys.formula_field(document, row))]
    assert fields
    assert all(field.names and field.verdict(text) for field, text in fields)
