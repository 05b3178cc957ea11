import ast
import graphlib
import re
import subprocess
import sys
from typing import get_args

import pytest

import blockgame
from blockgame.engine.rules.theme import SOUNDS, Tune
from tests.helpers import BUNDLED, ROOT

LAYERS = {
    "engine": 0,
    "config": 1,
    "loader": 2,
    "authoring": 3,
    "bot": 3,
    "solver": 3,
    "storage": 3,
    "play": 4,
    "net": 5,
    "ui": 6,
    "cli": 7,
}
ENGINE_LAYERS = ("rules", "board", "places", "movement", "state", "steps", "game", "stream", "seat", "versus")
"""From the bottom."""
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "blockgame").rglob("*.py")
}


def imports_of(module):
    """Anywhere in the file, inside functions too. Those that are only for type checking are left out."""
    path = MODULES[module]
    package = path.relative_to(ROOT).parts[:-1]
    statements = ast.parse(path.read_text(encoding="utf-8")).body
    run = [one for one in statements if not (isinstance(one, ast.If) and ast.unparse(one.test) == "TYPE_CHECKING")]
    for node in ast.walk(ast.Module(run, [])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = list(package[: len(package) - node.level + 1]) if node.level else []
            source = ".".join([*parts, node.module] if node.module else parts)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield submodule if submodule in MODULES else source


IMPORTS = {module: set(imports_of(module)) for module in MODULES}


def imported_by(layer):
    modules = [module for module in MODULES if module.split(".")[1:2] == [layer]]
    return [name.split(".") for module in modules for name in IMPORTS[module]]


def test_no_modules_import_one_another():
    graphlib.TopologicalSorter(IMPORTS).prepare()  # raises CycleError, which lists the modules


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    used = {parts[1] for parts in imported_by(layer) if parts[0] == "blockgame" and len(parts) > 1} & LAYERS.keys()
    assert {other for other in used - {layer} if LAYERS[other] >= LAYERS[layer]} == set()


def test_every_part_of_the_engine_has_a_layer():
    parts = {module.split(".")[2] for module in MODULES if module.startswith("blockgame.engine.")}
    assert parts == set(ENGINE_LAYERS)


@pytest.mark.parametrize("layer", ENGINE_LAYERS)
def test_imports_run_one_way_inside_the_engine(layer):
    modules = [module for module in MODULES if module.split(".")[1:3] == ["engine", layer]]
    used = {name.split(".")[2] for module in modules for name in IMPORTS[module] if name.startswith("blockgame.")}
    assert used & set(ENGINE_LAYERS[ENGINE_LAYERS.index(layer) + 1 :]) == set()


@pytest.mark.parametrize("layer", LAYERS)
def test_only_the_ui_imports_arcade(layer):
    assert any(parts[0] in ("arcade", "pyglet") for parts in imported_by(layer)) == (layer == "ui")


def test_a_session_needs_only_the_engine_and_its_own_small_parts():
    needed = {"blockgame.play.session"}
    while more := {name for module in needed for name in IMPORTS[module] if name in MODULES} - needed:
        needed |= more
    assert {name.split(".")[1] for name in needed} == {"engine", "play"}


def test_the_engine_has_no_dependency_clock_or_file():
    outside = {parts[0] for parts in imported_by("engine") if parts[:2] != ["blockgame", "engine"]}
    assert outside <= sys.stdlib_module_names - {"time", "datetime", "os", "pathlib", "io", "secrets"}


def test_the_engine_names_no_game():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "blockgame/engine").rglob("*.py"))
    assert (
        set(re.findall(r'"([\w-]+)"', source)) & ({*BUNDLED, *"IJLOSTZ"} - {"cascade", *SOUNDS, *get_args(Tune)})
        == set()
    )


def test_commands_without_a_window_do_not_import_arcade():
    code = "import sys, blockgame.cli as c; c.main(['check', 'nes']); sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_public_api():
    assert blockgame.__all__ == ["Action", "Button", "Game", "Handling", "Problem", "Rules", "RulesetError", "load"]
