#include <algorithm>
#include <map>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/p8_rows.h"
#include "cart/p8_sections.h"
#include "cart/p8_text.h"

namespace cantrip::cart {
namespace {

// A CR that ends a line of code is doubled, since reading takes one for part of the line end.
std::string code_body(const CartFile& file) {
  return replace_all(file.typed.to_utf8(file.code) + "\n", "\r\n", "\r\r\n");
}

std::string label_body(const Picture& label) {
  std::string body;
  for (size_t i = 0; i < label.size(); ++i) {
    body += digit_character(label[i] & 31);
    if ((i + 1) % screen_size == 0) body += '\n';
  }
  return body;
}

// Rows at the end that are as in a blank cart are left out.
std::string data_body(const Rom& rom, const RomSection& section) {
  const Rom blank = blank_rom();
  const int start = section.region.address;
  int end = start + section.region.size;
  while (end > start && rom[end - 1] == blank[end - 1]) --end;
  std::string body;
  for (int at = start; at < end; at += section.row_size) {
    body += section.write_row(std::span(rom).subspan(at, section.row_size)) + "\n";
  }
  return body;
}

// Returns a section with its marker, or nothing if the cart has no use for that section.
std::string section_text(const CartFile& file, std::string_view name) {
  std::string body;
  if (const RomSection* data = find_rom_section(name)) body = data_body(file.rom, *data);
  if (name == "lua") body = code_body(file);
  if (name == "label" && file.label) body = label_body(*file.label);
  return body.empty() ? body : concat("__", name, "__\n", body);
}

Status check_code(const std::string& name, std::string_view code) {
  for (int number = 1; !code.empty(); ++number) {
    const std::string_view line = take_line(code);
    if (!marker_name(p8scii_to_utf8(line))) continue;
    return Error{{name},
                 concat("cannot be written: line ", number, " of the code is ", excerpt(line),
                        ", which in a .p8 would start a new section")};
  }
  return {};
}

size_t rank(std::string_view name) {
  return std::find(standard_sections.begin(), standard_sections.end(), name) -
         standard_sections.begin();
}

// A map of 64 rows holds sprites too, so neither section can be rewritten alone.
bool has_long_map(const std::string& name, std::string_view text) {
  SectionReader sections(text);
  while (const std::optional<Section> section = sections.next()) {
    if (section->name != "map") continue;
    const Result<CartFile> alone = decode_p8(name, concat(section->marker, section->body));
    if (alone && !section_text(*alone, "gfx").empty()) return true;
  }
  return false;
}

// This maps the name of each section that has to be rewritten to its new text.
using Changes = std::map<std::string, std::string, std::less<>>;

Changes find_changes(const CartFile& old, const CartFile& wanted, bool long_map) {
  Changes changes;
  const bool both = long_map && old.rom != wanted.rom;
  for (const std::string_view name : standard_sections) {
    if (name == "lua" && wanted.code == old.code) continue;
    std::string text = section_text(wanted, name);
    if (text != section_text(old, name) || (both && (name == "gfx" || name == "map"))) {
      changes.emplace(name, std::move(text));
    }
  }
  return changes;
}

std::string apply_changes(std::string_view text, Changes changes) {
  std::string_view rest = text;
  const std::string_view line_end = take_line(rest).ends_with('\r') ? "\r\n" : "\n";
  std::string result;
  // Writing a change empties it, so that each section is written only once.
  const auto write = [&](std::string& change) {
    if (!change.empty() && !result.empty() && !result.ends_with('\n')) result += line_end;
    result += replace_all(std::exchange(change, {}), "\n", line_end);
  };
  const auto write_before = [&](size_t limit) {
    for (size_t i = 0; i < limit; ++i) {
      const auto change = changes.find(standard_sections[i]);
      if (change != changes.end()) write(change->second);
    }
  };

  SectionReader sections(text);
  while (const std::optional<Section> section = sections.next()) {
    if (rank(section->name) < standard_sections.size()) write_before(rank(section->name));
    if (const auto change = changes.find(section->name); change != changes.end()) {
      write(change->second);
    } else {
      result.append(section->marker).append(section->body);
    }
  }
  write_before(standard_sections.size());
  return result;
}

}  // namespace

Result<std::string> encode_p8(const std::string& name, const CartFile& file) {
  if (Status status = check_code(name, file.code); !status) return status.error();
  std::string text =
      concat("pico-8 cartridge // http://www.pico-8.com\nversion ", file.version, "\n");
  for (const std::string_view section : standard_sections) text += section_text(file, section);
  for (const CartFile::ExtraSection& section : file.extra_sections) {
    text += concat("__", section.name, "__\n", section.text);
    if (!text.ends_with('\n')) text += '\n';
  }
  return text;
}

Result<std::string> update_p8(const std::string& name, std::string_view bytes,
                              const CartFile& wanted) {
  const Result<CartFile> old = decode_p8(name, bytes);
  if (!old) return old.error();
  if (Status status = check_code(name, wanted.code); !status) return status.error();
  const bool as_saved = !is_utf16(bytes) && bytes.find('\n') != std::string_view::npos;
  // In a file with no header, the byte-order mark would hide the first marker.
  const std::string_view mark = as_saved && bytes.starts_with(utf8_mark) ? utf8_mark : "";
  const std::string text =
      as_saved ? std::string(bytes.substr(mark.size())) : normalize_text(bytes);
  Changes changes = find_changes(*old, wanted, has_long_map(name, text));
  if (changes.empty()) return std::string(bytes);
  return concat(mark, apply_changes(text, std::move(changes)));
}

}  // namespace cantrip::cart
