"""Generated rulesets."""

from hypothesis import strategies as st

from blockgame.config.toml_text import pairs_text
from blockgame.loader.picture import draw


@st.composite
def pictures(choose, side=4):
    width = choose(st.integers(1, side))
    height = choose(st.integers(1, side))
    cells = choose(st.sets(st.tuples(st.integers(0, width - 1), st.integers(0, height - 1)), min_size=1, max_size=6))
    return draw(cells, 0, 0, width, height)


offsets = st.lists(st.lists(st.integers(-2, 2), min_size=2, max_size=2), max_size=4).map(lambda more: [[0, 0], *more])
_CONDITIONS = ["blocked(0, -1)", "blocked(-1, 0) != blocked(3, 1)", "not blocked(0, 1) or left"]
groups = st.fixed_dictionaries({"if": st.sampled_from(_CONDITIONS), "at": offsets})
conditional_kicks = st.builds(lambda first, rest: [*first, *rest], st.lists(groups, max_size=2), offsets)
matrix_pieces = st.fixed_dictionaries(
    {"shape": pictures()}, optional={"pivot": st.sampled_from([[0, 0], [0.5, 0.5], [1, 2], [-1, 0]])}
)
table_pieces = st.fixed_dictionaries({"states": st.lists(pictures(), min_size=1, max_size=5)})


def table(**keys):
    return st.fixed_dictionaries(
        {name: st.sampled_from(value) if isinstance(value, list) else value for name, value in keys.items()}
    )


@st.composite
def ruleset_texts(choose, pieces=matrix_pieces | table_pieces):
    tables = {
        "board": table(
            width=st.integers(4, 8), height=st.integers(6, 14), hidden=[4, 6], collapse=["rows", "sticky", "cascade"]
        ),
        "spawn": table(at=["top", "above"], drop=st.booleans(), gravity=st.booleans()),
        "rotation": table(kicks=["auto", "none", "mine"]),
        "kicks.mine": table(cw=offsets, half=conditional_kicks, any=offsets, center_column=st.booleans()),
        "gravity": table(rows_per_frame=["1/7", 0.5, 2.5, 20, "level / 9"]),
        "timing": table(entry_delay=[0, 3], clear_delay=[0, 4]),
        "lock": table(
            delay=[0, 1, 6], reset=["move", "step", "none"], limit=[0, 3], when_spent=["wait", "lock"], climbs=[0, 4]
        ),
        "drop": table(hard=["lock", "sonic", "none"], soft_locks=st.booleans()),
        "queue": table(previews=[0, 3], hold=st.booleans()),
        "randomizer": table(kind=["bag", "uniform", "history", "reroll", "bitwise", "sequence"]),
        "spins": table(corners=st.booleans(), immobile=st.booleans()),
    }
    tables |= {f"pieces.P{number}": pieces for number in range(choose(st.integers(1, 3)))}
    return "".join(f"[{name}]\n{pairs_text(choose(keys))}" for name, keys in tables.items())
