#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

// Returns whether a file that was dropped on the window is to be played, rather than given to the
// cart.
bool is_cart(session::FileSystem& fs, const std::string& path);

// A dropped file, as a cart reads it with serial().
class DroppedFile {
 public:
  static constexpr int file_channel = 0x800;
  static constexpr int image_channel = 0x802;
  static constexpr size_t max_size = 16 << 20;

  // A PNG goes on the image channel, fitted to the colours of the display palette.
  static Result<DroppedFile> open(session::FileSystem& fs, const std::string& path,
                                  std::span<const uint8_t, 16> display_palette);

  bool has_data(int channel) const { return channel == channel_ && position_ < bytes_.size(); }
  // Reads the next bytes, and returns how many of `bytes` it has filled.
  int read(int channel, std::span<uint8_t> bytes);

 private:
  int channel_ = file_channel;
  std::string bytes_;
  size_t position_ = 0;
};

}  // namespace cantrip::studio
