"""Whatever is fed to our own parsers, the result is rules or a RulesetError."""

import contextlib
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
from blockgame.loader import catalog
from blockgame.loader.spec import RulesetFile
from tests.helpers import DOT, mash

SOURCES = [path.read_text(encoding="utf-8") for path in catalog.bundled_files().values()]
LEAKS = re.compile(r"Decimal|Fraction|NoneType|<class|object at")
KEYS = [name.replace("NAME", "T") for name, _ in walk_keys(RulesetFile)]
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
    Path("fuzz.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    loaded = inspect(["fuzz.toml"])
    for problem in loaded.problems:
        assert all(line == printable(line) for line in str(problem).split("\n"))
        assert not LEAKS.search(problem.message)
    with contextlib.suppress(blockgame.RulesetError):
        mash(blockgame.Game(loaded.rules), 0, 30)


@st.composite
def mutated(choose):
    text = choose(st.sampled_from(SOURCES))
    for _ in range(choose(st.integers(1, 3))):
        at = choose(st.integers(0, len(text)))
        scrap = choose(st.sampled_from([*"\"'#[]{}.,=\n 0-", '"""', "99"]) | texts)
        text = text[:at] + scrap + text[at + choose(st.integers(0, 6)) :]
    return text


@given(st.binary(max_size=60) | mutated())
def test_the_loader(content):
    load_and_play(content)


@given(st.dictionaries(st.sampled_from(KEYS), values, min_size=1, max_size=3))
def test_any_value_under_any_key(keys):
    load_and_play('extends = "modern"\n' + "".join(f"{key} = {value_text(value)}\n" for key, value in keys.items()))


@given(
    st.sampled_from(["shape", "states", "cells"]), st.text(".# /\n\t_0·1xO□⬛🟪,|／\u00a0\u0301", max_size=30) | values
)
def test_pictures(form, picture):
    load_and_play(f"pieces.A.{form} = {value_text(picture)}")


@given(
    st.lists(
        st.sampled_from([*"+-*/%()<,.^0179", "**", "//", "1e9", "0.5", "level", " if ", " else ", "min(", "sqrt("]),
        max_size=12,
    )
)
def test_formulas(tokens):
    load_and_play(f'levels.max = 60\ngravity.frames_per_row = "{"".join(tokens)}"{DOT}')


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
