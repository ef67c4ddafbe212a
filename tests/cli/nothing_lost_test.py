"""Whatever goes wrong, each file is whole, either old or new, and a failed write is reported."""

from __future__ import annotations

import os
import random
import resource
import shutil
import signal
import subprocess
import time
import wave
from typing import Any

from support.program import CANTRIP, TIME_LIMIT, wait_for
from support.writers import SAVE, SAVER, SETTINGS, WritersTest

NOBODY = 65534
KILLS = int(os.environ.get("CANTRIP_KILLS", "3"))  # for each command


def limit_file_size() -> None:
    """Files can be made, but not grow beyond 100 bytes."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class NothingLostTest(WritersTest):
    def start_saver(self, *flags: str) -> subprocess.Popen[str]:
        process = self.start("run", "a.p8", "--headless", "--data-dir", "data", *flags)
        assert process.stdout is not None
        self.assertEqual(process.stdout.readline(), "ready\n")
        return process

    def assert_whole(self) -> None:
        save = self.read(SAVE)
        self.assertEqual(save, (save[:8] * 8 + b"\n") * 8)
        code, _, sprites = self.read("a.p8").decode().partition("__gfx__\n")
        self.assertIn(SAVER, code)
        self.assertIn(sprites, ("", (sprites[:2] * 64 + "\n") * 128))

    def test_a_limit_on_file_size(self) -> None:
        self.assert_all_writes_fail("file too large", preexec_fn=limit_file_size)

    def test_a_log_gets_whole_lines_or_none(self) -> None:
        self.write("data/logs/log.p8l", "old\n")
        self.write("b.lua", "for i=1,99 do printh(i,'log') end")
        self.headless("b.lua", "--data-dir", "data", status=2, preexec_fn=limit_file_size)
        self.assertEqual(self.read("data/logs/log.p8l"), b"old\n")

    def test_lost_output_is_reported(self) -> None:
        if not os.path.exists("/dev/full"):
            self.skipTest("this system has no /dev/full")
        with open("/dev/full", "wb") as full:
            done = self.headless("a.p8", "--frames", 1, stdout=full, status=2)
            self.assertIn("standard output: cannot write: no space", done.stderr)
            interrupted = self.start("a.p8", "--headless", "--data-dir", "new", stdout=full)
        wait_for("a save", (self.folder / "new/cdata/id.p8d.txt").exists)
        interrupted.terminate()
        self.assertEqual(interrupted.wait(TIME_LIMIT), 2)

    def test_a_save_that_cannot_be_read_is_not_replaced(self) -> None:
        before = self.write(SAVE, "0" * (2 << 20)).read_bytes()
        self.assertIn(f"{SAVE}: not saved", self.headless("a.p8", "--frames", 3, "--data-dir", "data").stderr)
        self.assertEqual(self.read(SAVE), before)

    def test_a_read_only_folder(self) -> None:
        options: dict[str, Any] = {}
        if os.geteuid() == 0:  # whom permissions do not bind
            options = {"user": NOBODY, "executable": shutil.copy(CANTRIP, self.folder)}
        for folder in (self.folder / name for name in ("data/cdata", "data/cstore", "data", ".")):
            folder.chmod(0o555)
            self.addCleanup(folder.chmod, 0o755)
        self.assert_all_writes_fail("permission denied", **options)

    def test_links_and_permissions_are_kept(self) -> None:
        (self.folder / "a.p8").chmod(0o640)
        (self.folder / "link.p8").symlink_to("a.p8")
        self.cantrip("import", "link.p8", "--map", "map.csv")
        self.assertIn(b"__map__", self.read("a.p8"))
        self.assertEqual((self.folder / "a.p8").stat().st_mode & 0o777, 0o640)

    def restore(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            self.write(name, content)

    def assert_old_or_new(self, words: tuple[object, ...], names: list[str]) -> None:
        """Runs two copies of a command to the end, and then kills pairs of them at random."""
        old = {name: self.read(name) for name in names}
        # Whoever has the old file open must not see it change, as it would if written in place.
        with open(self.folder / names[0], "rb") as held:
            began = time.monotonic()
            self.cantrip(*words)
            duration = time.monotonic() - began
            self.assertEqual(held.read(), old[names[0]])
        whole = {name: {old[name], self.read(name)} for name in names}
        # The second copy may start from what the first has written.
        self.cantrip(*words)
        for name in names:
            self.assertEqual(len(whole[name]), 2)
            whole[name].add(self.read(name))

        for delay in (None, *(random.uniform(0, 1.5 * duration) for _ in range(KILLS))):
            self.restore(old)
            copies = [self.start(*words) for _ in range(2)]
            time.sleep(delay or 0)
            for copy in copies if delay else ():
                copy.kill()
            for copy in copies:
                errors = copy.communicate(timeout=TIME_LIMIT)[1]
                # LeakSanitizer complains if a process is killed while it looks for leaks.
                if copy.returncode != -signal.SIGKILL:
                    self.assertEqual(copy.returncode, 0, errors)
                    self.assertNotRegex(errors, "cannot|no backup")
            for name in names:
                self.assertIn(self.read(name), whole[name])
        self.restore(old)

    def test_two_copies_and_a_kill_for_each_kind_of_file(self) -> None:
        for words, names in self.writers.items():
            with self.subTest(words):
                self.assert_old_or_new(words, names)

    def test_two_copies_and_a_kill_for_settings(self) -> None:
        self.need_window()
        self.assert_old_or_new(self.change_settings, [SETTINGS])

    def test_files_are_whole_while_two_carts_keep_saving(self) -> None:
        for delay in (0, 0.001, 0.003, 0.01, 0.03, 0.25, 0.26, 0.27):
            copies = [self.start_saver("--write-carts") for _ in range(2)]
            deadline = time.monotonic() + delay
            while time.monotonic() < deadline:
                self.assert_whole()
                time.sleep(0.0005)
            for copy in copies:
                copy.kill()
                self.assertEqual(copy.communicate()[1], "")
            self.assert_whole()

    def test_ctrl_c_ends_a_run_whose_output_nobody_reads(self) -> None:
        self.write("a.lua", "for i=1,20000 do printh'more than a pipe holds' end ::a:: goto a")
        run = self.start("run", "--headless", "a.lua", "--cpu-scale", 100, "--screenshot", "a.png")
        assert run.stdout is not None
        run.stdout.read(1)
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(TIME_LIMIT), 0)
        self.assertIn("a.png", self.files())

    def test_ctrl_c_writes_everything(self) -> None:
        self.write_cart("a.p8", SAVER.replace("cstore()", ""))
        for interrupt in (signal.SIGINT, signal.SIGTERM):
            process = self.start_saver("--gif", "a.gif", "--wav", "a.wav", "--record", "keys", "--save-state", "state")
            process.send_signal(interrupt)
            self.assertEqual(process.wait(TIME_LIMIT), 0)
            frames = int(self.read("keys").split()[-1])
            self.assertEqual(int(self.read(SAVE)[:4], 16), frames % 0x10000)
            self.assertTrue(self.read("a.gif").endswith(b";"))
            with wave.open(str(self.folder / "a.wav")) as sound:
                self.assertEqual(sound.getnframes(), 735 * frames)
            self.headless("a.p8", "--data-dir", "data", "--load-state", "state", "--frames", 1)
            self.assertEqual(int(self.read(SAVE)[:4], 16), (frames + 1) % 0x10000)

    def test_a_closed_pipe_ends_the_run_with_its_save(self) -> None:
        self.write_cart("a.p8", SAVER + " function _draw() printh(n) end")
        process = self.start_saver()
        assert process.stdout is not None
        process.stdout.close()
        self.assertEqual(process.wait(TIME_LIMIT), 0)
        self.assert_whole()
