"""What a process has used. Linux only."""

import os
from pathlib import Path

_USER_AND_SYSTEM_TIME = slice(11, 13)
"""Of the fields in /proc/PID/stat that follow the program's name."""


def resident_mb(field: str = "VmRSS", pid: int | str = "self") -> float:
    """Its memory now, or with "VmHWM" at its peak."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[_USER_AND_SYSTEM_TIME])) / os.sysconf("SC_CLK_TCK")
