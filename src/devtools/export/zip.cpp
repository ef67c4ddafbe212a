#include "devtools/export/zip.h"

#include <cstdint>

#include "base/concat.h"
#include "base/crc32.h"

namespace cantrip::devtools {
namespace {

std::string u16(size_t value) { return {static_cast<char>(value), static_cast<char>(value >> 8)}; }

std::string u32(size_t value) { return u16(value) + u16(value >> 16); }

}  // namespace

// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
std::string make_zip(const std::vector<ZipEntry>& entries) {
  const std::string version = u16(10);
  const std::string made_on_unix = u16(3 << 8 | 10);  // so that the file modes count
  const std::string utf8_and_stored = u16(1 << 11) + u16(0);
  const std::string time_and_date = u16(0) + u16(1 << 5 | 1);
  const std::string no_comment_on_first_disk(6, '\0');

  std::string files;
  std::string directory;
  for (const auto& [name, bytes, is_program] : entries) {
    const std::string description =
        concat(version, utf8_and_stored, time_and_date, u32(crc32(bytes)), u32(bytes.size()),
               u32(bytes.size()), u16(name.size()), u16(0));
    const std::string mode = u16(0) + u16(is_program ? 0100755 : 0100644);
    directory += concat("PK\1\2", made_on_unix, description, no_comment_on_first_disk, mode,
                        u32(files.size()), name);
    files += concat("PK\3\4", description, name, bytes);
  }
  const std::string counts = u16(0) + u16(0) + u16(entries.size()) + u16(entries.size());
  return concat(files, directory, "PK\5\6", counts, u32(directory.size()), u32(files.size()),
                u16(0));
}

}  // namespace cantrip::devtools
