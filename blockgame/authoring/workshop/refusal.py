"""The error for a refused edit. It has its own module, so that a screen need not import the TOML editor."""

from ...config.problems import Problem
from ...language import tr


class Refused(Exception):
    """An edit or a save was not made. The message says why."""


class NewError(Refused):
    """An edit was refused because the file would have had this problem."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(tr("Not done: {problem}", problem=problem.summary))
        self.problem = problem
