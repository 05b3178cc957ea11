"""Finding the `without` that broke a file underneath it. The error alone points at a file that is sound."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...config.problems import Problem, quoted
from ...language import tr
from ...loader.build import rebuild
from ...loader.layers import Layer, Stack

_MOST_TRIALS = 32
"""Each builds the whole stack again."""


def blame_removals(stack: Stack, as_read: Stack) -> None:
    """Add an error to `stack` at each entry that causes one. `as_read` is a copy from before its build."""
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
    """A copy of a stack that can be built on its own, since building adds to its problems and doubts."""
    return replace(stack, layers=stack.layers.copy(), problems=stack.problems.copy(), doubtful=stack.doubtful.copy())


def _culprits(stack: Stack, layer: Layer, errors: list[Problem]) -> Iterator[tuple[int, Problem]]:
    """For each error, the entry that brings it on when they are applied one after another. It is found by halving."""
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
        if count and count not in blamed:  # at 0, it is broken without any of them
            blamed.add(count)
            yield count - 1, error


def _errors_with(stack: Stack, layer: Layer, without: tuple[str, ...]) -> list[Problem]:
    trial = unbuilt_copy(stack)
    trial.layers[trial.layers.index(layer)] = replace(layer, header=replace(layer.header, without=without))
    return rebuild(trial).errors
