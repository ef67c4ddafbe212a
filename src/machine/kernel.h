#pragma once

namespace cantrip::machine {

// Which version of a pixel loop to run. They give the same result; tests and benchmarks name one.
enum class Kernel { plain, vector };

// The vector kernels need a table look-up instruction: SSSE3's or NEON's.
inline Kernel best_kernel() {
#if defined(__SSSE3__) || defined(__aarch64__)
  return Kernel::vector;
#elif defined(__x86_64__)
  return __builtin_cpu_supports("ssse3") ? Kernel::vector : Kernel::plain;
#else
  return Kernel::plain;
#endif
}

}  // namespace cantrip::machine
