// Runs any libretro core with no window and no waiting, for tools/bench to time and for tests of
// the cores for other machines. The core's log goes to standard output. As with `cantrip run`, the
// exit status is 1 if the core has reported an error.

#include <dlfcn.h>
#include <libretro.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace {

[[noreturn]] void fail(const char* subject, const char* reason, int status = 2) {
  std::fprintf(stderr, "core_runner: %s: %s\n", subject, reason);
  std::exit(status);
}

bool has_failed = false;
bool has_shut_down = false;
std::string picture;  // the last one, as red, green and blue bytes

// This takes the pixels to be XRGB8888.
void keep_picture(const void* data, unsigned width, unsigned height, size_t pitch) {
  picture.clear();
  for (size_t y = 0; y < height; ++y) {
    const char* pixel = static_cast<const char*>(data) + y * pitch;
    for (size_t x = 0; x < width; ++x, pixel += 4) picture += {pixel[2], pixel[1], pixel[0]};
  }
}

// NOLINTNEXTLINE(*-variadic-functions): libretro's signature
void log_message(retro_log_level level, const char* format, ...) {
  if (level == RETRO_LOG_ERROR) has_failed = true;
  va_list arguments;
  va_start(arguments, format);
  std::vprintf(format, arguments);
  va_end(arguments);
}

bool environment(unsigned command, void* data) {
  switch (command) {
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
      static_cast<retro_log_callback*>(data)->log = log_message;
      return true;
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
      *static_cast<const char**>(data) = ".";
      return true;
    case RETRO_ENVIRONMENT_SHUTDOWN:
      has_shut_down = true;
      return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
    case RETRO_ENVIRONMENT_GET_INPUT_BITMASKS:
      return true;
    default:
      return false;
  }
}

template <typename Function>
Function* find(void* core, const char* name) {
  void* symbol = dlsym(core, name);
  if (symbol == nullptr) fail(name, "the core lacks this function");
  return reinterpret_cast<Function*>(symbol);
}

}  // namespace

#define CORE(function) find<decltype(function)>(core, #function)

int main(int argc, char** argv) {
  if (argc != 4 && argc != 5) fail("usage", "core_runner CORE CART STEPS [LAST_PICTURE]");
  void* core = dlopen(argv[1], RTLD_NOW);
  if (core == nullptr) fail(argv[1], dlerror());
  std::ifstream file(argv[2], std::ios::binary);
  if (!file) fail(argv[2], "cannot be read");
  std::ostringstream contents;
  contents << file.rdbuf();
  const std::string cart = contents.str();

  CORE(retro_set_environment)(environment);
  CORE(retro_set_video_refresh)([](const void*, unsigned, unsigned, size_t) {});
  CORE(retro_set_audio_sample)([](int16_t, int16_t) {});
  CORE(retro_set_audio_sample_batch)([](const int16_t*, size_t frames) { return frames; });
  CORE(retro_set_input_poll)([] {});
  CORE(retro_set_input_state)([](unsigned, unsigned, unsigned, unsigned) -> int16_t { return 0; });
  CORE(retro_init)();
  const retro_game_info game = {argv[2], cart.data(), cart.size(), nullptr};
  if (!CORE(retro_load_game)(&game)) fail(argv[2], "the core refused it", 1);

  const auto run = CORE(retro_run);
  for (long steps = std::strtol(argv[3], nullptr, 10); steps > 0 && !has_shut_down; --steps) {
    if (steps == 1 && argc == 5) CORE(retro_set_video_refresh)(keep_picture);
    run();
  }
  CORE(retro_unload_game)();
  CORE(retro_deinit)();
  if (argc == 5) std::ofstream(argv[4], std::ios::binary) << picture;
  return has_failed ? 1 : 0;
}
