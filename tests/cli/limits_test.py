"""Past a limit there is a clear refusal, with no more than 1 GiB of memory."""

from __future__ import annotations

import os
import resource
import struct
import zlib
from typing import Any

from support import png
from support.program import CANTRIP, HEADER, UNDER_WINE, ProgramTest

MIB = 1 << 20
# A sanitizer reserves terabytes of address space.
CAN_CAP_MEMORY = b"__asan_init" not in CANTRIP.read_bytes() and b"__tsan_init" not in CANTRIP.read_bytes()


def cap_memory() -> None:
    if CAN_CAP_MEMORY and not UNDER_WINE:
        resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))


def picture(width: int, height: int, pixels: bytes) -> bytes:
    header = png.chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, png.RGBA, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + png.chunk(b"IDAT", pixels) + png.chunk(b"IEND", b"")


class LimitTest(ProgramTest):
    def refused(self, message: str, *words: Any) -> None:
        self.assert_refused(message, *words, preexec_fn=cap_memory)

    def test_file_size(self) -> None:
        self.write_cart("a.p8", "")
        os.truncate(self.write("huge.p8", HEADER), 4096 * MIB)
        self.write_cart("includes.p8", "#include huge.p8")
        for words in (
            ("run", "--headless", "huge.p8"),
            ("run", "--headless", "/dev/zero"),
            ("run", "--headless", "includes.p8"),
            ("run", "--headless", "a.p8", "--input", "huge.p8"),
            ("run", "--headless", "a.p8", "--load-state", "huge.p8"),
            ("import", "a.p8", "--sprites", "huge.p8"),
            ("import", "a.p8", "--map", "huge.p8"),
        ):
            self.refused("too large: the limit is", *words)

    def test_code_size(self) -> None:
        self.write("part.lua", "--" + "x" * MIB)
        self.write_cart("a.p8", "#include part.lua\n" * 1000)
        self.refused("too much code", "run", "--headless", "a.p8")
        self.write_cart("data.p8", "", "__gfx__\n" + "0" * (15 * MIB))
        self.write_cart("a.p8", "#include data.p8\n" * 1000)
        self.refused("32 MiB of included files", "run", "--headless", "a.p8")

    def test_pictures(self) -> None:
        self.write("wide.p8.png", picture(60000, 60000, b""))
        self.refused("60000x60000", "run", "--headless", "wide.p8.png")
        packer = zlib.compressobj()
        start = packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)
        more = packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH)
        self.write("bomb.p8.png", picture(160, 205, start + more * 2000))
        self.refused("cannot be unpacked", "run", "--headless", "bomb.p8.png")

    def test_maps(self) -> None:
        self.write_cart("a.p8", "")
        self.write("deep.tmj", '{"layers":[' * 20000 + "]}" * 20000)
        self.refused("no visible layer", "import", "a.p8", "--map", "deep.tmj")
        self.write("wide.tmx", '<map width="99999" height="99999"><layer><data/></layer></map>')
        self.refused("99999x99999", "import", "a.p8", "--map", "wide.tmx")

    def test_paths(self) -> None:
        self.write_cart("a.p8", "#include " + "a/" * 200)
        self.refused("512 bytes in 24 parts", "run", "--headless", "a.p8")

    def test_how_many_folders_a_cart_may_make(self) -> None:
        self.write("a.lua", "printh(1,'2/3/4/5/6/7/8') printh(1,'2/3/4/5/6/7/8/9')")
        self.assertIn("200 bytes in 8 parts", self.headless("a.lua", "--data-dir", "data").stderr)
        self.assertEqual(self.files(), ["a.lua", "data/logs/2/3/4/5/6/7/8.p8l"])

    def test_captures(self) -> None:
        self.write("a.lua", "extcmd('screen',99) for i=1,9 do extcmd('screen',1) end")
        self.assertIn("4 captures in one frame", self.headless("a.lua", "--data-dir", "data").stderr)
        self.assertEqual(struct.unpack_from(">I", self.read("data/captures/a_0.png"), 16), (1024,))

    def test_what_a_cart_may_write(self) -> None:
        self.write("a.lua", "s='x' for i=1,14 do s..=s end for i=1,5000 do printh(s,'log') end")
        done = self.headless("a.lua", "--data-dir", "data", preexec_fn=cap_memory)
        self.assertEqual(done.stderr.count("the limit is 64 MiB"), 1)
        self.assertAlmostEqual((self.folder / "data/logs/log.p8l").stat().st_size, 64 * MIB, delta=1 << 15)

    def test_logs_at_their_limit_leave_room_for_a_save(self) -> None:
        self.write("a.lua", "for i=1,1100 do printh(i,'log'..i) end cartdata('game') dset(0,1)")
        self.headless("a.lua", "--data-dir", "data")
        self.assertIn("data/cdata/game.p8d.txt", self.files())

    def test_how_many_files_a_cart_may_write(self) -> None:
        self.write("a.lua", "for i=1,1100 do printh(i,'log'..i) end for i=1,99 do cstore(0,0,1,'c'..i) end")
        errors = self.headless("a.lua", "--data-dir", "data").stderr
        self.assertIn("the limit is 1024 files", errors)
        self.assertIn("the limit is 64 carts", errors)
        self.assertEqual(len([name for name in self.files() if "/locks/" not in name]), 1 + 1024 + 64)
