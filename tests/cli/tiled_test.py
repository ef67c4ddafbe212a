"""Maps that the Tiled editor has saved, and maps that it opens."""

import subprocess

from support import png
from support.program import ProgramTest

# Sprite 1 is red and sprite 17 is green, and the map has them at 0,0 and 1,1.
ART = "__gfx__\n" + "0000000088888888\n" * 8 + "00000000bbbbbbbb\n" * 8 + "__map__\n01\n0011\n"
FORMATS = ("tmx", "json")


def tileset(image="narrow.png", size=8, more=""):
    return f'name="{image}" tilewidth="{size}" tileheight="{size}" {more}><image source="{image}"/></tileset>'


def embedded(first=1, **options):
    return f'<tileset firstgid="{first}" {tileset(**options)}'


def layer(ids, more=""):
    return f'<layer name="ground" width="2" height="2" {more}><data encoding="csv">{ids}</data></layer>'


class TiledTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment.update(QT_QPA_PLATFORM="offscreen", XDG_RUNTIME_DIR=str(self.folder))
        for name, width in (("narrow", 32), ("other", 32), ("double", 256)):
            self.write(f"{name}.png", png.encode(width, [bytes(3 * width)] * 64))

    def tool(self, *words):
        subprocess.run(words, cwd=self.folder, env=self.environment, check=True, capture_output=True)

    def saved(self, content, form, size=8, orientation="orthogonal"):
        """Returns the name of a map that Tiled has read and written again."""
        shape = f'orientation="{orientation}" width="2" height="2" tilewidth="{size}" tileheight="{size}"'
        self.write("draft.tmx", f"<map {shape}>{content}</map>")
        self.tool("tiled", "--export-map", form, "draft.tmx", f"saved.{form}")
        return f"saved.{form}"

    def cells(self, name, size=2):
        self.write_cart("a.p8", "")
        self.imported = self.cantrip("import", "a.p8", "--map", name)
        rows = self.cantrip("export", "a.p8", "--map", "-").stdout.splitlines()
        return "/".join(" ".join(row.split(",")[:size]) for row in rows[:size])

    def assert_imports(self, content, expected, **options):
        for form in FORMATS:
            with self.subTest(form):
                name = self.saved(content, form, **options)
                self.assertEqual(self.cells(name, expected.count("/") + 1), expected)

    def assert_not_imported(self, content, message, **options):
        self.write_cart("a.p8", "")
        for form in FORMATS:
            with self.subTest(form):
                self.assert_refused(message, "import", "a.p8", "--map", self.saved(content, form, **options))

    def test_a_narrow_tileset_in_a_file_of_its_own(self):
        self.write("draft.tsx", "<tileset " + tileset())
        (self.folder / "sets é").mkdir()
        for form, name in (("tsx", "sets é/a&b.tsx"), ("json", "sets é/a&b.tsj")):
            self.tool("tiled", "--export-tileset", form, "draft.tsx", name)
            source = name.replace("&", "&amp;")
            self.assert_imports(f'<tileset firstgid="1" source="{source}"/>' + layer("2,5,6,0"), "1 16/17 0")
        self.write(name, "{")
        self.assert_refused("a&b.tsj: not a tileset", "import", "a.p8", "--map", "saved.tmx")
        (self.folder / name).unlink()
        self.assertEqual(self.cells("saved.tmx"), "1 4/5 0")
        self.assertIn("a&b.tsj is missing", self.imported.stderr)

    def test_offsets(self):
        moved = '<group offsety="8">' + layer("2,0,0,0", 'offsetx="8"') + "</group>"
        self.assert_imports(embedded() + layer("3,0,0,3") + moved, "2 0/0 1")
        self.assert_not_imported(embedded() + layer("2,0,0,0", 'offsetx="4"'), "a part of a tile")
        self.assert_not_imported(embedded() + layer("2,0,0,0", 'offsety="-8"'), "outside the map")

    def test_tile_sizes(self):
        blocks = "0 1 2 3/16 17 18 19/0 0 32 33/0 0 48 49"
        self.assert_imports(embedded(size=16) + layer("1,2,0,3"), blocks, size=16)
        self.assert_imports(embedded(image="double.png", size=16) + layer("2,18,0,0"), "1 17/0 0", size=16)
        self.assert_not_imported(embedded(size=10) + layer("2,0,0,0"), "10x10", size=10)
        self.assert_not_imported(embedded(size=16) + layer("2,0,0,0"), "and the map of 8x8")
        self.assert_not_imported(embedded(more='spacing="1"') + layer("2,0,0,0"), "spacing")
        self.assert_not_imported(embedded(image="double.png") + layer("2,0,0,0"), "32 tiles of 8 pixels")

    def test_a_second_tileset(self):
        both = embedded() + embedded(33, image="other.png")
        self.assert_not_imported(both + layer("2,34,0,0"), "both 'narrow.png' and 'other.png'")
        self.assert_imports(both + layer("2,0,0,0") + layer("0,34,0,0", 'visible="0"'), "1 0/0 0")
        self.assert_imports(embedded() + embedded(33) + layer("2,37,0,0"), "1 16/0 0")

    def test_other_orientations(self):
        for orientation in ("isometric", "staggered", "hexagonal"):
            self.assert_not_imported(embedded() + layer("2,0,0,0"), orientation, orientation=orientation)

    def test_csv_with_flipped_tiles(self):
        ids = f"{0x80000002},{0x40000003},{0xA0000004},0"
        self.assertEqual(self.cells(self.saved(embedded() + layer(ids), "csv")), "1 2/3 0")
        self.assertIn("3 are now upright", self.imported.stdout)

    def test_an_exported_map_is_drawn_by_tiled_and_comes_back(self):
        self.write_cart("game.p8", "", ART)
        (self.folder / "maps").mkdir()
        for more in ((), ("--sprites", "a&b.png")):
            with self.subTest(more):
                self.cantrip("export", "game.p8", "--map", "maps/level.tmx", *more)
                self.tool("tmxrasterizer", "maps/level.tmx", "drawn.png")
                pixels = png.decode(self.read("drawn.png"))
                self.assertEqual((pixels[4][4], pixels[12][12]), (0xFF004D, 0x00E436))
                self.tool("tiled", "--export-map", "tmx", "maps/level.tmx", "maps/saved.tmx")
                self.tool("tmxrasterizer", "maps/saved.tmx", "again.png")
                self.assertEqual(self.read("again.png"), self.read("drawn.png"))
                self.assertEqual(self.cells("maps/saved.tmx"), "1 0/0 17")
