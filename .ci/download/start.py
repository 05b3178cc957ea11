"""The download's entry point."""

import multiprocessing
import sys

# The bots' processes are this same program. In one of them, this call does their work and never returns.
multiprocessing.freeze_support()

from blockgame.cli.launch import launch  # noqa: E402

sys.exit(launch())
