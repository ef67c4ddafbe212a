name: build

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # A program runs on the glibc that it was built with, and on later ones.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: tools/package linux
      - run: tools/test
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/cantrip*

  cross:
    strategy:
      matrix:
        platform: [windows, handhelds]
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - if: matrix.platform == 'handhelds'
        run: apt-get update && apt-get install -y ca-certificates xz-utils
      - if: matrix.platform == 'handhelds'
        uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - run: tools/package ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: build/packages/cantrip*

  vscode:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: tools/package vscode
      - uses: actions/upload-artifact@v4
        with:
          name: vscode
          path: build/packages/cantrip*

  windows-runs:
    needs: cross
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: Expand-Archive cantrip-*.zip unpacked
      - run: |
          Set-Location unpacked/cantrip-*
          ./cantrip run carts/wizard.p8 --headless --frames 60

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "13.3"
    steps:
      - uses: actions/checkout@v4
      - run: brew install cli11 fmt nlohmann-json emscripten
      - uses: ./.github/headers
      # Homebrew's libraries need Homebrew's other libraries, and the newest macOS.
      - uses: actions/checkout@v4
        with:
          repository: libsdl-org/SDL
          ref: release-2.32.4
          path: build-sdl
      - run: |
          cmake -S build-sdl -B build-sdl/build -DCMAKE_BUILD_TYPE=Release -DSDL_STATIC=OFF
          cmake --build build-sdl/build --parallel 3
          cmake --install build-sdl/build --prefix build-sdl/installed
      - run: >-
          cmake --preset release -DCANTRIP_TESTS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON
          -DCMAKE_INCLUDE_PATH="$PWD/build-headers"
          -DCANTRIP_SDL2_DIR="$PWD/build-sdl/installed/include/SDL2"
          -DCANTRIP_SDL2_RUNTIME="$PWD/build-sdl/installed/lib/libSDL2-2.0.0.dylib"
      - run: cmake --build --preset release --parallel 3 --target package
      - run: build/cantrip run carts/wizard.p8 --headless --frames 60
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/cantrip*
