"""The core CANTRIP_LIBRETRO asks for nothing that an old firmware lacks."""

from __future__ import annotations

import os
import re
import subprocess
import unittest

C_LIBRARY = r"(libc|libm|libdl|libpthread|librt|ld-linux[\w-]*)\.so\.\d"


def read_elf(option: str) -> str:
    command = ["readelf", "--wide", option, os.environ["CANTRIP_LIBRETRO"]]
    return subprocess.check_output(command, text=True)


class HandheldTest(unittest.TestCase):
    def test_it_needs_only_the_c_library(self) -> None:
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", read_elf("--dynamic"))
        self.assertIn("libc.so.6", needed)
        self.assertEqual([name for name in needed if not re.fullmatch(C_LIBRARY, name)], [])

    def test_glibc_2_17_will_do(self) -> None:
        versions = re.findall(r"GLIBC_2\.(\d+)", read_elf("--version-info"))
        self.assertLessEqual(max(map(int, versions)), 17)

    def test_it_starts_no_process_and_locks_no_file(self) -> None:
        imports = set(re.findall(r" UND (\w+)", read_elf("--dyn-syms")))
        self.assertIn("malloc", imports)
        self.assertFalse(imports & {"fork", "posix_spawn", "waitpid", "flock", "lockf"})


if __name__ == "__main__":
    unittest.main()
