#include "studio/editor/draft.h"

#include <algorithm>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/rom_diff.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view section_name = "meta:cantrip_draft";
constexpr int address_digits = 4;
constexpr size_t range_length = 2 * address_digits + 1;

std::string hash_of_code(const cart::CartFile& file) {
  std::string hash;
  for (const char byte : sha1(file.code)) hash += to_hex(byte, 2);
  return hash;
}

std::string list_runs(const RomDiff& change) {
  std::string text;
  const std::vector<RomDiff::Byte>& bytes = change.bytes();
  for (size_t first = 0, last = 0; first < bytes.size(); first = ++last) {
    while (last + 1 < bytes.size() && bytes[last + 1].address == bytes[last].address + 1) ++last;
    text += concat(to_hex(bytes[first].address, address_digits), " ",
                   to_hex(bytes[last].address, address_digits), " ");
    for (size_t i = first; i <= last; ++i) text += to_hex(bytes[i].before, 2);
    text += '\n';
  }
  return text;
}

bool read_run(std::string_view line, Draft& draft) {
  if (line.size() < range_length) return false;
  const int64_t first = parse_integer(line.substr(0, address_digits), 16).value_or(-1);
  const int64_t last =
      parse_integer(line.substr(address_digits + 1, address_digits), 16).value_or(-1);
  const int64_t next = draft.addresses.empty() ? 0 : draft.addresses.back() + 1;
  if (first < next || first > last || last >= std::ssize(draft.edited)) return false;
  std::string_view old = trim(line.substr(range_length));
  if (std::ssize(old) != (draft.base ? 2 * (last - first + 1) : 0)) return false;
  for (auto address = static_cast<uint16_t>(first); address <= last; ++address) {
    draft.addresses.push_back(address);
    if (!draft.base) continue;
    const int64_t byte = parse_integer(old.substr(0, 2), 16).value_or(-1);
    if (byte < 0) return false;
    (*draft.base)[address] = static_cast<uint8_t>(byte);
    old.remove_prefix(2);
  }
  return true;
}

bool read_field(std::string_view& lines, std::string_view label, std::string& value) {
  const std::string_view line = take_line(lines);
  if (line.starts_with(label)) value = line.substr(label.size());
  return !value.empty();
}

std::optional<Draft> parse_draft(const cart::CartFile& file) {
  if (file.extra_sections.empty() || file.extra_sections.front().name != section_name) return {};
  Draft draft{.edited = file.rom};
  std::string_view lines = file.extra_sections.front().text;
  const std::string_view version = trim(take_line(lines));
  if (version == "version 2") {
    if (!read_field(lines, "cart ", draft.cart)) return {};
    if (!read_field(lines, "code ", draft.code_hash)) return {};
    draft.base = file.rom;
  } else if (version != "version 1") {
    return {};
  }
  while (!lines.empty()) {
    const std::string_view line = trim(take_line(lines));
    if (!line.empty() && !read_run(line, draft)) return {};
  }
  return draft;
}

}  // namespace

cart::Rom Draft::applied_to(cart::Rom rom) const {
  for (const uint16_t address : addresses) rom[address] = edited[address];
  return rom;
}

bool Draft::may_conflict_with(const cart::Rom& rom) const {
  return std::any_of(addresses.begin(), addresses.end(), [&](uint16_t address) {
    return rom[address] != edited[address] && (!base || rom[address] != (*base)[address]);
  });
}

bool Draft::resembles(const cart::CartFile& file) const {
  return (!file.code.empty() && code_hash == hash_of_code(file)) ||
         (file.rom != cart::blank_rom() && base == file.rom);
}

Result<Draft> read_draft(session::FileSystem& fs, const std::string& path) {
  if (Status status = fs.check_not_device(path); !status) return status.error();
  const Result<cart::CartFile> file = session::read_cart_file(fs, path);
  if (std::optional<Draft> draft = file ? parse_draft(*file) : std::nullopt) return *draft;
  return Error{{path},
               "this unsaved work is damaged, or is from a later release of cantrip; move the file "
               "away to edit the cart without it"};
}

Status write_draft(session::FileSystem& fs, const std::string& path, const std::string& cart,
                   const cart::CartFile& saved, const cart::Rom& edited) {
  cart::CartFile draft{.rom = edited, .label = saved.label};
  draft.extra_sections.push_back(
      {std::string(section_name),
       session::format_text("version 2\ncart {}\ncode {}\n{}",
                            replace_all(fs.real_path(cart), "\n", "?"), hash_of_code(saved),
                            list_runs({saved.rom, edited}))});
  if (Status status = fs.make_folders(session::folder_of(path)); !status) return status;
  return session::write_cart_file(fs, path, draft);
}

}  // namespace cantrip::studio
