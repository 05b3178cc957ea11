"""Whatever is fed to our own parsers, the result is rules or a RulesetError."""

import re
from pathlib import Path

import tomli
from hypothesis import assume, given
from hypothesis import strategies as st

import blockgame
from blockgame.authoring.lint import inspect
from blockgame.config.locate import scan
from blockgame.config.problems import printable
from blockgame.config.schema import walk_keys
from blockgame.config.toml_text import key_text, value_text
from blockgame.engine.rules.curve import Curve
from blockgame.engine.rules.rules import Tables
from blockgame.loader import catalog
from blockgame.loader.spec import RulesetFile
from tests.helpers import DOT, mash

SOURCES = [path.read_text(encoding="utf-8") for path in catalog.bundled_files().values()]
LEAKS = re.compile(r"Decimal|Fraction|NoneType|<class|object at")
KEYS = [name.replace("NAME", "T") for name, _ in walk_keys(RulesetFile)]
NUMBER_KEYS = [name for name, key in walk_keys(Tables) if key.type in (int, Curve) and "NAME" not in name]
LEAST_SHARE_LOADED = 0.1
texts = st.text(st.characters(codec="utf-8"), max_size=8)
scalars = (
    st.integers(-3, 20) | st.integers() | st.floats() | st.booleans() | texts | st.sampled_from(["T", "none", "#"])
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["0", "shape", "level"]) | texts, inner, max_size=3)
    ),
    max_leaves=6,
)


def load_and_play(content):
    """Whether it loaded."""
    Path("fuzz.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    loaded = inspect(["fuzz.toml"])
    for problem in loaded.problems:
        assert all(line == printable(line) for line in str(problem).split("\n"))
        assert not LEAKS.search(problem.message)
    if not loaded.errors:
        mash(blockgame.Game(loaded.rules), 0, 30)
    return not loaded.errors


def fuzz(files):
    """Load and play many files. Too few that load would leave play untried."""
    outcomes = []

    @given(files)
    def try_one(content):
        outcomes.append(load_and_play(content))

    try_one()
    assert sum(outcomes) >= LEAST_SHARE_LOADED * len(outcomes)


@st.composite
def mutated(choose):
    text = choose(st.sampled_from(SOURCES))
    for _ in range(choose(st.integers(1, 3))):
        at = choose(st.integers(0, len(text)))
        scrap = choose(st.sampled_from([*"\"'#[]{}.,=\n 0-", '"""', "99"]) | texts)
        text = text[:at] + scrap + text[at + choose(st.integers(0, 6)) :]
    return text


@st.composite
def renumbered(choose):
    """A bundled file with one digit changed, which often still loads."""
    text = choose(st.sampled_from(SOURCES))
    at = choose(st.sampled_from([digit.start() for digit in re.finditer(r"\d", text)] or [len(text)]))
    return text[:at] + choose(st.sampled_from("0123456789")) + text[at + 1 :]


def test_the_loader():
    fuzz(st.binary(max_size=60) | mutated() | renumbered())


def test_any_value_under_any_key():
    wild = st.dictionaries(st.sampled_from(KEYS), values, min_size=1, max_size=3)
    plausible = st.dictionaries(st.sampled_from(NUMBER_KEYS), st.integers(0, 40), min_size=1, max_size=3)
    lines = (wild | plausible).map(lambda keys: [f"{key} = {value_text(value)}" for key, value in keys.items()])
    fuzz(lines.map(lambda lines: "\n".join(['extends = "modern"', *lines])))


def test_pictures():
    forms = st.sampled_from(["shape", "states", "cells"])
    pictures = st.text(".# /\n\t_0·1xO□⬛🟪,|／\u00a0\u0301", max_size=30) | st.text("#./", min_size=1) | values
    fuzz(st.builds(lambda form, picture: f"pieces.A.{form} = {value_text(picture)}", forms, pictures))


def test_formulas():
    tokens = [*"+-*/%()<,.^0179", "**", "//", "1e9", "0.5", "level", " if ", " else ", "min(", "sqrt(", "log("]
    scrambled = st.lists(st.sampled_from(tokens), max_size=12).map("".join)
    operators = st.sampled_from(["+", "-", "*", "/", "%", "**", "<"])
    grammatical = st.recursive(
        st.sampled_from(["0", "7", "0.5", "1e9", "level", "log(level)"]),
        lambda inner: st.builds("({}{}{})".format, inner, operators, inner),
        max_leaves=5,
    )
    fuzz((scrambled | grammatical).map(lambda text: f'levels.max = 60\ngravity.frames_per_row = "{text}"{DOT}'))


@given(
    mutated()
    | st.dictionaries(texts, values).map(lambda d: "".join(f"{key_text(k)} = {value_text(v)}\n" for k, v in d.items()))
)
def test_the_locator_finds_every_value(text):
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError:
        assume(False)

    def check(node, value):
        if node.value:
            assert repr(tomli.loads(f"key = {text[slice(*node.value)]}")["key"]) == repr(value)
        if isinstance(value, list):
            value = dict(enumerate(value))
        if isinstance(value, dict):
            for name, item in value.items():
                check(node.children[name], item)

    check(scan(text), data)
