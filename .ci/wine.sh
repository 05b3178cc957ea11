# Sourced by the scripts that run Windows code. It installs a Windows Python, with the wheel, in a Wine of its own.
# WINDOWS_FOLDER names a folder to keep them in between runs.

scratch=$(mktemp -d)
windows=${WINDOWS_FOLDER:-$scratch}
export WINEPREFIX=$windows/wine
export WINEDEBUG=-all
# Wine's debugger waits for ever after a crash, and its xinput lacks a function that pyglet calls. The rest would
# offer downloads, or add menu entries to the real desktop.
export WINEDLLOVERRIDES="winedbg.exe,xinput1_4,mscoree,mshtml,winemenubuilder.exe=d"
export WINEPATH=Z:$windows/python/Library/bin
unset DISPLAY   # nothing here needs a window, and Wine would open some of its own
export LC_ALL=C.UTF-8   # Wine reads the names of files in this encoding
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT

# Python cannot use a file of Linux's as a standard stream, so it is given pipes.
on_windows() { true | timeout 30m wine "$@" 2>&1 | cat; }
windows_python() { on_windows "$windows/python/python.exe" "$@"; }

if [ ! -d "$windows/python" ]; then
    # Python 3.12 asks WMI about the system, which this Wine never answers.
    micromamba create --quiet --yes --prefix "$windows/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11 >/dev/null
fi
uv build --quiet --wheel --out-dir "$scratch"
uv pip install --quiet --python-platform windows --python-version 3.11 --only-binary :all: --link-mode copy \
    --target "$windows/python/Lib/site-packages" --reinstall-package blockgame \
    "$scratch"/*.whl --group test --group download
mkdir -p "$WINEPREFIX"
wine winecfg -v win10 >/dev/null 2>&1   # on Windows 7, which is the default, pyglet draws no text
