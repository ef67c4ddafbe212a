#include <random>

#include "base/concat.h"
#include "cart/cart_file.h"
#include "cart/p8_png.h"
#include "cart/p8_text.h"
#include "cart/png.h"
#include "support/property.h"
#include "support/refusal.h"

namespace cantrip::cart {
namespace {

const std::string header = "pico-8 cartridge // http://www.pico-8.com\nversion 41\n";

CartFile read(const std::string& bytes, const std::string& name = "a.p8") {
  const Result<CartFile> file = decode_cart_file(name, bytes);
  REQUIRE(refusal(file) == "(accepted)");
  return *file;
}

std::string write(const CartFile& file, CartFormat format) {
  const Result<std::string> bytes = encode_cart_file("a", file, format);
  REQUIRE(refusal(bytes) == "(accepted)");
  return *bytes;
}

CartFile random_cart(unsigned seed, std::string code) {
  std::minstd_rand random(seed);
  CartFile file{.code = std::move(code), .label = Picture{}};
  for (size_t i = 0, end = random() % 0x6000; i < end && i < file.rom.size(); ++i) {
    file.rom[i] = static_cast<uint8_t>(random() >> 8);
  }
  for (uint8_t& pixel : *file.label) pixel = random() % 32;
  return file;
}

TEST_CASE("each section of a .p8 lands at its place in the ROM") {
  const CartFile file = read(header + "__lua__\n?\"♥\"\n__gfx__\n12\n34\n__gff__\n12\n" +
                             "__map__\n00ab\n__sfx__\n010203043fd75\n__music__\n05 01424304\n");
  CHECK(file.code == "?\"\x87\"");
  CHECK(file.version == 41);
  CHECK(file.first_code_line == 4);
  const auto word = [&file](int at) { return file.rom[at] | file.rom[at + 1] << 8; };
  CHECK(file.rom[0] == 0x21);
  CHECK(file.rom[64] == 0x43);
  CHECK(file.rom[0x3000] == 0x12);
  CHECK(file.rom[0x2001] == 0xab);
  CHECK(word(0x3200) == (63 | 5 << 6 | 7 << 9 | 5 << 12 | 1 << 15));
  CHECK(word(0x3240) == 0x0201);
  CHECK(file.rom[0x3200 + 68 + 65] == 16);
  CHECK(word(0x3100) == 0x4281);
  CHECK(word(0x3102) == 0x04c3);
  CHECK(word(0x3104) == 0x4241);
  CHECK(!file.label);
}

TEST_CASE("a .p8 reads the same as people save it") {
  const CartFile plain = read(header + "__lua__\na=1\n__gfx__\nab\ncd\n");
  for (const std::string& saved : {
           std::string("pico-8 cartridge\r\n__lua__\r\na=1\r\n__gfx__\r\nab\r\ncd"),
           "\ufeff\n" + header + "__lua__ \na=1\n__gfx__\t\n\n AB  \n\nCD\n\n",
           header + "__gfx__\nab\ncd\n__change_mask__\nzz\n__meta:a b__\nhi\n__lua__\na=1",
           std::string("__LUA__\na=1\n__GFX__\nab\ncd\n"),
       }) {
    const CartFile file = read(saved, "Café 1.P8");
    CHECK(file.code == plain.code);
    CHECK(file.rom == plain.rom);
    CHECK(file.warnings.empty());
  }
}

TEST_CASE("a line of code is not mistaken for a marker") {
  CHECK(read(header + "__lua__\n__=a.__\n __index__\n").code == "__=a.__\n __index__");
}

TEST_CASE("what is in doubt is named by its line") {
  CHECK(read(header + "__map__\n00\n0x\n").warnings.at(0).place.line == 5);
  CHECK(read(header + "__gfx__\n1\n__gfx__\n2\n").warnings.at(0).place.line == 5);
  CHECK(refusal(decode_p8("a.p8", header + "__gfx__\n<<<<<<< HEAD\n")) ==
        "a.p8:4: a merge conflict has not been resolved");
}

TEST_CASE("what is not a cart is refused") {
  CHECK(refusal(decode_cart_file("a.p8", "")) == Contains("empty"));
  CHECK(refusal(decode_cart_file("a.p8", "print(1)")) == Contains("extension .lua"));
  CHECK(refusal(decode_cart_file("a.txt", "hello")) == Contains("a.txt: not a cart"));
  CHECK(refusal(decode_cart_file("a.p8", "\xff\xfe\x31\xdc\n__gfx__\n1\n")) == Contains("damaged"));
  CHECK(refusal(decode_cart_file("a.p8.png", "<html>")) == Contains("not a PNG"));
  CHECK(refusal(decode_cart_file("a.lua", "\x1bLuaT")) == Contains("compiled"));
  CHECK(refusal(decode_cart_file("a.p8.rom", std::string(0x8001, 'a'))) == Contains("32768"));
}

TEST_CASE("a short .p8.rom is code alone") {
  CHECK(read("a=1", "a.p8.rom").code == "a=1");
  CHECK(read(std::string(0x3d01, '\7'), "a.p8.rom").rom[0x3d00] == 7);
}

TEST_CASE("code, data and label survive every format") {
  check_property(
      [](unsigned seed, const std::string& code) {
        const CartFile file = random_cart(seed, code);
        for (const CartFormat format : {CartFormat::p8, CartFormat::png, CartFormat::rom}) {
          const CartFile back = read(write(file, format), "a.rom");
          RC_ASSERT(back.code == file.code);
          RC_ASSERT(back.rom == file.rom);
          RC_ASSERT(format == CartFormat::rom || back.label == file.label);
        }
      },
      60);
  CHECK(read(write({.code = "a\r\nb\r"}, CartFormat::p8)).code == "a\r\nb\r");
  CHECK(!read(write({}, CartFormat::png)).label);
}

TEST_CASE("a .p8 keeps the sections of other tools") {
  const std::string text = header + "__lua__\na=1\n__meta:title__\nhello ♥\n";
  CHECK(write(read(text), CartFormat::p8) == text);
}

TEST_CASE("code that a format cannot hold is refused") {
  std::minstd_rand random(1);
  CartFile file;
  while (file.code.size() < 15616) file.code += static_cast<char>(1 + random() % 255);
  CHECK(read(write(file, CartFormat::rom), "a.rom").code == file.code);
  file.code += 'x';
  CHECK(refusal(encode_cart_file("a", file, CartFormat::png)) == Contains("limit is 15616"));
  file.code.assign(65536, ' ');
  CHECK(refusal(encode_cart_file("a", file, CartFormat::rom)) == Contains("65536 characters"));
  file.code = "a=[[\n__gfx__\n]]";
  CHECK(refusal(encode_cart_file("a", file, CartFormat::p8)) == Contains("line 2"));
}

TEST_CASE("a PNG that has lost its cart says how") {
  const std::string png = write(random_cart(1, "a=1"), CartFormat::png);
  Image image = *decode_png("a", png);
  const auto verdict = [](const std::string& bytes) { return refusal(decode_p8_png("a", bytes)); };
  for (const size_t size : {size_t{5}, size_t{30}, png.size() / 2, png.size() - 12}) {
    CHECK(verdict(png.substr(0, size)) == Contains("cut off"));
  }
  CHECK(verdict(encode_png(Image::filled(320, 410, {}))) == Contains("320x410"));
  image.at(3, 3).g ^= 1;
  CHECK(verdict(encode_png(image)) == Contains("checksum"));
  for (Rgba& pixel : image.pixels) pixel.a = 255;
  CHECK(verdict(encode_png(image)) == Contains("saved again"));
}

TEST_CASE("a PNG is not unpacked far beyond the size that it claims") {
  constexpr size_t height_low_byte = 23;
  std::string png = encode_png(Image::filled(200, 200, {}));
  png[height_low_byte] = 100;
  CHECK(decode_png("a", png));
  png[height_low_byte] = 20;
  CHECK(refusal(decode_png("a", png)) == Contains("cannot be unpacked"));
}

TEST_CASE("updating a .p8.png keeps its picture") {
  Image image = *decode_png("a", write({}, CartFormat::png));
  image.at(5, 190).r ^= 0x80;
  const std::string png = *update_p8_png("a", encode_png(image), random_cart(1, "b=2"));
  CHECK(decode_png("a", png)->at(5, 190).r / 4 == image.at(5, 190).r / 4);
  CHECK(read(png).label == random_cart(1, "").label);
}

TEST_CASE("updating a .p8 leaves every other byte alone") {
  const std::string start = "\ufeffpico-8 cartridge\r\n__lua__ \r\n-- café\r\n";
  const std::string rest = "__map__\r\nAB \r\n\r\n__meta:x__\r\nno newline";
  CartFile file = read(start + rest);
  CHECK(*update_p8("a", start + rest, file) == start + rest);

  file.rom[0] = 7;
  const std::string sprites = concat("__gfx__\r\n7", std::string(127, '0'), "\r\n");
  CHECK(*update_p8("a", start + rest, file) == start + sprites + rest);
  file.rom[0x3100] = 1;
  CHECK(*update_p8("a", start + rest, file) ==
        start + sprites + rest + "\r\n__music__\r\n00 01424344\r\n");
  CHECK(*update_p8("a", start + sprites + rest, read(start + rest)) == start + rest);
  CHECK(*update_p8("a", "\ufeff__lua__\na=1\n", {.code = "b=2"}) == "\ufeff__lua__\nb=2\n");
}

TEST_CASE("an updated .p8 holds what was wanted, even if its map has 64 rows") {
  std::string old = header + "__lua__\na=1\n__map__\n";
  for (int row = 0; row < 64; ++row) old += "11\n";
  CHECK(read(old).rom[0x1000] == 0x11);
  CartFile erased = read(old);
  erased.rom[0x1000] = 0;
  CHECK(read(*update_p8("a", old, erased)).rom == erased.rom);
  check_property(
      [&old](unsigned seed) {
        const CartFile wanted = random_cart(seed, "b=2");
        const CartFile back = read(*update_p8("a", old, wanted));
        RC_ASSERT(back.rom == wanted.rom && back.code == wanted.code && back.label == wanted.label);
      },
      20);
}

}  // namespace
}  // namespace cantrip::cart
