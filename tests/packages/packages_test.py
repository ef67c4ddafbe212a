"""Each way of getting cantrip works away from the checkout. CPack must have run in build/."""

from __future__ import annotations

import os
import plistlib
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from support.carts import ROOT
from support.program import ProgramTest

PACKAGES = ROOT / "build/packages"
CONSUMER = Path(__file__).with_name("consumer")
# What is checked here is the layout, and optimising would take most of the time.
UNOPTIMISED = ("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS_RELEASE=-O0")
# The stage "tests" has left objects with these flags in ccache. Only the linking is cut short.
AS_CACHED = ("-DCANTRIP_WERROR=ON", "-DCMAKE_CXX_STANDARD_LIBRARIES=-fno-lto")
# The bundle for macOS is only a layout, so it can be made here.
WITH_APP = "-DCANTRIP_APP_BUNDLE=ON"


class PackagesTest(ProgramTest):
    def call(self, *words: object, **variables: str) -> str:
        command = [str(word) for word in words]
        done = subprocess.run(
            command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, f"{shlex.join(command)}\n{done.stdout}{done.stderr}")
        return done.stdout

    def check_installed(self, prefix: Path) -> None:
        def run(*words: object) -> str:
            """With an empty PATH, so that no compiler is at hand."""
            return self.call(*words, PATH="", HOME=str(self.folder))

        cantrip, briefly = prefix / "bin/cantrip", ("--headless", "--frames", 30)
        run(cantrip, prefix / "share/cantrip/carts/wizard.p8", *briefly, "--screenshot", "demo.png")
        run(cantrip, "new", "mine", "--template", "platformer")
        for name in ("game.html", "game.zip", "game"):
            run(cantrip, "export", "mine/mine.p8", "-o", name)
        run(self.folder / "game", *briefly, "--screenshot", "game.png")
        self.assertNotEqual(self.read("demo.png"), self.read("game.png"))

        for pattern in (
            "lib*/**/libretro/cantrip_libretro.so",
            "share/libretro/info/cantrip_libretro.info",
            "share/cantrip/player.html",
            "share/cantrip/studio.html",
            "share/icons/hicolor/scalable/apps/cantrip.svg",
            "share/mime/packages/cantrip.xml",
            "share/zsh/*/_cantrip",
            "share/fish/*/cantrip.fish",
        ):
            self.assertTrue(list(prefix.glob(pattern)), pattern)
        self.assertIn("PUC-Rio", (prefix / "share/doc/cantrip/copyright").read_text())
        self.call("desktop-file-validate", prefix / "share/applications/cantrip.desktop")
        self.assertIn("--headless", self.call("man", "-l", prefix / "share/man/man1/cantrip.1"))
        tab = '. "$0"; COMP_WORDS=(cantrip export --ou) COMP_CWORD=2; _cantrip; echo $COMPREPLY'
        completions = prefix / "share/bash-completion/completions/cantrip"
        self.assertEqual(self.call("bash", "-c", tab, completions), "--output\n")

    def check_app(self, contents: Path) -> None:
        info = plistlib.loads((contents / "Info.plist").read_bytes())
        version = self.call(contents / "MacOS" / info["CFBundleExecutable"], "--version")
        self.assertEqual(version, f"cantrip {info['CFBundleVersion']}\n")
        self.assertEqual((contents / "Resources" / info["CFBundleIconFile"]).read_bytes()[:4], b"icns")
        opened = {name for kind in info["CFBundleDocumentTypes"] for name in kind["LSItemContentTypes"]}
        declared = {kind["UTTypeIdentifier"] for kind in info["UTImportedTypeDeclarations"]}
        self.assertEqual(opened, declared | {"public.png"})

    def check_consumer(self, *options: str) -> None:
        self.call("cmake", "-S", CONSUMER, "-B", "consumer", "-G", "Ninja", *options)
        self.call("cmake", "--build", "consumer")
        for form in ("shared", "static"):
            self.assertEqual(self.call(f"consumer/with_{form}"), "42\n")

    def repository(self) -> str:
        """The URL of a repository whose one commit holds the checkout as it now is."""
        files = self.call("git", "-C", ROOT, "ls-files", "-z", "-co", "--exclude-standard")
        for name in files.split("\0"):
            if (ROOT / name).is_file():
                shutil.copy(ROOT / name, self.write(f"origin/{name}", ""))
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@localhost")
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--message=All")
        return (self.folder / "origin").as_uri()

    def test_deb(self) -> None:
        [deb] = PACKAGES.glob("*.deb")
        self.assertIn("libsdl2", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.assertIn("Inst cantrip", self.call("apt-get", "--simulate", "install", deb, LC_ALL="C"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_installed(self.folder / "root/usr")
        architecture = self.call("dpkg-architecture", "--query", "DEB_HOST_MULTIARCH").strip()
        self.assertIn(f"root/usr/lib/{architecture}/libretro/cantrip_libretro.so", self.files())

    def test_archive_with_find_package_and_pkg_config(self) -> None:
        [archive] = PACKAGES.glob("*.tar.gz")
        self.call("tar", "-xf", archive)
        [prefix] = self.folder.iterdir()
        self.check_installed(prefix)
        self.check_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")
        [file] = prefix.rglob("cantrip.pc")
        for options in ((), ("--static",)):
            flags = self.call("pkg-config", "--cflags", "--libs", *options, file).split()
            self.call("cc", CONSUMER / "main.c", *flags, *options, "-o", "with_pkg_config")
            output = self.call("./with_pkg_config", LD_LIBRARY_PATH=str(file.parents[1]))
            self.assertEqual(output, "42\n")

    def test_clone(self) -> None:
        self.call("git", "clone", self.repository(), "clone")
        self.call("cmake", "-S", "clone", "--preset", "release", "-G", "Ninja", *AS_CACHED, WITH_APP)
        clone = str(self.folder / "clone")
        self.call("cmake", "--build", "clone/build", "--target", "cantrip_products", CCACHE_BASEDIR=clone)
        self.call("cmake", "--install", "clone/build", "--prefix", self.folder / "installed")
        shutil.rmtree(self.folder / "clone")
        self.check_installed(self.folder / "installed")
        self.check_app(self.folder / "installed/cantrip.app/Contents")

    def test_a_layer_compiles_without_waiting_for_those_below_it(self) -> None:
        self.call("cmake", "-S", ROOT, "-B", "build", "-G", "Ninja", "-DCANTRIP_CORE_ONLY=ON")
        console = "src/console/CMakeFiles/cantrip_console.dir/Unity/unity_0_cxx.cxx.o"
        self.assertEqual(self.call("ninja", "-C", "build", "-t", "commands", console).count(" -c "), 1)

    def test_fetch_content(self) -> None:
        url = f"-DCANTRIP_URL={self.repository()}"
        self.check_consumer(url, "-DCANTRIP_COMMIT=main", *UNOPTIMISED)


if __name__ == "__main__":
    unittest.main()
