#include "devtools/export/zip.h"

#include <cstdint>

#include "base/concat.h"
#include "base/text.h"

namespace cantrip::devtools {
namespace {

uint32_t crc32(std::string_view bytes) {
  uint32_t crc = ~0U;
  for (const uint8_t byte : as_bytes(bytes)) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
  }
  return ~crc;
}

std::string u16(size_t value) { return {static_cast<char>(value), static_cast<char>(value >> 8)}; }

std::string u32(size_t value) { return u16(value) + u16(value >> 16); }

}  // namespace

// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
std::string make_zip(std::string_view name, std::string_view bytes) {
  const std::string version = u16(10);
  const std::string no_flags_and_stored = u16(0) + u16(0);
  const std::string time_and_date = u16(0) + u16(1 << 5 | 1);
  const std::string description =
      concat(version, no_flags_and_stored, time_and_date, u32(crc32(bytes)), u32(bytes.size()),
             u32(bytes.size()), u16(name.size()), u16(0));
  const std::string file = concat("PK\3\4", description, name, bytes);

  const std::string no_comment_or_attributes(10, '\0');
  const std::string offset = u32(0);
  const std::string directory =
      concat("PK\1\2", version, description, no_comment_or_attributes, offset, name);

  const std::string one_file_on_first_disk = u16(0) + u16(0) + u16(1) + u16(1);
  return concat(file, directory, "PK\5\6", one_file_on_first_disk, u32(directory.size()),
                u32(file.size()), u16(0));
}

}  // namespace cantrip::devtools
