"""The grid of a campaign's map: each branch is a row of steps, and a long branch wraps onto the next row."""

from typing import NamedTuple

from ....loader.campaign.reading import Campaign, Step


class Place(NamedTuple):
    row: int
    column: int


class CampaignLayout:
    def __init__(self, campaign: Campaign, most_columns: int) -> None:
        self.rows: list[list[Step]] = []
        branches = campaign.branches.values()
        self.columns = min(most_columns, max(map(len, branches)))
        for steps in branches:
            self.rows += [steps[first : first + self.columns] for first in range(0, len(steps), self.columns)]
        self.places = {
            step.key: Place(row, column) for row, steps in enumerate(self.rows) for column, step in enumerate(steps)
        }

    def beside(self, step: Step, right: int, down: int) -> Step:
        """Return the step that an arrow key moves to from `step`, stopping at the map's edge."""
        row, column = self.places[step.key]
        steps = self.rows[max(0, min(row + down, len(self.rows) - 1))]
        return steps[max(0, min(column + right, len(steps) - 1))]
