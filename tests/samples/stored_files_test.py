"""What release 1.0.0 stored still opens, through the commands that users have."""

import hashlib
import json
import os
import shutil
from pathlib import Path

from support import png
from support.program import ProgramTest

CARTS = Path(__file__).parent / "carts"
OLD = Path(__file__).parent / "1.0.0"
OLD_STATES = Path(os.environ["SAMPLE_STATES"]) / "1.0.0"
GAMES = {"wizard": "wizard.p8.png", "slopes": "slopes.p8.rom"}


class FirstRelease(ProgramTest):
    def assert_ends_as_recorded(self, game, *words):
        script = OLD / f"{game}.input"
        self.headless(OLD / GAMES[game], "--input", script, "--screenshot", "end.png", *words)
        recorded = (OLD / f"{game}-200.png").read_bytes()
        self.assertEqual(png.decode(self.read("end.png")), png.decode(recorded))

    def test_carts_and_input_scripts_play_as_they_did(self):
        for game in GAMES:
            with self.subTest(game):
                self.assert_ends_as_recorded(game, "--seed", 0, "--frames", 200)

    def test_states_of_games_play_on_as_they_did(self):
        for game in GAMES:
            with self.subTest(game):
                state = OLD_STATES / f"{game}.state"
                self.assert_ends_as_recorded(game, "--load-state", state, "--frames", 100)

    def test_a_state_of_the_tour_opens(self):
        self.headless(OLD / "tour.p8", "--load-state", OLD_STATES / "tour.state", "--frames", 30)

    def test_a_recording_replays(self):
        done = self.headless(CARTS / "saver.p8", "--input", OLD / "recording.input", "--frames", 96)
        self.assertEqual(done.stdout, (OLD / "recording.txt").read_text())

    def test_a_save_opens(self):
        shutil.copytree(OLD / "data", self.folder / "data")
        done = self.headless(CARTS / "saver.p8", "--data-dir", "data", "--frames", 1)
        self.assertTrue(done.stdout.startswith("true 9000 -1.5 "), done.stdout)

    def test_an_overlay_opens_and_then_follows_its_cart(self):
        cart = self.write("card/saver.p8", (CARTS / "saver.p8").read_bytes())
        (overlay,) = (OLD / "data/cstore").iterdir()
        # Release 1.0.0 named an overlay after the path of its cart.
        digest = hashlib.sha1(bytes(cart)).hexdigest()[:12]
        self.write(f"data/cstore/saver-{digest}.overlay", overlay.read_bytes())
        self.assertEqual(self.headless(cart, "--data-dir", "data", "--frames", 1).stdout.split()[3], "42")
        moved = cart.rename(self.folder / "saver.p8")
        self.assertEqual(self.headless(moved, "--data-dir", "data", "--frames", 1).stdout.split()[3], "42")

    def test_a_slot_opens(self):
        (slot,) = (OLD / "data/states").glob("*/1.state")
        self.write("press.input", "1 -\n1000 o\n")
        done = self.headless(
            CARTS / "saver.p8", "--load-state", slot, "--input", "press.input", "--frames", 1000
        )
        self.assertTrue(done.stdout.startswith("press 3 "), done.stdout)

    def test_the_report_of_check_keeps_its_fields(self):
        report = json.loads(self.cantrip("check", "--json", "saver.p8", cwd=CARTS).stdout)
        for name, value in json.loads((OLD / "check.json").read_text()).items():
            self.assertEqual(report[name], value, name)


class SecondRelease(ProgramTest):
    def test_an_overlay_opens_wherever_its_cart_now_is(self):
        shutil.copytree(Path(__file__).parent / "1.1.0/data/cstore", self.folder / "data/cstore")
        done = self.headless(CARTS / "saver.p8", "--data-dir", "data", "--frames", 1)
        self.assertEqual(done.stdout.split()[3], "42")

    def test_a_crash_report_replays_with_its_own_saves_and_ends_at_its_last_frame(self):
        report = Path(__file__).parent / "1.1.0/crash.input"
        cart = self.write("elsewhere/crash.p8", (CARTS / "crash.p8").read_bytes())
        done = self.headless(cart, "--input", report, "--data-dir", "data", "--write-carts", status=1)
        self.assertIn("2 2 77 pasted text!", done.stderr)
        self.assertEqual(self.files(), ["elsewhere/crash.p8"])
        self.assertEqual(cart.read_bytes(), (CARTS / "crash.p8").read_bytes())
        cart.write_text(cart.read_text().replace("assert(false,", "printh("))
        self.assertEqual(self.headless(cart, "--input", report).stdout, "2 2 77 pasted text!\n")
