name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: tools/build --web
      - run: tools/test
      - run: cpack --config build/CPackConfig.cmake
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/packages/cantrip*

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja sdl2 cli11 fmt nlohmann-json giflib
      - uses: ./.github/headers
      - run: cmake --preset release -G Ninja -DCANTRIP_TESTS=OFF -DCMAKE_INCLUDE_PATH="$PWD/build-headers"
      - run: cmake --build --preset release --target package
      - run: build/cantrip run carts/wizard.p8 --headless --frames 60
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/packages/cantrip*

  windows:
    runs-on: windows-2022
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: msys2/setup-msys2@v2
        with:
          msystem: ucrt64
          install: patch
          pacboy: gcc:p cmake:p ninja:p SDL2:p cli11:p fmt:p nlohmann-json:p
      - uses: actions/checkout@v4
      - uses: ./.github/headers
      - run: cmake --preset release -G Ninja -DCANTRIP_TESTS=OFF -DCMAKE_INCLUDE_PATH="$PWD/build-headers"
      - run: cmake --build --preset release --target package
      - run: build/cantrip run carts/wizard.p8 --headless --frames 60
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/packages/cantrip*
