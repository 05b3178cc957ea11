"""The warning that a user's file hides the bundled ruleset which another file extends."""

from pathlib import Path

from ... import paths
from ...config.problems import Invalid, KeyPath, quoted
from ...language import tr
from ...loader import catalog
from ...loader.layers import DEFAULT_GAME, MAX_FILES, Layer, Stack


def warn_of_shadows(stack: Stack) -> None:
    """Warn where a user's file hides a bundled ruleset. This runs on a broken stack too, as that may be the cause."""
    for layer in stack.layers:
        extends = layer.header.extends[:MAX_FILES]
        for index, name in enumerate(extends):
            place: KeyPath = ("extends", index) if len(extends) > 1 else ("extends",)
            _warn(stack, layer, place, name, layer.path)
    if stack.has_default_game and stack.named:
        _warn(stack, stack.named[0], ("kind",), DEFAULT_GAME, None)


def _warn(stack: Stack, layer: Layer, place: KeyPath, name: str, referrer: Path | None) -> None:
    if name.strip().casefold() not in catalog.bundled_files():
        return
    try:
        found = catalog.find(name, referrer)
    except Invalid:  # the loader has already reported this
        return
    if not paths.is_bundled(found) and found != layer.path:
        message = tr(
            "this lies on your own {found}, which hides the bundled {name}; rename that file, or extend "
            "it by its path if it is the one meant",
            found=found,
            name=quoted(name),
        )
        stack.warn("shadowed", place, message, layer=layer)
