#include "base/sha1.h"

#include <array>
#include <bit>
#include <cstdint>

#include "base/text.h"

namespace cantrip {
namespace {

constexpr size_t block_size = 64;
using State = std::array<uint32_t, 5>;

// Mixes one block into the state, as in FIPS 180-4, section 6.1.3. Once the loop is unrolled, its
// tests of `i` and its moves between variables cost nothing.
void absorb(State& state, std::span<const uint8_t> block) {
  std::array<uint32_t, 16> words{};
  for (size_t i = 0; i < words.size(); ++i) {
    const uint8_t* bytes = &block[4 * i];
    words[i] = uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  }
  auto [a, b, c, d, e] = state;
#pragma GCC unroll 80
  for (size_t i = 0; i < 80; ++i) {
    const auto word = [&](size_t ago) -> uint32_t& { return words[(i - ago) % words.size()]; };
    if (i >= words.size()) word(0) = std::rotl(word(3) ^ word(8) ^ word(14) ^ word(16), 1);
    uint32_t sum = std::rotl(a, 5) + e + word(0);
    if (i < 20) {
      sum += ((b & c) | (~b & d)) + 0x5a827999;
    } else if (i >= 40 && i < 60) {
      sum += ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
    } else {
      sum += (b ^ c ^ d) + (i < 40 ? 0x6ed9eba1 : 0xca62c1d6);
    }
    e = d;
    d = c;
    c = std::rotl(b, 30);
    b = a;
    a = sum;
  }
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d, state[4] + e};
}

void append_big_endian(std::string& bytes, uint64_t value, int size) {
  while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
}

}  // namespace

std::string sha1(std::string_view message) {
  std::string padded(message);
  padded += '\x80';
  while ((padded.size() + 8) % block_size != 0) padded += '\0';
  append_big_endian(padded, uint64_t{message.size()} * 8, 8);

  State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  for (size_t at = 0; at < padded.size(); at += block_size) {
    absorb(state, as_bytes(padded).subspan(at));
  }
  std::string digest;
  for (const uint32_t word : state) append_big_endian(digest, word, 4);
  return digest;
}

}  // namespace cantrip
