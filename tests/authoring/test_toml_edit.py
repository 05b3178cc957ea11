import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from blockgame.authoring.workshop.toml_edit import TomlText

LAYOUTS = [
    "",
    "# top\n[a.a]\na = 1\n\n# b\n[b]  # b\n  a.a = 1\n  a.b = 2\n[a.b]",
    "a.a.a = 1\r\nb = { a = { a = 1, b = 2 }, b = {} }\r\na.b.b = 2 # end",
    "a = {\n  a.a = 1,  # one\n  # two\n  b.a = 2\n}\n[b]\n[b.a]\na = '''\n#\n'''\nb = 1\n",
]
keys = st.sampled_from("abc")


@given(st.sampled_from(LAYOUTS), st.lists(st.tuples(st.lists(keys, min_size=1, max_size=3), st.booleans()), max_size=4))
def test_an_edit_changes_its_own_key_and_no_other(text, edits):
    toml = TomlText(text)
    for path, is_removal in edits:
        before = flat(tomli.loads(toml.text))
        if any(tuple(path[:length]) in before for length in range(len(path))):
            continue  # a value is in the way
        expected = {key: value for key, value in before.items() if list(key[: len(path)]) != path}
        if is_removal:
            toml.remove(*path)
        else:
            toml.set(tuple(path), 7)
            expected[tuple(path)] = 7
        assert flat(tomli.loads(toml.text)) == expected


def flat(table, path=()):
    values = {}
    for name, value in table.items():
        values |= flat(value, (*path, name)) if isinstance(value, dict) else {(*path, name): value}
    return values


@pytest.mark.parametrize(
    ("before", "path", "after"),
    [
        ("a = [1, 2, 3]", ("a", 1), "a = [1, 3]"),
        ("a = [1, 2]", ("a", 1), "a = [1]"),
        ("a = [\n  1,  # one\n  2,  # two\n]", ("a", 0), "a = [\n  2,  # two\n]"),
        ("x = 1\n\n# about a\n[a]\nb = 1\n\n# about c\n[c]\n", ("a",), "x = 1\n\n# about c\n[c]\n"),
        ("[[t]]\na = 1\n[t.e]\nb = 1\n[[t]]\na = 2\n", ("t", 0), "[[t]]\na = 2\n"),
        ("a = '''\n#\n#'''\nb = 1\n", ("b",), "a = '''\n#\n#'''\n"),
    ],
)
def test_what_a_removal_takes_along(before, path, after):
    toml = TomlText(before)
    toml.remove(*path)
    assert toml.text == after
