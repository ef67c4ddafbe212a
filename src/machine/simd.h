#pragma once

#include <cstdint>

#if defined(__SSSE3__)
#include <tmmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// Sixteen bytes at a time. The compiler's vector types give everything but the table look-up.
namespace cantrip::machine::simd {

using Bytes = uint8_t __attribute__((vector_size(16)));
using Pairs = uint16_t __attribute__((vector_size(16)));
using Words = uint32_t __attribute__((vector_size(16)));
// Bit operations on these stay cheap on processors that have no vector unit.
using Halves = uint64_t __attribute__((vector_size(16)));

// Looking up this index gives 0. The only other indexes that processors agree on are 0-15.
inline constexpr uint8_t no_index = 0x80;

// Returns table[index] for each of `indexes`. Only Kernel::vector may call it.
inline Bytes lookup(Bytes table, Bytes indexes) {
#if defined(__SSSE3__)
  return Bytes(_mm_shuffle_epi8(__m128i(table), __m128i(indexes)));
#elif defined(__aarch64__)
  return Bytes(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(indexes)));
#elif defined(__ARM_NEON)
  const uint8x8x2_t halves = {{vget_low_u8(uint8x16_t(table)), vget_high_u8(uint8x16_t(table))}};
  return Bytes(vcombine_u8(vtbl2_u8(halves, vget_low_u8(uint8x16_t(indexes))),
                           vtbl2_u8(halves, vget_high_u8(uint8x16_t(indexes)))));
#elif defined(__wasm_simd128__)
  return Bytes(wasm_i8x16_swizzle(v128_t(table), v128_t(indexes)));
#elif defined(__x86_64__)
  // This is assembly because the intrinsic can be inlined only into functions that are themselves
  // compiled for SSSE3.
  asm("pshufb %1, %0" : "+x"(table) : "x"(indexes));
  return table;
#else
  Bytes result{};
  for (int i = 0; i < 16; ++i) result[i] = (indexes[i] & no_index) != 0 ? 0 : table[indexes[i]];
  return result;
#endif
}

inline Bytes splat(int value) { return Bytes{} + static_cast<uint8_t>(value); }
inline Pairs splat_pairs(int value) { return Pairs{} + static_cast<uint16_t>(value); }
inline Bytes low_nibbles(Bytes bytes) { return bytes & 15; }
inline Bytes high_nibbles(Bytes bytes) { return Bytes(Pairs(bytes) >> 4) & 15; }
// Shifts each byte, which must be below 16, into its high nibble.
inline Bytes to_high_nibbles(Bytes bytes) { return Bytes(Pairs(bytes) << 4); }

// Returns the even bytes followed by the odd ones.
inline Halves unzip(Bytes bytes) {
  return Halves(lookup(bytes, Bytes{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15}));
}

// These interleave the first or the second halves of two vectors: a0 b0 a1 b1 and so on.
template <typename Vector>
Vector zip_first(Vector a, Vector b) {
  if constexpr (sizeof a[0] == 1) {
    return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  } else {
    return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  }
}
template <typename Vector>
Vector zip_second(Vector a, Vector b) {
  if constexpr (sizeof a[0] == 1) {
    return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                   31);
  } else {
    return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  }
}

}  // namespace cantrip::machine::simd
