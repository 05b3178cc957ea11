"""Taking turns, and writing one line of the table."""

import statistics
from collections.abc import Callable

ROUNDS = 7


def alternate(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The median of each. They take turns, so that a busy spell on the machine hits all alike."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def row(what: str, measured: str, beside: str, result: str, target: str, holds: bool) -> str:
    return f"| {what} | {measured} | {beside} | {result} | {target} | {'yes' if holds else 'NO'} |"


def rate_row(what: str, ours: float, other_name: str, other: float, least: float) -> str:
    ratio = ours / other
    return row(what, f"{ours:,.0f}", f"{other_name}: {other:,.0f}", f"{ratio:.2f}×", f"≥ {least:.3g}×", ratio >= least)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def time_row(what: str, ours: float, other_name: str, other: float, most: float) -> str:
    ratio = ours / other
    beside = f"{other_name}: {_milliseconds(other)}"
    return row(what, _milliseconds(ours), beside, f"{ratio:.2f}×", f"≤ {most}×", ratio <= most)
