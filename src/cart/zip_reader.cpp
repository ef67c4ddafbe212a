// The records are those of PKWARE's APPNOTE.TXT, section 4.3.
#include "cart/zip_reader.h"

#include <algorithm>

#include "base/concat.h"
#include "base/crc32.h"
#include "base/text.h"
#include "cart/png.h"

namespace cantrip::cart {
namespace {

// The fixed part of a record, and all that follows it in the archive.
class ZipRecord {
 public:
  ZipRecord(std::string_view zip, size_t offset, std::string_view signature, size_t size)
      : bytes_(zip.substr(std::min(offset, zip.size()))) {
    if (bytes_.size() < size || !bytes_.starts_with(signature)) bytes_ = {};
  }

  explicit operator bool() const { return !bytes_.empty(); }
  uint32_t u16(size_t at) const { return as_bytes(bytes_)[at] | as_bytes(bytes_)[at + 1] << 8; }
  uint32_t u32(size_t at) const { return u16(at) | u16(at + 2) << 16; }
  // The result is shorter than `size` if the archive ends first.
  std::string_view text(size_t at, size_t size) const {
    return bytes_.substr(std::min(at, bytes_.size()), size);
  }

 private:
  std::string_view bytes_;
};

}  // namespace

Result<std::vector<ZipMember>> list_zip(const std::string& name, std::string_view zip) {
  constexpr size_t end_size = 22;
  constexpr size_t entry_size = 46;
  if (!zip.starts_with("PK")) return Error{{name}, "not a zip file, whatever its name says"};
  const size_t last_start = zip.size() - std::min(zip.size(), end_size);
  const ZipRecord end(zip, zip.rfind("PK\5\6", last_start), "PK\5\6", end_size);
  if (!end) return Error{{name}, "the zip is cut off or damaged: its end is missing"};
  const Error zip64{{name}, "the zip is in the Zip64 format, which is not read; unpack it first"};
  size_t offset = end.u32(16);
  if (offset == UINT32_MAX) return zip64;

  std::vector<ZipMember> members;
  while (members.size() < end.u16(10)) {
    const ZipRecord entry(zip, offset, "PK\1\2", entry_size);
    if (!entry) return Error{{name}, "the zip is damaged: its list of files cannot be read"};
    if (entry.u32(24) == UINT32_MAX) return zip64;
    members.push_back({.path = std::string(entry.text(entry_size, entry.u16(28))),
                       .flags = entry.u16(8),
                       .method = entry.u16(10),
                       .crc = entry.u32(16),
                       .packed_size = entry.u32(20),
                       .size = entry.u32(24),
                       .offset = entry.u32(42)});
    offset += entry_size + entry.u16(28) + entry.u16(30) + entry.u16(32);
  }
  return members;
}

Result<std::string> unzip(const std::string& name, std::string_view zip, const ZipMember& member) {
  constexpr size_t header_size = 30;
  constexpr uint32_t encrypted = 1;
  constexpr uint32_t stored = 0;
  constexpr uint32_t deflated = 8;
  const auto refusal = [&](std::string_view cause) {
    return Error{{name}, concat(excerpt(member.path), " in the zip ", cause)};
  };
  if ((member.flags & encrypted) != 0) return refusal("needs a password; unpack it first");
  if (member.method != stored && member.method != deflated) {
    return refusal("is packed by a method other than Deflate; unpack it first");
  }
  const ZipRecord header(zip, member.offset, "PK\3\4", header_size);
  if (!header) return refusal("is damaged: its header is missing");
  const std::string_view packed =
      header.text(header_size + header.u16(26) + header.u16(28), member.packed_size);
  std::optional<std::string> bytes =
      member.method == stored ? std::string(packed) : inflate_raw(packed, member.size);
  if (!bytes || bytes->size() != member.size || crc32(*bytes) != member.crc) {
    return refusal("is damaged: it does not match its checksum");
  }
  return std::move(*bytes);
}

}  // namespace cantrip::cart
