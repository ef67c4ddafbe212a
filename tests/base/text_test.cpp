#include "base/text.h"

#include <doctest.h>

#include "base/p8scii.h"
#include "base/sha1.h"

namespace cantrip {
namespace {

using namespace std::string_view_literals;

TEST_CASE("text is the same however it was saved") {
  for (const std::string_view saved : {
           "ab🐱\nc\n"sv,
           "ab🐱\r\nc\r\n"sv,
           "ab🐱\rc\r"sv,
           "\ufeffab🐱\nc\n"sv,
           "\xff\xfe\x61\0b\0\x3d\xd8\x31\xdc\r\0\n\0c\0\n\0"sv,
           "\xfe\xff\0a\0b\xd8\x3d\xdc\x31\0\n\0c\0\n"sv,
       }) {
    CHECK(normalize_text(saved) == "ab🐱\nc\n");
  }
  CHECK(normalize_text("a\rb\n") == "a\rb\n");
}

TEST_CASE("only a byte-order mark makes text UTF-16") {
  CHECK(normalize_text("a\0b\0"sv) == "a\0b\0"sv);
  CHECK(normalize_text("\xff\xfe\x31\xdc\x61\0"sv) == "\xff\xfe\x31\xdc\x61\0"sv);
}

TEST_CASE("only well-formed UTF-8 has a length") {
  CHECK(utf8_length("é") == 2);
  CHECK(utf8_length("🐱") == 4);
  for (const char* bad : {"\x9b", "\xc0\x9b", "\xe0\x80\x9b", "\xed\xa0\x80", "\xe2\x96", ""}) {
    CHECK(utf8_length(bad) == 0);
  }
}

TEST_CASE("an excerpt is short and printable") {
  CHECK(excerpt("a\x1b[é") == "'a?[é'");
  CHECK(excerpt(std::string(1000, 'x')) == "'" + std::string(40, 'x') + "...'");
}

TEST_CASE("every P8SCII character survives UTF-8") {
  std::string all;
  for (int code = 0; code < 256; ++code) all += static_cast<char>(code);
  CHECK(utf8_to_p8scii(p8scii_to_utf8(all)) == all);
  CHECK(p8scii_to_utf8("\x01\x10\x7f\x80\x8e\xff") == "¹▮○█🅾️◝");
}

TEST_CASE("what is not a glyph passes through") {
  CHECK(utf8_to_p8scii("\u2b05") == "\u2b05");
  CHECK(utf8_to_p8scii("\u2b05\ufe0f") == "\x8b");
  CHECK(utf8_to_p8scii("\x8e\xff") == "\x8e\xff");
  CHECK(utf8_to_p8scii("\U0001d622\U0001d63b") == "AZ");
  CHECK(p8scii_to_file_name(utf8_to_p8scii("café♥.lua")) == "café♥.lua");
}

TEST_CASE("SHA-1 gives the digests of FIPS 180") {
  const auto hex = [](std::string_view message) {
    std::string text;
    for (const char byte : sha1(message)) text += to_hex(byte, 2);
    return text;
  };
  CHECK(hex("abc") == "a9993e364706816aba3e25717850c26c9cd0d89d");
  CHECK(hex("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq") ==
        "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
}

}  // namespace
}  // namespace cantrip
