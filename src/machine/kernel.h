#pragma once

#include <cstdint>

// A function with this mark is compiled a second time for AVX2, with all that it calls, and the
// loader picks the version that the processor can run. That needs GCC and glibc.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define CANTRIP_ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define CANTRIP_ALSO_FOR_AVX2
#endif

namespace cantrip::machine {

// Which version of a pixel loop to run. They give the same result; tests and benchmarks name one.
enum class Kernel { plain, vector };

// The vector kernels need a table look-up instruction: SSSE3's, NEON's or WebAssembly's.
inline Kernel best_kernel() {
#if defined(__SSSE3__) || defined(__ARM_NEON) || defined(__wasm_simd128__)
  return Kernel::vector;
#elif defined(__x86_64__)
  return __builtin_cpu_supports("ssse3") ? Kernel::vector : Kernel::plain;
#else
  return Kernel::plain;
#endif
}

}  // namespace cantrip::machine
