"""Exports the workshop's document as one file, to send to someone."""

from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...config.problems import Invalid
from ...config.source import MAX_BYTES
from ...language import tr
from ..export import export_game
from ..export_layer import export_layer
from .document import Document, Refused


def write_for_sharing(document: Document) -> Path:
    """Write a self-contained copy, and return its path. A piece set, mode or skin can still be stacked on a game."""
    loaded = document.loaded
    if loaded.errors:
        raise Refused(tr("It cannot be played yet: {problem}", problem=loaded.errors[0].summary))
    export = export_game if loaded.stack.named[0].header.kind == "game" else export_layer
    path = paths.home() / "shared" / document.path.name
    try:
        content = export(loaded).text.encode()
        if len(content) > MAX_BYTES:
            raise Refused(tr("the file is larger than the limit of 1 MiB"))
        write_atomically(path, content)
    except Invalid as error:
        raise Refused(str(error)) from None
    except OSError as error:
        message = tr("{path} was not saved: {reason}. Your edits are still here.", path=path, reason=error.strerror)
        raise Refused(message) from None
    return path
