import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from blockgame.authoring.workshop.document import Document
from blockgame.cli import main, shells
from blockgame.config.problems import RulesetError
from tests.helpers import write


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(shells, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(("name", "typed"), [("我的.toml", "我的.toml"), ("my game.toml", '"my game.toml"')])
def test_advice_can_be_typed_into_cmd(capsys, name, typed):
    main(["new", name])
    assert capsys.readouterr().out.endswith(f"blockgame play {typed}\n")


def test_check_expands_a_pattern(capsys):
    write("a.toml", 'extends = "nes"')
    write("b.toml", 'extends = "nes"')
    main(["check", "*.toml"])
    assert capsys.readouterr().out == "a.toml: ok\nb.toml: ok\n"


def test_export_writes_utf_8_past_the_shell():
    main(["export", "nes", "--set", 'name="我的方块"', "--output", "x.toml"])
    assert "我的方块" in Path("x.toml").read_text(encoding="utf-8")


def test_show_draws_cells_in_a_western_code_page(monkeypatch):
    piped = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(piped, encoding="cp1252"))
    main(["show", "nes"])
    assert b"########" in piped.getvalue()


def test_sim_names_the_encoding_that_it_wants(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO('{"id": "我的"}'.encode("gbk"))))
    main(["sim", "nes"])
    assert "not UTF-8" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["con", "NUL", "com1.toml"])
def test_no_new_file_is_named_for_a_device(capsys, name):
    assert main(["new", name]) == 1
    assert "for a device" in capsys.readouterr().err


def test_nor_in_the_workshop():
    with pytest.raises(RulesetError, match="for a device"):
        Document.open("con")
