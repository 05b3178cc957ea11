"""Writes assets/campaigns.json, which says what records count for each step of the bundled campaigns."""

import os
import tempfile

from blockgame.play.campaign.targets import INDEX, index_text

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCKGAME_HOME"] = home  # a ruleset of one's own must not stand in for a bundled one
        INDEX.write_text(index_text(), encoding="utf-8", newline="\n")
