import re
from typing import get_args

import pytest

from blockgame.authoring.lint import inspect
from blockgame.authoring.reference import reference_text
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.cli import main
from blockgame.loader.spec import WarningName
from tests.helpers import BUNDLED, ROOT, write

PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def examples(language, *names):
    pages = [text for path, text in PAGES.items() if not names or path.name in names]
    return [block for text in pages for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


# Each step of these tutorials adds to the file, so it is tried with those before it.
MODE_STEPS = examples("toml", "tutorial-modes.md")
CELL_STEPS = examples("toml", "tutorial-cells.md")
CAMPAIGNS = examples("toml", "campaigns.md")
WHOLE_FILES = [text for text in examples("toml") if text not in MODE_STEPS + CELL_STEPS + CAMPAIGNS]
WHOLE_FILES += ["\n".join(steps[: last + 1]) for steps in (MODE_STEPS, CELL_STEPS) for last in range(len(steps))]


@pytest.mark.parametrize("text", WHOLE_FILES, ids=lambda text: text.split("\n")[0])
def test_each_toml_example_loads_without_a_problem(text):
    stack = [str(write("example.toml", text))]
    if "[pieces" not in text:
        stack.insert(0, "modern")
    if 'kind = "pieces"' in text:  # such an example is only a header
        stack.append("tiny")
    loaded = inspect(stack)
    assert loaded.problems == []
    assert list(run_tests(loaded.stack.named[-1], loaded.rules)) == []


@pytest.mark.parametrize("text", CAMPAIGNS, ids=lambda text: text.split("\n")[1])
def test_each_campaign_example_passes_the_check(text):
    assert main(["check", str(write("example.toml", text))]) == 0


def test_the_tutorial_adds_up_and_prints_what_it_says(capsys):
    *body, header = examples("toml", "tutorial.md")
    assert inspect(["nes", str(write("mine.toml", "\n".join([header, *body]))), "sprint"]).problems == []
    main(["check", str(write("mine.toml", "\n".join(body[:2]).replace("weight", "wieght")))])
    assert capsys.readouterr().out.startswith(examples("text", "tutorial.md")[0])


def test_the_mode_tutorial_lies_on_another_game():
    assert inspect(["nes", "pentomino", str(write("bail.toml", "\n".join(MODE_STEPS)))]).problems == []


def test_the_mode_tutorials_mistake_gets_the_advice_that_it_promises(capsys):
    main(["check", str(write("bail.toml", "\n".join(MODE_STEPS).replace("buckets >= 30", "bukets >= 30")))])
    assert 'did you mean "buckets"?' in capsys.readouterr().out


def test_the_bomb_tutorials_mistake_gets_the_advice_that_it_promises(capsys):
    main(["check", str(write("minefield.toml", "\n".join(CELL_STEPS).replace("left == 0", "gold == 0")))])
    assert examples("text", "tutorial-cells.md")[0] in capsys.readouterr().out


def test_each_recipe_has_a_test():
    assert [text for text in examples("toml", "cookbook.md") if "[[tests]]" not in text] == []


def test_the_python_example_runs():
    (code,) = examples("python", "python.md")
    names = {}
    exec(code, names)
    assert names["game"].frame == 30


def test_the_reference_is_current():
    assert PAGES[ROOT / "docs/reference.md"] == reference_text(), "run: blockgame schema --markdown > docs/reference.md"


def test_the_references_forty_examples_load_as_one_ruleset():
    opening = PAGES[ROOT / "docs/reference.md"].split("\n## ")[1]
    lines = re.findall(r"(?m)^- `(.+? = .+?)`: ", opening)
    loaded = inspect([str(write("example.toml", "\n".join(lines)))])
    assert len(lines) == 40
    assert loaded.problems == []
    assert (loaded.rules.name, loaded.rules.board.width) == ("Gold rush", 8)


def test_every_bundled_ruleset_and_warning_is_in_the_manual():
    assert [name for name in BUNDLED if f"`{name}`" not in PAGES[ROOT / "docs/playing.md"]] == []
    assert [name for name in get_args(WarningName) if f"`{name}`" not in PAGES[ROOT / "docs/format.md"]] == []


def test_links_lead_somewhere():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\((?!https)([^)#]+)", text)]
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_links_lead_to_headings_that_exist():
    def anchors(text):
        return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall("(?m)^#+ (.+)", text)]

    links = [(path, *link) for path, text in PAGES.items() for link in re.findall(r"\]\(([\w./-]*)#(.+?)\)", text)]
    targets = [((path.parent / page).resolve() if page else path, anchor) for path, page, anchor in links]
    assert [(page.name, anchor) for page, anchor in targets if anchor not in anchors(PAGES[page])] == []


def test_the_contents_list_every_page():
    contents = PAGES[ROOT / "docs/README.md"]
    assert [path.name for path in PAGES if not path.name.startswith("README") and f"({path.name}" not in contents] == []


@pytest.mark.parametrize("page", ["architecture.md", "tour.md"])
def test_a_page_about_the_code_names_only_files_that_exist(page):
    files = re.findall(r"`((?!assets)\w+/[\w/]+\.py)`", PAGES[ROOT / "docs" / page])
    assert len(files) > 20
    assert [file for file in files if not any((top / file).exists() for top in (ROOT, ROOT / "blockgame"))] == []
