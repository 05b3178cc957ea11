import pytest

from blockgame import Button, Game
from blockgame.play.results import stats
from blockgame.play.results.archive import archive
from blockgame.play.results.stats import Stat
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Records
from tests.helpers import bundled, new_run, rules_from

HOLDS = """
    extends = "modern"
    goal = { pieces = 1, rank = ["won", "waited", "-score"] }
    counters.waited = { show = "Waited", value = "frames // 10" }
"""


def test_rank_orders_the_records(home):
    records = Records(home / "records.sqlite", pytest.fail)
    ranks = []
    for seconds, button in [(0.2, Button.CW), (0.4, Button.CW), (0, Button.CW), (0.4, Button.SOFT_DROP)]:
        session = new_run(rules_from(HOLDS), 1)
        session.controls[0].press(button, 0)
        session.controls[0].press(Button.HARD_DROP, seconds)
        outcome = archive(session, records)
        ranks.append(outcome.rank)
    assert ranks == [1, 1, 3, 1]
    assert [standing.text for standing in outcome.record.standings[:2]] == ["", "2"]


@pytest.mark.parametrize(
    ("keys", "reading"),
    [
        ("start = 1234", Stat("N", "1,234")),
        ("start = 0.5, of = 20", Stat("N", "0.50", "/ 20")),
        ('start = 7, names = ["low", "high"]', Stat("N", "high")),
        ('start = 65.25, format = "clock"', Stat("N", "1:05.2")),
        ('start = 1, of = 4, format = "meter"', Stat("N", "1", "/ 4", 0.25)),
        ('value = "1 / placed"', Stat("N", "–")),
    ],
)
def test_a_counter_heads_the_panel(keys, reading):
    rules = rules_from(f'extends = "modern"\ncounters.n = {{ show = "N", {keys} }}')
    assert stats.panel(Game(rules))[0] == reading


@pytest.mark.parametrize(
    ("more", "same"),
    [
        ("", True),
        ('triggers.cheer = { on = "clear", if = "n > 3", say = "Good" }', True),
        ('goal.text = "Go"', True),
        ('triggers.stop = { on = "clear", if = "twice > 3", end = "win" }', False),
        ('scoring.multiplier = "twice"', False),
        ('goal.rank = "twice"', False),
    ],
)
def test_counters_that_only_show_figures_keep_the_records(more, same):
    rules = rules_from(f"""
        extends = "modern"
        counters = {{ n.show = "Clears", twice.value = "2 * n" }}
        triggers.count = {{ on = "clear", set.n = "n + 1" }}
        {more}
    """)
    assert (fingerprint(rules, 1) == fingerprint(bundled("modern"), 1)) is same
