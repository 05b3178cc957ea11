# From a tag such as v1.0.0: tests and builds on each system, and puts the downloads in a draft release.
# Run by hand, it stops once the downloads are built.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        # The Linux download runs on no system older than the one that built it.
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: astral-sh/setup-uv@v6
      - name: Check that the tag is the version
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests that need no window, as these machines lack OpenGL 3.3
        if: runner.os != 'Linux'
        run: uv run pytest --ignore tests/ui
      - run: .ci/build
      - name: Start the download
        run: |
          cd dist
          case $RUNNER_OS in
            Linux) tar -xf ./*.tar.gz && blockgame/blockgame check modern ;;
            macOS) ditto -x -k ./*.zip . && blockgame/blockgame.app/Contents/MacOS/blockgame check modern ;;
            Windows) unzip -q ./*.zip && blockgame/blockgame.com check modern ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/blockgame-*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: download
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" blockgame-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
