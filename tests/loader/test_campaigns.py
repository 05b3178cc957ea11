import json
import shutil
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft202012Validator

from blockgame import RulesetError, language
from blockgame.authoring.reference import schema_text
from blockgame.bot.strengths import STRENGTHS
from blockgame.cli import main
from blockgame.engine.rules.tables import MAX_MEDALS
from blockgame.loader.campaign.reading import default_campaign, read_campaign
from blockgame.loader.campaign.spec import BOTS, MAX_STEPS, MEDALS
from blockgame.loader.campaign.stacks import checked_campaign, load_step
from blockgame.play.campaign.targets import targets_of
from blockgame.play.results.medals import MEDAL_NAMES
from tests.helpers import problems_in, write

TOP = 'kind = "campaign"\n'
ZEN = '[steps.a]\nplay = "zen"\n'


def campaign_errors(path):
    try:
        checked_campaign(path)
    except RulesetError as error:
        return list(error.problems)
    return []


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "needs a step"),
        (ZEN + 'after = "b"\n[steps.b]\nplay = "zen"', 4, "in a circle: a → b → a"),
        (ZEN + 'after = "a"', 4, "in a circle: a → a"),
        ('[steps.first]\nplay = "zen"\n' + ZEN + 'after = [\n"first",\n"frist"]', 8, 'did you mean "first"'),
        ('[steps.a]\nplay = "sprnt"', 3, 'no ruleset named "sprnt"; did you mean "sprint"'),
        ('[steps.a]\nplay = "gone.toml"', 3, "there is no such file"),
        ('[steps.a]\nplay = "mine.toml"', 3, "this is a campaign"),
        ('games = "modrn"\n' + ZEN, 2, 'did you mean "modern"'),
        ("[steps.a]", 2, "something to play"),
        ("[steps.a]\nplay = [[]]", 3, "expected"),
        ('[steps.a]\nplay = "sprint"\noptions.length = 7', 4, 'length cannot be "7"; choose from "20"'),
        ('[steps.a]\nplay = "sprint"\noptions.lenght = 20', 4, 'did you mean "length"'),
        ('[steps.a]\nplay = "corkscrew"\nmedal = "gold"', 4, "no such medal"),
        (ZEN + 'bot = "mastr"', 4, '"master"'),
        (ZEN + 'bot = "master"\nmedal = "gold"', 5, "gives no medal"),
        (ZEN + "wins = 2", 2, "no `bot`"),
        (ZEN + 'medel = "gold"', 4, '"medal"'),
        ("".join(f'steps.s{number}.play = "zen"\n' for number in range(MAX_STEPS + 1)), 2, "limit of 200"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_is_reported_once_at_its_place(text, line, words):
    (problem,) = campaign_errors(write("mine.toml", TOP + text))
    assert words in problem.message
    assert (problem.file, problem.line) == ("mine.toml", line)


def test_a_campaign_cannot_be_extended():
    write("path.toml", TOP + ZEN)
    assert [problem.message for problem in problems_in('extends = "path.toml"')] == [
        "this is a campaign, and a ruleset is needed here"
    ]


def test_a_step_follows_the_one_above_it_on_its_branch():
    text = """
        kind = "campaign"
        steps.a = { play = "zen", branch = "One" }
        steps.b = { play = "zen", branch = "Two" }
        steps.c = { play = "zen" }
        steps.d = { play = "zen", branch = "One" }
        steps.e = { play = "zen", after = ["c", "d"] }
    """
    campaign = read_campaign(write("mine.toml", text))
    assert [step.after for step in campaign.steps.values()] == [(), (), ("b",), ("a",), ("c", "d")]
    assert campaign.depths == {"a": 0, "b": 0, "c": 1, "d": 1, "e": 2}


def test_it_reads_the_same_as_people_save_it():
    clean = read_campaign(write("clean.toml", TOP + ZEN))
    saved = Path("saved.toml")
    saved.write_bytes('Kind = "Campaign"\r\n[steps.a]\r\nPlay = ["zen"]\r\n'.encode("utf-16"))
    assert main(["check", "saved.toml"]) == 0
    assert read_campaign(saved).steps == clean.steps


def test_it_brings_its_own_translations():
    campaign = read_campaign(write("mine.toml", f'{TOP}name = "Hills"\ntranslations.zh.Hills = "山"\n{ZEN}'))
    language.choose("zh_CN")
    assert campaign.shown(campaign.title) == "山"


def test_its_words_are_those_of_the_bots_and_the_medals():
    assert list(BOTS) == [strength.name.lower() for strength in STRENGTHS]
    assert list(MEDALS) == [name.lower() for name in MEDAL_NAMES[1:]]
    assert len(MEDALS) == MAX_MEDALS


def test_the_schema_takes_a_campaign():
    schema = Draft202012Validator(json.loads(schema_text()))
    assert schema.is_valid(tomli.loads(default_campaign().source.text))
    assert not schema.is_valid(tomli.loads(TOP + ZEN + 'medal = "tin"'))


def test_the_players_files_do_not_stand_in_for_bundled_steps(home):
    write(home / "rulesets/sprint.toml", 'kind = "mode"\ngoal.lines = 1')
    write(home / "rulesets/modern.toml", 'extends = "nes"')
    campaign = default_campaign()
    rules = load_step(campaign, campaign.steps["sprint"])[1].rules
    assert rules.goal.lines == 40
    assert rules.queue.hold


def test_check_show_and_list_know_the_bundled_one(capsys):
    assert main(["check", "journey"]) == 0
    assert "journey: ok" in capsys.readouterr().out
    main(["show", "journey", "--json"])
    steps = {step["step"]: step for step in json.loads(capsys.readouterr().out)["steps"]}
    assert steps["sprint-20"]["rulesets"] == ["sprint-20"]
    main(["list"])
    assert "Campaigns\n  journey" in capsys.readouterr().out


@pytest.fixture
def pack():
    write("hills/base.toml", 'extends = "modern"\nboard.width = 6')
    write("hills/wide.toml", 'extends = "low.toml"\nboard.width = 8')
    write("hills/low.toml", 'extends = "base.toml"\noptions.size.layers = { Thin = "low.toml", Wide = "wide.toml" }')
    text = """
        kind = "campaign"
        name = "Hills"
        steps.low = { play = "low.toml", options.size = "Wide" }
        steps."../two" = { play = "sprint", options.length = 20, medal = "gold" }
        translations.zh.Hills = "山"
    """
    return write("hills/path.toml", text)


@pytest.mark.parametrize(("source", "folder"), [("hills", "hills"), ("hills/path.toml", "path.mod")])
def test_installing_brings_every_file_that_it_needs(pack, home, source, folder):
    assert main(["install", source]) == 0
    shutil.rmtree("hills")
    assert campaign_errors(home / "rulesets" / folder / "path.toml") == []


def test_installing_a_ruleset_brings_what_its_options_choose_among(pack, home):
    assert main(["install", "hills/low.toml"]) == 0
    assert sorted(path.stem for path in (home / "rulesets/low.mod").iterdir()) == ["base", "low", "wide"]


def test_a_pack_with_a_broken_campaign_is_not_installed(pack, home, capsys):
    write(pack, TOP + ZEN + 'after = "b"')
    assert main(["install", "hills"]) == 1
    assert 'there is no step "b"' in capsys.readouterr().err
    assert not (home / "rulesets").exists()


def test_an_exported_pack_counts_the_same_records(pack):
    before = targets_of(read_campaign(pack))
    assert main(["export", str(pack)]) == 1
    assert main(["export", str(pack), "--output", "sent"]) == 0
    shutil.rmtree("hills")
    sent = read_campaign(Path("sent/campaign.toml"))
    assert targets_of(sent) == before
    assert sent.spec.translations == {"zh": {"Hills": "山"}}
