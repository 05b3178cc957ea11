"""What the download needs that PyInstaller cannot see, and what it would take that the game never loads."""

from fnmatch import fnmatch
from importlib.metadata import files
from pathlib import PurePath

from PyInstaller.utils.hooks import collect_submodules

UNUSED_MODULES = [
    # Python's own. Its readline would bring in a library under the GPL.
    *("tkinter", "readline", "curses", "unittest", "doctest", "pdb", "pydoc", "xmlrpc", "distutils"),
    # Libraries import these only for features that the game does not use.
    *("setuptools", "pkg_resources", "pygments", "markdown_it", "numpy"),
    *("arcade.examples", "arcade.gui", "arcade.__pyinstaller"),
    # Pictures are PNG, JPEG, BMP or GIF.
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingtk"),
]

_UNUSED_FILES = (
    "arcade/lib/*",  # FFmpeg, for video
    "arcade/resources/system/gui_basic_assets/*",
    "arcade/resources/system/fonts/ttf/Kenney/*",
    "arcade/resources/system/fonts/ttf/Liberation/*Mono*",
    "arcade/resources/system/fonts/ttf/Liberation/*Serif*",
    "arcade/resources/system/fonts/ttf/Liberation/*Italic*",
    "_chipmunk.*",  # arcade's recipe adds this second copy
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",  # it names a folder of the machine that built it
)

_SYSTEM_FILES = (
    # Linux's graphics driver uses these too, and may fail to load beside an older copy.
    *("libstdc++.so*", "libgcc_s.so*", "libmvec.so*", "libz.so*", "libexpat.so*"),
    # Only the system's own fontconfig understands the system's settings for fonts.
    *("libfontconfig.so*", "libfreetype.so*", "libpng16.so*", "libbrotli*.so.1"),
    # They are part of Windows 10.
    *("ucrtbase.dll", "api-ms-win-*.dll"),
)


def hidden_modules() -> list[str]:
    """The modules that are imported by a computed name, or from compiled code."""
    tomli_helpers = [file.name.partition(".")[0] for file in files("tomli") or [] if "__mypyc" in file.name]
    return [*_modules_of("pyglet"), *collect_submodules("zeroconf"), *tomli_helpers, "_cffi_backend"]


def is_wanted(destination: str) -> bool:
    name = PurePath(destination).as_posix()
    return not any(fnmatch(name, pattern) for pattern in (*_UNUSED_FILES, *_SYSTEM_FILES))


def _modules_of(package: str) -> list[str]:
    """A package's modules, from its list of files. To import them, as PyInstaller would, needs a display."""
    sources = [file for file in files(package) or [] if file.suffix == ".py" and file.parts[0] == package]
    return [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in sources]
