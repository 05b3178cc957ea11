import os

import pytest
from hypothesis import HealthCheck, settings

from blockgame import language

# Seeded and quick by default. HYPOTHESIS_PROFILE=deep searches much further, at random.
_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_ALWAYS)
settings.register_profile("deep", derandomize=False, max_examples=2000, **_ALWAYS)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Whatever the machine speaks. Subprocesses inherit it.
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user folder, and works in its own folder."""
    monkeypatch.setenv("BLOCKGAME_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english():
    """A test that chooses a language does not leave it to the next."""
    yield
    language.choose(language.ENGLISH)
