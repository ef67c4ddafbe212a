#!/usr/bin/env python3
"""Stands in for `cantrip run --headless`, so that a libretro core can be scored as the program is.

CORE_RUNNER is the command that starts core_runner, and CANTRIP_LIBRETRO is the core. The program
CANTRIP does any other command, such as `convert`.
"""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from support.png import encode  # noqa: E402

SIDE = 128


def main() -> int:
    if sys.argv[1] != "run":
        return subprocess.call([os.environ["CANTRIP"], *sys.argv[1:]])
    parser = argparse.ArgumentParser()
    parser.add_argument("cart")
    parser.add_argument("--headless", action="store_true")
    parser.add_argument("--data-dir")  # the runner saves in the working directory
    parser.add_argument("--frames", type=int, required=True)
    parser.add_argument("--screenshot", type=Path)
    options = parser.parse_args(sys.argv[2:])

    runner = [*shlex.split(os.environ["CORE_RUNNER"]), os.environ["CANTRIP_LIBRETRO"]]
    status = subprocess.call([*runner, options.cart, str(2 * options.frames), "screen.rgb"])
    if options.screenshot and status == 0:
        with open("screen.rgb", "rb") as pixels:
            options.screenshot.write_bytes(encode(SIDE, [pixels.read(3 * SIDE) for _ in range(SIDE)]))
    return status


if __name__ == "__main__":
    sys.exit(main())
