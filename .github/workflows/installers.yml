name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/installers.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that Qt's wheels run on: a bundle needs the glibc it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      XDG_CACHE_HOME: ${{ github.workspace }}/build/cache
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Cache the portable llama.cpp
        uses: actions/cache@v4
        with:
          path: build/cache/longthread
          key: llama-${{ matrix.os }}-${{ hashFiles('packaging/constraints.txt', 'packaging/cpu.py', 'packaging/bundle.py') }}

      - name: Install Xvfb and Qt's libraries
        if: runner.os == 'Linux'
        working-directory: packaging
        run: |
          sudo apt-get update
          python -c "from prerequisites import QT_LIBRARIES; print(*QT_LIBRARIES.values())" |
            xargs sudo apt-get install --yes xvfb
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes

      - run: python packaging/bootstrap.py bundle

      - name: Smoke-test the .deb
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/smoke.py dist/*.deb
      - name: Smoke-test the Windows installer
        if: runner.os == 'Windows'
        run: |
          $folder = Join-Path $env:RUNNER_TEMP "tést dir"
          Start-Process (Get-Item dist/*-setup.exe).FullName -Wait -ArgumentList "/VERYSILENT /SUPPRESSMSGBOXES /DIR=`"$folder`""
          $window = Start-Process "$folder/longthreadw.exe" -Wait -PassThru -ArgumentList "--quit-after-start"
          if ($window.ExitCode) { exit $window.ExitCode }
          python packaging/smoke.py "$folder/longthread.exe"
      - name: Smoke-test the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Longthread.app" "$RUNNER_TEMP/tést dir/Longthread.app"
          hdiutil detach "$RUNNER_TEMP/image"
          python packaging/smoke.py "$RUNNER_TEMP/tést dir/Longthread.app/Contents/MacOS/longthread"

      - uses: actions/upload-artifact@v4
        with:
          name: longthread-${{ runner.os }}
          path: dist/longthread-*
          compression-level: 0
          if-no-files-found: error
