#include "studio/editor/draft.h"

#include <algorithm>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/p8_text.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/cart_code.h"
#include "studio/editor/cart_data.h"
#include "studio/editor/line_diff.h"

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

std::string list_lines(std::string_view base, std::string_view edited) {
  const Lines before = split_lines(base);
  const Lines after = split_lines(edited);
  std::string text;
  const auto add = [&text](char sign, const Lines& lines, size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) text += concat(sign, lines[i], '\n');
  };
  size_t listed = 0;
  for (const Hunk& hunk : diff_lines(before, after)) {
    add('=', before, listed, hunk.old_begin);
    add('-', before, hunk.old_begin, hunk.old_end);
    add('+', after, hunk.new_begin, hunk.new_end);
    listed = hunk.old_end;
  }
  add('=', before, listed, before.size());
  // A CR that ends a line is doubled, since reading takes one for part of the line end.
  return replace_all(text, "\r\n", "\r\r\n");
}

// Reads the lines that follow "file".
Draft::CodeEdit read_code_edit(std::string_view file, std::string_view& lines) {
  Lines base;
  Lines edited;
  while (lines.find_first_of("=-+") == 0) {
    const std::string_view line = take_line(lines);
    if (line[0] != '+') base.push_back(line.substr(1));
    if (line[0] != '-') edited.push_back(line.substr(1));
  }
  return {std::string(file), join_lines(base), join_lines(edited)};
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
    constexpr std::string_view file_word = "file ";
    const std::string_view line = take_line(lines);
    if (draft.base && line.starts_with(file_word)) {
      draft.code_edits.push_back(read_code_edit(line.substr(file_word.size()), lines));
    } else if (draft.base && line == "label" && file.label) {
      draft.label = file.label;
    } else if (!trim(line).empty() && !read_run(trim(line), draft)) {
      return {};
    }
  }
  return draft;
}

}  // namespace

std::string Draft::CodeEdit::path_for(const std::string& cart) const {
  return file == "." ? cart : session::join_path(session::folder_of(cart), file);
}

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

std::string encode_draft(const CartData& data, const CartCode& code) {
  const std::string& cart = data.file().path();
  std::string text =
      session::format_text("version 2\ncart {}\ncode {}\n{}", replace_all(cart, "\n", "?"),
                           hash_of_code(data.saved()), list_runs({data.saved().rom, data.rom()}));
  if (data.label() != data.saved().label) text += "label\n";
  for (const CodeFile& file : code.all()) {
    if (!file.unsaved()) continue;
    const std::string name =
        file.path() == cart ? "." : session::relative_path(file.path(), session::folder_of(cart));
    text += concat("file ", replace_all(name, "\n", "?"), '\n',
                   list_lines(file.saved_text(), file.text().text()));
  }
  cart::CartFile draft{.rom = data.rom(), .label = data.label()};
  draft.extra_sections.push_back({std::string(section_name), std::move(text)});
  return *cart::encode_p8("", draft);
}

}  // namespace cantrip::studio
