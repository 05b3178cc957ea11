"""Finds the `without` entry that broke a file below it in the stack, since the error itself points at a valid file."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...config.problems import Problem, quoted
from ...language import tr
from ...loader.build import rebuild
from ...loader.layers import Layer, Stack

_MOST_TRIALS = 32
"""The most subsets of a `without` list to try. Each trial builds the whole stack again."""


def blame_removals(stack: Stack, as_read: Stack) -> None:
    """Add an error to `stack` at each `without` entry that breaks a lower file. `as_read` is the unbuilt stack."""
    for position, layer in enumerate(as_read.layers):
        underneath = {lower.source.name for lower in as_read.layers[:position]}
        errors = [problem for problem in stack.problems if problem.severity == "error" and problem.file in underneath]
        for index, error in _culprits(as_read, layer, errors):
            removed = quoted(layer.header.without[index])
            message = tr(
                "removing {removed} breaks {file}, line {line} ({summary}); keep it, or change that key here too",
                removed=removed,
                file=error.file,
                line=error.line,
                summary=error.summary,
            )
            stack.error(("without", index), message, layer=layer)


def unbuilt_copy(stack: Stack) -> Stack:
    """Copy a stack so that the copy can be built separately: building adds to `problems` and `doubtful`."""
    return replace(stack, layers=stack.layers.copy(), problems=stack.problems.copy(), doubtful=stack.doubtful.copy())


def _culprits(stack: Stack, layer: Layer, errors: list[Problem]) -> Iterator[tuple[int, Problem]]:
    """For each error, find by bisection the first `without` entry that causes it, and yield its index and the error."""
    entries = layer.header.without
    if not entries or not errors:
        return
    found: dict[int, list[Problem]] = {len(entries): errors}

    def is_broken(error: Problem, count: int) -> bool:
        if count not in found:
            found[count] = _errors_with(stack, layer, entries[:count])
        return any((other.file, other.key) == (error.file, error.key) for other in found[count])

    blamed = set()
    for error in errors:
        if len(found) > _MOST_TRIALS:
            return
        count = bisect_left(range(len(entries) + 1), True, key=partial(is_broken, error))
        if count and count not in blamed:  # 0 means that the error occurs without any removal
            blamed.add(count)
            yield count - 1, error


def _errors_with(stack: Stack, layer: Layer, without: tuple[str, ...]) -> list[Problem]:
    trial = unbuilt_copy(stack)
    trial.layers[trial.layers.index(layer)] = replace(layer, header=replace(layer.header, without=without))
    return rebuild(trial).errors
