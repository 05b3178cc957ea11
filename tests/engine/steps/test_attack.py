import pytest

from tests.helpers import rules_from, sim

QUADS = {"board": ["#.........", *["#########."] * 8], "queue": ["I", "I", "O", "O"]}
QUAD = ["cw", "right 5", "place"]


def holes(outcome):
    return [row.index(".") for row in outcome["board"] if row.count(".") == 1]


def test_an_attack_cancels_the_oldest_garbage_first():
    outcome = sim("modern zen", "receive 3", "wait 20", "receive 3", *QUAD, "place", **QUADS)
    assert outcome["sent"] == 0
    assert outcome["pending"] == 2
    assert outcome["risen"] == 0


@pytest.mark.parametrize(("carry", "attack"), [("true", 3), ("false", 2)])
def test_a_fraction_is_carried_if_asked(carry, attack):
    assert sim(f"modern zen attack.total=1.5 attack.carry={carry}", *QUAD, *QUAD, **QUADS)["attack"] == attack


@pytest.mark.parametrize(("enters", "risen"), [("miss", 0), ("lock", 2)])
def test_whether_garbage_enters_after_a_clear(enters, risen):
    assert sim(f"modern zen attack.enters={enters}", "receive 6", "wait 20", *QUAD, **QUADS)["risen"] == risen


def test_one_attack_has_one_hole_even_across_the_cap_and_the_next_has_another():
    steps = ["receive 5", "receive 2", "wait 20", "place 3"]
    found = holes(sim("modern zen tiny attack.cap=3", *steps, queue=["O1"] * 4))
    assert len(found) == 7
    assert len(set(found[:5])) == 1
    assert found[5] == found[6] != found[4]


def test_with_full_messiness_every_row_has_a_new_hole():
    found = holes(sim("modern zen attack.messiness=1", "receive 8", "wait 20", "place"))
    assert all(map(int.__ne__, found, found[1:]))


def test_garbage_from_above_lands_in_whole_rows_and_then_in_different_columns():
    board = sim("blobs", "receive 8", "wait 20", "place", colors="RG")["board"]
    columns = ["".join(column).count("#") for column in zip(*board, strict=True)]
    assert sorted(columns) == [1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("cancel", "pending", "left", "sent"), [("2", 9, 1, 0), ("2", 3, 0, 1), ("0", 3, 3, 4), ("1/2", 9, 7, 2)]
)
def test_a_formula_says_how_many_pending_rows_a_row_of_attack_takes(cancel, pending, left, sent):
    outcome = sim(f'modern attack.cancel="{cancel}"', f"receive {pending}", *QUAD, **QUADS)
    assert (outcome["pending"], outcome["sent"]) == (left, sent)


def test_a_triggers_attack_cancels_first_and_counts():
    rules = rules_from('extends = "modern"\ntriggers.hit = { on = "lock", send = 5 }')
    outcome = sim(rules, "receive 2", "place")
    assert (outcome["attack"], outcome["sent"], outcome["pending"]) == (5, 3, 0)


@pytest.mark.parametrize("action", ["garbage = 2", "receive = 2, fuse = 0"])
@pytest.mark.parametrize(("hole", "row"), [(3, "###.######"), (99, "#########.")])
def test_a_trigger_chooses_the_hole(action, hole, row):
    rules = rules_from(f'extends = "modern"\ntriggers.hit = {{ on = "lock", {action}, hole = {hole} }}')
    assert sim(rules, "place")["board"][-2:] == [row, row]


def test_formulas_see_what_was_sent_and_the_garbage_in_a_clear():
    rules = rules_from(
        """
        extends = "modern"
        garbage = { start = 1, pattern = "###....###" }
        attack.total = "3 * garbage_lines"
        counters.gone.value = "sent"
        """
    )
    assert sim(rules, "receive 1", "place", queue=["I"])["counters"] == {"gone": 2}
