# PyInstaller's recipe. pack.py runs it, and adds the manual and the rulesets to what it makes.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import licences

from blockgame import paths

ICON = str(paths.ASSETS / "icon.png")

found = Analysis(
    ["start.py"],
    datas=[*collect_data_files("blockgame"), *collect_data_files("anyascii"), *copy_metadata("blockgame", recursive=True)],
    hiddenimports=contents.hidden_modules(),
    excludes=contents.UNUSED_MODULES,
    # Its licence, the LGPL, lets a player replace it, so it stays as plain files.
    module_collection_mode={"zeroconf": "py"},
)
binaries = [entry for entry in found.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in found.datas if contents.is_wanted(entry[0])]
# arcade's own recipe makes a folder of this file, and arcade then complains at every start.
datas = [(name.replace(str(Path("VERSION/VERSION")), "VERSION"), source, kind) for name, source, kind in datas]
licences.gather([Path(source) for _, source, kind in binaries if kind != "SYMLINK"], Path(DISTPATH, "licences"))

modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    # A program of Windows either has a console or has none, so there is one of each.
    # Their code is in a file beside them, so that they can share it.
    shared = {"icon": ICON, "append_pkg": False}
    programs = [program("blockgame", console=False, **shared), program("console", console=True, **shared)]
elif sys.platform == "darwin":
    # Finder passes a dropped file as an event, which the emulation turns into an argument.
    programs = [program("blockgame", console=False, argv_emulation=True)]
else:
    programs = [program("blockgame")]

folder = COLLECT(*programs, binaries, datas, name="blockgame", upx=False)

if sys.platform == "darwin":
    opens = {"CFBundleTypeExtensions": ["toml", "replay"], "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    BUNDLE(
        folder,
        name="blockgame.app",
        icon=ICON,
        version=version("blockgame"),
        info_plist={"CFBundleDocumentTypes": [opens], "NSLocalNetworkUsageDescription": "To find rooms nearby."},
    )
