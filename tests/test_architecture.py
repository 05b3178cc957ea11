import ast
import re
import subprocess
import sys

import pytest

import blockgame
from tests.helpers import BUNDLED, ROOT

LAYERS = {"engine": 0, "loader": 1, "authoring": 2, "bot": 2, "storage": 2, "play": 3, "ui": 4, "cli": 5}


def imports_of(layer):
    for path in (ROOT / "blockgame" / layer).rglob("*.py"):
        package = path.relative_to(ROOT).parts[:-1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = list(package[: len(package) - node.level + 1]) if node.level else []
                yield from (start + (node.module.split(".") if node.module else []) + [a.name] for a in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    used = {parts[1] for parts in imports_of(layer) if parts[0] == "blockgame"} & LAYERS.keys()
    assert {other for other in used - {layer} if LAYERS[other] >= LAYERS[layer]} == set()


@pytest.mark.parametrize("layer", LAYERS)
def test_only_the_ui_imports_arcade(layer):
    assert any(parts[0] in ("arcade", "pyglet") for parts in imports_of(layer)) == (layer == "ui")


def test_the_engine_has_no_dependency_clock_or_file():
    outside = {parts[0] for parts in imports_of("engine") if parts[:2] != ["blockgame", "engine"]}
    assert outside <= sys.stdlib_module_names - {"time", "datetime", "os", "pathlib", "io", "secrets"}


def test_the_engine_names_no_game():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "blockgame/engine").glob("*.py"))
    assert set(re.findall(r'"([\w-]+)"', source)) & ({*BUNDLED, *"IJLOSTZ"} - {"cascade"}) == set()


def test_commands_without_a_window_do_not_import_arcade():
    code = "import sys, blockgame.cli as c; c.main(['check', 'nes']); sys.exit('pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_the_public_api():
    assert blockgame.__all__ == ["Action", "Button", "Game", "Handling", "Problem", "Rules", "RulesetError", "load"]
