"""The zip file in which a mod is passed on: writing one, and unpacking one that may come from a stranger."""

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from .. import paths
from ..config.problems import Invalid, quoted
from ..language import tr
from .art_files import MIB

MOST_MEBIBYTES = 64
"""The limit on a mod's files together."""
MOST_ENTRIES = 2000
_ROOM_FOR_HEADERS = MIB
_ENTRY_SIGNATURE = b"PK\x01\x02"
_IS_ENCRYPTED = 0x1
_IS_UTF_8 = 0x800
_NOT_PORTABLE = re.compile(r'[\x00-\x1f<>:"|?*]|[. ]$')
"""What Windows does not allow in a file's name. A mod has to install on every system."""
_DEEPEST = 16


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def too_large() -> Invalid:
    return Invalid(tr("its files come to more than the limit of {limit} MiB", limit=MOST_MEBIBYTES))


def zipped(files: Mapping[PurePosixPath, bytes]) -> bytes:
    """Make a zip. The same files always give the same bytes. Raises Invalid if `unzip` would refuse it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(str(path))
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        _checked_entries(archive)
    return buffer.getvalue()


def unzip(source: Path, into: Path) -> Path:
    """Unpack a zip under `into`, and return the folder that holds its rulesets.

    Raises Invalid. Every entry is checked before the first is written.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(_read(source))) as archive:
            entries = _checked_entries(archive)
            folder = _mods_folder(list(entries))
            for path, entry in entries.items():
                target = into / path
                target.parent.mkdir(parents=True, exist_ok=True)
                # Asking for the stated size keeps an entry that lies about it from filling the memory.
                with archive.open(entry) as content:
                    target.write_bytes(content.read(entry.file_size))
    except Invalid:  # which is a ValueError too
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Invalid(tr("it is not a zip file, or it is damaged; download it again")) from None
    except OSError as error:
        raise Invalid(tr("it cannot be unpacked: {reason}", reason=error.strerror)) from None
    return into / folder


def _read(source: Path) -> bytes:
    if not source.is_file():
        raise Invalid(tr("there is no file {name}", name=quoted(source.name)))
    if source.stat().st_size > MOST_MEBIBYTES * MIB + _ROOM_FOR_HEADERS:
        raise too_large()
    data = source.read_bytes()
    if data.count(_ENTRY_SIGNATURE) > MOST_ENTRIES:  # counted here, because `zipfile` is slow to list a million
        raise Invalid(tr("it has more files than the limit of {limit}", limit=MOST_ENTRIES))
    return data


def _checked_entries(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The zip's files by their paths, without the hidden ones that systems add. Raises Invalid."""
    entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
    seen: set[str] = set()
    for entry in archive.infolist():
        name = _name_of(entry)
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", name):
            raise Invalid(tr("its file {name} would land outside the mod's folder", name=quoted(name)))
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise Invalid(tr("its file {name} is a link, which is not followed", name=quoted(name)))
        if name.endswith("/") or not path.parts or any(map(_is_clutter, path.parts)):
            continue
        if len(path.parts) > _DEEPEST or not all(map(_is_portable, path.parts)):
            raise Invalid(tr("{name} cannot be the name of a file on every system; rename it", name=quoted(name)))
        if str(path).casefold() in seen:
            raise Invalid(tr("it has two files named {name}", name=quoted(name)))
        if entry.flag_bits & _IS_ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Invalid(tr("it has a password or an unusual compression; unpack it, and install the folder"))
        seen.add(str(path).casefold())
        entries[path] = entry
    if sum(entry.file_size for entry in entries.values()) > MOST_MEBIBYTES * MIB:
        raise too_large()
    return entries


def _name_of(entry: zipfile.ZipInfo) -> str:
    """An entry's name as its author saw it.

    macOS writes UTF-8 without saying so, and splits accents from their letters. Chinese Windows writes GBK. Old
    PowerShell writes backslashes.
    """
    name = entry.filename
    if not entry.flag_bits & _IS_UTF_8:
        raw = entry.orig_filename.encode("cp437", "replace")
        for encoding in ("utf-8", "gb18030"):
            try:
                name = raw.decode(encoding)
                break
            except UnicodeDecodeError:
                continue
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX" or name == "Icon\r"


def _is_portable(name: str) -> bool:
    return not _NOT_PORTABLE.search(name) and not paths.device_name_error(Path(name))


def _mods_folder(files: list[PurePosixPath]) -> PurePosixPath:
    """The innermost folder of the zip that holds all its rulesets."""
    rulesets = [path for path in files if path.suffix.lower() == ".toml"]
    if not rulesets:
        raise Invalid(tr("it holds no .toml file"))
    return next(above for above in rulesets[0].parents if all(path.is_relative_to(above) for path in rulesets))
