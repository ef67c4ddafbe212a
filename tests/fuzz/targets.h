#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// A target takes any bytes, and has found a fault if it does not return. Each has a folder of its
// name in corpus/.
#define CANTRIP_CONTAINER_TARGETS(X) X(web_script) X(web_page) X(zip)
#ifdef CANTRIP_FUZZ_CONTAINERS_ONLY
#define CANTRIP_FUZZ_TARGETS CANTRIP_CONTAINER_TARGETS
#else
#define CANTRIP_FUZZ_TARGETS(X) \
  CANTRIP_CONTAINER_TARGETS(X)  \
  X(p8)                         \
  X(png)                        \
  X(pxa)                        \
  X(old_compression)            \
  X(input_script) X(settings) X(broken_code) X(lsp) X(dap) X(code) X(program) X(state) X(api)
#endif

namespace cantrip::fuzz {

#define X(name) void name##_target(std::string_view bytes);
CANTRIP_FUZZ_TARGETS(X)
#undef X

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
};

inline constexpr std::array targets = {
#define X(name) Target{#name, name##_target},
    CANTRIP_FUZZ_TARGETS(X)
#undef X
};

inline void require(bool condition, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "It is not true that %s.\n", promise);
  std::abort();
}

// Reads an input as a series of choices. Past its end they are all 0.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  bool empty() const { return rest_.empty(); }
  std::string_view text(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  uint32_t number(size_t bytes) {
    uint32_t value = 0;
    for (const char byte : text(bytes)) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
  }
  const auto& among(const auto& options) { return options[number(1) % std::size(options)]; }

 private:
  std::string_view rest_;
};

}  // namespace cantrip::fuzz
