"""The rules that a rating compares: the ruleset itself, and the same with a piece less, another width or other pieces.

Each variant is the ruleset with a few `--set` values on top, so the loader decides whether it can be played.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ...config.toml_text import key_text, value_text
from ...engine.rules.rules import Rules
from ...language import later
from ...loader import catalog
from ...loader.build import Loaded, build
from ...loader.layers import gather

BASELINE = later("tetrominoes")
REFERENCES = (later("dominoes"), BASELINE, later("pentominoes"))
"""The well-known sets that are marked on the scale."""
_BUNDLED = {BASELINE: "srs", "pentominoes": "pentomino"}


class Variant(NamedTuple):
    kind: Literal["own", "goal", "without", "width", "reference"]
    """`own` and `goal` are both the ruleset itself: under pressure, and played for its goal."""
    value: str | int = ""
    """The name of the piece that is left out, the width, or one of `REFERENCES`."""

    @property
    def settings(self) -> list[str]:
        match self:
            case "without", str(name):
                return [f"without={value_text([f'pieces.{key_text(name)}'])}"]
            case "width", width:
                return [f"board.width={width}"]
            case "reference", str(name) if name in _BUNDLED:  # by its path, as a user's file may hide its name
                return ['without=["pieces"]', f"extends={value_text(str(catalog.bundled_files()[_BUNDLED[name]]))}"]
            case "reference", _:
                return ['without=["pieces"]', 'kind="pieces"', 'pieces.Domino.shape="##"']
        return []


OWN = Variant("own")
GOAL = Variant("goal")


class Recipe(NamedTuple):
    """What a worker needs to load a ruleset. It holds the files' texts, so saving a file cannot disturb a rating."""

    names: tuple[str, ...]
    settings: tuple[str, ...]
    texts: dict[Path, str]

    @classmethod
    def of(cls, loaded: Loaded, names: Sequence[str], settings: Sequence[str] = ()) -> "Recipe":
        """`loaded` is what `names` and `settings` gave."""
        texts = {layer.path: layer.source.text for layer in loaded.stack.layers if layer.path}
        return cls(tuple(names), tuple(settings), texts)

    def load(self, variant: Variant) -> Rules | None:
        """None if the variant cannot be played, as when a piece is wider than the board."""
        loaded = build(gather(self.names, [*self.settings, *variant.settings], self.texts))
        return None if loaded.errors else loaded.rules
