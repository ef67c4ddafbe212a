#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/picture.h"

struct GifFileType;

namespace cantrip::session {

// Turns pictures into a looping GIF.
class GifEncoder {
 public:
  explicit GifEncoder(int scale);
  ~GifEncoder();
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  // `steps` is how long the picture shows, in sixtieths of a second.
  void add(const Picture& picture, int steps);
  // Returns the bytes that have been made since the last call, so that a long GIF need not be held
  // whole.
  std::string take_bytes();
  // Returns the remaining bytes. Nothing may be added afterwards.
  std::string finish();

 private:
  void write_waiting(int delay);

  int scale_;
  std::string bytes_;
  GifFileType* gif_ = nullptr;
  std::optional<Picture> shown_;
  std::optional<Picture> waiting_;
  int64_t steps_ = 0;
  int64_t hundredths_ = 0;  // of a second, written so far
};

}  // namespace cantrip::session
