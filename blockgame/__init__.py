"""A falling-block game in which every rule is data. `docs/python.md` describes this API."""

from .config.problems import Problem, RulesetError
from .engine.game import Game
from .engine.rules.inputs import Action, Button, Handling
from .engine.rules.rules import Rules
from .loader import load

__all__ = ["Action", "Button", "Game", "Handling", "Problem", "Rules", "RulesetError", "load"]
