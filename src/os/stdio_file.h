#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

#include "os/native.h"

namespace cantrip::os {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

inline bool write_all(std::FILE* file, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

// A read from a pipe can wait for ever, so none is begun after Ctrl-C.
inline size_t read_unless_interrupted(std::FILE* file, std::span<uint8_t> bytes) {
  if (bytes.empty() || native::interrupted()) return 0;
  return std::fread(bytes.data(), 1, bytes.size(), file);
}

}  // namespace cantrip::os
