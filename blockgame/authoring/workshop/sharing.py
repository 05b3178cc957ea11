"""Packs the workshop's document as one file, to send to someone."""

import os
from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...config.problems import Invalid, RulesetError
from ...config.source import MAX_BYTES
from ...language import tr
from ...loader.art import art_in
from ..export import export_game
from ..export_layer import export_layer
from ..mod import pack
from ..mod_files import NotInFolder
from .document import Document, Refused


def write_for_sharing(document: Document) -> Path:
    """Write the file to send, with the edits that are not saved yet, and return its path."""
    loaded = document.loaded
    if loaded.errors:
        raise Refused(tr("It cannot be played yet: {problem}", problem=loaded.errors[0].summary))
    try:
        ending, content = _as_one_file(document)
    except Invalid as error:
        raise Refused(str(error)) from None
    except RulesetError as error:
        raise Refused(tr("It cannot be played yet: {problem}", problem=error.problems[0].summary)) from None
    path = paths.home() / "shared" / f"{document.path.stem}{ending}"
    try:
        write_atomically(path, content)
    except OSError as error:
        message = tr("{path} was not saved: {reason}. Your edits are still here.", path=path, reason=error.strerror)
        raise Refused(message) from None
    return path


def _as_one_file(document: Document) -> tuple[str, bytes]:
    """A zip of the document's files. If it lies on a ruleset from elsewhere, which no zip can hold, an export."""
    source = Path(os.path.normpath(document.path.absolute()))
    try:
        return ".zip", pack(source, {source: document.text})[0]
    except NotInFolder:
        if any(art_in(document.loaded.merged)):  # an export would lose it
            raise
    export = export_game if document.loaded.stack.named[0].header.kind == "game" else export_layer
    content = export(document.loaded).text.encode()
    if len(content) > MAX_BYTES:
        raise Invalid(tr("the file is larger than the limit of 1 MiB"))
    return ".toml", content
