#include "cart/compression.h"

#include <random>

#include "base/concat.h"
#include "cart/rom_layout.h"
#include "support/property.h"
#include "support/refusal.h"

namespace cantrip::cart {
namespace {

using namespace std::string_literals;

// From bits written in the order in which they are read.
std::string pxa(int length, std::string_view bits) {
  std::string region = concat(pxa_magic, '\0', static_cast<char>(length), '\0', '\0');
  int count = 0;
  for (const char bit : bits) {
    if (bit == ' ') continue;
    if (count % 8 == 0) region += '\0';
    region.back() = static_cast<char>(region.back() | (bit - '0') << count++ % 8);
  }
  return region;
}

std::string old_format(int length, const std::string& stream) {
  return concat(old_compression_magic, '\0', static_cast<char>(length), '\0', '\0', stream);
}

// Words that repeat at every distance, with noise between them.
std::string code_like(size_t size, unsigned seed) {
  std::minstd_rand random(seed);
  std::string code;
  while (code.size() < size) {
    if (!code.empty() && random() % 3 == 0) {
      code += code.substr(random() % code.size(), random() % 30);
    } else {
      code += static_cast<char>(random() % 8 == 0 ? random() : 'a' + random() % 26);
    }
  }
  return code.substr(0, size);
}

TEST_CASE("the current format has literals, copies that overlap and raw blocks") {
  // 'a' is at index 97, which is 48 + 49; then it is at the front.
  CHECK(*decompress_code(pxa(2, "1 110 100011  1 0 0000")) == "aa");
  CHECK(*decompress_code(pxa(13, "1 110 100011  011 00000 111 010")) == std::string(13, 'a'));
  CHECK(*decompress_code(pxa(2, "010 0000000000 00010110 10010110 00000000")) == "hi");
}

TEST_CASE("the old format has common characters, literals and copies") {
  CHECK(*decompress_code(old_format(6, "\x0d\x0e\0Z\x3c\x13"s)) == "abZabZ");
  CHECK(*decompress_code(old_format(3, "\x0d\x0e\0\0"s)) == "ab");
}

TEST_CASE("plain code ends at a zero, and loses the fallback that old releases appended") {
  CHECK(*decompress_code("a=1\0b=2"s) == "a=1");
  CHECK(*decompress_code("endif(_update60)_update=function()_update60()_update60()end\n") == "end");
}

TEST_CASE("damaged code is refused with the reason") {
  CHECK(refusal(decompress_code(pxa(9, "011 00000 000"))) == Contains("outside the text"));
  CHECK(refusal(decompress_code(pxa(1, "1 11110 11111111"))) == Contains("does not exist"));
  CHECK(refusal(decompress_code(pxa(9, "1 110 100011"))) == Contains("ends too soon"));
  CHECK(refusal(decompress_code(old_format(9, "\x0d\x3c\x05"))) == Contains("outside the text"));
  CHECK(refusal(decompress_code(old_format(9, "\x0d"))) == Contains("ends too soon"));
}

TEST_CASE("any code survives compression") {
  check_property(
      [](const std::string& code) { RC_ASSERT(*decompress_code(compress_code(code)) == code); });
  check_property(
      [](uint8_t size, unsigned seed) {
        const std::string code = code_like(size_t{size} * 20, seed);
        RC_ASSERT(*decompress_code(compress_code(code)) == code);
      },
      100);
  for (const std::string& code : {code_like(65535, 1), std::string(65535, 'x')}) {
    CHECK(*decompress_code(compress_code(code)) == code);
  }
}

TEST_CASE("code that only just misses the limit survives the harder search") {
  constexpr size_t limit = rom_layout::code.size;
  std::string code = code_like(65535, 2);
  std::string region = compress_code(code);
  // Each cut is a little too small, so the size comes down to the limit from above.
  while (region.size() > limit + 300) {
    code.resize(code.size() - (region.size() - limit));
    region = compress_code(code);
  }
  REQUIRE(region.size() > limit);
  CHECK(*decompress_code(region) == code);
}

TEST_CASE("noise costs little more than its length") {
  std::minstd_rand random(1);
  std::string noise;
  while (noise.size() < 5000) noise += static_cast<char>(1 + random() % 255);
  CHECK(compress_code(noise).size() <= noise.size() + compression_header_size + 3);
}

TEST_CASE("any stream gives code of the stated length or an error") {
  check_property([](uint8_t length, const std::string& stream) {
    const Result<std::string> current = decompress_code(pxa(length, "") + stream);
    if (current) RC_ASSERT(current->size() == length);
    const Result<std::string> old = decompress_code(old_format(length, stream));
    if (old) RC_ASSERT(old->size() <= length);
  });
}

}  // namespace
}  // namespace cantrip::cart
