#include "os/native_path.h"

#include <algorithm>

#include "base/text.h"

namespace cantrip::os {

stdfs::path native_path(std::string_view utf8) {
  std::u8string text(utf8.begin(), utf8.end());
#ifdef _WIN32
  // Converting to UTF-16 would throw at a stray byte.
  for (size_t at = 0; at < text.size(); at += std::max<size_t>(utf8_length(utf8.substr(at)), 1)) {
    if (utf8_length(utf8.substr(at)) == 0) text[at] = '_';
  }
#endif
  return text;
}

std::string utf8_path(const stdfs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace cantrip::os
