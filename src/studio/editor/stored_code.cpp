#include "studio/editor/stored_code.h"

#include <algorithm>
#include <optional>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/p8_sections.h"
#include "cart/p8_text.h"
#include "cart/update.h"
#include "session/format_text.h"
#include "studio/editor/line_diff.h"

namespace cantrip::studio {
namespace {

// A .p8 that cantrip writes has two lines of header and then `__lua__`.
constexpr int usual_first_line = 4;

enum class Container { listing, p8, binary };

Container container_of(const std::string& name, std::string_view bytes) {
  const std::optional<cart::CartFormat> format = cart::detect_format(name, bytes);
  if (!format || format == cart::CartFormat::lua) return Container::listing;
  if (format != cart::CartFormat::p8) return Container::binary;
  return cart::has_p8_header(bytes) || cart::has_p8_section(bytes) ? Container::p8
                                                                   : Container::listing;
}

// Returns the code section of a normalized .p8, unless it has none or several.
std::optional<cart::Section> only_code_section(std::string_view text) {
  std::optional<cart::Section> found;
  cart::SectionReader sections(text);
  while (const std::optional<cart::Section> section = sections.next()) {
    if (section->name != "lua") continue;
    if (found) return std::nullopt;
    found = section;
  }
  return found;
}

std::string to_utf16(std::string_view utf8, bool is_big_endian) {
  std::string bytes;
  const auto add = [&](uint32_t unit) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8);
  };
  add(0xfeff);
  while (!utf8.empty()) {
    const auto character = as_bytes(utf8.substr(0, std::max<size_t>(utf8_length(utf8), 1)));
    uint32_t point = character.size() == 1 ? character[0] : character[0] & 0x7f >> character.size();
    for (const uint8_t byte : character.subspan(1)) point = point << 6 | (byte & 0x3f);
    if (point > 0xffff) add(0xd7c0 + (point >> 10));
    add(point > 0xffff ? 0xdc00 + (point & 0x3ff) : point);
    utf8.remove_prefix(character.size());
  }
  return bytes;
}

// Returns the line end of each line of a text file, as normalize_text() counts its lines.
Lines line_ends_of(std::string_view bytes) {
  std::string narrow(bytes);
  if (is_utf16(bytes)) {
    const size_t high = bytes.starts_with('\xfe') ? 0 : 1;
    narrow.clear();
    for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
      narrow += bytes[at + high] == 0 ? bytes[at + 1 - high] : '?';
    }
  }
  const bool has_only_returns = narrow.find('\n') == std::string::npos;
  Lines ends = split_lines(narrow, has_only_returns ? '\r' : '\n');
  ends.pop_back();
  for (std::string_view& line : ends) {
    line = has_only_returns ? "\r" : line.ends_with('\r') ? "\r\n" : "\n";
  }
  return ends;
}

// Returns a file that normalize_text() turns into `wanted`, and that is otherwise like `bytes`.
std::string rewrite_text_file(std::string_view bytes, std::string_view wanted) {
  const std::string old_text = normalize_text(bytes);
  const Lines lines = split_lines(wanted);
  const Lines old_ends = line_ends_of(bytes);
  const std::string_view usual_end = old_ends.empty() ? "\n" : old_ends.front();

  Lines ends = old_ends;
  ends.push_back(usual_end);
  for (const Hunk& hunk : diff_lines(split_lines(old_text), lines)) {
    const auto first = ends.begin() + hunk.new_begin;
    ends.insert(ends.erase(first, first + (hunk.old_end - hunk.old_begin)),
                hunk.new_end - hunk.new_begin, usual_end);
  }
  ends.back() = "";

  std::string text(bytes.starts_with(utf8_mark) ? utf8_mark : "");
  for (size_t i = 0; i < lines.size(); ++i) {
    // A CR that ends a line of code must not be taken for part of the line end.
    text.append(lines[i]).append(lines[i].ends_with('\r') && ends[i] == "\n" ? "\r\n" : ends[i]);
  }
  return is_utf16(bytes) ? to_utf16(text, bytes.starts_with('\xfe')) : text;
}

Result<std::string> replace_whole_code(const std::string& name, std::string_view bytes,
                                       std::string_view text) {
  Result<cart::CartFile> file = cart::decode_cart_file(name, bytes);
  if (!file) return file.error();
  file->code = utf8_to_p8scii(text);
  file->typed = TypedText(text);
  return cart::update_cart(name, bytes, *file);
}

}  // namespace

Result<StoredCode> read_code(const std::string& name, std::string_view bytes) {
  const Container container = container_of(name, bytes);
  if (container == Container::listing) {
    std::string text = normalize_text(bytes);
    if (text.find('\0') != std::string::npos) return Error{{name}, "not code: it is not text"};
    return StoredCode{std::move(text), 1, true};
  }
  if (container == Container::p8) {
    const std::string text = normalize_text(bytes);
    if (const std::optional<cart::Section> section = only_code_section(text)) {
      const std::string_view body = section->body;
      return StoredCode{std::string(body.substr(0, body.size() - (body.ends_with('\n') ? 1 : 0))),
                        section->first_line};
    }
  }
  const Result<cart::CartFile> file = cart::decode_cart_file(name, bytes);
  if (!file) return file.error();
  const bool lacks_section = container == Container::p8 && file->first_code_line == 1;
  return StoredCode{file->typed.to_utf8(file->code),
                    lacks_section ? usual_first_line : file->first_code_line};
}

Result<std::string> write_code(const std::string& name, std::string_view bytes,
                               std::string_view text) {
  const Container container = container_of(name, bytes);
  if (container == Container::listing) return rewrite_text_file(bytes, text);
  if (container == Container::binary) return replace_whole_code(name, bytes, text);

  const std::string file = normalize_text(bytes);
  const std::optional<cart::Section> section = only_code_section(file);
  const Status fits = check_fits_p8(name, text, section ? section->first_line : usual_first_line);
  if (!fits) return fits.error();
  if (!section) return replace_whole_code(name, bytes, text);
  const std::string_view body = section->body;
  const size_t begin = body.data() - file.data();
  const bool ends_line = body.empty() || body.ends_with('\n') || text.ends_with('\n');
  return rewrite_text_file(
      bytes, concat(file.substr(0, begin), section->marker.ends_with('\n') ? "" : "\n", text,
                    ends_line ? "\n" : "", file.substr(begin + body.size())));
}

Status check_fits_p8(const std::string& name, std::string_view code, int first_line) {
  for (int number = first_line; !code.empty(); ++number) {
    const std::string_view line = take_line(code);
    if (!cart::marker_name(line)) continue;
    return Error{
        {name, number},
        session::format_text("a line of code cannot be {}, which starts a section of a .p8",
                             excerpt(trim(line)))};
  }
  return {};
}

}  // namespace cantrip::studio
