// hash_run CART SCRIPT STEPS plays an input script. After every second it prints a hash of all
// pictures so far and one of all samples. hash_run.mjs does the same with the WebAssembly module.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "../support/disk.h"
#include "session/session.h"

namespace {

// FNV-1a, a value at a time.
void mix(uint32_t& hash, uint32_t value) { hash = (hash ^ value) * 16777619; }

}  // namespace

int main(int argc, char** argv) {
  using namespace cantrip;
  if (argc != 4) return 2;
  console::Host window;
  Result<session::Session> session = session::Session::open(
      real_platform(), {.cart = argv[1], .root = "/", .headless = true, .input = argv[2]}, window);
  if (!session) {
    real_platform().terminal.report(session.error());
    return 2;
  }
  uint32_t pictures = 0;
  uint32_t sound = 0;
  for (int step = 1; step <= std::atoi(argv[3]); ++step) {
    session->step();
    for (const uint8_t color : session->console().picture()) mix(pictures, palette[color]);
    for (const int16_t sample : session->console().samples()) mix(sound, sample);
    if (step % console::steps_per_second == 0) {
      std::printf("HASH %d %u %u\n", step, pictures, sound);
    }
  }
}
