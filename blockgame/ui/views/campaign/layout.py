"""The grid of a campaign's map: each branch is a row of steps, and a long branch wraps onto the next row."""

import math
from typing import NamedTuple

from ....loader.campaign.reading import Campaign, Step


class Place(NamedTuple):
    row: int
    column: int


class CampaignLayout:
    def __init__(self, campaign: Campaign, most_columns: int) -> None:
        self.rows: list[list[Step]] = []
        for steps in campaign.branches.values():
            across = math.ceil(len(steps) / math.ceil(len(steps) / most_columns))  # so that the rows are about as long
            self.rows += [steps[first : first + across] for first in range(0, len(steps), across)]
        self.places = {
            step.key: Place(row, column) for row, steps in enumerate(self.rows) for column, step in enumerate(steps)
        }

    def beside(self, step: Step, right: int, down: int) -> Step:
        """Return the step that an arrow key moves to from `step`, stopping at the map's edge."""
        row, column = self.places[step.key]
        steps = self.rows[max(0, min(row + down, len(self.rows) - 1))]
        return steps[max(0, min(column + right, len(steps) - 1))]
