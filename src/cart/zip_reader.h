#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// Reads zip archives whose files are stored or deflated. `name` is the archive's, for messages.
namespace cantrip::cart {

// A file as the archive's directory describes it. None of this has been checked.
struct ZipMember {
  std::string path;
  uint32_t flags = 0;
  uint32_t method = 0;
  uint32_t crc = 0;
  uint32_t packed_size = 0;
  uint32_t size = 0;
  uint32_t offset = 0;  // of its local header
};

Result<std::vector<ZipMember>> list_zip(const std::string& name, std::string_view zip);
// Unpacks one file. This takes as much memory as its `size` says, so the caller must limit that.
Result<std::string> unzip(const std::string& name, std::string_view zip, const ZipMember& member);

}  // namespace cantrip::cart
