import ast
import subprocess
import sys

from tests.helpers import ROOT

UI = ROOT / "blockgame/ui"
DIALOGS = {"Question", "Prompt"}
BASES = {"BaseView", "FieldView", "MenuView", "PlayView", "ArenaView", "SeatedView", "SetupView"}


def test_only_the_navigator_imports_a_view():
    importers = set()
    for path in UI.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names = {alias.name for alias in node.names}
                if names & DIALOGS or any(name.endswith("View") for name in names - BASES):
                    importers.add(path.name)
    assert importers == {"navigator.py"}


def test_the_menu_starts_without_the_workshop(window):
    code = "import sys, blockgame.ui as ui; ui.open_window().go.menu(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "workshop" not in done.stdout
