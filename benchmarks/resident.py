from pathlib import Path


def resident_mb(field: str = "VmRSS") -> float:
    """This process's memory now, or with "VmHWM" at its peak. Linux only."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024
