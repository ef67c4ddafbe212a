#include <algorithm>
#include <array>
#include <set>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "cart/p8_rows.h"
#include "cart/p8_sections.h"
#include "cart/p8_text.h"

namespace cantrip::cart {
namespace {

constexpr size_t max_sections = 1024;
constexpr size_t max_warnings = 5;

using Digits = std::array<uint8_t, longest_row>;

// Gathers a cart from the sections of its file.
class CartBuilder {
 public:
  explicit CartBuilder(std::string name) : name_(std::move(name)) {}

  Status read(const Section& section) {
    const Place marker{name_, section.first_line - 1};
    if (++sections_ > max_sections) {
      return Error{marker, concat("too many sections: the limit is ", max_sections)};
    }
    const RomSection* data = find_rom_section(section.name);
    if ((data != nullptr || section.name == "lua") && !seen_.insert(section.name).second) {
      warn(marker.line, concat("a second __", section.name, "__ section; it ",
                               data != nullptr ? "overwrites" : "continues", " the first"));
    }
    if (data != nullptr) return read_data(section, *data);
    if (section.name == "label") return read_label(section);
    if (section.name == "lua") {
      read_code(section);
    } else if (section.name.empty()) {
      read_header(section.body);
    } else {
      file_.extra_sections.push_back({section.name, std::string(section.body)});
    }
    return {};
  }

  bool has_standard_section() const { return !seen_.empty(); }

  CartFile finish() {
    // Unverified: very old files have 64 map rows, which are laid over the sprites.
    for (size_t i = 0; i < lower_map_.size(); ++i) {
      file_.rom[rom_layout::lower_map.address + i] |= lower_map_[i];
    }
    if (file_.code.ends_with('\n')) file_.code.pop_back();
    return std::move(file_);
  }

 private:
  void warn(int line, std::string message) {
    if (file_.warnings.size() == max_warnings) return;
    file_.warnings.push_back({{name_, line}, std::move(message)});
  }

  void read_header(std::string_view text) {
    constexpr std::string_view word = "version";
    while (!text.empty()) {
      const std::string line = to_lower(trim(take_line(text)));
      if (!line.starts_with(word)) continue;
      const auto version = parse_integer(trim(line.substr(word.size())));
      if (version && *version >= 0 && *version <= 255) file_.version = static_cast<int>(*version);
    }
  }

  void read_code(const Section& section) {
    if (file_.code.empty()) file_.first_code_line = next_code_line_ = section.first_line;
    // Blank lines stand for whatever lay between two sections of code, so that line numbers match
    // the file.
    file_.code.append(section.first_line - next_code_line_, '\n');
    file_.code += utf8_to_p8scii(section.body);
    file_.typed.merge(TypedText(section.body));
    const auto lines = std::count(section.body.begin(), section.body.end(), '\n');
    next_code_line_ = section.first_line + static_cast<int>(lines);
  }

  Status read_data(const Section& section, const RomSection& data) {
    const auto region = std::span(file_.rom).subspan(data.region.address, data.region.size);
    return for_each_row(section, 16, [&](size_t row, const Digits& digits) {
      const size_t offset = row * data.row_size;
      if (offset < region.size()) {
        data.read_row(digits, region.subspan(offset, data.row_size));
      } else if (section.name == "map" && offset - region.size() < lower_map_.size()) {
        data.read_row(digits, std::span(lower_map_).subspan(offset - region.size(), data.row_size));
      }
    });
  }

  Status read_label(const Section& section) {
    return for_each_row(section, palette.size(), [&](size_t row, const Digits& digits) {
      if (!file_.label) file_.label.emplace();
      if (row >= screen_size) return;
      std::copy_n(digits.begin(), screen_size, file_.label->begin() + row * screen_size);
    });
  }

  template <typename Visit>
  Status for_each_row(const Section& section, int base, Visit visit) {
    std::string_view rest = section.body;
    size_t row = 0;
    for (int line = section.first_line; !rest.empty(); ++line) {
      const std::string_view text = trim(take_line(rest));
      if (text.starts_with("<<<<<<<")) {
        return Error{{name_, line}, "a merge conflict has not been resolved"};
      }
      if (!text.empty()) visit(row++, parse_row(text, base, section, line));
    }
    return {};
  }

  Digits parse_row(std::string_view text, int base, const Section& section, int line) {
    Digits digits{};
    size_t count = 0;
    bool clean = true;
    for (const char character : text) {
      if (character == ' ' || character == '\t' || count == digits.size()) continue;
      const int value = digit_value(character, base);
      digits[count++] = static_cast<uint8_t>(std::max(value, 0));
      clean &= value >= 0;
    }
    if (!clean && file_.warnings.size() < max_warnings) {
      warn(line, concat("this row of __", section.name,
                        "__ has characters that are not hex digits; they count as 0"));
    }
    return digits;
  }

  std::string name_;
  CartFile file_;
  std::array<uint8_t, rom_layout::lower_map.size> lower_map_{};
  std::set<std::string> seen_;
  size_t sections_ = 0;
  int next_code_line_ = 0;
};

}  // namespace

bool has_p8_header(std::string_view bytes) {
  return to_lower(trim(normalize_text(bytes.substr(0, 256)))).starts_with("pico-8 cartridge");
}

bool has_p8_section(std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  CartBuilder builder("");
  SectionReader sections(text);
  while (const std::optional<Section> section = sections.next()) {
    if (!builder.read(*section) || builder.has_standard_section()) return true;
  }
  return false;
}

Result<CartFile> decode_p8(const std::string& name, std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  if (is_utf16(text)) return Error{{name}, "not a cart: it is marked as UTF-16, but is damaged"};
  CartBuilder builder(name);
  SectionReader sections(text);
  while (const std::optional<Section> section = sections.next()) {
    if (Status status = builder.read(*section); !status) return status.error();
  }
  if (!has_p8_header(bytes) && !builder.has_standard_section()) {
    if (text.find('\0') != std::string::npos) {
      return Error{{name}, "not a cart: it is not text in UTF-8"};
    }
    return Error{{name},
                 "not a cart: it does not start with \"pico-8 cartridge\". If it is only code, "
                 "give it the extension .lua"};
  }
  CartFile file = builder.finish();
  if (bytes.starts_with(stand_in_header)) file.first_code_line = 1;
  return file;
}

}  // namespace cantrip::cart
