import pytest

import blockgame
from blockgame.authoring.install import unpack
from tests.helpers import write


@pytest.mark.parametrize(
    ("mine", "path"), [("mine", "neon.toml"), ("mine", "./neon.toml"), ("pack/mine", "../neon.toml")]
)
def test_a_mod_that_the_player_extends_by_its_path_is_updated_in_place(home, mine, path):
    write(home / "rulesets/neon.toml", 'extends = "modern"')
    write(home / f"rulesets/{mine}.toml", f'extends = "{path}"')
    write("gift/base.toml", 'extends = "modern"\nboard.width = 12')
    parcel = unpack(write("gift/neon.toml", 'extends = "base.toml"'))
    assert parcel.clashes == [home / "rulesets/neon.toml"]
    parcel.install()
    assert [blockgame.load(name).board.width for name in ("neon", mine)] == [12, 12]
