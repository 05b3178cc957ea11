import sys

from .cli.launch import launch

sys.exit(launch())
